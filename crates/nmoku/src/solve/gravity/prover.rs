//! Runs searches from a root, on one thread or several, until its score is known.

use super::dominance::{self, Dominance};
use super::history::History;
use super::keys::Keys;
use super::network::Accumulator;
use super::order::Order;
use super::search::{Search, Setting, Shortcuts};
use super::windows::Windows;
use super::{claimeven, handicap, pairing, split};
use crate::Rules;
use crate::board::bitboard::{Bitboard, Masks};
use crate::game::{fast_path, win_score};
use crate::search::Bits;
use crate::search::Cpu;
use crate::search::transposition::BoundsTable;
use crate::search::{Bounds, Budget, Dispatch, Goal, Memory, Round};
use crate::solve::prover::{Prover, Question};

/// A search of fewer nodes than this is over before more threads would have started.
const SHORTEST_SHARED: u64 = 10_000;
/// The threads' own tables take no more than this part of the shared one's memory again.
const DOMINANCE_SHARE: usize = 16;
/// In the first layouts, a smaller table is narrow where its keys allow.
const FIRST_WIDE_SIZE: usize = 256 << 20;

fn shortcuts(rules: &Rules, are_wanted: bool) -> Shortcuts {
    let paths = [
        pairing::PATH,
        claimeven::PATH,
        handicap::PATH,
        split::PATH,
        dominance::PATH,
        fast_path!("tempo": GRAVITY),
    ];
    let [pairing, claimeven, handicap, split, dominance, tempo] =
        paths.map(|path| are_wanted && path.suits(rules.traits()));
    Shortcuts { pairing, claimeven, handicap, split, dominance, tempo }
}

pub struct GravityProver<B: Bits> {
    pub grid: Masks<B>,
    cpu: Cpu,
    shortcuts: Shortcuts,
    pub order: Order,
    pub blank: Accumulator,
    history: Box<History>,
    table: BoundsTable,
    /// A late position leaves the table alone, and clearing it would take as long as the solve.
    is_table_used: bool,
    /// One for each thread so far, and the nodes searched since they were empty.
    dominances: Vec<Dominance<B>>,
    searched: u64,
    keys: Keys,
}

impl<B: Dispatch> GravityProver<B> {
    /// The prover on bitboards of one width.
    pub fn new(rules: &Rules, cpu: Cpu, memory: usize) -> Option<Self> {
        let grid = Masks::new(rules)?;
        let table = BoundsTable::new(memory);
        let (order, history) = (Order::for_game(rules), Box::new(History::new(&grid)));
        Some(Self {
            grid,
            cpu,
            shortcuts: shortcuts(rules, true),
            order,
            blank: order.blank(),
            history,
            table,
            is_table_used: false,
            dominances: Vec::new(),
            searched: 0,
            keys: if B::CAPACITY == 64 { Keys::Lines } else { Keys::Columns },
        })
    }

    #[cfg(feature = "training")]
    pub fn set_order(&mut self, order: Order) {
        (self.order, self.blank) = (order, order.blank());
    }

    /// Does some work, and returns the choices that its searches made on this thread.
    #[cfg(feature = "training")]
    pub fn choices_in(&mut self, work: impl FnOnce(&mut Self)) -> Vec<super::choice::Choice> {
        self.history.choices = Some(Vec::new());
        work(self);
        self.history.choices.take().unwrap_or_default()
    }

    /// Narrows a root's bounds until the goal is met or the budget stops it.
    pub fn settle(&mut self, root: &Bitboard<B>, mut bounds: Bounds, goal: Goal, budget: &Budget) -> Bounds {
        if (root.own_threats & self.grid.playable(root.empty)).any() {
            return Bounds::exactly(win_score(root.left() as i32 - 1));
        }
        let mut windows = Windows::new(root.left());
        while !goal.is_met(bounds) && !budget.is_stopped() {
            let (target, limit) = windows.next(bounds);
            let (score, nodes) = self.ask(root, target, limit, budget.controls().thread_count(), budget);
            windows.spent(nodes);
            match score {
                Some(score) if score >= target => bounds.low = score,
                Some(score) => bounds.high = score,
                None => continue,
            }
            budget.publish_bounds(bounds.low, bounds.high);
        }
        bounds
    }

