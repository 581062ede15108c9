//! What every board keeps: the stones, the legal moves and the turn.

use std::ops::ControlFlow;

use crate::{Cell, Move, Player, Position, Rules, Status};

#[derive(Clone)]
pub(crate) struct Cells {
    rules: Rules,
    stones: Vec<Option<Player>>,
    /// The cell that each move would fill: past the last cell once the move is used up.
    landings: Vec<u32>,
    /// The moves that are not used up.
    open: Vec<u32>,
    /// Where each move is in `open`. A used-up move keeps its last place, to return to on undo.
    places: Vec<u32>,
    history: Vec<u32>,
    mover: usize,
    status: Status,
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
            mover: position.next_player().index(),
            status: position.status(),
        };
        for cell in (0..stones.len()).filter(|&cell| stones[cell].is_some()) {
            cells.landings[cell % rules.move_count()] += rules.move_count() as u32;
        }
        for action in
            (0..rules.move_count()).filter(|&action| (cells.landings[action] as usize) < stones.len())
        {
            cells.places[action] = cells.open.len() as u32;
            cells.open.push(action as u32);
        }
        cells
    }

    #[inline]
    pub(super) fn rules(&self) -> &Rules {
        &self.rules
    }

    #[inline]
    pub(super) fn status(&self) -> Status {
        self.status
    }

    #[inline]
    pub(super) fn mover(&self) -> Player {
        Player::from_index(self.mover)
    }

    #[inline]
    pub(super) fn ply(&self) -> usize {
        self.history.len()
    }

    #[inline]
    pub(super) fn stone(&self, cell: Cell) -> Option<Player> {
        self.stones[cell.index()]
    }

    /// The cells that can be filled next, in the order of the legal moves.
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

    pub(super) fn moves(&self) -> impl Iterator<Item = Move> {
        self.history.iter().map(|&action| Move::new(action as usize))
    }

    #[inline]
    pub(super) fn open_move(&self, index: usize) -> Move {
        Move::new(self.open[index] as usize)
    }

    #[inline]
    pub(super) fn landing(&self, action: Move) -> Option<Cell> {
        let cell = self.landings[action.index()] as usize;
        (cell < self.stones.len()).then_some(Cell::new(cell))
    }

    #[inline]
    pub(super) fn move_at(&self, cell: Cell) -> Move {
        self.rules.move_at(cell)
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
        self.mover = if self.mover + 1 == self.rules.player_count() { 0 } else { self.mover + 1 };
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
        self.mover = if self.mover == 0 { self.rules.player_count() - 1 } else { self.mover - 1 };
        self.stones[cell] = None;
        self.status = Status::Playing;
        Some(Cell::new(cell))
    }

    /// Sets the status after a move.
    #[inline]
    pub(super) fn settle(&mut self, line_maker: Option<Player>) -> Status {
        self.status = match line_maker {
            Some(player) => Status::Won(self.winner_after_line(player)),
            None if self.open.is_empty() => Status::Drawn,
            None => Status::Playing,
        };
        self.status
    }

    #[inline]
    pub(super) fn winner_after_line(&self, maker: Player) -> Player {
        Player::from_index(maker.index() ^ usize::from(self.rules.is_misere()))
    }

    /// Whether a stone of this player in this cell is part of a line, found by walking from it.
    pub(super) fn scan_from(&self, cell: Cell, player: Player) -> bool {
        let is_own = |other: Cell| self.stone(other) == Some(player);
        let found = self.rules.visit_tracks(cell, |track| match self.rules.is_line(track.run(is_own).1) {
            true => ControlFlow::Break(()),
            false => ControlFlow::Continue(()),
        });
        found.is_some()
    }
}
