//! The engine's end of the Gomocup protocol. A command that fails answers `ERROR` and changes nothing.

use std::iter::Peekable;
use std::sync::mpsc;
use std::time::{Duration, Instant};

use nmoku::engine::Engine;
use nmoku::{Cancel, Controls, Move, Rules};

use super::clock::{milliseconds, thinking_time};
use super::output::Output;
use super::settings::Settings;
use super::stones::{Owner, Stones};
use crate::error::quote;
use crate::gomocup::{self, move_at, numbers, point};
use crate::lines::split_word;

pub(super) const COMMANDS: [&str; 11] =
    ["start", "rectstart", "restart", "begin", "turn", "board", "info", "about", "takeback", "play", "end"];

/// A script writes `END` with its other commands and still wants its move, so every search may take this long.
const SHORTEST_SEARCH: Duration = Duration::from_millis(100);
/// How many `INFO` lines wait for a search to end before we stop reading.
const MOST_NOTES: usize = 64;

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

enum Reply {
    Say(String),
    Think(Stones),
}

pub(super) fn run(mut lines: Peekable<impl Iterator<Item = String>>, output: &Output, settings: Settings) {
    let mut session = Session {
        rule: settings.rules.is_exact().into(),
        turn_time: settings.time,
        time_left: None,
        has_match_limit: true,
        nodes: None,
        game: None,
        engine: None,
        settings: Settings { threads: settings.threads.or(Some(1)), ..settings },
    };
    while let Some(line) = lines.next() {
        let (command, rest) = split_word(&line);
        let reply = match command.as_str() {
            "end" => return,
            "info" => {
                session.take_note(rest);
                continue;
            }
            "about" => {
                Ok(Reply::Say(concat!("name=\"nmoku\", version=\"", env!("CARGO_PKG_VERSION"), "\"").into()))
            }
            "start" => session.start(numbers(rest).map(|[side]| [side, side])),
            "rectstart" => session.start(numbers(rest)),
            "restart" => session.board().and_then(|(rules, _)| session.start(rules.size().try_into().ok())),
            "begin" => session.board().map(|(_, stones)| Reply::Think(stones)),
            "turn" => session.with_stone(rest, Owner::Opponent).map(Reply::Think),
            "play" => {
                session.with_stone(rest, Owner::Own).map(|stones| Reply::Say(session.keep(stones, rest)))
            }
            "takeback" => session.take_back(rest),
            "board" => match session.read_board(&mut lines) {
                Some(stones) => stones.map(Reply::Think),
                None => return,
            },
            _ => Ok(Reply::Say(format!("UNKNOWN command '{}'", quote(&command)))),
        };
        match reply {
            Ok(Reply::Think(stones)) => session.think_and_listen(stones, &mut lines, output),
            Ok(Reply::Say(answer)) => output.say(answer),
            Err(cause) => output.say(format!("ERROR {cause}")),
        }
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

    fn start(&mut self, size: Option<[usize; 2]>) -> Result<Reply, String> {
        let [width, height] = size.ok_or("write 'START 15' or 'RECTSTART 20,15'")?;
        let rules = gomocup::rules(width, height, self.rule)?;
        self.game = Some((rules.clone(), Stones::new(&rules)));
        Ok(Reply::Say("OK".to_owned()))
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

    fn take_back(&mut self, text: &str) -> Result<Reply, String> {
        let (rules, mut stones) = self.board()?;
        match stones.remove(locate(&rules, numbers(text), text)?) {
            true => Ok(Reply::Say(self.keep(stones, "OK"))),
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

    /// Answers with a move from another thread, while this one waits for the next command in case it is `END`.
    fn think_and_listen(
        &mut self,
        stones: Stones,
        lines: &mut Peekable<impl Iterator<Item = String>>,
        output: &Output,
    ) {
        let (started, cancel, silence) = (Instant::now(), Cancel::new(), Cancel::new());
        let (running, finished) = mpsc::channel::<()>();
        let mut notes = Vec::new();
        std::thread::scope(|scope| {
            scope.spawn(|| {
                let answer = self.think(stones, &cancel).unwrap_or_else(|cause| format!("ERROR {cause}"));
                if !silence.is_cancelled() {
                    output.say(answer);
                }
                drop(running);
            });
            while let Some(note) =
                lines.next_if(|line| notes.len() < MOST_NOTES && split_word(line).0 == "info")
            {
                notes.push(note);
            }
            if lines.peek().is_some_and(|line| split_word(line).0 == "end") {
                match SHORTEST_SEARCH.checked_sub(started.elapsed()) {
                    Some(rest) => _ = finished.recv_timeout(rest),
                    None => silence.cancel(),
                }
                cancel.cancel();
            }
        });
        notes.iter().for_each(|note| self.take_note(split_word(note).1));
    }

    fn think(&mut self, mut stones: Stones, cancel: &Cancel) -> Result<String, String> {
        let (board, _) = self.board()?;
        let rules = gomocup::rules(board.size()[0], board.size()[1], self.rule)?;
        let position = stones.position(&rules)?;
        let clock = self.time_left.filter(|_| self.has_match_limit).map(|left| (left, Duration::ZERO));
        let controls = self.settings.controls().cancel(cancel.clone());
        let controls = thinking_time(self.turn_time, clock).into_iter().fold(controls, Controls::time);
        self.engine.take_if(|engine| *engine.rules() != rules);
        let engine = self.engine.get_or_insert_with(|| self.settings.engine(&rules));
        engine.set_controls(self.nodes.into_iter().fold(controls, Controls::nodes));
        let action = engine.best_move(&position, self.settings.level).map_err(|error| error.to_string())?;
        stones.place(action, Owner::Own);
        Ok(self.keep(stones, &point(&rules, action)))
    }
}
