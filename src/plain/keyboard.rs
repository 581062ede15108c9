//! Standard input, read on another thread, because neither Ctrl-C nor a clock can end a blocked read.

use std::io;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::{Duration, Instant};

use crate::failure::{Failure, Result};
use crate::interrupt;
use crate::lines::{Line, Lines};

/// How often a wait looks for Ctrl-C.
const POLL: Duration = Duration::from_millis(100);

pub enum Input {
    Line(Line),
    TimedOut,
    End,
}

pub struct Keyboard(Receiver<io::Result<Line>>);

impl Keyboard {
    pub fn open() -> Self {
        let (sender, receiver) = mpsc::sync_channel(0);
        std::thread::spawn(move || {
            let mut lines = Lines::new(io::stdin().lock());
            std::iter::from_fn(|| lines.next_line().transpose()).try_for_each(|line| sender.send(line))
        });
        Self(receiver)
    }

    pub fn read(&self, limit: Option<Duration>) -> Result<Input> {
        let started = Instant::now();
        loop {
            interrupt::check()?;
            let wait = limit.map_or(POLL, |limit| limit.saturating_sub(started.elapsed()).min(POLL));
            match self.0.recv_timeout(wait) {
                Ok(Ok(line)) => return Ok(Input::Line(line)),
                Ok(Err(cause)) => {
                    return Err(Failure::Other(say!(
                        "file-unreadable",
                        path = "stdin",
                        cause = cause.to_string()
                    )));
                }
                Err(RecvTimeoutError::Disconnected) => return Ok(Input::End),
                Err(RecvTimeoutError::Timeout) if wait.is_zero() => return Ok(Input::TimedOut),
                Err(RecvTimeoutError::Timeout) => {}
            }
        }
    }
}
