//! A board with its tracker and its key, and what they tell of a position without search.

use std::cmp::Reverse;
use std::ops::ControlFlow;

use super::tracker::{Reserve, Tracker};
use crate::board::Board;
use crate::game::{FastPath, fast_path};
use crate::search::Terms;
use crate::search::{Attack, Bounds, Budget, Stopped, scramble};
use crate::solve::prover::Question;
use crate::{Cell, Move, Player, Status};

/// A line that can be made is made. No rule forbids a move that wins.
const THREATS: FastPath = fast_path!("threats": GRAVITY | PLACEMENT | WRAP | OVERLINES | MANY_PLAYERS | LONG_TURNS | FOULS | CLOSED_ENDS);
/// A line that the next player could make is blocked where it lacks its stone. Closing its end is another way.
const BLOCKS: FastPath =
    fast_path!("threats": GRAVITY | PLACEMENT | WRAP | OVERLINES | MANY_PLAYERS | LONG_TURNS | FOULS);
/// The blocker must be free to take any cell, one for one. Rules under which fewer runs count only help them.
const POTENTIAL: FastPath =
    fast_path!("potential": PLACEMENT | WRAP | OVERLINES | MANY_PLAYERS | CLOSED_ENDS);
/// A cell that would make a line does so for good, and one on no live line never will.
pub(super) const RESERVES: FastPath = fast_path!("reserves": PLACEMENT | WRAP | MISERE | LONG_TURNS);
/// Each threat must have one reply, which may be to give up where the block is forbidden.
pub(super) const FORCING: FastPath = fast_path!("forcing": GRAVITY | PLACEMENT | WRAP | OVERLINES | FOULS);

#[derive(Clone)]
pub(super) struct State<'a, B, O> {
    pub board: B,
    pub tracker: O,
    pub hero: Player,
    terms: &'a Terms,
    images: Vec<u128>,
    heeds_threats: bool,
    blocks: bool,
    weighs_potential: bool,
    counts_reserves: bool,
}

impl<'a, B: Board, O: Tracker> State<'a, B, O> {
    /// `board` holds the position, and `tracker` is that of the empty board. Taking in a large position can take long.
    pub fn new(
        Question { position, hero, uses_shortcuts, .. }: Question<'_>,
        board: B,
        tracker: O,
        terms: &'a Terms,
        (budget, batch): (&Budget, u64),
    ) -> Result<Self, Stopped> {
        let (images, traits) = (terms.empty_images(), position.rules().traits());
        let (heeds_threats, weighs_potential) =
            (THREATS.suits(traits), uses_shortcuts && POTENTIAL.suits(traits));
        let blocks = BLOCKS.suits(traits);
        let counts_reserves = uses_shortcuts && position.rules().is_misere() && RESERVES.suits(traits);
        let mut state = Self {
            board,
            tracker,
            hero,
            terms,
            images,
            heeds_threats,
            blocks,
            weighs_potential,
            counts_reserves,
        };
        for (count, (cell, player)) in (1..).zip(position.indexed_stones()) {
            if count % batch == 0 {
                budget.spend(0)?;
            }
            state.note(Cell::new(cell), Player::from_index(player));
        }
        Ok(state)
    }

    fn note(&mut self, cell: Cell, player: Player) {
        self.tracker.add(&self.board, cell, player);
        self.terms.apply(&mut self.images, cell, player, u128::wrapping_add);
    }

    pub fn play(&mut self, action: Move) {
        let (player, Some(cell)) = (self.board.mover(), self.board.landing(action)) else { return };
        self.board.play(action);
        self.note(cell, player);
    }

    pub fn undo(&mut self) {
        let Some(cell) = self.board.undo() else { return };
        self.tracker.remove(cell, self.board.mover());
        self.terms.apply(&mut self.images, cell, self.board.mover(), u128::wrapping_sub);
    }

    pub fn key_bits(&self) -> u128 {
        self.images.iter().copied().min().unwrap_or(0)
    }

    /// Lists the moves that the tracker rates, best first. Returns whether no other needs a search.
    ///
    /// In misère a cell that lies on all the live lines of another is the worse move. Who takes the other can go on
    /// with the two cells swapped, and then makes no line sooner, nor does the opponent make one later.
    pub fn rate_moves(&self, threats_only: bool, rated: &mut Vec<(i64, Move)>) -> bool {
        rated.clear();
        let is_enough = self.tracker.rate_moves(&self.board, self.hero, threats_only, rated);
        if self.counts_reserves && rated.len() > 1 {
            let worse = self.tracker.covering_cells();
            rated.retain(|(_, action)| !worse.contains(action.index()));
        }
        rated.sort_unstable_by_key(|&(rating, action)| (Reverse(rating), action));
        is_enough
    }

    fn line_move(&self, player: Player) -> Option<Move> {
        self.tracker.line_move(&self.board, player)
    }

