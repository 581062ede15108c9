//! Counts move sequences, the usual check of a move generator.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Duration;

use crate::board::{Board, BoardTask, with_board};
use crate::search::{Budget, Stopped, on_threads};
use crate::{Controls, Position};

/// What [`perft`] counted.
///
/// ```
/// use nmoku::{Controls, Position, simulation::perft};
///
/// assert_eq!(perft(&Position::new(&"connect4".parse()?), 7, &Controls::new()).nodes(), 823_536);
/// # Ok::<(), nmoku::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Perft {
    nodes: u64,
    is_complete: bool,
    elapsed: Duration,
}

impl Perft {
    /// The number of sequences: all of them if the count is complete, else those found so far.
    pub fn nodes(&self) -> u64 {
        self.nodes
    }

    /// Whether the count ended before any limit did.
    pub fn is_complete(&self) -> bool {
        self.is_complete
    }

    /// How long it took.
    pub fn elapsed(&self) -> Duration {
        self.elapsed
    }
}

/// Counts the sequences of exactly `depth` legal moves from a position.
pub fn perft(position: &Position, depth: usize, controls: &Controls) -> Perft {
    let budget = Budget::start(controls);
    let (nodes, is_complete) = match depth {
        0 => (1, true),
        _ if depth > position.empty_count() => (0, true),
        _ => {
            let is_complete = with_board(position, Count { depth, budget: &budget });
            (budget.nodes(), is_complete)
        }
    };
    Perft { nodes, is_complete, elapsed: budget.elapsed() }
}

/// Adds the sequences to the budget's nodes, and says whether it found them all.
struct Count<'a> {
    depth: usize,
    budget: &'a Budget,
}

impl BoardTask for Count<'_> {
    type Output = bool;

    fn run<B: Board>(self, board: B) -> bool {
        let threads = board.most_threads(self.budget.controls());
        let split = ((threads * 32).ilog(board.legal_count().max(2)) as usize + 1).min(self.depth - 1);
        let tickets = AtomicU64::new(0);
        let worker = |_| self.walk(board.clone(), split, &tickets).is_ok();
        on_threads(0..threads, worker).into_iter().all(|finished| finished)
    }
}

impl Count<'_> {
    /// Every thread walks the first `split` plies, and goes below those positions whose ticket it draws.
    fn walk<B: Board>(&self, mut board: B, split: usize, tickets: &AtomicU64) -> Result<(), Stopped> {
        let interval = board.moves_between_checks();
        let (mut ticket, mut passed) = (tickets.fetch_add(1, Relaxed), 0);
        let (mut found, mut unchecked) = (0, 0);
        // The moves still to try at each ply. Recursion would overflow the stack on a long board.
        let mut untried: Vec<usize> = Vec::new();
        loop {
            let mut branches = board.legal_count();
            if board.ply() == split {
                if ticket < passed {
                    ticket = tickets.fetch_add(1, Relaxed);
                }
                branches *= usize::from(ticket == passed);
                passed += 1;
            }
            if board.ply() + 1 == self.depth {
                found += std::mem::take(&mut branches) as u64;
            }
            while branches == 0 {
                let Some(left) = untried.pop() else {
                    // The count is whole even if a limit has just been reached.
                    let _ = self.budget.spend(found);
                    return Ok(());
                };
                board.undo();
                branches = left;
            }
            untried.push(branches - 1);
            board.play(board.legal_move(branches - 1));
            unchecked += 1;
            if unchecked == interval {
                unchecked = 0;
                self.budget.spend(std::mem::take(&mut found))?;
            }
        }
    }
}
