//! What every general board keeps: the stones, the legal moves and the turn.

use std::sync::Arc;

use super::fouls::Fouls;
use crate::{Cell, Controls, Move, Player, Position, Rules, Status};

#[derive(Clone)]
pub struct Cells {
    rules: Rules,
    stones: Vec<Option<Player>>,
    /// The cell that each move would fill: past the last cell once the move is used up.
    landings: Vec<u32>,
    /// The moves that are not used up.
    open: Vec<u32>,
    /// Where each move is in `open`. A used-up move keeps its last place, to return to on undo.
    places: Vec<u32>,
    history: Vec<u32>,
    /// Who makes each move from the first one on, and who would be next on a full board.
    movers: Arc<[Player]>,
    status: Status,
    /// Only in Renju.
    fouls: Option<Box<Fouls>>,
}

impl Cells {
    pub(super) fn new(position: &Position) -> Self {
        let (rules, stones) = (position.rules(), position.stones());
        let mut cells = Self {
            rules: rules.clone(),
            stones: stones.to_vec(),
            landings: (0..rules.move_count() as u32).collect(),
            open: Vec::new(),
            places: vec![0; rules.move_count()],
            history: Vec::new(),
            movers: rules.schedule().movers(position.stone_count()..rules.cell_count() + 1),
            status: position.status(),
            fouls: rules.is_renju().then(|| Box::new(Fouls::new(rules))),
        };
        for (cell, player) in position.indexed_stones() {
            if let Some(fouls) = &mut cells.fouls {
                fouls.count(rules, cell, Player::from_index(player), 1);
            }
            cells.landings[cell % rules.move_count()] += rules.move_count() as u32;
        }
        for action in
            (0..rules.move_count()).filter(|&action| (cells.landings[action] as usize) < stones.len())
        {
            cells.places[action] = cells.open.len() as u32;
            cells.open.push(action as u32);
        }
        if let Some(fouls) = &mut cells.fouls {
            fouls.list(rules, cells.movers[0], &cells.open, stones);
        }
        cells
    }

    #[inline]
    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    #[inline]
    pub fn status(&self) -> Status {
        self.status
    }

    /// Whose turn it is, or would be if the game went on.
    #[inline]
    pub fn mover(&self) -> Player {
        self.movers[self.ply()]
    }

    /// Who would fill the empty cells, in order.
    #[inline]
    pub fn movers_left(&self) -> &[Player] {
        &self.movers[self.ply()..self.movers.len() - 1]
    }

    /// How many moves have been made since the board was built.
    #[inline]
    pub fn ply(&self) -> usize {
        self.history.len()
    }

    #[inline]
    pub fn stone(&self, cell: Cell) -> Option<Player> {
        self.stones[cell.index()]
    }

    /// The cells that can be filled next, forbidden or not.
    #[inline]
    pub(super) fn open(&self) -> impl ExactSizeIterator<Item = Cell> {
        self.open.iter().map(|&action| Cell::new(self.landings[action as usize] as usize))
    }

    /// Replaces a list's contents with the cells of [`Cells::open`].
    #[inline]
    pub(super) fn copy_open(&self, list: &mut Vec<u32>) {
        list.clone_from(&self.open);
        if self.rules.has_gravity() {
            list.iter_mut().for_each(|entry| *entry = self.landings[*entry as usize]);
        }
    }

    /// The moves made since the board was built.
    pub fn moves(&self) -> impl Iterator<Item = Move> {
        self.history.iter().map(|&action| Move::new(action as usize))
    }

    /// How many moves are legal: none once the game is over.
    #[inline]
    pub fn legal_count(&self) -> usize {
        if self.status == Status::Playing { self.legal().len() } else { 0 }
    }

    #[inline]
    fn legal(&self) -> &[u32] {
        self.fouls.as_ref().map_or(&self.open, |fouls| &fouls.allowed)
    }

    /// Whether the player to move may fill an empty cell that a move reaches.
    #[inline]
    pub fn allows(&self, cell: Cell) -> bool {
        self.fouls.is_none()
            || !self.rules.has_fouls(self.mover())
            || self.rules.foul(cell, &self.stones).is_none()
    }

    /// One of the legal moves. Their order depends on the moves made, and `undo` restores it.
    #[inline]
    pub fn legal_move(&self, index: usize) -> Move {
        Move::new(self.legal()[index] as usize)
    }

    /// The cell that a move would fill, forbidden or not, unless its cell or column is full.
    #[inline]
    pub fn landing(&self, action: Move) -> Option<Cell> {
        let cell = self.landings[action.index()] as usize;
        (cell < self.stones.len()).then_some(Cell::new(cell))
    }

    /// The threads to use, given that each has a board of its own.
    pub fn most_threads(&self, controls: &Controls) -> usize {
        const BYTES_A_CELL: usize = 24;
        controls.thread_count().min(controls.memory_bytes() / (self.stones.len() * BYTES_A_CELL)).max(1)
    }

    /// Places the mover's stone and passes the turn.
    #[inline]
    pub(super) fn fill(&mut self, action: Move) -> Cell {
        let cell = self.landings[action.index()] as usize;
        let above = cell + self.landings.len();
        self.landings[action.index()] = above as u32;
        if above >= self.stones.len() {
            let place = self.places[action.index()];
            self.places[self.open[self.open.len() - 1] as usize] = place;
            self.open.swap_remove(place as usize);
        }
        self.stones[cell] = Some(self.mover());
        self.history.push(action.index() as u32);
        if self.fouls.is_some() {
            self.update_fouls(cell, self.movers[self.ply() - 1], 1);
        }
        Cell::new(cell)
    }

    /// Reverses the last `fill`, and returns the cell that it empties.
    #[inline]
    pub(super) fn unfill(&mut self) -> Option<Cell> {
        let action = self.history.pop()?;
        let above = self.landings[action as usize] as usize;
        let cell = above - self.landings.len();
        self.landings[action as usize] = cell as u32;
        if above >= self.stones.len() {
            let (place, last) = (self.places[action as usize] as usize, self.open.len());
            self.open.push(action);
            self.open.swap(place, last);
            self.places[self.open[last] as usize] = last as u32;
        }
        self.stones[cell] = None;
        self.status = Status::Playing;
        if self.fouls.is_some() {
            self.update_fouls(cell, self.mover(), -1);
        }
        Some(Cell::new(cell))
    }

    #[cold]
    fn update_fouls(&mut self, cell: usize, player: Player, change: i8) {
        let mover = self.mover();
        if let Some(fouls) = &mut self.fouls {
            fouls.count(&self.rules, cell, player, change);
            fouls.list(&self.rules, mover, &self.open, &self.stones);
        }
    }

    /// Sets the status after a move.
    #[inline]
    pub(super) fn settle(&mut self, line_maker: Option<Player>) -> Status {
        self.status = match line_maker {
            Some(player) => Status::Won(self.rules.schedule().winner(player)),
            None if self.legal().is_empty() => Status::Drawn,
            None => Status::Playing,
        };
        self.status
    }

    /// Whether a stone of this player in this cell is part of a line, found by walking from it.
    pub(super) fn scan_from(&self, cell: Cell, player: Player) -> bool {
        self.rules.makes_line(cell, player, |other| self.stone(other))
    }
}
