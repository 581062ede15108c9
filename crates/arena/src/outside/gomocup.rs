//! The manager's end of the Gomocup protocol. It never sends `ABOUT`, which some engines do not answer.

use std::time::Duration;

use nmoku::{Move, Position, Rules};

use super::forfeit::{Forfeit, Halt};
use super::protocol::{Link, Protocol};
use crate::gomocup::{move_at, numbers, point, rule_of};
use crate::lines::split_word;

/// Some engines print a move just before they listen again, and lose what arrives in between.
const PAUSE_AFTER_MOVE: Duration = Duration::from_millis(10);

pub(super) struct Gomocup {
    rule: u32,
    /// The board as the engine has it after its last move, if it has made one in this game.
    known: Option<Position>,
}

/// Sends the stones in the order they were played, as far as that is known. 1 is the engine's own.
fn send_board(link: &Link, position: &Position) {
    let start = position.start();
    let preset = (0..start.stones().len()).filter(|&index| start.stones()[index].is_some()).map(Move::new);
    link.process.send("BOARD");
    for action in preset.chain(position.moves()) {
        let owner = if position.stones()[action.index()] == position.to_move() { 1 } else { 2 };
        link.process.send(format!("{},{owner}", point(link.rules, action)));
    }
    link.process.send("DONE");
}

impl Gomocup {
    /// A manager for this game, if the protocol describes it.
    pub fn new(rules: &Rules) -> Option<Self> {
        Some(Self { rule: rule_of(rules)?, known: None })
    }

    /// The opponent's move, if that is all that has happened since the engine's own.
    fn reply_in(&self, position: &Position) -> Option<Move> {
        let mut before = position.clone();
        before.undo().filter(|_| Some(&before) == self.known.as_ref())
    }
}

impl Protocol for Gomocup {
    fn greet(&mut self, link: &mut Link) -> Result<(), Halt> {
        (link.process.farewell, link.process.line_end) = ("END", "\r\n");
        Ok(())
    }

    fn new_game(&mut self, link: &mut Link) -> Result<(), Halt> {
        self.known = None;
        let (width, height) = (link.rules.size()[0], link.rules.size()[1]);
        let start =
            if width == height { format!("START {width}") } else { format!("RECTSTART {width},{height}") };
        link.process.send(start);
        link.process.wait_for(link.terms.startup, link.cancel, |line| {
            match split_word(line).0.as_str() {
                "ok" => Some(Ok(())),
                "error" | "unknown" => Some(Err(Forfeit::Refusal(line.to_owned()))),
                _ => None,
            }
        })??;
        link.process.send(format!("INFO timeout_turn {}", link.terms.milliseconds()));
        link.process.send("INFO timeout_match 0");
        link.process.send(format!("INFO rule {}", self.rule));
        link.process.send(format!("INFO thread_num {}", link.terms.threads));
        if let Some(mib) = link.terms.memory_mib {
            // Many engines read it into 32 bits.
            let bytes = mib.saturating_mul(1 << 20).min(i32::MAX as usize);
            link.process.send(format!("INFO max_memory {bytes}"));
        }
        Ok(())
    }

    fn best_move(&mut self, link: &mut Link, position: &Position) -> Result<Move, Halt> {
        let reply = self.reply_in(position);
        if reply.is_none() && self.known.is_some() {
            self.new_game(link)?;
        }
        link.process.send(format!("INFO time_left {}", i32::MAX));
        match reply {
            Some(action) => link.process.send(format!("TURN {}", point(link.rules, action))),
            None if position.stone_count() == 0 => link.process.send("BEGIN"),
            None => send_board(link, position),
        }
        let answer = |line: &str| match split_word(line) {
            (word, _) if word == "error" => Some(Err(Forfeit::Refusal(line.to_owned()))),
            (word, rest) if word == "suggest" => Some(Ok((rest.to_owned(), true))),
            _ if line.starts_with(|c: char| c.is_ascii_digit() || c == '-') && line.contains(',') => {
                Some(Ok((line.to_owned(), false)))
            }
            _ => None,
        };
        let (text, is_suggestion) = link.process.wait_for(link.terms.move_limit(), link.cancel, answer)??;
        link.process.pause(PAUSE_AFTER_MOVE);
        let mut after = position.clone();
        let action = numbers(&text).and_then(|point| move_at(link.rules, point));
        let action = action.filter(|&action| after.play(action).is_ok()).ok_or(Forfeit::IllegalMove(text))?;
        if is_suggestion {
            link.process.send(format!("PLAY {}", point(link.rules, action)));
            link.process.wait_for(link.terms.move_limit(), link.cancel, answer)??;
        }
        self.known = Some(after);
        Ok(action)
    }
}