    /// Searches for about `limit` nodes at most, and returns the bound found, if any, and the nodes spent.
    pub fn ask(
        &mut self,
        root: &Bitboard<B>,
        target: i32,
        limit: u64,
        threads: usize,
        budget: &Budget,
    ) -> (Option<i32>, u64) {
        self.is_table_used |= self.shortcuts.shares(root.left());
        let mut spent = 0;
        let mut room = self.make_room(0, threads, budget);
        loop {
            let (score, nodes) = self.search(root, target, room.min(limit - spent), threads, budget);
            spent += nodes;
            room = self.make_room(nodes, threads, budget);
            if score.is_some() || spent >= limit || budget.is_stopped() {
                return (score, spent);
            }
        }
    }

    /// Notes the nodes searched since the last call, grows the tables, and says how many more fit before the next.
    fn make_room(&mut self, nodes: u64, threads: usize, budget: &Budget) -> u64 {
        self.searched += nodes;
        // A short solve starts no threads, so it need not make their tables.
        let wanted = if self.searched < SHORTEST_SHARED / 4 { 1 } else { threads };
        self.dominances.resize_with(self.dominances.len().max(wanted), Dominance::new);
        let bytes = self.table.memory.len() * 8 / DOMINANCE_SHARE / threads;
        let rooms = self.dominances.iter_mut().map(|dominance| dominance.make_room(self.searched, bytes));
        let shared = self.is_table_used.then(|| self.table.make_room(nodes, budget.time_left()));
        rooms.chain(shared).fold(u64::MAX, u64::min)
    }

    fn search(
        &mut self,
        root: &Bitboard<B>,
        target: i32,
        limit: u64,
        threads: usize,
        budget: &Budget,
    ) -> (Option<i32>, u64) {
        let Self { ref grid, cpu, order, shortcuts, .. } = *self;
        let keys = if self.keys == Keys::Lines && !shortcuts.tempo { Keys::Stones } else { self.keys };
        let (table, shares_root) = (self.table.view(), self.is_table_used);
        let setting = Setting { grid, cpu, order, table, shares_root, keys, shortcuts };
        let (threads, before) =
            (if limit < SHORTEST_SHARED { 1 } else { threads.min(self.dominances.len()) }, budget.nodes());
        let mut copies: Vec<_> = (1..threads).map(|_| self.history.clone()).collect();
        let histories: Vec<_> = [&mut self.history].into_iter().chain(&mut copies).collect();
        let round =
            Round { budget, nodes: limit.div_ceil(threads as u64), updates: u64::MAX, batch: u64::MAX };
        let score =
            round.run(histories.into_iter().zip(&mut self.dominances), |(history, dominance), worker| {
                Search::run(setting, history, dominance, worker, root, target, &self.blank)
            });
        (score, budget.nodes() - before)
    }
}

impl<B: Dispatch> Prover for GravityProver<B> {
    fn narrow(&mut self, question: Question<'_>, budget: &Budget) -> Bounds {
        self.shortcuts = shortcuts(question.position.rules(), question.uses_shortcuts);
        self.settle(&self.grid.node(question.position), question.known, question.goal, budget)
    }

    fn clear(&mut self) {
        if std::mem::take(&mut self.is_table_used) {
            self.table.clear();
        }
        self.dominances.truncate(1);
        self.dominances.iter_mut().for_each(Dominance::clear);
        self.searched = 0;
        self.history.clear(&self.grid);
    }

    fn layout(&self) -> &'static str {
        match self.keys {
            Keys::Lines => "gravity lines 2",
            Keys::Stones | Keys::Columns => "gravity wide 1",
            Keys::PackedColumns => "gravity narrow 1",
        }
    }

    fn use_first_layout(&mut self) {
        let key_bits = (self.grid.cell_count + self.grid.width) as u32;
        self.keys = if self.table.memory.len() * 8 < FIRST_WIDE_SIZE && self.table.narrow(key_bits) {
            Keys::PackedColumns
        } else if B::CAPACITY == 64 && self.grid.k == 4 {
            Keys::Stones
        } else {
            Keys::Columns
        };
    }

    fn memory(&mut self) -> &mut Memory {
        self.is_table_used = true;
        &mut self.table.memory
    }
}
