//! One thread's search: can the player to move reach a target score?

use super::children::Children;
use super::cpu::Kernel;
use super::follow_up::FollowUp;
use super::grid::{Grid, LANES, Node};
use super::habits::{Habits, Situation};
use super::lanes::{Bits, Lanes, Ones};
use super::learner::Features;
use super::network::{Accumulator, Network};
use super::order::Order;
use super::table::{Layout, Slot, UNKNOWN, View};
use super::team::Member;
use super::{stall, win_score};
use crate::search::{Budget, Stopped};

/// How many nodes pass between looks at the budget and at the other threads.
const CHECK_INTERVAL: u64 = 512;

/// A move waits in the queue as a ticket: this bit until it has been put off, then its rank, then its column.
const FRESH: u32 = 1 << 31;

/// What all threads of a search share.
#[derive(Clone, Copy)]
pub(super) struct Setting<'a, B: Bits> {
    pub grid: &'a Grid<B>,
    pub kernel: Kernel<B>,
    pub order: Order,
    pub table: View<'a>,
    pub budget: &'a Budget,
}

pub(super) struct Search<'a, B: Bits> {
    pub kernel: Kernel<B>,
    grid: &'a Grid<B>,
    order: Order,
    table: View<'a>,
    budget: &'a Budget,
    habits: &'a mut Habits,
    /// This thread's place among several.
    pub member: Option<Member<'a>>,
    /// Mirror images share a key while at least this many cells are empty.
    symmetric_from: u32,
    pub nodes: u64,
    reported: u64,
    next_check: u64,
    limit: u64,
}

impl<'a, B: Bits> Search<'a, B> {
    /// A search that stops after about `limit` nodes.
    pub fn new(setting: Setting<'a, B>, habits: &'a mut Habits, root: &Node<B>, limit: u64) -> Self {
        let Setting { grid, kernel, order, table, budget } = setting;
        // An image of a descendant is a descendant too only if the root and its image have no stones at odds.
        let other = grid.all ^ root.own ^ root.empty;
        let recurs =
            grid.symmetries.iter().any(|symmetry| !(grid.transform(root.own, symmetry) & other).any());
        let symmetric_from = if recurs { grid.cell_count as u32 * 3 / 5 } else { u32::MAX };
        let next_check = limit.min(CHECK_INTERVAL);
        Self {
            kernel,
            grid,
            order,
            table,
            budget,
            member: None,
            symmetric_from,
            habits,
            nodes: 0,
            reported: 0,
            next_check,
            limit,
        }
    }

    /// Searches a node whose mover cannot win at once. The result is a lower bound on the score if it
    /// reaches `target`, and otherwise an upper bound.
    pub fn run(&mut self, node: &Node<B>, target: i32, blank: &Accumulator) -> Result<i32, Stopped> {
        let result = self.descend(*node, self.slot(node), target, blank);
        self.budget
            .spend(self.nodes - std::mem::replace(&mut self.reported, self.nodes))
            .map_or(result, |()| result)
    }

    /// [`Search::run`] without the table's entry for the node itself. Only a [`Kernel`] calls it.
    #[inline(always)]
    pub fn visit<V: Lanes<Bits = B>, const K: usize>(
        &mut self,
        mut node: Node<B>,
        mut target: i32,
        above: &Accumulator,
    ) -> Result<i32, Stopped> {
        self.nodes += 1;
        if self.nodes >= self.next_check {
            self.check()?;
        }
        // Forced moves are played on the spot, and each turns the question round.
        let mut sign = 1;
        loop {
            let empty = node.empty.count() as i32;
            let moves = self.grid.safe_moves(&node);
            if !moves.any() {
                return Ok(-sign * win_score(empty - 2));
            }
            let low = if node.other_live.any() { -win_score(empty - 4) } else { 0 };
            let high = if node.own_live.any() { win_score(empty - 3) } else { 0 };
            if low >= target || high < target {
                return Ok(sign * if low >= target { low } else { high });
            }
            let moves = self.grid.undominated(&node, moves);
            if moves != moves.lowest() {
                return Ok(sign * self.branch::<V, K>(&node, moves, target, above)?);
            }
            node = self.grid.play::<V, K>(&node, moves);
            (sign, target) = (-sign, 1 - target);
        }
    }

