//! Answers, from whichever thread has one.

use std::io::Write;
use std::sync::{Mutex, PoisonError};

pub(super) struct Output(Mutex<Box<dyn Write + Send>>);

impl Output {
    pub fn new(output: impl Write + Send + 'static) -> Self {
        Self(Mutex::new(Box::new(output)))
    }

    pub fn say(&self, line: impl Into<String>) {
        let mut output = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        // A manager that has gone also closes our input, which ends the session.
        let _ = output.write_all((line.into() + "\n").as_bytes()).and_then(|()| output.flush());
    }
}
