//! Threat-space search for five in a row: the cheapest proof of a win, where the engine's network expects one.
//!
//! The attacker tries only likely moves, so a failure proves nothing. The defender passes first. The win after that
//! has a zone, and every reply in the zone is searched. The rest lose as the pass does.

mod guide;
mod prospects;
mod replies;
#[cfg(test)]
mod tests;

pub(super) use self::guide::Guide;
pub(super) use self::prospects::Prospect;
use self::prospects::{Name, Prospects, RINGS};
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

// The guesses at a proof's cost, fitted by SPSA to random positions of four stones.
/// The logarithm of the cost for each unit by which the attacker's advantage is short of a plain win's.
const PER_ADVANTAGE: f32 = 1.55;
/// A plain win's advantage, by the side to move.
const PLAIN_WIN: [f32; 2] = [3.3, 4.0];
/// An untried move's share of its position's cost, and the logarithm of that for each unit of prior that it lacks.
const UNTRIED: [(f32, f32); 2] = [(4.0, 0.6), (0.6, -0.65)];
/// The attacker's moves keep a handicap for the prior that they lack, and past a limit are never tried.
const HANDICAP: f32 = 0.18;
const MOST_LACK: f32 = 4.3;
/// How many times a pass's cost all the replies take, until its zone is known.
const REPLIES: f32 = 70.0;
/// How far past the second-best move the best is followed, and how far every visit must raise a cost.
const PATIENCE: f32 = 1.5;
const LEAST_STEP: f32 = 1.05;

