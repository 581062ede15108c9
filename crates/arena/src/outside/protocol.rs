//! What the manager's ends of the protocols have in common.

use std::time::Duration;

use nmoku::{Cancel, Move, Position, Rules};

use super::forfeit::Halt;
use super::log::Log;
use super::process::Process;

/// What an engine may use.
#[derive(Clone, Debug)]
pub struct Terms {
    /// The time for a move.
    pub time: Duration,
    /// How much longer a move may take before it forfeits the game.
    pub margin: Duration,
    /// The time to start, and to get ready for a game.
    pub startup: Duration,
    /// Passed on where the engine has such a setting.
    pub threads: usize,
    /// Passed on where the engine has such a setting.
    pub memory_mib: Option<usize>,
    /// Where to write all that is said.
    pub log: Option<Log>,
}

impl Terms {
    /// This long a move on one thread, with a margin of 1 second and 10 seconds to start.
    pub fn new(time: Duration) -> Self {
        let (margin, startup) = (Duration::from_secs(1), Duration::from_secs(10));
        Self { time, margin, startup, threads: 1, memory_mib: None, log: None }
    }

    /// The time for a move as protocols state it: positive, and within 32 bits.
    pub(super) fn milliseconds(&self) -> u128 {
        self.time.as_millis().clamp(1, i32::MAX as u128)
    }

    pub(super) fn move_limit(&self) -> Duration {
        self.time.saturating_add(self.margin)
    }
}

/// A running engine and the game that it is asked about.
pub(super) struct Link<'a> {
    pub process: &'a mut Process,
    pub rules: &'a Rules,
    pub terms: &'a Terms,
    pub cancel: &'a Cancel,
}

/// The manager's end of a protocol.
pub(super) trait Protocol: Send {
    /// What is said once, to a new process.
    fn greet(&mut self, link: &mut Link) -> Result<(), Halt>;

    fn new_game(&mut self, link: &mut Link) -> Result<(), Halt>;

    /// A move that the position allows.
    fn best_move(&mut self, link: &mut Link, position: &Position) -> Result<Move, Halt>;
}
