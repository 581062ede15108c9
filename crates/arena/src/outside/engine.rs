//! An engine in a seat, across games and restarts.

use nmoku::table::{Opening, Seat, Step, Table};
use nmoku::{Cancel, Move, Position, Rules};
use nmoku_messages::message;

use super::forfeit::{Forfeit, Halt};
use super::process::Process;
use super::protocol::{Link, Protocol, Terms};
use super::{command, gomocup, ugi};
use crate::Error;
use crate::error::quote;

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
        let words = seat.command().and_then(command::words);
        let words = words.ok_or_else(|| Error::input(message!("engine-bad-command", seat = name())))?;
        let protocol: Box<dyn Protocol> = match seat {
            Seat::Gomocup(_) => {
                let refusal = || Error::input(message!("engine-not-gomoku", game = rules.to_string()));
                Box::new(gomocup::Gomocup::new(rules).ok_or_else(refusal)?)
            }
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

    /// Waits out the pause that follows the engine's last move, for a caller that times the next one.
    pub fn wait_until_listening(&self) {
        self.process.iter().for_each(Process::wait_until_listening);
    }

    /// The engine's move, checked to be legal, in any position of the game that is not over.
    pub fn best_move(&mut self, position: &Position, cancel: &Cancel) -> Result<Move, Halt> {
        self.ask(cancel, |protocol, link| protocol.best_move(link, position))
    }

    /// Whether its protocol can ask it to play under this opening rule.
    pub fn knows(&self, opening: Opening) -> bool {
        opening == Opening::Swap2 && self.protocol.knows_swap2()
    }

    /// What the engine does next, checked to be legal: a move, or its whole turn in an opening that it [`knows`].
    ///
    /// It is told the table's clock, and has no longer than that shows, plus the margin.
    ///
    /// [`knows`]: Outside::knows
    pub fn steps(&mut self, table: &Table, cancel: &Cancel) -> Result<Vec<Step>, Halt> {
        let answer = self.ask(cancel, |protocol, link| {
            let (clock, process) = (table.clock().zip(table.to_act()), &mut *link.process);
            protocol.steps(&mut Link { clock, process, ..*link }, table)
        });
        match answer {
            Err(Halt::Forfeit(Forfeit::Refusal(_))) if self.protocol.rephrase(table) => {
                self.steps(table, cancel)
            }
            answer => answer,
        }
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
        let mut link =
            Link { process: &mut process, rules: &self.rules, terms: &self.terms, cancel, clock: None };
        let answer = exchange(&mut *self.protocol, &mut link);
        match answer {
            Ok(_) => self.process = Some(process),
            Err(_) => process.kill(),
        }
        answer
    }
}
