//! The commands, and the board that they act on.

use std::collections::HashSet;
use std::sync::mpsc;
use std::time::{Duration, Instant};

use nmoku::engine::Engine;
use nmoku::{Cancel, Move, Position, Rules};

use super::inbox::{Inbox, Interruption};
use super::info::Info;
use super::stones::{Owner, Stones};
use super::thinker::Thinker;
use super::yixin;
use crate::error::quote;
use crate::gomocup::{self, move_at, numbers, place_of, point};
use crate::lines::split_word;
use crate::speak::output::Output;
use crate::speak::settings::Settings;
use crate::swap2;

/// A script writes `END` with its other commands and still wants its move, so every search may take this long.
const SHORTEST_SEARCH: Duration = Duration::from_millis(100);

pub(super) struct Session<'a> {
    inbox: Inbox,
    output: &'a Output,
    info: Info,
    /// Whether the manager has used one of Yixin's commands.
    is_yixin: bool,
    /// The board of the last `START`. Its rule may be said later.
    game: Option<(Rules, Stones)>,
    /// They outlast `START`, which Yixin-Board sends before every search.
    blocked: HashSet<[usize; 2]>,
    engine: Option<Engine>,
}

fn locate(rules: &Rules, point: Option<[usize; 2]>, text: &str) -> Result<Move, String> {
    point
        .and_then(|point| move_at(rules, point))
        .ok_or_else(|| format!("'{}' is no point of the board", quote(text)))
}

fn place(stones: &mut Stones, action: Move, owner: Owner, text: &str) -> Result<(), String> {
    if stones.place(action, owner) { Ok(()) } else { Err(format!("the point of '{}' is taken", quote(text))) }
}

impl<'a> Session<'a> {
    pub fn new(inbox: Inbox, output: &'a Output, settings: Settings) -> Self {
        let (info, blocked) = (Info::new(settings), HashSet::new());
        Self { inbox, output, info, is_yixin: false, game: None, blocked, engine: None }
    }

    pub fn run(mut self) {
        while let Some(line) = self.inbox.next() {
            let (command, rest) = split_word(&line);
            self.is_yixin |= command.starts_with(yixin::PREFIX);
            match self.obey(&command, rest) {
                None => return,
                Some(Ok(())) => {}
                Some(Err(cause)) => self.output.say(format!("ERROR {cause}")),
            }
        }
    }

    /// `None` ends the session.
    fn obey(&mut self, command: &str, rest: &str) -> Option<Result<(), String>> {
        let output = self.output;
        let say = |answer: &str| output.say(answer);
        Some(match command {
            "end" => return None,
            "start" => self.start(numbers(rest).map(|[side]| [side, side]).or_else(|| self.yixin_size(rest))),
            "rectstart" => self.start(numbers(rest)),
            "restart" => self.board().and_then(|(rules, _)| self.start(rules.size().try_into().ok())),
            "begin" => self.board().and_then(|(_, stones)| self.play(stones, None)),
            "turn" => self.with_stone(rest, Owner::Opponent).and_then(|stones| self.play(stones, None)),
            "play" => self.with_stone(rest, Owner::Own).map(|stones| self.keep(stones)).map(|()| say(rest)),
            "takeback" => self.take_back(rest).map(|()| say("OK")),
            "board" => self.read_board()?.and_then(|stones| self.play(stones, None)),
            "swap2board" => self.read_points()?.and_then(|points| self.swap2(&points, false)),
            "yxswap2step1" => self.swap2(&[], true),
            "yxswap2step2" | "yxswap2step3" => {
                self.board().and_then(|(rules, stones)| self.swap2(&stones.in_turns(&rules), true))
            }
            "yxboard" => self.read_board()?.map(|stones| self.keep(stones)),
            "yxnbest" => {
                let count = numbers(rest).ok_or_else(|| "write 'yxnbest 3'".to_owned());
                count.and_then(|[count]| self.play(self.board()?.1, Some(count.max(1))))
            }
            "yxshowforbid" => self.forbidden().map(|list| say(&list)),
            "yxblock" => self.read_points()?.map(|points| self.blocked.extend(points)),
            "yxblockundo" => {
                self.read_points()?.map(|points| points.iter().for_each(|at| _ = self.blocked.remove(at)))
            }
            // Yixin-Board asks its engine's database after every move, and we have none.
            "yxquerydatabaseall" => self.inbox.list(|_| Ok(()))?,
            _ => {
                self.obey_plain(command, rest);
                Ok(())
            }
        })
    }

