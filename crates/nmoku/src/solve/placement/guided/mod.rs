//! Threat-space search for five in a row: the cheapest proof of a win, where the engine's network expects one.
//!
//! The attacker tries only likely moves, so a failure proves nothing. The defender passes first. The win after that
//! has a zone, and every reply in the zone is searched. The rest lose as the pass does.

mod guesses;
mod guide;
mod prospects;
mod replies;
#[cfg(test)]
mod tests;

use self::guesses::{Branch, Guess, REPLIES};
pub(super) use self::guide::Guide;
use self::prospects::RINGS;
pub(super) use self::prospects::{Name, Prospect, Prospects};
use self::replies::Replies;
use super::sequences::{Effort, Sequences};
use super::zones::Zones;
use crate::Player;
use crate::board::bit_set::BitSet;
use crate::board::line_sets::{ATTACKER, LineSets, LineTable};
use crate::search::transposition::RecordTable;
use crate::search::{LONGEST_SEQUENCE, Worker};
use crate::solve::prover::Question;

/// How hard a new position is searched for a forced sequence.
const LEAF_EFFORT: Effort = Effort { moves: LONGEST_SEQUENCE, nodes: 40 };
/// The most plies from the root, which bounds the recursion.
const DEEPEST: usize = 120;
/// How far past the second-best move the attacker's best is followed, and how far every visit must raise a cost.
const PATIENCE: f32 = 1.5;
const LEAST_STEP: f32 = 1.05;
/// A reply is left once another has this many times its risk. Replies with less than the least risk are not waited for.
const DOUBT: f32 = 2.0;
const LEAST_RISK: f32 = 20.0;

pub(super) struct Guided<'a, const C: usize, const L: usize> {
    grid: &'a LineTable<C, L>,
    prospects: Prospects<'a, C>,
    forcing: Sequences<'a, C, L, RINGS>,
    worker: Worker<'a>,
    /// Whether zones may stand for replies. If not, every reply is searched.
    uses_shortcuts: bool,
    guide: Guide,
    path: Vec<LineSets<C, L>>,
    name: Name,
}

impl<'a, const C: usize, const L: usize> Guided<'a, C, L> {
    pub fn new(
        grid: &'a LineTable<C, L>,
        table: &'a RecordTable<C>,
        worker: Worker<'a>,
        Question { position, uses_shortcuts, .. }: Question<'_>,
        attacker: Player,
    ) -> Self {
        Self {
            grid,
            prospects: Prospects(table),
            forcing: Sequences::new(grid, 16 * LEAF_EFFORT.nodes),
            worker,
            uses_shortcuts,
            guide: Guide::new(position),
            path: vec![grid.state(position, attacker)],
            name: Name::new(position, attacker),
        }
    }

    /// Searches until the win is proven or hopeless, or the round is over.
    pub fn prove(&mut self) -> Prospect<C> {
        match self.prospects.get(self.name) {
            Some(Prospect::Open(guess)) if guess.is_within(Guess::NO_LIMITS) => {
                self.visit(false, Guess::NO_LIMITS)
            }
            Some(known) => known,
            None => self.visit(true, Guess::NO_LIMITS),
        }
    }

    fn state(&self) -> &LineSets<C, L> {
        &self.path[self.path.len() - 1]
    }

    /// Searches after a move or a pass, until that is won, its guess leaves the limits, or the round is over.
    fn follow(&mut self, cell: Option<usize>, limits: Guess) -> Prospect<C> {
        let (parent, name) = (self.name, self.name.after(cell));
        let is_new = match self.prospects.get(name) {
            Some(Prospect::Open(guess)) if guess.is_within(limits) => false,
            Some(known) => return known,
            None => true,
        };
        self.push(cell);
        self.name = name;
        self.worker.claim(name.key(0).hash());
        let prospect = self.visit(is_new, limits);
        self.worker.release(name.key(0).hash());
        self.name = parent;
        self.guide.undo(cell);
        self.path.pop();
        prospect
    }

