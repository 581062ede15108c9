//! The engine's end of the Gomocup protocol. A command that fails answers `ERROR` and changes nothing.

use std::time::Duration;

use nmoku::engine::Engine;
use nmoku::{Controls, Move, Rules};

use super::stones::{Owner, Stones};
use super::{Output, Settings, milliseconds, thinking_time};
use crate::error::quote;
use crate::gomocup::{self, EXACT_FIVE, move_at, numbers, point};
use crate::lines::split_word;

pub(super) const COMMANDS: [&str; 11] =
    ["start", "rectstart", "restart", "begin", "turn", "board", "info", "about", "takeback", "play", "end"];

struct Session {
    settings: Settings,
    rule: u32,
    turn_time: Option<Duration>,
    time_left: Option<Duration>,
    has_match_limit: bool,
    nodes: Option<u64>,
    /// The board of the last `START`. Whether five must be exact may be said later.
    game: Option<(Rules, Stones)>,
    engine: Option<Engine>,
}

pub(super) fn run(mut lines: impl Iterator<Item = String>, output: &Output, settings: Settings) {
    let mut session = Session {
        rule: if settings.rules.is_exact() { EXACT_FIVE } else { 0 },
        turn_time: settings.time,
        time_left: None,
        has_match_limit: true,
        nodes: None,
        game: None,
        engine: None,
        settings,
    };
    while let Some(line) = lines.next() {
        let (command, rest) = split_word(&line);
        let answer = match command.as_str() {
            "end" => return,
            "info" => {
                session.take_note(rest);
                continue;
            }
            "about" => Ok(concat!("name=\"nmoku\", version=\"", env!("CARGO_PKG_VERSION"), "\"").to_owned()),
            "start" => session.start(numbers(rest).map(|[side]| [side, side])),
            "rectstart" => session.start(numbers(rest)),
            "restart" => session.board().and_then(|(rules, _)| session.start(rules.size().try_into().ok())),
            "begin" => session.board().and_then(|(_, stones)| session.think(stones)),
            "turn" => session.with_stone(rest, Owner::Opponent).and_then(|stones| session.think(stones)),
            "play" => session.with_stone(rest, Owner::Own).map(|stones| session.keep(stones, rest)),
            "takeback" => session.take_back(rest),
            "board" => match session.read_board(&mut lines) {
                Some(stones) => stones.and_then(|stones| session.think(stones)),
                None => return,
            },
            _ => Ok(format!("UNKNOWN command '{}'", quote(&command))),
        };
        output.say(answer.unwrap_or_else(|cause| format!("ERROR {cause}")));
    }
}

fn locate(rules: &Rules, point: Option<[usize; 2]>, text: &str) -> Result<Move, String> {
    point
        .and_then(|point| move_at(rules, point))
        .ok_or_else(|| format!("'{}' is no point of the board", quote(text)))
}

fn place(stones: &mut Stones, action: Move, owner: Owner, text: &str) -> Result<(), String> {
    if stones.place(action, owner) { Ok(()) } else { Err(format!("the point of '{}' is taken", quote(text))) }
}

impl Session {
    /// `INFO` is never answered, so a rule that we lack is refused at the next command that needs it.
    fn take_note(&mut self, text: &str) {
        let (key, value) = split_word(text);
        let count = value.parse::<u64>().ok().filter(|&count| count > 0);
        match key.as_str() {
            "timeout_turn" => self.turn_time = milliseconds(value).or(self.turn_time),
            "timeout_match" => {
                self.has_match_limit = count.is_some();
                self.time_left = milliseconds(value);
            }
            "time_left" => self.time_left = milliseconds(value).filter(|_| count != Some(i32::MAX as u64)),
            "rule" => self.rule = value.parse().unwrap_or(u32::MAX),
            "max_node" => self.nodes = count,
            "thread_num" => {
                self.settings.threads = count.map(|count| count as usize).or(self.settings.threads)
            }
            "max_memory" => {
                // The limit is on the whole process, and the tables are only part of it.
                let mib = count.map(|bytes| ((bytes >> 21) as usize).max(1)).or(self.settings.memory_mib);
                if std::mem::replace(&mut self.settings.memory_mib, mib) != mib {
                    self.engine = None;
                }
            }
            _ => {}
        }
    }

