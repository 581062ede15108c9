//! The thread on which the computer thinks.

use std::sync::mpsc::{self, Sender};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use super::event::Event;
use super::job::Job;
use crate::computer::Computer;

/// The least time between two moves of computers, so that each can be seen.
const MOVE_INTERVAL: Duration = Duration::from_millis(350);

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
                    while job.follows_a_computer()
                        && started.elapsed() < MOVE_INTERVAL
                        && !job.cancel.is_cancelled()
                    {
                        thread::sleep(MOVE_INTERVAL / 10);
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