    /// Not inlined, to keep whole positions out of the recursion's stack frames.
    #[inline(never)]
    fn push(&mut self, cell: Option<usize>) {
        let mut state = *self.state();
        match cell {
            Some(cell) => state.play(self.grid, cell),
            None => state.mover ^= 1,
        }
        self.path.push(state);
        self.guide.play(cell);
    }

    fn visit(&mut self, is_new: bool, limits: Guess) -> Prospect<C> {
        let (before, grid, mover) = (self.worker.meter.nodes(), self.grid, self.state().mover);
        let _ = self.worker.meter.tick();
        let blocks = self.state().winning_cells(grid, 1 - mover);
        let prospect = match (self.assess(is_new, blocks), blocks.first()) {
            (Some(settled), _) => settled,
            (None, Some(block)) => self.follow(Some(block), limits).map(|zones| zones.with(blocks)),
            (None, None) => self.branch(is_new, limits),
        };
        let prospect =
            if mover == ATTACKER { prospect } else { prospect.map(|it| it.guarding(grid, self.state())) };
        self.prospects.put(self.name, prospect, self.worker.meter.nodes() - before);
        self.worker.count_update();
        prospect
    }

    /// What threats alone settle. `blocks` are the cells in which the other side would win.
    #[inline(never)]
    fn assess(&mut self, is_new: bool, blocks: BitSet<C>) -> Option<Prospect<C>> {
        let state = &self.path[self.path.len() - 1];
        let effort = Effort { moves: if is_new { LEAF_EFFORT.moves } else { 1 }, ..LEAF_EFFORT };
        match (state.mover == ATTACKER, self.forcing.find(state, effort, &mut self.worker.meter)) {
            (true, Some(sequence)) => Some(Prospect::Won(sequence.zones)),
            (false, None) if blocks.has_several() => Some(Prospect::Won(Zones::NONE.with(blocks))),
            (false, Some(_)) => Some(Prospect::Open(Guess::HOPELESS)),
            _ => (blocks.has_several() || state.empty.is_empty() || self.path.len() > DEEPEST)
                .then_some(Prospect::Open(Guess::HOPELESS)),
        }
    }

    /// Searches a position in which neither side threatens a line.
    fn branch(&mut self, is_new: bool, limits: Guess) -> Prospect<C> {
        let mover = self.state().mover;
        let advantage = if mover == ATTACKER { self.guide.advantage() } else { -self.guide.advantage() };
        let guess = Guess::new(advantage, mover);
        if is_new && !guess.is_within(limits) {
            return Prospect::Open(guess);
        }
        let likely = self.guide.moves().filter_map(|(cell, lack)| guess.branch(mover, cell, lack)).collect();
        if mover == ATTACKER {
            return self.attack(likely, limits);
        }
        match self.follow(None, Guess { cost: limits.cost / REPLIES, risk: 0.0 }) {
            Prospect::Won(_) if !self.uses_shortcuts => self.defend(likely, Zones::ALL, limits),
            Prospect::Won(threat) => self.defend(likely, threat, limits),
            Prospect::Open(Guess { cost, risk }) => {
                Prospect::Open(Guess { cost: guess.cost.max(cost * REPLIES), risk: guess.risk.max(risk) })
            }
        }
    }

    /// Takes in a prospect of a move, and returns the zones if it is a win.
    fn note(branch: &mut Branch, prospect: Prospect<C>) -> Option<Zones<C, RINGS>> {
        match prospect {
            Prospect::Won(zones) => return Some(zones),
            Prospect::Open(guess) => branch.guess = guess,
        }
        None
    }

    fn look_up(&self, branch: &mut Branch) -> Option<Zones<C, RINGS>> {
        Self::note(branch, self.prospects.get(self.name.after(Some(branch.cell)))?)
    }

    /// Searches a move within limits that are wide enough for it to get somewhere.
    fn pursue(&mut self, branch: &mut Branch, Guess { cost, risk }: Guess) -> Option<Zones<C, RINGS>> {
        let limits = Guess {
            cost: cost.max(branch.guess.cost * LEAST_STEP),
            risk: risk.min(branch.guess.risk / LEAST_STEP),
        };
        Self::note(branch, self.follow(Some(branch.cell), limits))
    }

