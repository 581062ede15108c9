//! The manager's end of each protocol, talking to a recording in place of a program.

use std::time::Duration;

use nmoku::table::{Opening, Seat, Table};
use nmoku::{Cancel, Position, Rules};

use super::forfeit::Halt;
use super::gomocup::Gomocup;
use super::process::Process;
use super::protocol::{Link, Protocol, Terms};
use super::ugi::Ugi;

/// Plays a game against an engine whose whole output is `said`. Panics if an illegal move is let through.
pub fn converse(
    said: &[u8],
    rules: &Rules,
    speaks_gomocup: bool,
    opening: Option<Opening>,
) -> Result<(), Halt> {
    let mut protocol: Box<dyn Protocol> = match Gomocup::new(rules).filter(|_| speaks_gomocup) {
        Some(gomocup) => Box::new(gomocup),
        None => Box::new(Ugi),
    };
    let (terms, cancel) = (Terms::new(Duration::from_secs(60)), Cancel::new());
    let mut link =
        Link { process: &mut Process::recorded(said), rules, terms: &terms, cancel: &cancel, clock: None };
    protocol.greet(&mut link)?;
    protocol.new_game(&mut link)?;
    let mut table = Table::new(Position::new(rules), vec![Seat::Random; 2]).expect("the game is for two");
    table.set_opening(opening).expect("the board is empty");
    while !table.is_over() {
        for step in protocol.steps(&mut link, &table)? {
            table.take(step).expect("the manager checks each step");
        }
        // The engine has both seats in the opening, so that it is asked every question.
        let reply = table.position().legal_moves().last().filter(|_| table.stage().is_none());
        reply.map(|action| table.play(action));
    }
    Ok(())
}