struct Branch {
    cell: usize,
    cost: f32,
    handicap: f32,
}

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
        let state = grid.state(position, attacker);
        let stones =
            position.indexed_stones().map(|(cell, player)| (cell, usize::from(player != attacker.index())));
        Self {
            grid,
            prospects: Prospects(table),
            forcing: Sequences::new(grid, 16 * LEAF_EFFORT.nodes),
            worker,
            uses_shortcuts,
            guide: Guide::new(position),
            path: vec![state],
            name: Name::new(stones, state.mover),
        }
    }

    /// Searches until the win is proven or hopeless, or the round is over.
    pub fn prove(&mut self) -> Prospect<C> {
        match self.prospects.get(self.name) {
            Some(Prospect::Open(cost)) if cost < f32::MAX => self.visit(false, f32::MAX),
            Some(known) => known,
            None => self.visit(true, f32::MAX),
        }
    }

    fn state(&self) -> &LineSets<C, L> {
        &self.path[self.path.len() - 1]
    }

    /// Searches after a move or a pass, until that is won, its cost reaches the limit, or the round is over.
    fn follow(&mut self, cell: Option<usize>, limit: f32) -> Prospect<C> {
        let (parent, name) = (self.name, self.name.after(cell));
        let is_new = match self.prospects.get(name) {
            Some(Prospect::Open(cost)) if cost < limit => false,
            Some(known) => return known,
            None => true,
        };
        self.push(cell);
        self.name = name;
        self.worker.claim(name.key(0).hash());
        let prospect = self.visit(is_new, limit);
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

    fn visit(&mut self, is_new: bool, limit: f32) -> Prospect<C> {
        let (before, grid, mover) = (self.worker.meter.nodes(), self.grid, self.state().mover);
        let _ = self.worker.meter.tick();
        let blocks = self.state().winning_cells(grid, 1 - mover);
        let prospect = match (self.assess(is_new, blocks), blocks.first()) {
            (Some(settled), _) => settled,
            (None, Some(block)) => self.follow(Some(block), limit).map(|zones| zones.with(blocks)),
            (None, None) => self.branch(is_new, limit),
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
            (false, Some(_)) => Some(Prospect::HOPELESS),
            _ => (blocks.has_several() || state.empty.is_empty() || self.path.len() > DEEPEST)
                .then_some(Prospect::HOPELESS),
        }
    }

    /// Searches a position in which neither side threatens a line.
    fn branch(&mut self, is_new: bool, limit: f32) -> Prospect<C> {
        let mover = self.state().mover;
        let advantage = if mover == ATTACKER { self.guide.advantage() } else { -self.guide.advantage() };
        let guess = 1.0 + (PER_ADVANTAGE * (PLAIN_WIN[mover] - advantage)).exp();
        if is_new && guess >= limit {
            return Prospect::Open(guess);
        }
        let (share, per_lack) = UNTRIED[mover];
        let likely = self.guide.moves().filter(|&(_, lack)| mover != ATTACKER || lack < MOST_LACK);
        let branches = likely.map(|(cell, lack)| Branch {
            cell,
            cost: guess * share * (per_lack * lack).exp(),
            handicap: (HANDICAP * lack).exp(),
        });
        let branches = branches.collect();
        if mover == ATTACKER {
            return self.attack(branches, limit);
        }
        match self.follow(None, limit / REPLIES) {
            Prospect::Won(threat) => {
                self.defend(&branches, if self.uses_shortcuts { threat } else { Zones::ALL }, limit)
            }
            Prospect::Open(cost) => Prospect::Open(guess.max(cost * REPLIES)),
        }
    }

    /// Whether another thread is in a move.
    fn is_taken(&self, cell: usize) -> bool {
        self.worker.is_shared() && self.worker.claims_on(self.name.after(Some(cell)).key(0).hash()) > 0
    }

    /// Follows the cheapest move, for as long as it stays so.
    fn attack(&mut self, mut branches: Vec<Branch>, limit: f32) -> Prospect<C> {
        for branch in &mut branches {
            match self.prospects.get(self.name.after(Some(branch.cell))) {
                Some(Prospect::Won(zones)) => return Prospect::Won(zones.with(BitSet::single(branch.cell))),
                Some(Prospect::Open(cost)) => branch.cost = cost,
                None => {}
            }
        }
        loop {
            let (mut best, mut least, mut second) = (0, f32::INFINITY, f32::INFINITY);
            for (index, branch) in branches.iter().enumerate() {
                let cost = branch.cost * branch.handicap;
                second = second.min(cost.max(least));
                if cost < least {
                    (best, least) = (index, cost);
                }
            }
            if least >= limit || self.worker.is_over() {
                return Prospect::Open(least);
            }
            let Branch { cell, cost, handicap } = branches[best];
            match self.follow(Some(cell), (limit.min(second * PATIENCE) / handicap).max(cost * LEAST_STEP)) {
                Prospect::Won(zones) => return Prospect::Won(zones.with(BitSet::single(cell))),
                Prospect::Open(cost) => branches[best].cost = cost,
            }
        }
    }

    /// Searches the replies in the zone of the attacker's threat, the dearest first, since it is the likeliest to hold.
    fn defend(&mut self, likely: &[Branch], threat: Zones<C, RINGS>, limit: f32) -> Prospect<C> {
        let mut replies = Replies::new(threat, self.state().empty);
        let unlikely = replies.left & !likely.iter().map(|branch| branch.cell).collect::<BitSet<C>>();
        let mut costs: Vec<(usize, f32)> = (likely.iter().map(|branch| (branch.cell, 1.0 + branch.cost)))
            .chain(unlikely.into_iter().map(|cell| (cell, 1.0)))
            .filter(|&(cell, _)| replies.left.contains(cell))
            .collect();
        costs.sort_by(|one, other| other.1.total_cmp(&one.1));
        for (cell, cost) in &mut costs {
            let known =
                replies.left.contains(*cell).then(|| self.prospects.get(self.name.after(Some(*cell))));
            match known.flatten() {
                Some(Prospect::Won(zones)) => replies.refute(*cell, zones),
                Some(Prospect::Open(known)) => *cost = known,
                None => {}
            }
        }
        loop {
            costs.retain(|&(cell, _)| replies.left.contains(cell));
            let total: f32 = costs.iter().map(|entry| entry.1).sum();
            let appeal = |&(cell, cost): &(usize, f32)| if self.is_taken(cell) { -1.0 / cost } else { cost };
            let Some((cell, cost)) =
                costs.iter_mut().min_by(|one, other| appeal(other).total_cmp(&appeal(one)))
            else {
                return Prospect::Won(replies.zones);
            };
            if total >= limit || self.worker.is_over() {
                return Prospect::Open(total);
            }
            match self.follow(Some(*cell), (limit - (total - *cost)).max(*cost * LEAST_STEP)) {
                Prospect::Won(zones) => replies.refute(*cell, zones),
                Prospect::Open(found) => *cost = found,
            }
        }
    }
}
