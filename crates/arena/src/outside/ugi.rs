//! The manager's end of UGI.

use nmoku::{Move, Position};

use super::forfeit::{Forfeit, Halt};
use super::protocol::{Link, Protocol, milliseconds};
use crate::lines::split_word;

pub(super) struct Ugi;

/// Waits until the engine has taken in all that was sent, which also skips anything stale that it wrote.
fn synchronise(link: &mut Link, limit: std::time::Duration) -> Result<(), Halt> {
    link.process.send("isready");
    link.process.wait_for(limit, link.cancel, |line| (split_word(line).0 == "readyok").then_some(()))
}

fn position_command(position: &Position) -> String {
    let mut command = match position.stone_count() > position.moves().len() {
        true => format!("position fen {}", position.start().board_text()),
        false => "position startpos".to_owned(),
    };
    for (ply, action) in position.moves().enumerate() {
        command += if ply == 0 { " moves " } else { " " };
        command += &position.rules().format_move(action);
    }
    command
}

fn go_command(link: &Link) -> String {
    let mut command = "go".to_owned();
    if let Some((clock, _)) = link.clock {
        let increment = clock.control().increment().as_millis();
        command.extend(
            link.rules.players().map(|player| format!(" p{player}time {}", milliseconds(clock.left(player)))),
        );
        command.extend(link.rules.players().map(|player| format!(" p{player}inc {increment}")));
    }
    command.extend(link.move_time().map(|time| format!(" movetime {}", milliseconds(time))));
    command
}

impl Protocol for Ugi {
    fn greet(&mut self, link: &mut Link) -> Result<(), Halt> {
        link.process.farewell = "quit";
        link.process.send("ugi");
        let mut settings = Vec::new();
        link.process.wait_for(link.terms.startup, link.cancel, |line| {
            let words: Vec<&str> = line.split_whitespace().take(4).collect();
            if let ["option", "name", name, "type"] = words[..] {
                let value = match name.to_ascii_lowercase().as_str() {
                    "threads" => Some(link.terms.threads),
                    "hash" => link.terms.memory_mib,
                    _ => None,
                };
                settings.extend(value.map(|value| format!("setoption name {name} value {value}")));
            }
            (split_word(line).0 == "ugiok").then_some(())
        })?;
        link.process.send(format!("setoption name Game value {}", link.rules));
        settings.into_iter().for_each(|line| link.process.send(line));
        synchronise(link, link.terms.startup)
    }

    fn new_game(&mut self, link: &mut Link) -> Result<(), Halt> {
        link.process.send("uginewgame");
        synchronise(link, link.terms.startup)
    }

    fn best_move(&mut self, link: &mut Link, position: &Position) -> Result<Move, Halt> {
        link.process.send(position_command(position));
        synchronise(link, link.move_limit())?;
        link.process.send(go_command(link));
        let text = link.process.wait_for(link.move_limit(), link.cancel, |line| {
            let (word, rest) = split_word(line);
            (word == "bestmove").then(|| rest.split("ponder").next().unwrap_or(rest).to_owned())
        })?;
        let action = link.rules.parse_move(&text).ok().filter(|&action| position.landing(action).is_some());
        action.ok_or(Forfeit::IllegalMove(text).into())
    }
}
