//! The manager's end of each protocol, talking to a recording in place of a program.

use std::time::Duration;

use nmoku::{Cancel, Position, Rules};

use super::forfeit::Halt;
use super::gomocup::Gomocup;
use super::process::Process;
use super::protocol::{Link, Protocol, Terms};
use super::ugi::Ugi;

/// Plays a game against an engine whose whole output is `said`. Panics if an illegal move is let through.
pub fn converse(said: &[u8], rules: &Rules, speaks_gomocup: bool) -> Result<(), Halt> {
    let mut protocol: Box<dyn Protocol> = match Gomocup::new(rules).filter(|_| speaks_gomocup) {
        Some(gomocup) => Box::new(gomocup),
        None => Box::new(Ugi),
    };
    let (terms, cancel) = (Terms::new(Duration::from_secs(60)), Cancel::new());
    let mut link = Link { process: &mut Process::recorded(said), rules, terms: &terms, cancel: &cancel };
    protocol.greet(&mut link)?;
    protocol.new_game(&mut link)?;
    let mut position = Position::new(rules);
    while !position.is_over() {
        position.play(protocol.best_move(&mut link, &position)?).expect("the manager checks moves");
        let reply = position.legal_moves().last();
        reply.map(|action| position.play(action));
    }
    Ok(())
}
