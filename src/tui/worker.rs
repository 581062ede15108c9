//! The thread on which the computer thinks.

use std::sync::mpsc::{self, Sender};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use super::event::Event;
use super::job::Job;
use crate::computer::Computer;

/// How often a pause looks whether its job is still wanted.
const POLL: Duration = Duration::from_millis(35);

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
                    while let Some(rest) = job.pause().checked_sub(started.elapsed())
                        && !job.cancel.is_cancelled()
                    {
                        thread::sleep(rest.min(POLL));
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
