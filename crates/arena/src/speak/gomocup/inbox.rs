//! The manager's lines, which wait their turn during a search unless they stop it.

use std::collections::VecDeque;
use std::sync::mpsc::{Receiver, RecvTimeoutError};
use std::time::Duration;

use crate::lines::split_word;

/// How often a wait looks at whether the search has ended.
const POLL: Duration = Duration::from_millis(5);
/// Past this much waiting text, nothing more is read until the search ends.
const MOST_BYTES: usize = 1 << 20;

pub(super) enum Interruption {
    /// The manager wants the move at once.
    Stop,
    End,
}

pub(super) struct Inbox {
    source: Receiver<String>,
    waiting: VecDeque<String>,
}

impl Inbox {
    pub fn new(source: Receiver<String>) -> Self {
        Self { source, waiting: VecDeque::new() }
    }

    /// Looks ahead until the search is over or a line interrupts it. No line is taken out.
    ///
    /// A script's `END` comes after further commands, and then ends only the last one's search.
    pub fn watch(&mut self, is_scriptable: bool, is_over: impl Fn() -> bool) -> Option<Interruption> {
        let (mut seen, mut bytes, mut has_commands) = (0, 0, false);
        while !is_over() && bytes < MOST_BYTES {
            let Some(line) = self.waiting.get(seen) else {
                match self.source.recv_timeout(POLL) {
                    Ok(line) => self.waiting.push_back(line),
                    Err(RecvTimeoutError::Timeout) => {}
                    Err(RecvTimeoutError::Disconnected) => break,
                }
                continue;
            };
            (seen, bytes) = (seen + 1, bytes + line.len());
            match split_word(line).0.as_str() {
                "yxstop" => return Some(Interruption::Stop),
                "end" => return (!(is_scriptable && has_commands)).then_some(Interruption::End),
                word => has_commands |= word != "info",
            }
        }
        None
    }

    /// Passes each line up to `DONE` to `take`, and gives its first error. `None` if the session ends first.
    pub fn list(&mut self, mut take: impl FnMut(&str) -> Result<(), String>) -> Option<Result<(), String>> {
        let mut result = Ok(());
        loop {
            let line = self.next().filter(|line| split_word(line).0 != "end")?;
            if line.eq_ignore_ascii_case("done") {
                return Some(result);
            }
            result = result.and_then(|()| take(&line));
        }
    }
}

impl Iterator for Inbox {
    type Item = String;

    fn next(&mut self) -> Option<String> {
        self.waiting.pop_front().or_else(|| self.source.recv().ok())
    }
}
