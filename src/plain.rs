//! The line mode: the board after every move, and one move or command a line.

use std::io::{self, IsTerminal};
use std::path::PathBuf;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::{Duration, Instant};

use nmoku::table::Table;
use nmoku::{Move, Numbering, Player};
use unicode_normalization::UnicodeNormalization;

use crate::computer::Computer;
use crate::failure::{Failure, Result};
use crate::lines::{Line, Lines};
use crate::output::{self, print};
use crate::{describe, diagram, flags, interrupt, values};

const HINT_TIME: Duration = Duration::from_secs(1);
/// Computers can move faster than a long record is written, so their moves are saved only this often.
const SAVE_INTERVAL: Duration = Duration::from_secs(1);

pub fn run(table: Table, save_path: Option<PathBuf>, computer: Computer, numbering: Numbering) -> Result {
    // Catching Ctrl-C lets the game be saved and outside engines be stopped.
    interrupt::handle();
    let mut session =
        Session { table, save_path, saved_at: Instant::now(), computer, numbering, input: None };
    let played = session.play();
    session
        .save()
        .inspect_err(|_| output::warn(say!("play-unsaved", moves = session.table.position().to_string())))?;
    played
}

struct Session {
    table: Table,
    save_path: Option<PathBuf>,
    saved_at: Instant,
    computer: Computer,
    numbering: Numbering,
    /// Opened at the first prompt, so that a game with no human leaves standard input alone.
    input: Option<Receiver<io::Result<Line>>>,
}

/// Whether the user is staying.
#[derive(PartialEq)]
enum Flow {
    Stay,
    Leave,
}

impl Session {
    fn play(&mut self) -> Result {
        self.introduce()?;
        self.print_board()?;
        while let Some(player) = self.table.to_move() {
            let is_human = self.table.seats()[player.index()].is_human();
            if (is_human || self.saved_at.elapsed() >= SAVE_INTERVAL)
                && let Err(failure) = self.save()
            {
                output::warn(failure);
            }
            if !is_human {
                self.computer_turn(player)?;
            } else if self.human_turn(player)? == Flow::Leave {
                return Ok(());
            }
        }
        print(values::standing(&self.table))
    }

    fn introduce(&self) -> Result {
        let rules = self.table.rules();
        print(say!("play-title", name = describe::name(rules), rules = describe::rules(rules)))?;
        for (player, seat) in rules.players().zip(self.table.seats()) {
            print(say!("play-seat", player = values::player_name(player), seat = describe::seat(seat)))?;
        }
        if self.table.seats().iter().any(|seat| seat.is_human()) {
            print(say!("play-how", form = describe::move_form(rules, self.numbering)))?;
        }
        Ok(())
    }

    fn computer_turn(&mut self, player: Player) -> Result {
        let chosen = self.computer.choose(&self.table, &interrupt::handle());
        interrupt::check()?;
        match chosen {
            Ok(action) => self.make_move(player, action),
            Err(reason) => {
                output::warn(say!(
                    "play-forfeit",
                    player = values::player_name(player),
                    reason = reason.to_string()
                ));
                Ok(self.table.forfeit(player)?)
            }
        }
    }

    fn human_turn(&mut self, player: Player) -> Result<Flow> {
        let prompt = say!("play-prompt", player = values::player_name(player));
        // Only a terminal echoes the end of the line that is typed.
        let echoes = io::stdin().is_terminal() && io::stdout().is_terminal();
        output::print_unended(&(prompt + if echoes { " " } else { "\n" }))?;
        let line = self.read_line();
        if echoes && !matches!(line, Ok(Some(_))) {
            print("")?;
        }
        let obeyed = match line? {
            Some(Line::Text(text)) => self.obey(player, text.trim()),
            Some(Line::TooLong) => Err(Failure::Input(say!("line-too-long"))),
            None => Ok(Flow::Leave),
        };
        match obeyed {
            Err(Failure::Input(cause) | Failure::Other(cause)) => {
                output::warn(cause);
                Ok(Flow::Stay)
            }
            other => other,
        }
    }

    fn obey(&mut self, player: Player, line: &str) -> Result<Flow> {
        let (word, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
        match (word.nfkc().collect::<String>().to_lowercase().as_str(), rest.trim()) {
            ("quit" | "exit" | "q" | "終了", "") => return Ok(Flow::Leave),
            ("help" | "?" | "ヘルプ", "") => {
                print(say!("play-help", form = describe::move_form(self.table.rules(), self.numbering)))?;
            }
            ("undo" | "待った", "") => self.step(Table::undo, "play-undone", "play-no-undo")?,
            ("redo", "") => self.step(Table::redo, "play-redone", "play-no-redo")?,
            ("hint" | "ヒント", "") => self.hint()?,
            ("resign" | "投了", "") => self.table.resign(player)?,
            ("save" | "保存", name) => {
                let path = flags::typed_path(name).or_else(|| self.save_path.clone());
                let path = path.ok_or_else(|| Failure::Input(say!("play-save-needs-file")))?;
                self.table.record().save(&path)?;
                print(say!("play-saved", path = path.display().to_string()))?;
            }
            _ => self.make_move(player, self.numbering.parse_legal_move(self.table.position(), line)?)?,
        }
        Ok(Flow::Stay)
    }

    fn make_move(&mut self, player: Player, action: Move) -> Result {
        self.table.play(action)?;
        print(say!(
            "play-moved",
            number = self.table.position().stone_count(),
            player = values::player_name(player),
            action = self.numbering.format_move(self.table.rules(), action),
        ))?;
        self.print_board()
    }

    fn step(
        &mut self,
        step: fn(&mut Table) -> usize,
        done: &'static str,
        impossible: &'static str,
    ) -> Result {
        match step(&mut self.table) {
            0 => Err(Failure::Input(say!(impossible))),
            moves => print(say!(done, moves = moves)).and_then(|()| self.print_board()),
        }
    }

    fn hint(&mut self) -> Result {
        let rules = self.table.rules();
        let analysis =
            self.computer.adviser(rules, HINT_TIME, &interrupt::handle()).analyze(self.table.position())?;
        interrupt::check()?;
        analysis.best().map_or(Ok(()), |best| print(describe::hint(rules, self.numbering, best)))
    }

    fn print_board(&self) -> Result {
        print(format_args!("\n{}\n", diagram::draw(self.table.position(), self.numbering)))
    }

    fn save(&mut self) -> Result {
        self.saved_at = Instant::now();
        self.save_path.iter().try_for_each(|path| self.table.record().save(path)).map_err(Failure::of_saving)
    }

    /// The next line, or `None` at the end. Another thread reads, because Ctrl-C cannot end a blocked read.
    fn read_line(&mut self) -> Result<Option<Line>> {
        let input = self.input.get_or_insert_with(|| {
            let (sender, receiver) = mpsc::sync_channel(0);
            std::thread::spawn(move || {
                let mut lines = Lines::new(io::stdin().lock());
                std::iter::from_fn(|| lines.next_line().transpose()).try_for_each(|line| sender.send(line))
            });
            receiver
        });
        loop {
            interrupt::check()?;
            match input.recv_timeout(Duration::from_millis(100)) {
                Ok(Ok(line)) => return Ok(Some(line)),
                Ok(Err(cause)) => {
                    return Err(Failure::Other(say!(
                        "file-unreadable",
                        path = "stdin",
                        cause = cause.to_string()
                    )));
                }
                Err(RecvTimeoutError::Disconnected) => return Ok(None),
                Err(RecvTimeoutError::Timeout) => {}
            }
        }
    }
}