    /// The commands that cannot fail.
    fn obey_plain(&mut self, command: &str, rest: &str) {
        match command {
            "info" => {
                let memory = self.info.settings.memory_mib;
                self.info.take(rest);
                self.engine.take_if(|_| self.info.settings.memory_mib != memory);
            }
            "about" => {
                self.output.say(concat!("name=\"nmoku\", version=\"", env!("CARGO_PKG_VERSION"), "\""))
            }
            "yxshowinfo" => self.output.say(yixin::limits()),
            "yxhashclear" => self.engine = None,
            "yxblockreset" => self.blocked.clear(),
            "yxstop" | "yxblockpathreset" => {}
            _ => self.output.say(format!("UNKNOWN command '{}'", quote(command))),
        }
    }

    /// Yixin-Board gives the width and then the height, though its points give the row first.
    fn yixin_size(&self, text: &str) -> Option<[usize; 2]> {
        numbers(text).filter(|[width, height]| self.is_yixin || width == height).map(|[w, h]| [h, w])
    }

    fn rules(&self, size: &[usize]) -> Result<Rules, String> {
        let is_renju = self.is_yixin && self.info.rule == yixin::RENJU;
        gomocup::rules(size[0], size[1], if is_renju { gomocup::RENJU } else { self.info.rule })
    }

    fn start(&mut self, size: Option<[usize; 2]>) -> Result<(), String> {
        let rules = self.rules(&size.ok_or("write 'START 15' or 'RECTSTART 20,15'")?)?;
        self.game = Some((rules.clone(), Stones::new(&rules)));
        self.output.say("OK");
        Ok(())
    }

    fn board(&self) -> Result<(Rules, Stones), String> {
        self.game.clone().ok_or_else(|| "START must come first".to_owned())
    }

    fn keep(&mut self, stones: Stones) {
        if let Some(game) = &mut self.game {
            game.1 = stones;
        }
    }

    fn with_stone(&self, text: &str, owner: Owner) -> Result<Stones, String> {
        let (rules, mut stones) = self.board()?;
        // In `yxboard`, 1 is whoever is to move, who need not be us.
        if self.is_yixin {
            stones.give_turn(owner);
        }
        place(&mut stones, locate(&rules, numbers(text), text)?, owner, text)?;
        Ok(stones)
    }

    fn take_back(&mut self, text: &str) -> Result<(), String> {
        let (rules, mut stones) = self.board()?;
        if !stones.remove(locate(&rules, numbers(text), text)?) {
            return Err(format!("'{}' has no stone", quote(text)));
        }
        self.keep(stones);
        Ok(())
    }

    /// Passes each line up to `DONE` to `take`, with the board that it speaks of.
    fn read_list<T>(
        &mut self,
        new: impl FnOnce(&Rules) -> T,
        take: impl Fn(&mut T, &Rules, &str) -> Result<(), String>,
    ) -> Option<Result<T, String>> {
        let mut list = self.board().map(|(rules, _)| (new(&rules), rules));
        let read =
            self.inbox.list(|line| list.as_mut().map_or(Ok(()), |(list, rules)| take(list, rules, line)))?;
        Some(read.and(list).map(|(list, _)| list))
    }

    fn read_board(&mut self) -> Option<Result<Stones, String>> {
        let read = self.read_list(Stones::new, |stones, rules, line| {
            let (point, owner) = match numbers(line) {
                Some([x, y, 1]) => ([x, y], Owner::Own),
                Some([x, y, 2]) => ([x, y], Owner::Opponent),
                _ => return Err(format!("'{}' is neither x,y,1 nor x,y,2", quote(line))),
            };
            place(stones, locate(rules, Some(point), line)?, owner, line)
        });
        Some(read?.map(Stones::with_us_to_move))
    }

