//! Exact search for any rules. With three players or more, the hero plays against all the others together.
//!
//! The table, the rounds and their schedule also serve the placement prover.

mod counted;
mod keys;
mod nearby;
mod outlook;
mod round;
mod schedule;
mod search;
mod table;
#[cfg(test)]
pub(super) mod tests;
mod walker;

use std::sync::Mutex;

use counted::Counted;
use keys::Terms;
use nearby::Nearby;
use outlook::Outlook;
pub(super) use round::{Pace, Round};
pub(super) use schedule::{Finding, Offer, take_turns};
use search::{Search, Task};
pub(super) use table::{Key, Record, Table, mix, random_bits};
use walker::Walker;

use super::{Bounds, Prover, Question};
use crate::Rules;
use crate::board::{Board, BoardTask, moves_between_checks, with_board};
use crate::search::{Budget, Memory};

/// Each thread has a board of its own, and all of them together have at most this many cells.
const MOST_THREAD_CELLS: usize = 1 << 22;

pub(super) fn prover(rules: &Rules, memory: usize) -> Box<dyn Prover> {
    Box::new(General::new(rules, memory))
}

struct General {
    table: Table<0>,
    terms: Terms,
    /// The empty board's outlook, on boards small enough for that kind.
    counted: Option<Counted>,
}

impl General {
    fn new(rules: &Rules, memory: usize) -> Self {
        Self { table: Table::new(rules, memory), terms: Terms::new(rules), counted: Counted::new(rules) }
    }
}

impl Prover for General {
    fn narrow(&mut self, question: Question<'_>, budget: &Budget) -> Bounds {
        with_board(question.position, Narrowing { prover: self, question, budget })
    }

    fn clear(&mut self) {
        self.table.clear();
    }

    fn memory(&mut self) -> &mut Memory {
        self.table.memory()
    }
}

fn offers(question: Question<'_>, bounds: Bounds) -> Vec<Offer<Task>> {
    let rules = question.position.rules();
    let offer = |lane: usize, target: i32, share: u64| Offer {
        task: Task { target, threats_only: lane == 0 },
        lane,
        share,
    };
    // The target nearest to a draw settles the outcome, but may need a search to the end of the game.
    let middle = 1.clamp(bounds.low + 1, bounds.high);
    let mut offers = Vec::new();
    if rules.player_count() == 2 && !rules.is_misere() && middle > 0 {
        offers.push(offer(0, middle, 4));
    }
    offers.push(offer(1, middle, 8));
    // The outermost targets ask about the quickest wins, which are shallow searches on any board.
    if middle < bounds.high {
        offers.push(offer(2, bounds.high, if bounds.low > 0 { 8 } else { 2 }));
    }
    if middle > bounds.low + 1 {
        offers.push(offer(3, bounds.low + 1, if bounds.high < 0 { 8 } else { 1 }));
    }
    offers
}

struct Narrowing<'a> {
    prover: &'a mut General,
    question: Question<'a>,
    budget: &'a Budget,
}

impl Narrowing<'_> {
    fn search<B: Board, O: Outlook>(self, board: B, outlook: O, batch: u64) -> Bounds {
        let Self { prover: General { table, terms, .. }, question, budget } = self;
        let Ok(root) = Walker::new(question.position, board, outlook, question.hero, terms, (budget, batch))
        else {
            return question.known;
        };
        let most_threads = MOST_THREAD_CELLS / question.position.rules().cell_count();
        // Copying a large board takes longer than a short round, so the copies are kept.
        let spare = Mutex::new(Vec::new());
        let attempt = |task: Task, nodes: u64| {
            let round = Round { budget, nodes, updates: table.make_room(nodes / 4), batch, most_threads };
            let score = round.run(|pace| {
                let kept = spare.lock().ok()?.pop();
                let mut walker = kept.unwrap_or_else(|| root.clone());
                let score = Search::new(&mut walker, table, pace, task).run();
                spare.lock().ok()?.push(walker);
                score
            })?;
            let proves_nothing = task.threats_only && score < task.target;
            Some(if proves_nothing { Finding::Exhausted } else { Finding::Proven(task.bounds_from(score)) })
        };
        take_turns(question, budget, |bounds| offers(question, bounds), attempt)
    }
}

impl BoardTask for Narrowing<'_> {
    type Output = Bounds;

    fn run<B: Board>(self, board: B) -> Bounds {
        let rules = self.question.position.rules();
        match self.prover.counted.clone().filter(|_| B::HAS_TABLE) {
            Some(counted) => {
                let batch = counted.nodes_between_checks();
                self.search(board, counted, batch)
            }
            None => {
                self.search(board, Nearby::new(rules), (moves_between_checks::<B>(rules) / 16).max(1).into())
            }
        }
    }
}
