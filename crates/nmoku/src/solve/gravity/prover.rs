//! Runs searches from a root, on one thread or several, until its score is known.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::cpu::Kernel;
use super::grid::{Grid, Node};
use super::habits::Habits;
use super::lanes::Bits;
use super::network::Accumulator;
use super::order::Order;
use super::search::{Search, Setting};
use super::table::Table;
use super::team::Team;
use super::win_score;
use super::windows::Windows;
use crate::Rules;
use crate::search::{Budget, Memory};
use crate::solve::{Bounds, Goal, Prover, Question};

/// A search of fewer nodes than this is over before more threads would have started.
const TEAM_NODES: u64 = 10_000;
/// Wide entries take more room, but their keys merge positions that differ only in dead stones.
const AMPLE_MEMORY: usize = 256 << 20;

pub(super) struct GravityProver<B: Bits> {
    pub grid: Grid<B>,
    kernel: Kernel<B>,
    pub order: Order,
    pub blank: Accumulator,
    habits: Box<Habits>,
    table: Table,
}

impl<B: Bits> GravityProver<B> {
    pub fn new(rules: &Rules, kernel: Kernel<B>, memory: usize) -> Option<Self> {
        let grid = Grid::new(rules)?;
        let key_bits = (grid.cell_count + grid.width) as u32;
        let table = Table::new(memory, Some(key_bits).filter(|_| memory < AMPLE_MEMORY));
        let (order, habits) = (Order::for_game(rules), Box::new(Habits::new(&grid)));
        Some(Self { grid, kernel, order, blank: order.blank(), habits, table })
    }

    #[cfg(feature = "training")]
    pub fn set_order(&mut self, order: Order) {
        (self.order, self.blank) = (order, order.blank());
    }

    /// Narrows a root's bounds until the goal is met or the budget stops it.
    pub fn settle(&mut self, root: &Node<B>, mut bounds: Bounds, goal: Goal, budget: &Budget) -> Bounds {
        if (root.own_threats & self.grid.playable(root.empty)).any() {
            return Bounds::exactly(win_score(root.empty.count() as i32 - 1));
        }
        let mut windows = Windows::new(root.empty.count());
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
        root: &Node<B>,
        target: i32,
        limit: u64,
        threads: usize,
        budget: &Budget,
    ) -> (Option<i32>, u64) {
        let mut spent = 0;
        let mut room = self.table.make_room(0, budget.time_left());
        loop {
            let (score, nodes) = self.search(root, target, room.min(limit - spent), threads, budget);
            spent += nodes;
            room = self.table.make_room(nodes, budget.time_left());
            if score.is_some() || spent >= limit || budget.is_stopped() {
                return (score, spent);
            }
        }
    }

    fn search(
        &mut self,
        root: &Node<B>,
        target: i32,
        limit: u64,
        threads: usize,
        budget: &Budget,
    ) -> (Option<i32>, u64) {
        let setting = Setting {
            grid: &self.grid,
            kernel: self.kernel,
            order: self.order,
            table: self.table.view(),
            budget,
        };
        if threads == 1 || limit < TEAM_NODES {
            let mut search = Search::new(setting, &mut self.habits, root, limit);
            return (search.run(root, target, &self.blank).ok(), search.nodes);
        }
        let (team, answer, nodes) = (Team::new(), OnceLock::new(), AtomicU64::new(0));
        let work = |habits: &mut Habits| {
            let mut search = Search::new(setting, habits, root, limit.div_ceil(threads as u64));
            search.member = Some(team.member());
            loop {
                if let Ok(score) = search.run(root, target, &self.blank) {
                    answer.get_or_init(|| score);
                } else if search
                    .member
                    .as_mut()
                    .is_some_and(|member| std::mem::take(&mut member.is_overtaken))
                {
                    continue;
                }
                break;
            }
            team.finish();
            nodes.fetch_add(search.nodes, Relaxed);
        };
        std::thread::scope(|scope| {
            // If the system refuses a thread, the others do its share.
            for mut habits in vec![self.habits.clone(); threads - 1] {
                let _ = std::thread::Builder::new().spawn_scoped(scope, move || work(&mut habits));
            }
            work(&mut self.habits);
        });
        (answer.into_inner(), nodes.into_inner())
    }
}

impl<B: Bits> Prover for GravityProver<B> {
    fn narrow(&mut self, question: Question<'_>, budget: &Budget) -> Bounds {
        self.settle(&self.grid.node(question.position), question.known, question.goal, budget)
    }

    fn clear(&mut self) {
        self.table.clear();
        *self.habits = Habits::new(&self.grid);
    }

    fn memory(&mut self) -> &mut Memory {
        &mut self.table.memory
    }
}