    fn rules(&self, width: usize, height: usize) -> Result<Rules, String> {
        if self.rule & !EXACT_FIVE != 0 {
            return Err("unsupported rule: only 0 (five or more) and 1 (exactly five) are played".to_owned());
        }
        gomocup::rules(width, height, self.rule == EXACT_FIVE)
            .map_err(|error| format!("unsupported size: {error}"))
    }

    fn start(&mut self, size: Option<[usize; 2]>) -> Result<String, String> {
        let [width, height] = size.ok_or("write 'START 15' or 'RECTSTART 20,15'")?;
        let rules = self.rules(width, height)?;
        self.game = Some((rules.clone(), Stones::new(&rules)));
        Ok("OK".to_owned())
    }

    fn board(&self) -> Result<(Rules, Stones), String> {
        self.game.clone().ok_or_else(|| "START must come first".to_owned())
    }

    fn keep(&mut self, stones: Stones, answer: &str) -> String {
        if let Some(game) = &mut self.game {
            game.1 = stones;
        }
        answer.to_owned()
    }

    fn with_stone(&self, text: &str, owner: Owner) -> Result<Stones, String> {
        let (rules, mut stones) = self.board()?;
        place(&mut stones, locate(&rules, numbers(text), text)?, owner, text)?;
        Ok(stones)
    }

    fn take_back(&mut self, text: &str) -> Result<String, String> {
        let (rules, mut stones) = self.board()?;
        match stones.remove(locate(&rules, numbers(text), text)?) {
            true => Ok(self.keep(stones, "OK")),
            false => Err(format!("'{}' has no stone", quote(text))),
        }
    }

    /// Reads up to `DONE`, past any bad line. `None` if the session ends first.
    fn read_board(&self, lines: &mut impl Iterator<Item = String>) -> Option<Result<Stones, String>> {
        let mut board = self.board().map(|(rules, _)| (Stones::new(&rules), rules));
        loop {
            let line = lines.next().filter(|line| !line.eq_ignore_ascii_case("end"))?;
            if line.eq_ignore_ascii_case("done") {
                return Some(board.map(|(stones, _)| stones));
            }
            board = board.and_then(|(mut stones, rules)| {
                let (point, owner) = match numbers(&line) {
                    Some([x, y, 1]) => ([x, y], Owner::Own),
                    Some([x, y, 2]) => ([x, y], Owner::Opponent),
                    _ => return Err(format!("'{}' is neither x,y,1 nor x,y,2", quote(&line))),
                };
                place(&mut stones, locate(&rules, Some(point), &line)?, owner, &line)?;
                Ok((stones, rules))
            });
        }
    }

    fn think(&mut self, mut stones: Stones) -> Result<String, String> {
        let (board, _) = self.board()?;
        let rules = self.rules(board.size()[0], board.size()[1])?;
        let position = stones.position(&rules)?;
        let clock = self.time_left.filter(|_| self.has_match_limit).map(|left| (left, Duration::ZERO));
        let controls =
            thinking_time(self.turn_time, clock).into_iter().fold(self.settings.controls(), Controls::time);
        self.engine.take_if(|engine| *engine.rules() != rules);
        let engine = self.engine.get_or_insert_with(|| self.settings.engine(&rules));
        engine.set_controls(self.nodes.into_iter().fold(controls, Controls::nodes));
        let action = engine.best_move(&position, self.settings.level).map_err(|error| error.to_string())?;
        stones.place(action, Owner::Own);
        Ok(self.keep(stones, &point(&rules, action)))
    }
}
