//! A board with its outlook and its key, and what they tell of a position without search.

use super::keys::Terms;
use super::outlook::Outlook;
use crate::board::Board;
use crate::search::{Budget, Stopped};
use crate::solve::Bounds;
fn win_score(empty: usize) -> i32 {
    crate::game::win_score(empty as i32)
}
use crate::{Cell, Move, Player, Position, Status};

#[derive(Clone)]
pub(super) struct Walker<'a, B, O> {
    pub board: B,
    pub outlook: O,
    pub hero: Player,
    terms: &'a Terms,
    images: Vec<u128>,
    played: Vec<u32>,
    empty: usize,
}

impl<'a, B: Board, O: Outlook> Walker<'a, B, O> {
    /// `board` holds the position, and `outlook` is that of the empty board. Taking in a large position can take long.
    pub fn new(
        position: &Position,
        board: B,
        outlook: O,
        hero: Player,
        terms: &'a Terms,
        (budget, batch): (&Budget, u64),
    ) -> Result<Self, Stopped> {
        let (images, empty) = (terms.empty_images(), position.empty_count());
        let mut walker = Self { board, outlook, hero, terms, images, played: Vec::new(), empty };
        let stones = position.stones().iter().enumerate().filter_map(|(cell, stone)| Some((cell, (*stone)?)));
        for (count, (cell, player)) in (1..).zip(stones) {
            if count % batch == 0 {
                budget.spend(0)?;
            }
            walker.note(Cell::new(cell), player);
        }
        Ok(walker)
    }

    fn note(&mut self, cell: Cell, player: Player) {
        self.outlook.add(&self.board, cell, player);
        self.terms.apply(&mut self.images, cell, player, u128::wrapping_add);
    }

    pub fn play(&mut self, action: Move) {
        let (player, Some(cell)) = (self.board.mover(), self.board.landing(action)) else { return };
        self.board.play(action);
        self.note(cell, player);
        self.played.push(cell.index() as u32);
        self.empty -= 1;
    }

    pub fn undo(&mut self) {
        let Some(cell) = self.played.pop().map(|cell| Cell::new(cell as usize)) else { return };
        self.board.undo();
        self.outlook.remove(cell, self.board.mover());
        self.terms.apply(&mut self.images, cell, self.board.mover(), u128::wrapping_sub);
        self.empty += 1;
    }

    pub fn key_bits(&self) -> u128 {
        self.images.iter().copied().min().unwrap_or(0)
    }

    /// The hero's score if this player wins with so many cells left empty.
    fn score(&self, winner: Player, empty: usize) -> i32 {
        match (winner == self.hero, self.board.rules().player_count()) {
            (true, _) => win_score(empty),
            (false, 2) => -win_score(empty),
            (false, _) => 0,
        }
    }

    /// The bounds on the hero's score that need no search. Some are only looked for if they would settle `target`.
    pub fn bounds(&self, target: i32) -> Bounds {
        let (rules, mover) = (self.board.rules(), self.board.mover());
        match self.board.status() {
            Status::Won(winner) => return Bounds::exactly(self.score(winner, self.empty)),
            Status::Drawn => return Bounds::exactly(0),
            Status::Playing => {}
        }
        if !rules.is_misere() && self.outlook.line_move(&self.board, mover).is_some() {
            return Bounds::exactly(self.score(mover, self.empty - 1));
        }
        let high = self.best_score(self.hero, target);
        let opponent = rules.player_at(self.hero.index() + 1);
        Bounds {
            low: if rules.player_count() == 2 { -self.best_score(opponent, 1 - target) } else { 0 },
            high,
        }
    }

    /// The most that a player can score, given that no line wins on this move.
    fn best_score(&self, winner: Player, wanted: i32) -> i32 {
        let (rules, players) = (self.board.rules(), self.board.rules().player_count());
        let maker = if rules.is_misere() { Player::from_index(1 - winner.index()) } else { winner };
        let wait = (maker.index() + players - self.board.mover().index()) % players;
        let Some(needed) = self.outlook.stones_needed(maker) else { return 0 };
        let needed = if wait == 0 && !rules.is_misere() { needed.max(2) } else { needed };
        let best = self.empty.checked_sub(wait + 1 + (needed - 1) * players).map_or(0, win_score);
        if (1..=best).contains(&wanted) && !rules.has_gravity() && !rules.is_misere() {
            // Erdős and Selfridge: by always taking the heaviest cell, the others keep the potential from rising
            // past what it is on their turn, and a complete line weighs 1. A move of the maker's at most doubles it.
            let turns = (self.empty - 2 * (wanted as usize - 1) - wait - 1) / players + 1;
            if self.outlook.is_potential_below(maker, turns, u32::from(wait == 0)) {
                return wanted - 1;
            }
        }
        best
    }

    /// The block that the mover, who cannot win at once, must play because every other move is the worst there is.
    pub fn forced_move(&self) -> Option<Move> {
        let (rules, mover) = (self.board.rules(), self.board.mover());
        let next = rules.player_at(mover.index() + 1);
        if rules.is_misere() || mover != self.hero && next != self.hero {
            return None;
        }
        // The hero must also stop a later player, unless those between could be left with no other move.
        let can_wait = mover == self.hero && self.board.legal_count() > rules.player_count();
        let mut threatening = rules.players().filter(|&player| player == next || can_wait && player != mover);
        threatening.find_map(|player| self.outlook.line_move(&self.board, player))
    }
}
