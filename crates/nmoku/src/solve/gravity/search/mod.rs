//! One thread's search: can the player to move reach a target score?

mod smaller;

use super::abdada::Path;
use super::children::Children;
use super::claimeven::Claimeven;
use super::dominance::Dominance;
use super::history::{History, Situation};
use super::horizon::Horizon;
use super::keys::Keys;
use super::network::{Accumulator, Network, States};
use super::online_policy::Features;
use super::order::Order;
use super::{pairing, split};
use crate::board::bitboard::{Bitboard, LANES, Masks};
use crate::game::win_score;
use crate::search::Cpu;
use crate::search::transposition::{Slot, UNKNOWN, View};
use crate::search::{Bits, Bounds, Lanes, Ones};
use crate::search::{Dispatch, LaneWork, Stopped, Worker};

/// How many nodes pass between looks at the budget and at the other threads.
const CHECK_INTERVAL: u64 = 512;

/// A node with fewer moves left is kept only in [`Dominance`], which costs no trip to memory.
const LEAST_SHARED: u32 = 21;

/// A move waits in the queue as a ticket: this bit until it has been put off, then its rank, then its column.
const FRESH: u32 = 1 << 31;

/// Which arguments may settle a node, or drop a move, without search.
#[derive(Clone, Copy)]
pub(super) struct Shortcuts {
    pub pairing: bool,
    pub claimeven: bool,
    pub handicap: bool,
    pub split: bool,
    pub dominance: bool,
    pub tempo: bool,
}

impl Shortcuts {
    /// Whether a node with so many moves left goes in the table that the threads share.
    #[inline(always)]
    pub fn shares(self, left: u32) -> bool {
        left >= LEAST_SHARED || !self.dominance
    }
}

/// What all threads of a search share.
#[derive(Clone, Copy)]
pub(super) struct Setting<'a, B: Bits> {
    pub grid: &'a Masks<B>,
    pub cpu: Cpu,
    pub order: Order,
    pub table: View<'a>,
    /// Whether the root goes in the table. A checkpoint may hold a late one there.
    pub shares_root: bool,
    pub keys: Keys,
    pub shortcuts: Shortcuts,
}

pub(super) struct Search<'a, B: Bits> {
    cpu: Cpu,
    grid: &'a Masks<B>,
    order: Order,
    table: View<'a>,
    keys: Keys,
    shortcuts: Shortcuts,
    history: &'a mut History,
    dominance: &'a mut Dominance<B>,
    worker: Worker<'a>,
    /// Kept only where there are several threads.
    path: Option<Path>,
    /// Mirror images share a key while at least this many cells are empty.
    symmetric_from: u32,
    next_check: u64,
    horizon: Horizon<'a, B>,
    /// The children of the nodes on the path, by ply from the root and then by column.
    nodes: Vec<Bitboard<B>>,
    root_empty: i32,
}

/// What a node is asked: whether its mover reaches a score.
#[derive(Clone, Copy)]
struct Ask {
    target: i32,
    /// A guess, from whether the move that led here was expected to work.
    expects_failure: bool,
}

impl Ask {
    /// The same question to the other player.
    #[inline(always)]
    fn turned(self) -> Self {
        Self { target: 1 - self.target, expects_failure: !self.expects_failure }
    }
}

/// A call of [`Search::visit`], for lines of length `K`, or of any length if that is 0.
struct Visit<'s, 'a, B: Bits, const K: usize>(&'s mut Search<'a, B>, &'s Bitboard<B>, Ask, &'s Accumulator);

impl<B: Dispatch, const K: usize> LaneWork<B> for Visit<'_, '_, B, K> {
    type Output = Result<i32, Stopped>;

    #[inline(always)]
    fn run<V: Lanes<Bits = B>>(self) -> Self::Output {
        let Self(search, &node, ask, above) = self;
        search.visit::<V, K>(node, ask, above)
    }
}