    /// Follows the cheapest move, for as long as it stays so.
    fn attack(&mut self, mut branches: Vec<Branch>, limits: Guess) -> Prospect<C> {
        let won =
            |zones: Zones<C, RINGS>, branch: &Branch| Prospect::Won(zones.with(BitSet::single(branch.cell)));
        if let Some(win) = branches.iter_mut().find_map(|branch| Some(won(self.look_up(branch)?, branch))) {
            return win;
        }
        loop {
            let Some((branch, cost, second)) = two_least(&mut branches, |it| it.guess.cost * it.handicap)
            else {
                return Prospect::Open(Guess::HOPELESS);
            };
            let guess = Guess { cost, ..branch.guess };
            if !guess.is_within(limits) || self.worker.is_over() {
                return Prospect::Open(guess);
            }
            let cost = limits.cost.min(second * PATIENCE) / branch.handicap;
            if let Some(zones) = self.pursue(branch, Guess { cost, ..limits }) {
                return won(zones, branch);
            }
        }
    }

    /// Searches the replies in the zone of the attacker's threat. The doubtful ones take turns, so that a reply that
    /// holds is found before the others have been refuted for nothing.
    fn defend(&mut self, mut branches: Vec<Branch>, threat: Zones<C, RINGS>, limits: Guess) -> Prospect<C> {
        let mut replies = Replies::new(threat, self.state().empty);
        branches.retain(|branch| replies.left.contains(branch.cell));
        branches.sort_by(|one, other| other.guess.cost.total_cmp(&one.guess.cost));
        let senseless = replies.left & !branches.iter().map(|branch| branch.cell).collect::<BitSet<C>>();
        branches.extend(senseless.into_iter().map(Branch::senseless));
        for branch in &mut branches {
            if let Some(zones) = replies.left.contains(branch.cell).then(|| self.look_up(branch)).flatten() {
                replies.refute(branch.cell, zones);
            }
        }
        loop {
            branches.retain(|branch| replies.left.contains(branch.cell));
            let cost: f32 = branches.iter().map(|branch| branch.guess.cost).sum();
            let Some((_, most, second)) = two_least(&mut branches, |branch| -branch.guess.risk) else {
                return Prospect::Won(replies.zones);
            };
            let guess = Guess { cost, risk: -most };
            if !guess.is_within(limits) || self.worker.is_over() {
                return Prospect::Open(guess);
            }
            let risk = limits.risk.max(if -second > LEAST_RISK { -second / DOUBT } else { 0.0 });
            let turn = |branch: &Branch| {
                let urgency = if risk > 0.0 { branch.guess.risk } else { branch.guess.cost };
                if self.is_taken(branch.cell) { 1.0 / urgency } else { -urgency }
            };
            let Some((branch, ..)) = two_least(&mut branches, turn) else { return Prospect::Open(guess) };
            if let Some(zones) =
                self.pursue(branch, Guess { cost: limits.cost - (cost - branch.guess.cost), risk })
            {
                replies.refute(branch.cell, zones);
            }
        }
    }

    /// Whether another thread is in a move.
    fn is_taken(&self, cell: usize) -> bool {
        self.worker.is_shared() && self.worker.claims_on(self.name.after(Some(cell)).key(0).hash()) > 0
    }
}

/// The first branch with the least measure, that measure, and the next least.
fn two_least(branches: &mut [Branch], measure: impl Fn(&Branch) -> f32) -> Option<(&mut Branch, f32, f32)> {
    let (mut best, mut least, mut second) = (0, f32::INFINITY, f32::INFINITY);
    for (index, value) in branches.iter().map(measure).enumerate() {
        second = second.min(value.max(least));
        if value < least {
            (best, least) = (index, value);
        }
    }
    branches.get_mut(best).map(|branch| (branch, least, second))
}
