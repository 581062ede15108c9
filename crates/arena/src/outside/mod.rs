//! Other programs as players. Whatever one does, asking it for a move ends in time, with a move or a reason.

mod forfeit;
mod gomocup;
mod log;
mod process;
mod ugi;

use std::time::Duration;

pub use forfeit::{Forfeit, Halt};
pub use log::Log;
use nmoku::table::Seat;
use nmoku::{Cancel, Move, Position, Rules};
use nmoku_messages::message;
use process::Process;
pub use process::kill_all;

use crate::Error;
use crate::error::quote;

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
    fn milliseconds(&self) -> u128 {
        self.time.as_millis().clamp(1, i32::MAX as u128)
    }

    fn move_limit(&self) -> Duration {
        self.time.saturating_add(self.margin)
    }
}

/// A running engine and the game that it is asked about.
struct Link<'a> {
    process: &'a mut Process,
    rules: &'a Rules,
    terms: &'a Terms,
    cancel: &'a Cancel,
}

/// The manager's end of a protocol.
trait Protocol: Send {
    /// What is said once, to a new process.
    fn greet(&mut self, link: &mut Link) -> Result<(), Halt>;

    fn new_game(&mut self, link: &mut Link) -> Result<(), Halt>;

    /// A move that the position allows.
    fn best_move(&mut self, link: &mut Link, position: &Position) -> Result<Move, Halt>;
}

/// An outside engine. After a forfeit or a cancel it is killed, and started again when next needed.
pub struct Outside {
    words: Vec<String>,
    rules: Rules,
    terms: Terms,
    protocol: Box<dyn Protocol>,
    process: Option<Process>,
}

impl Outside {
    /// Starts the engine of a `ugi:` or `gomocup:` seat, and waits until it is ready for a game.
    pub fn start(seat: &Seat, rules: &Rules, terms: Terms, cancel: &Cancel) -> Result<Self, Error> {
        let name = || quote(&seat.to_string());
        let words = seat.command().and_then(shlex::split).filter(|words| !words.is_empty());
        let words = words.ok_or_else(|| Error::input(message!("engine-bad-command", seat = name())))?;
        let protocol: Box<dyn Protocol> = match seat {
            Seat::Gomocup(_) if !crate::gomocup::describes(rules) => {
                return Err(Error::input(message!("engine-not-gomoku", game = rules.to_string())));
            }
            Seat::Gomocup(_) => Box::new(gomocup::Gomocup::default()),
            _ => Box::new(ugi::Ugi),
        };
        let process = Process::spawn(&words, terms.log.clone()).map_err(|cause| {
            Error::input(message!("engine-cannot-start", seat = name(), cause = cause.to_string()))
        })?;
        let mut engine = Self { words, rules: rules.clone(), terms, protocol, process: None };
        match engine.adopt(process, cancel) {
            Ok(()) | Err(Halt::Cancelled) => Ok(engine),
            Err(Halt::Forfeit(forfeit)) => {
                Err(Error::failure(message!("engine-not-ready", seat = name(), cause = forfeit.message())))
            }
        }
    }

    /// Tells the engine that the next position belongs to another game.
    pub fn new_game(&mut self, cancel: &Cancel) -> Result<(), Halt> {
        // Some engines play only one game a process, which costs them a restart and not a game.
        if self.process.is_some() && self.ask(cancel, |protocol, link| protocol.new_game(link)).is_ok() {
            return Ok(());
        }
        self.ask(cancel, |_, _| Ok(()))
    }

    /// The engine's move, checked to be legal, in any position of the game that is not over.
    pub fn best_move(&mut self, position: &Position, cancel: &Cancel) -> Result<Move, Halt> {
        self.ask(cancel, |protocol, link| protocol.best_move(link, position))
    }

    fn adopt(&mut self, process: Process, cancel: &Cancel) -> Result<(), Halt> {
        self.process = Some(process);
        self.ask(cancel, |protocol, link| protocol.greet(link).and_then(|()| protocol.new_game(link)))
    }

    fn ask<T>(
        &mut self,
        cancel: &Cancel,
        exchange: impl FnOnce(&mut dyn Protocol, &mut Link) -> Result<T, Halt>,
    ) -> Result<T, Halt> {
        let mut process = loop {
            match self.process.take() {
                Some(process) => break process,
                None if cancel.is_cancelled() => return Err(Halt::Cancelled),
                None => match Process::spawn(&self.words, self.terms.log.clone()) {
                    Ok(process) => self.adopt(process, cancel)?,
                    Err(cause) => return Err(Forfeit::Crash(cause.to_string()).into()),
                },
            }
        };
        let mut link = Link { process: &mut process, rules: &self.rules, terms: &self.terms, cancel };
        let answer = exchange(&mut *self.protocol, &mut link);
        match answer {
            Ok(_) => self.process = Some(process),
            Err(_) => process.kill(),
        }
        answer
    }
}