    fn read_points(&mut self) -> Option<Result<Vec<[usize; 2]>, String>> {
        self.read_list(
            |_| Vec::new(),
            |points, rules, line| {
                // Managers that were written for Rapfi add an owner in `SWAP2BOARD`.
                let point = numbers(line).or_else(|| numbers(line).map(|[x, y, _]| [x, y]));
                points.push(place_of(rules, locate(rules, point, line)?));
                if points.len() > rules.cell_count() {
                    Err("more points than the board has".to_owned())
                } else {
                    Ok(())
                }
            },
        )
    }

    /// Takes our turn of swap2 after these stones, and answers in Gomocup's words or Yixin's.
    fn swap2(&mut self, points: &[[usize; 2]], is_yixin: bool) -> Result<(), String> {
        let rules = self.rules(self.board()?.0.size())?;
        if ![0, 3, 5].contains(&points.len()) {
            return Err(format!("swap2 asks after 0, 3 or 5 stones, not {}", points.len()));
        }
        let mut position = Position::new(&rules);
        for action in points.iter().filter_map(|&point| move_at(&rules, point)) {
            position
                .play(action)
                .map_err(|_| format!("the point of '{}' is taken", point(&rules, action)))?;
        }
        let answer = self.search(&position, |thinker| {
            let (choice, moves) = thinker.swap2(&position, !is_yixin).map_err(|error| error.to_string())?;
            let text = match is_yixin {
                true => yixin::swap2(&rules, points.len(), choice, &moves),
                false => swap2::write_answer(&rules, &moves),
            };
            Ok((text, moves))
        });
        if let Some(moves) = answer {
            // A manager may go on with `TURN`, and then the last stone was ours.
            let (all, mut stones) = (position.moves().chain(moves).collect::<Vec<_>>(), Stones::new(&rules));
            for (&action, &owner) in all.iter().zip([Owner::Own, Owner::Opponent].iter().cycle()) {
                stones.place(action, owner);
            }
            stones.give_turn(Owner::Opponent);
            self.keep(stones);
        }
        Ok(())
    }

    fn forbidden(&self) -> Result<String, String> {
        let (board, mut stones) = self.board()?;
        stones.give_turn(Owner::Own);
        let position = stones.position(&self.rules(board.size())?)?;
        yixin::forbidden(&board, position.forbidden().into_iter().map(|(action, _)| action))
    }

    /// Makes our move, after reporting the best `count` if that is given.
    fn play(&mut self, mut stones: Stones, count: Option<usize>) -> Result<(), String> {
        let position = stones.position(&self.rules(self.board()?.0.size())?)?;
        let answer = self.search(&position, |thinker| {
            let action = match count {
                Some(count) => thinker.best_of(&position, count)?,
                None => thinker.best_move(&position)?,
            };
            Ok((point(position.rules(), action), action))
        });
        if let Some(action) = answer {
            stones.place(action, Owner::Own);
            self.keep(stones);
        }
        Ok(())
    }

    /// Searches and answers on another thread, while this one listens for a line that stops it.
    fn search<T: Send>(
        &mut self,
        position: &Position,
        search: impl FnOnce(&mut Thinker) -> Result<(String, T), String> + Send,
    ) -> Option<T> {
        let Self { inbox, output, info, is_yixin, blocked, engine, .. } = self;
        engine.take_if(|engine| engine.rules() != position.rules());
        let engine = engine.get_or_insert_with(|| info.settings.engine(position.rules()));
        let (started, cancel, silence) = (Instant::now(), &Cancel::new(), &Cancel::new());
        let mut thinker = Thinker { engine, info, blocked, output, cancel };
        let (running, finished) = mpsc::channel::<()>();
        std::thread::scope(|scope| {
            let thread = scope.spawn(move || {
                let answer = search(&mut thinker);
                match &answer {
                    _ if silence.is_cancelled() => {}
                    Ok((text, _)) => thinker.output.say(text),
                    Err(cause) => thinker.output.say(format!("ERROR {cause}")),
                }
                drop(running);
                answer.ok().map(|(_, found)| found)
            });
            if let Some(interruption) = inbox.watch(!*is_yixin, || thread.is_finished()) {
                match (interruption, SHORTEST_SEARCH.checked_sub(started.elapsed())) {
                    (Interruption::Stop, _) => {}
                    (Interruption::End, Some(rest)) => _ = finished.recv_timeout(rest),
                    (Interruption::End, None) => silence.cancel(),
                }
                cancel.cancel();
            }
            thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
        })
    }
}
