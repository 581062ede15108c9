//! The manager's end of the Gomocup protocol. It never sends `ABOUT`, which some engines do not answer.

use std::time::Duration;

use nmoku::table::{Opening, Stage, Step, Table};
use nmoku::{Move, Position, Rules};

use super::forfeit::{Forfeit, Halt};
use super::protocol::{Link, Protocol, milliseconds};
use crate::gomocup::{move_at, numbers, point, rule_of};
use crate::lines::split_word;
use crate::swap2;

/// Some engines print a move just before they listen again, and lose what arrives in between.
const PAUSE_AFTER_MOVE: Duration = Duration::from_millis(10);

pub(super) struct Gomocup {
    rule: u32,
    /// The board as the engine has it after its last move, if it has made one in this game.
    known: Option<Position>,
    /// Rapfi refuses the bare points of `SWAP2BOARD`, and wants their owners as in `BOARD`.
    wants_owners: bool,
}

/// The stones in an order of play, which Renju needs. Those of a set-up board have none, and are dealt in turns.
fn in_order(position: &Position) -> Vec<Move> {
    let (start, rules) = (position.start(), position.rules());
    let stones = start.stones();
    let of_player = |player| (0..stones.len()).filter(move |&index| stones[index] == Some(player));
    let mut hands: Vec<_> = rules.players().map(of_player).collect();
    let preset = (0..start.stone_count()).filter_map(|ply| hands[rules.player_at(ply).index()].next());
    preset.map(Move::new).chain(position.moves()).collect()
}

/// An owner of 1 is the side to move.
fn send_stones(link: &Link, command: &str, position: &Position, with_owners: bool) {
    link.process.send(command);
    for action in in_order(position) {
        let owner = if position.stones()[action.index()] == position.to_move() { ",1" } else { ",2" };
        link.process.send(point(link.rules, action) + if with_owners { owner } else { "" });
    }
    link.process.send("DONE");
}

fn send_clock(link: &Link) {
    if let Some((clock, _)) = link.clock {
        link.process.send(format!("INFO timeout_match {}", milliseconds(clock.control().base())));
        link.process.send(format!("INFO time_increment {}", clock.control().increment().as_millis()));
    }
    link.process.send(format!("INFO time_left {}", milliseconds(link.time_left().unwrap_or(Duration::MAX))));
}

/// Waits for a line of points or `SWAP`, and says whether it is only a suggestion.
fn await_answer(link: &mut Link, is_swap2: bool) -> Result<(String, bool), Halt> {
    let answer = link.process.wait_for(link.move_limit(), link.cancel, |line| match split_word(line) {
        (word, _) if word == "error" || word == "unknown" && is_swap2 => {
            Some(Err(Forfeit::Refusal(line.to_owned())))
        }
        (word, rest) if word == "suggest" && !is_swap2 => Some(Ok((rest.to_owned(), true))),
        (word, _) if word == "swap" && is_swap2 => Some(Ok((line.to_owned(), false))),
        _ if line.starts_with(|c: char| c.is_ascii_digit() || c == '-') && line.contains(',') => {
            Some(Ok((line.to_owned(), false)))
        }
        _ => None,
    })??;
    link.process.pause(PAUSE_AFTER_MOVE);
    Ok(answer)
}

impl Gomocup {
    /// A manager for this game, if the protocol describes it.
    pub fn new(rules: &Rules) -> Option<Self> {
        Some(Self { rule: rule_of(rules)?, known: None, wants_owners: false })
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
        link.process.send(format!("INFO timeout_turn {}", milliseconds(link.terms.time)));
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
        send_clock(link);
        match reply {
            Some(action) => link.process.send(format!("TURN {}", point(link.rules, action))),
            None if position.stone_count() == 0 => link.process.send("BEGIN"),
            None => send_stones(link, "BOARD", position, true),
        }
        let (text, is_suggestion) = await_answer(link, false)?;
        let mut after = position.clone();
        let action = numbers(&text).and_then(|point| move_at(link.rules, point));
        let action = action.filter(|&action| after.play(action).is_ok()).ok_or(Forfeit::IllegalMove(text))?;
        if is_suggestion {
            link.process.send(format!("PLAY {}", point(link.rules, action)));
            await_answer(link, false)?;
        }
        self.known = Some(after);
        Ok(action)
    }

    fn knows_swap2(&self) -> bool {
        true
    }

    fn rephrase(&mut self, table: &Table) -> bool {
        !table.options().is_empty() && !std::mem::replace(&mut self.wants_owners, true)
    }

    fn steps(&mut self, link: &mut Link, table: &Table) -> Result<Vec<Step>, Halt> {
        // The protocol cannot ask for the rest of an offer, so a half-made one is finished with plain moves.
        let is_whole = |stage| matches!(stage, Stage::Choose { .. }) || table.position().stone_count() == 0;
        if table.opening() != Some(Opening::Swap2) || !table.stage().is_some_and(is_whole) {
            return Ok(vec![Step::Move(self.best_move(link, table.position())?)]);
        }
        if self.known.is_some() {
            self.new_game(link)?;
        }
        send_clock(link);
        send_stones(link, "SWAP2BOARD", table.position(), self.wants_owners);
        let (text, _) = await_answer(link, true)?;
        swap2::read_answer(table, &text).ok_or(Forfeit::IllegalMove(text).into())
    }
}
