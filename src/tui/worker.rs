//! The thread on which the computer thinks.

use std::sync::mpsc::{self, Sender};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use nmoku::engine::{Analysis, Review};
use nmoku::table::Table;
use nmoku::{Cancel, Move};

use super::app::Event;
use crate::computer::Computer;
use crate::failure::Result;

/// Analysis rests after this long on a position, so that a screen left alone uses no CPU.
const ANALYSIS_TIME: Duration = Duration::from_secs(4);
const REVIEW_TIME: Duration = Duration::from_millis(250);
/// The least time between two moves of computers, so that each can be seen.
const PACE: Duration = Duration::from_millis(350);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Task {
    Move,
    Analyze,
    Review,
}

pub struct Job {
    /// Comes back with each finding, so that those of an abandoned job are known.
    pub ticket: u64,
    pub task: Task,
    pub table: Table,
    pub cancel: Cancel,
}

pub enum Finding {
    /// The move, or why the seat forfeits.
    Move(Result<Move>),
    Analysis {
        analysis: Analysis,
        is_final: bool,
    },
    Review(Review),
}

pub struct Worker {
    jobs: Sender<Job>,
    thread: JoinHandle<()>,
}

impl Worker {
    pub fn start(mut computer: Computer, events: Sender<Event>) -> Self {
        let (jobs, queue) = mpsc::channel::<Job>();
        let thread = thread::spawn(move || {
            for job in queue.iter().filter(|job| !job.cancel.is_cancelled()) {
                let started = Instant::now();
                job.perform(&mut computer, |finding| {
                    while job.needs_pacing() && started.elapsed() < PACE && !job.cancel.is_cancelled() {
                        thread::sleep(PACE / 10);
                    }
                    let _ = events.send(Event::Found(job.ticket, Box::new(finding)));
                });
            }
        });
        Self { jobs, thread }
    }

    pub fn submit(&self, job: Job) {
        // Only a panic ends the thread early, and that ends the game too.
        let _ = self.jobs.send(job);
    }

    /// Waits for the thread, whose end stops any outside engines.
    pub fn finish(self) {
        drop(self.jobs);
        let _ = self.thread.join();
    }
}

impl Job {
    pub fn perform(&self, computer: &mut Computer, mut report: impl FnMut(Finding)) {
        let (rules, position) = (self.table.rules(), self.table.position());
        // The adviser's only error is a position of another game than it was made for.
        match self.task {
            Task::Move => report(Finding::Move(computer.choose(&self.table, &self.cancel))),
            Task::Analyze => {
                let update = |so_far: &Analysis| {
                    report(Finding::Analysis { analysis: so_far.clone(), is_final: false })
                };
                if let Ok(analysis) =
                    computer.adviser(rules, ANALYSIS_TIME, &self.cancel).analyze_with(position, update)
                {
                    report(Finding::Analysis { analysis, is_final: true });
                }
            }
            Task::Review => {
                let update = |so_far: &Review| report(Finding::Review(so_far.clone()));
                let _ = computer.adviser(rules, REVIEW_TIME, &self.cancel).review_with(position, update);
            }
        }
    }

    fn needs_pacing(&self) -> bool {
        let position = self.table.position();
        let last_mover = position.played_cells().last().and_then(|&cell| position.stone(cell));
        self.task == Task::Move
            && last_mover.is_some_and(|player| !self.table.seats()[player.index()].is_human())
    }
}