impl<'a, B: Dispatch> Search<'a, B> {
    /// Searches a root whose mover cannot win at once, until the worker's round is over. The result is a lower
    /// bound on the score if it reaches `target`, and otherwise an upper bound.
    pub fn run(
        setting: Setting<'a, B>,
        history: &'a mut History,
        dominance: &'a mut Dominance<B>,
        worker: Worker<'a>,
        root: &Bitboard<B>,
        target: i32,
        blank: &Accumulator,
    ) -> Option<i32> {
        let Setting { grid, cpu, order, table, shares_root, keys, mut shortcuts } = setting;
        // An image of a descendant is a descendant too only if the root and its image have no stones at odds.
        let recurs =
            grid.symmetries.iter().any(|symmetry| !(grid.transform(root.own, symmetry) & root.other).any());
        let symmetric_from = if recurs { grid.cell_count as u32 * 3 / 5 } else { u32::MAX };
        let (next_check, path) =
            (worker.node_limit.min(CHECK_INTERVAL), worker.is_shared().then(Path::default));
        // Only these keys describe a game with closed cells.
        shortcuts.handicap &= keys == Keys::Lines;
        shortcuts.split &= keys == Keys::Lines && split::suits(grid);
        let mut search = Self {
            cpu,
            grid,
            order,
            table,
            keys,
            shortcuts,
            history,
            dominance,
            worker,
            path,
            symmetric_from,
            next_check,
            horizon: Horizon::new(grid, cpu, shortcuts.pairing),
            nodes: Vec::with_capacity(root.left() as usize * grid.width),
            root_empty: root.left() as i32,
        };
        let mut root = *root;
        let (sign, target) = if grid.play_blocks::<B, 0>(&mut root) { (-1, 1 - target) } else { (1, target) };
        if grid.is_forced(&root) {
            search.worker.meter.count();
            return Some(-sign * win_score(root.left() as i32 - 2));
        }
        let ask = Ask { target, expects_failure: false };
        loop {
            // A thread that has been overtaken starts again, and the table leads it back.
            let slot = shares_root.then(|| search.slot(&root));
            let result = match grid.k {
                4 => search.descend::<B, 4>(root, slot, ask, blank),
                _ => search.descend::<B, 0>(root, slot, ask, blank),
            };
            if result.is_ok() || search.worker.is_over() {
                return result.ok().map(|score| sign * score);
            }
        }
    }

    /// [`Search::descend`] without the table's entry for the node itself.
    #[inline(always)]
    fn visit<V: Lanes<Bits = B>, const K: usize>(
        &mut self,
        mut node: Bitboard<B>,
        mut ask: Ask,
        above: &Accumulator,
    ) -> Result<i32, Stopped> {
        self.worker.meter.count();
        if self.worker.meter.nodes() >= self.next_check {
            self.check()?;
        }
        // Forced moves are played on the spot, and each turns the question round.
        let mut sign = 1;
        loop {
            let (empty, target) = (node.left() as i32, ask.target);
            let moves = self.grid.safe_moves(&node);
            if !moves.any() {
                return Ok(-sign * win_score(empty - 2));
            }
            let low = if (node.other_live | node.other_threats).any() { -win_score(empty - 4) } else { 0 };
            let high = if (node.own_live | node.own_threats).any() { win_score(empty - 3) } else { 0 };
            if low >= target || high < target {
                return Ok(sign * if low >= target { low } else { high });
            }
            let moves = if self.shortcuts.tempo { self.grid.undominated(&node, moves) } else { moves };
            if moves != moves.lowest() {
                return Ok(sign * self.branch::<V, K>(&node, moves, ask, above)?);
            }
            node = self.grid.play::<V::Uneven, K>(&node, moves);
            (sign, ask) = (-sign, ask.turned());
        }
    }