    /// Searches a node that has a choice of safe moves.
    #[inline(always)]
    fn branch<V: Lanes<Bits = B>, const K: usize>(
        &mut self,
        node: &Node<B>,
        moves: B,
        target: i32,
        above: &Accumulator,
    ) -> Result<i32, Stopped> {
        let (grid, empty) = (self.grid, node.empty.count() as i32);

        // Step 1: settle what needs no search. The survey finds every win in three plies.
        if target > 0
            && let Some(score) = stall::bound::<B, V, K>(grid, node, target)
        {
            return Ok(score);
        }
        let mut children = Children::new();
        if !children.survey::<V, K>(grid, node, moves) {
            return Ok(win_score(empty - 3));
        }
        if win_score(empty - 5) < target {
            return Ok(win_score(empty - 5));
        }
        for column in Ones(u64::from(children.promising)) {
            let plan =
                FollowUp::after(grid, node, children.cells[column % LANES], children.threats[column % LANES]);
            if let Some(score) = plan.score::<V, K>(grid, target) {
                return Ok(score);
            }
        }

        // Step 2: start loading every child's bucket, and rank the moves while they arrive.
        let mut slots = [Slot::default(); LANES];
        for column in Ones(u64::from(children.columns)) {
            slots[column % LANES] = self.slot(&children.node(grid, node, column));
        }
        let mut accumulator = above.clone();
        let mut ranks = self.order.rank::<B, V, K>(grid, node, &children, target, &mut accumulator);
        let mut features = None;
        if let Some(learner) = &self.habits.learner {
            learner.adjust(features.insert(Features::of(grid, node)), &mut ranks);
        }

        // Step 3: a child that is already settled may answer for the node.
        let situation = Situation::of(node);
        let mut best = -win_score(empty - 4);
        let (mut queue, mut refuted) = ([0u32; LANES], 0u32);
        for column in Ones(u64::from(children.columns)) {
            let known = self.table.probe(slots[column % LANES]);
            if -known.high >= target {
                return Ok(-known.high);
            }
            let is_refuted = -known.low < target;
            best = best.max(std::hint::select_unpredictable(is_refuted, -known.low, best));
            refuted |= u32::from(is_refuted) << column;
            // A child in which the opponent has held a lower target is less likely to fall.
            let rank = ranks[column % LANES]
                + self.habits.bonus(situation, children.cells[column % LANES].first())
                - if known.low > UNKNOWN.low { Network::SCALE } else { 0 };
            ranks[column % LANES] = rank;
            let ticket = FRESH | ((rank + (1 << 24)) as u32) << 4 | column as u32;
            queue[column % LANES] = std::hint::select_unpredictable(is_refuted, 0, ticket);
        }

        // Step 4: search the rest, best first. A later move that another thread is on goes to the back.
        let mut is_first = true;
        loop {
            let ticket = queue.into_iter().fold(0, u32::max);
            if ticket == 0 {
                return Ok(best);
            }
            let column = ticket as usize % LANES;
            if !is_first
                && ticket >= FRESH
                && self.member.as_ref().is_some_and(|member| member.is_taken(slots[column]))
            {
                queue[column] = ticket ^ FRESH;
                continue;
            }
            (queue[column], is_first) = (0, false);
            let score =
                -self.descend(children.node(grid, node, column), slots[column], 1 - target, &accumulator)?;
            if score >= target {
                for other in Ones(u64::from(children.columns)) {
                    let result = i32::from(other == column) - (refuted >> other & 1) as i32;
                    self.habits.note(situation, children.cells[other % LANES].first(), result);
                }
                if let Some((learner, features)) = self.habits.learner.as_mut().zip(features.as_ref()) {
                    learner.note(features, &ranks, children.columns, refuted, column);
                }
                return Ok(score);
            }
            best = best.max(score);
            refuted |= 1 << column;
        }
    }

    /// Answers from the table, or else searches and records the answer there.
    #[inline(always)]
    fn descend(
        &mut self,
        node: Node<B>,
        slot: Slot,
        target: i32,
        above: &Accumulator,
    ) -> Result<i32, Stopped> {
        let known = self.table.probe(slot);
        if known.low >= target || known.high < target {
            return Ok(if known.low >= target { known.low } else { known.high });
        }
        let before = self.nodes;
        if let Some(member) = &mut self.member {
            member.enter(slot, target);
        }
        let result = Kernel::visit(self, node, target, above);
        if let Ok(score) = result {
            self.table.store(slot, score, target, self.nodes - before);
        }
        if let Some(member) = &mut self.member {
            member.leave();
        }
        result
    }

    #[inline(always)]
    fn slot(&self, node: &Node<B>) -> Slot {
        let grid = self.grid;
        let stones = grid.all ^ node.empty;
        let keeps_lines = B::CAPACITY == 64 && self.table.layout == Layout::Wide;
        let mut planes = if keeps_lines {
            // A stone in no live line might as well be nobody's. Such stones are in both planes.
            [stones & !(node.other_live & !node.own), stones & !(node.own_live & node.own)]
        } else {
            // Each column is the mover's stones under a marker. A full column's marker is in the second plane.
            [node.own | grid.playable(node.empty), stones & grid.top]
        };
        if node.empty.count() >= self.symmetric_from {
            planes = self.least_image(planes);
        }
        let key = if keeps_lines {
            planes[0].widen() | planes[1].widen() << 64
        } else if matches!(self.table.layout, Layout::Narrow { .. }) {
            (planes[0] | grid.above(planes[1])).widen()
        } else {
            planes[0].widen() | planes[1].widen() << grid.width
        };
        self.table.slot([key as u64, (key >> 64) as u64])
    }

    fn least_image(&self, planes: [B; 2]) -> [B; 2] {
        let images = self
            .grid
            .symmetries
            .iter()
            .map(|symmetry| planes.map(|plane| self.grid.transform(plane, symmetry)));
        images.fold(planes, Ord::min)
    }

    #[cold]
    fn check(&mut self) -> Result<(), Stopped> {
        self.next_check = self.limit.min(self.nodes + CHECK_INTERVAL);
        self.budget.spend(self.nodes - std::mem::replace(&mut self.reported, self.nodes))?;
        if let Some(member) = &mut self.member {
            member.coordinate(self.table)?;
        }
        if self.nodes < self.limit { Ok(()) } else { Err(Stopped) }
    }
}