    /// The bounds on the hero's score that need no search. Some are only looked for if they would settle `target`.
    pub fn bounds(&self, target: i32) -> Bounds {
        let (schedule, mover) = (self.board.rules().schedule(), self.board.mover());
        let empty = self.board.movers_left().len() as i32;
        let won =
            |winner, empty| Bounds::exactly(schedule.score_for(self.hero, winner, schedule.win_score(empty)));
        match self.board.status() {
            Status::Won(winner) => won(winner, empty),
            Status::Drawn => Bounds::exactly(0),
            _ if self.heeds_threats && self.line_move(mover).is_some() => won(mover, empty - 1),
            Status::Playing => Bounds {
                low: schedule
                    .opponent(self.hero)
                    .map_or(0, |opponent| -self.best_score(opponent, 1 - target)),
                high: self.best_score(self.hero, target),
            },
        }
    }

    /// The bounds that come from counting the cells in which each player of a misère game can still go.
    pub fn weigh_reserves(&self) -> Option<Bounds> {
        let reserves = self.counts_reserves.then(|| self.tracker.reserves(&self.board))??;
        let opponent = self.board.rules().schedule().opponent(self.hero)?;
        let least = |player: Player| {
            self.outlast(player, reserves[player.index()], reserves[1 - player.index()].safe)
        };
        Some(Bounds { low: least(self.hero), high: -least(opponent) })
    }

    /// The least that a player scores by taking shared cells, and then private ones, while the other's safe cells run
    /// out. The other does best to take shared cells too, since any that are left cost them a safe one.
    fn outlast(
        &self,
        player: Player,
        Reserve { mut shared, mut private, .. }: Reserve,
        mut theirs: usize,
    ) -> i32 {
        let (schedule, movers) = (self.board.rules().schedule(), self.board.movers_left());
        for (empty, &mover) in (0..movers.len() as i32).rev().zip(movers) {
            match mover == player {
                _ if shared > 0 => (shared, theirs) = (shared - 1, theirs - 1),
                true if private > 0 => private -= 1,
                true => return -schedule.win_score(empty),
                false if theirs > 0 => theirs -= 1,
                false => return schedule.win_score(empty),
            }
        }
        0
    }

    /// The most that a player can score. Where threats are heeded, no line wins on this move.
    fn best_score(&self, winner: Player, wanted: i32) -> i32 {
        let (rules, schedule) = (self.board.rules(), self.board.rules().schedule());
        let (maker, ply) = (schedule.winner(winner), rules.cell_count() - self.board.movers_left().len());
        let Some(needed) = self.tracker.stones_needed(maker) else { return 0 };
        let is_to_move = maker == self.board.mover();
        let best =
            schedule.score_in(maker, ply, needed.max(1 + usize::from(is_to_move && self.heeds_threats)));
        // Erdős and Selfridge: by always taking the heaviest cell, the others keep the potential from rising
        // past what it is on their turn, and a complete line weighs 1. A move of the maker's at most doubles it.
        let is_blocked = self.weighs_potential
            && (1..=best).contains(&wanted)
            && self.tracker.is_potential_below(
                maker,
                schedule.stones_within(maker, ply, wanted),
                is_to_move.into(),
            );
        if is_blocked { wanted - 1 } else { best }
    }

    /// The block that the mover, who cannot win at once, must play because every other move is the worst there is.
    pub fn forced_move(&self) -> Option<Move> {
        let (rules, &[mover, next, ..]) = (self.board.rules(), self.board.movers_left()) else { return None };
        if !self.blocks || mover == next || mover != self.hero && next != self.hero {
            return None;
        }
        // The hero must also stop a later player, unless those between could be left with no other move.
        let can_wait = mover == self.hero
            && self.board.legal_count() > rules.player_count()
            && !rules.schedule().has_long_turns();
        let mut threatening = rules.players().filter(|&player| player == next || can_wait && player != mover);
        let block = threatening.find_map(|player| self.line_move(player))?;
        // Where the block is forbidden, all moves lose alike.
        Some(if self.board.allows(self.board.landing(block)?) { block } else { self.board.legal_move(0) })
    }
}

/// A win is the number of stones that it takes the hero.
impl<B: Board, O: Tracker> Attack for State<'_, B, O> {
    type Move = Move;
    type Win = usize;

    fn threats(&mut self, _: Option<Move>, list: &mut Vec<Move>) -> Option<usize> {
        if self.line_move(self.hero).is_some() {
            return Some(1);
        }
        let mut rated = Vec::new();
        match self.forced_move() {
            Some(block) => list.push(block),
            None => _ = self.rate_moves(true, &mut rated),
        }
        list.extend(rated.into_iter().map(|(_, action)| action));
        None
    }

    fn hash(&self, threat: Move) -> u64 {
        self.board.landing(threat).map_or(0, |cell| scramble(cell.index() as u64))
    }

    fn play(&mut self, threat: Move) -> ControlFlow<Option<usize>> {
        self.play(threat);
        let reply = (self.board.status() == Status::Playing).then(|| self.forced_move()).flatten();
        let Some(reply) = reply.filter(|_| self.line_move(self.board.mover()).is_none()) else {
            self.undo();
            return ControlFlow::Break(None);
        };
        self.play(reply);
        ControlFlow::Continue(())
    }

    fn undo(&mut self) {
        (0..2).for_each(|_| State::undo(self));
    }

    fn prepend(&self, _: Move, rest: usize) -> usize {
        rest + 1
    }
}
