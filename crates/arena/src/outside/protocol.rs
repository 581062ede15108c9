//! What the manager's ends of the protocols have in common.

use std::time::Duration;

use nmoku::table::{Clock, Step, Table};
use nmoku::{Cancel, Move, Player, Position, Rules};

use super::forfeit::Halt;
use super::log::Log;
use super::process::Process;

/// What an engine may use.
#[derive(Clone, Debug)]
pub struct Terms {
    /// The time for a move. On a clock, it counts only if it is less than the base time.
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
}

/// A time as protocols state it: positive, and within 32 bits.
pub(super) fn milliseconds(time: Duration) -> u128 {
    time.as_millis().clamp(1, i32::MAX as u128)
}

/// A running engine and the game that it is asked about.
pub(super) struct Link<'a> {
    pub process: &'a mut Process,
    pub rules: &'a Rules,
    pub terms: &'a Terms,
    pub cancel: &'a Cancel,
    /// The game's clock, if it has one, and whose time is the engine's.
    pub clock: Option<(&'a Clock, Player)>,
}

impl Link<'_> {
    /// The limit on one move, unless the clock is the only one.
    pub fn move_time(&self) -> Option<Duration> {
        Some(self.terms.time)
            .filter(|&time| self.clock.is_none_or(|(clock, _)| time < clock.control().base()))
    }

    pub fn time_left(&self) -> Option<Duration> {
        self.clock.map(|(clock, player)| clock.left(player))
    }

    /// How long to wait for an answer.
    pub fn move_limit(&self) -> Duration {
        let allowed = self.move_time().into_iter().chain(self.time_left()).min();
        allowed.unwrap_or(self.terms.time).saturating_add(self.terms.margin)
    }
}

/// The manager's end of a protocol.
pub(super) trait Protocol: Send {
    /// What is said once, to a new process.
    fn greet(&mut self, link: &mut Link) -> Result<(), Halt>;

    fn new_game(&mut self, link: &mut Link) -> Result<(), Halt>;

    /// A move that the position allows.
    fn best_move(&mut self, link: &mut Link, position: &Position) -> Result<Move, Halt>;

    fn knows_swap2(&self) -> bool {
        false
    }

    /// Turns to another way of asking what the engine has just refused at this table, if there is one.
    fn rephrase(&mut self, _table: &Table) -> bool {
        false
    }

    /// What the engine does next at a table, where no choice is due unless it knows the opening rule.
    fn steps(&mut self, link: &mut Link, table: &Table) -> Result<Vec<Step>, Halt> {
        Ok(vec![Step::Move(self.best_move(link, table.position())?)])
    }
}