    /// Searches a node that has a choice of safe moves.
    #[inline(always)]
    fn branch<V: Lanes<Bits = B>, const K: usize>(
        &mut self,
        node: &Bitboard<B>,
        moves: B,
        ask: Ask,
        above: &Accumulator,
    ) -> Result<i32, Stopped> {
        let (grid, empty, target) = (self.grid, node.left() as i32, ask.target);

        if let Some((score, nodes)) = self.horizon.settle::<V, K>(node, target) {
            (1..nodes).for_each(|_| self.worker.meter.count());
            return Ok(score);
        }

        // Step 1: settle what needs no search. The survey finds every win in three plies.
        if target > 0
            && self.shortcuts.pairing
            && let Some(score) = pairing::bound::<B, V::Uneven, K>(grid, node, target)
        {
            return Ok(score);
        }
        let mut children = Children::new();
        if !children.survey::<V, K>(grid, node, moves, &mut self.horizon.live_lines) {
            return Ok(win_score(empty - 3));
        }
        for column in Ones(u64::from(children.promising * u32::from(self.shortcuts.claimeven))) {
            let plan = Claimeven::after(
                grid,
                node,
                children.cells[column % LANES],
                children.threats[column % LANES],
            );
            if let Some(score) = plan.score::<V::Uneven, K>(grid, target) {
                return Ok(score);
            }
        }
        if let Some(score) = self.try_handicap::<V, K>(node, ask, above)? {
            return Ok(score);
        }

        // Step 2: start loading every child's buckets.
        // A child is the position after any blocks, where threats made in either order have met.
        let (mut slots, first) = ([Slot::default(); LANES], (self.root_empty - empty) as usize * grid.width);
        if self.nodes.len() < first + grid.width {
            self.nodes.resize(first + grid.width, *node);
        }
        let is_shared = self.shortcuts.shares(node.left() - 1);
        let (mut best, mut refuted, mut moves_again) = (-win_score(empty - 4), 0u32, 0u32);
        for column in Ones(u64::from(children.columns)) {
            let mut child = children.node::<V::Uneven, K>(grid, node, column);
            if children.forcing >> column & 1 == 1 {
                let is_own = grid.play_blocks::<V::Uneven, K>(&mut child);
                moves_again |= u32::from(is_own) << column;
                if grid.is_forced(&child) {
                    let score = if is_own { -1 } else { 1 } * win_score(child.left() as i32 - 2);
                    if score >= target {
                        return Ok(score);
                    }
                    (best, refuted) = (best.max(score), refuted | 1 << column);
                    continue;
                }
            }
            if self.keys == Keys::Lines {
                grid.close_idle(&mut child);
                child.drop_spare_pairs(target);
            }
            self.dominance.prefetch(&child);
            if is_shared {
                slots[column % LANES] = self.slot(&child);
            }
            self.nodes[first + column] = child;
        }
        if cfg!(target_family = "wasm") && is_shared {
            self.table.touch(&slots[..grid.width]);
        }

        // Step 3: a child that is already settled may answer for the node. Rank the others.
        let mut doubted = 0;
        for column in Ones(u64::from(children.columns & !refuted)) {
            let is_own = moves_again >> column & 1 == 1;
            let asked = std::hint::select_unpredictable(is_own, target, 1 - target);
            let slot = is_shared.then_some(slots[column % LANES]);
            let Bounds { low, high } = self.known::<V>(&self.nodes[first + column], slot, asked);
            let (low, high) = std::hint::select_unpredictable(is_own, (low, high), (-high, -low));
            if low >= target {
                return Ok(low);
            }
            let is_refuted = high < target;
            best = best.max(std::hint::select_unpredictable(is_refuted, high, best));
            refuted |= u32::from(is_refuted) << column;
            // A child in which the opponent has held a lower target is less likely to fall.
            doubted |= i32::from(high < UNKNOWN.high) << column;
        }
        let (mut ranks, mut features, mut updated) = ([0; LANES], None, None);
        if (children.columns & !refuted).count_ones() > 1 {
            if let Order::Network(network) = self.order {
                network.update(updated.insert(above.clone()), States::new::<B, V::Uneven, K>(grid, node));
            }
            ranks = self.order.rank(grid, node, &children, target, updated.as_ref().unwrap_or(above));
        }
        let accumulator = updated.as_ref().unwrap_or(above);
        if let Some(online_policy) = &self.history.online_policy {
            online_policy.adjust(features.insert(Features::of(grid, node)), &mut ranks);
        }
        let (situation, mut queue) = (Situation::of(node), [0u32; LANES]);
        for column in Ones(u64::from(children.columns & !refuted)) {
            let rank = ranks[column % LANES]
                + self.history.bonus(situation, children.cells[column % LANES].first())
                - (doubted >> column & 1) * Network::SCALE;
            ranks[column % LANES] = rank;
            queue[column % LANES] = FRESH | ((rank + (1 << 24)) as u32) << 4 | column as u32;
        }

        // Step 4: search the rest, best first. A later move that another thread is on goes to the back.
        let mut is_first = true;
        let mut split_at = split::patience(node.left(), target)
            .filter(|_| B::CAPACITY == 64 && self.shortcuts.split)
            .map(|patience| self.worker.meter.nodes() + patience);
        loop {
            if split_at.take_if(|&mut nodes| self.worker.meter.nodes() >= nodes).is_some()
                && (children.columns & !refuted).count_ones() > 1
                && self.try_split::<K>(node, target, accumulator)?
            {
                return Ok(target - 1);
            }
            let ticket = queue.into_iter().fold(0, u32::max);
            if ticket == 0 {
                return Ok(best);
            }
            let column = ticket as usize % LANES;
            if is_shared && !is_first && ticket >= FRESH && self.worker.claims_on(slots[column].hash()) > 0 {
                queue[column] = ticket ^ FRESH;
                continue;
            }
            let hope = Ask { target, expects_failure: ask.expects_failure || !is_first };
            (queue[column], is_first) = (0, false);
            let (sign, asked) = if moves_again >> column & 1 == 1 { (1, hope) } else { (-1, hope.turned()) };
            let slot = is_shared.then_some(slots[column]);
            let score = sign * self.descend::<V, K>(self.nodes[first + column], slot, asked, accumulator)?;
            if score >= target {
                for other in Ones(u64::from(children.columns)) {
                    let result = i32::from(other == column) - (refuted >> other & 1) as i32;
                    self.history.note(situation, children.cells[other % LANES].first(), result);
                }
                if let Some((online_policy, features)) =
                    self.history.online_policy.as_mut().zip(features.as_ref())
                {
                    online_policy.note(features, &ranks, children.columns, refuted, column);
                }
                #[cfg(feature = "training")]
                if let Some(choices) = &mut self.history.choices {
                    choices.push(super::choice::Choice::new(node, target));
                }
                return Ok(score);
            }
            best = best.max(score);
            refuted |= 1 << column;
        }
    }

