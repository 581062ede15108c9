//! Exact search for any rules. With three players or more, the hero plays against all the others together.

mod counted;
mod mirror;
mod nearby;
mod search;
mod shunned;
mod state;
#[cfg(test)]
pub(super) mod tests;
mod tracker;

use counted::Counted;
use mirror::Mirrors;
use nearby::Nearby;
use search::Search;
use shunned::Shunned;
use state::{FORCING, State};
use tracker::Tracker;

use super::dovetail::{Finding, Offer, take_turns};
use super::prover::{Prover, Question};
use crate::Rules;
use crate::board::{Board, BoardTask, with_board};
use crate::game::general_path;
use crate::search::transposition::RecordTable;
use crate::search::{Bounds, Budget, Forcing, LONGEST_SEQUENCE, Memory, Meter, Round, Terms, Worker};

general_path!(
    GRAVITY | PLACEMENT | WRAP | OVERLINES | MISERE | MANY_PLAYERS | LONG_TURNS | FOULS | CLOSED_ENDS
);

/// Each thread has a board of its own, and all of them together have at most this many cells.
const MOST_THREAD_CELLS: usize = 1 << 22;

pub(super) fn prover(rules: &Rules, memory: usize) -> Box<dyn Prover> {
    Box::new(General::new(rules, memory))
}

struct General {
    table: RecordTable<0>,
    terms: Terms,
    /// The empty board's trackers, in the games that each suits.
    shunned: Option<Shunned>,
    counted: Option<Counted>,
    mirrors: Option<Mirrors>,
}

impl General {
    fn new(rules: &Rules, memory: usize) -> Self {
        Self {
            table: RecordTable::new(rules, memory),
            terms: Terms::new(rules),
            shunned: Shunned::new(rules),
            counted: Counted::new(rules),
            mirrors: Mirrors::new(rules),
        }
    }
}

impl Prover for General {
    fn narrow(&mut self, mut question: Question<'_>, budget: &Budget) -> Bounds {
        if let Some(mirrors) = self.mirrors.as_ref().filter(|_| question.uses_shortcuts) {
            question.known = mirrors.narrow(question, budget);
        }
        with_board(question.position, Narrowing { prover: self, question, budget })
    }

    fn clear(&mut self) {
        self.table.clear();
    }

    fn layout(&self) -> &'static str {
        "general 1"
    }

    fn memory(&mut self) -> &mut Memory {
        self.table.memory()
    }
}

/// Whether the hero can force a score of at least `target`, or can by threats alone.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Task {
    target: i32,
    threats_only: bool,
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
    if FORCING.suits(rules.traits()) && middle > 0 {
        offers.push(offer(0, middle, 4));
    }
    // A misère game seldom ends early, so there the other targets get little.
    offers.push(offer(1, middle, if rules.is_misere() { 64 } else { 8 }));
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
    fn search<B: Board, O: Tracker>(self, board: B, tracker: O, batch: u64) -> Bounds {
        let Self { prover: General { table, terms, .. }, question, budget } = self;
        let Ok(root) = State::new(question, board, tracker, terms, (budget, batch)) else {
            return question.known;
        };
        let Question { position, hero, .. } = question;
        let (schedule, ply) = (position.rules().schedule(), position.stone_count());
        // Copying a large board takes longer than a short round, so the copies are kept.
        let mut states = vec![root];
        let attempt = |Task { target, threats_only }, nodes: u64| {
            if threats_only {
                let (mut forcing, stones) = (Forcing::new(nodes), schedule.stones_within(hero, ply, target));
                forcing.restart(nodes);
                let depth = stones.min(LONGEST_SEQUENCE).saturating_sub(1);
                return match forcing.find(&mut states[0], depth, &mut Meter::new(budget, batch)) {
                    Some(stones) => Some(Finding::Proven(Bounds {
                        low: schedule.score_in(hero, ply, stones),
                        high: i32::MAX,
                    })),
                    None => (forcing.nodes_left > 0).then_some(Finding::Exhausted),
                };
            }
            let round = Round { budget, nodes, updates: table.make_room(nodes / 4, budget), batch };
            let threads = round.threads().min(MOST_THREAD_CELLS / position.rules().cell_count());
            while states.len() < threads {
                states.push(states[0].clone());
            }
            let search = |state: &mut State<'_, B, O>, worker: Worker<'_>| {
                Search::new(state, table, worker, target).run()
            };
            round.run(states[..threads].iter_mut(), search).map(Finding::Proven)
        };
        take_turns(question, budget, |bounds| offers(question, bounds), attempt)
    }
}

impl BoardTask for Narrowing<'_> {
    type Output = Bounds;

    fn run<B: Board>(self, board: B) -> Bounds {
        let rules = self.question.position.rules();
        if let Some(shunned) = self.prover.shunned.clone().filter(|_| B::HAS_TABLE) {
            return self.search(board, shunned, Shunned::BATCH);
        }
        match self.prover.counted.clone().filter(|_| B::HAS_TABLE) {
            Some(counted) => {
                let batch = counted.nodes_between_checks();
                self.search(board, counted, batch)
            }
            None => {
                let batch = (board.moves_between_checks() / 16).max(1);
                self.search(board, Nearby::new(rules), batch.into())
            }
        }
    }
}