    /// Answers from the tables, or else searches and records the answer there. Only a node with a slot is shared.
    #[inline(always)]
    fn descend<V: Lanes<Bits = B>, const K: usize>(
        &mut self,
        node: Bitboard<B>,
        slot: Option<Slot>,
        ask: Ask,
        above: &Accumulator,
    ) -> Result<i32, Stopped> {
        let target = ask.target;
        if let Some(score) = self.known::<V>(&node, slot, target).settles(target) {
            return Ok(score);
        }
        let before = self.worker.meter.nodes();
        if let Some((path, slot)) = self.path.as_mut().zip(slot) {
            path.enter(slot, target);
        }
        let result = B::dispatch(self.cpu, Visit::<B, K>(self, &node, ask, above));
        if let Ok(score) = result {
            if self.shortcuts.dominance {
                self.dominance.store(self.grid, &node, score, target);
            }
            if let Some(slot) = slot {
                self.table.store(slot, score, target, self.worker.meter.nodes() - before);
            }
        }
        if let Some((path, _)) = self.path.as_mut().zip(slot) {
            path.leave(&self.worker);
        }
        result
    }

    /// What the tables have on a node that is asked about this target.
    #[inline(always)]
    fn known<V: Lanes<Bits = B>>(&self, node: &Bitboard<B>, slot: Option<Slot>, target: i32) -> Bounds {
        let mut bounds = UNKNOWN;
        if self.shortcuts.dominance {
            bounds = self.dominance.probe::<V>(self.grid, node, target);
        }
        if let Some(slot) = slot {
            bounds = bounds.meet(self.table.probe(slot));
        }
        bounds
    }

    /// The place of a node in which no threat can be played.
    #[inline(always)]
    fn slot(&self, node: &Bitboard<B>) -> Slot {
        self.table.slot(self.keys.of(self.grid, node, node.empty.count() >= self.symmetric_from), node.spare)
    }

    #[cold]
    fn check(&mut self) -> Result<(), Stopped> {
        self.next_check = self.worker.node_limit.min(self.worker.meter.nodes() + CHECK_INTERVAL);
        self.worker.meter.charge()?;
        let is_overtaken = self.path.as_mut().is_some_and(|path| path.is_overtaken(&self.worker, self.table));
        if is_overtaken || self.worker.is_over() { Err(Stopped) } else { Ok(()) }
    }
}
