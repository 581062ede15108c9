//! The line mode: the board after every move, and one move or command a line.

use std::io::{self, IsTerminal};
use std::path::PathBuf;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::{Duration, Instant};

use nmoku::{Move, Player};
use nmoku_session::{Notation, Ranking, Session, Words};
use unicode_normalization::UnicodeNormalization;

use crate::computer::Computer;
use crate::failure::{Failure, Result};
use crate::lines::{Line, Lines};
use crate::output::{self, print};
use crate::{diagram, flags, interrupt, locale};

const HINT_TIME: Duration = Duration::from_secs(1);
/// Computers can move faster than a long record is written, so their moves are saved only this often.
const SAVE_INTERVAL: Duration = Duration::from_secs(1);

pub fn run(session: Session, save_path: Option<PathBuf>, computer: Computer, notation: Notation) -> Result {
    // Catching Ctrl-C lets the game be saved and outside engines be stopped.
    interrupt::handle();
    let (saved_at, saved_revision) = (Instant::now(), session.revision());
    let mut game = LineMode { session, save_path, saved_at, saved_revision, computer, notation, input: None };
    let played = game.play();
    game.save()
        .inspect_err(|_| output::warn(say!("play-unsaved", moves = game.session.position().to_string())))?;
    played
}

struct LineMode {
    session: Session,
    save_path: Option<PathBuf>,
    saved_at: Instant,
    /// The revision of the session that the file holds.
    saved_revision: u64,
    computer: Computer,
    notation: Notation,
    /// Opened at the first prompt, so that a game with no human leaves standard input alone.
    input: Option<Receiver<io::Result<Line>>>,
}

/// Whether the user is staying.
#[derive(PartialEq)]
enum Flow {
    Stay,
    Leave,
}

impl LineMode {
    fn play(&mut self) -> Result {
        self.introduce()?;
        self.print_board()?;
        while let Some(player) = self.session.table().to_move() {
            let is_human = self.session.table().seats()[player.index()].is_human();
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
        print(self.words().standing(self.session.table()))
    }

    fn introduce(&self) -> Result {
        let rules = self.session.rules();
        print(say!("play-title", name = self.words().game_name(rules), rules = self.words().rules(rules)))?;
        for (player, seat) in rules.players().zip(self.session.table().seats()) {
            print(say!("play-seat", player = self.words().player(player), seat = self.words().seat(seat)))?;
        }
        if self.session.table().seats().iter().any(|seat| seat.is_human()) {
            print(say!("play-how", form = self.words().move_form(rules)))?;
        }
        Ok(())
    }

    fn computer_turn(&mut self, player: Player) -> Result {
        let chosen = self.computer.choose(self.session.table(), &interrupt::handle());
        interrupt::check()?;
        match chosen {
            Ok(action) => self.make_move(player, action),
            Err(reason) => {
                output::warn(say!(
                    "play-forfeit",
                    player = self.words().player(player),
                    reason = reason.to_string()
                ));
                Ok(self.session.forfeit(player)?)
            }
        }
    }

    fn human_turn(&mut self, player: Player) -> Result<Flow> {
        let prompt = say!("play-prompt", player = self.words().player(player));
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
                print(say!("play-help", form = self.words().move_form(self.session.rules())))?;
            }
            ("undo" | "待った", "") => self.step(Session::undo, "play-undone", "play-no-undo")?,
            ("redo", "") => self.step(Session::redo, "play-redone", "play-no-redo")?,
            ("hint" | "ヒント", "") => self.hint()?,
            ("resign" | "投了", "") => self.session.resign(player)?,
            ("save" | "保存", name) => {
                let path = flags::typed_path(name).or_else(|| self.save_path.clone());
                let path = path.ok_or_else(|| Failure::Input(say!("play-save-needs-file")))?;
                self.session.record()?.save(&path)?;
                print(say!("play-saved", path = path.display().to_string()))?;
            }
            _ => self.make_move(player, self.notation.parse_legal_move(self.session.position(), line)?)?,
        }
        Ok(Flow::Stay)
    }

    fn make_move(&mut self, player: Player, action: Move) -> Result {
        self.session.play(action)?;
        print(say!(
            "play-moved",
            number = self.session.position().stone_count(),
            player = self.words().player(player),
            action = self.notation.format_move(self.session.rules(), action),
        ))?;
        self.print_board()
    }

    fn step(
        &mut self,
        step: fn(&mut Session) -> Option<usize>,
        done: &'static str,
        impossible: &'static str,
    ) -> Result {
        match step(&mut self.session) {
            None => Err(Failure::Input(say!(impossible))),
            Some(moves) => print(say!(done, moves = moves)).and_then(|()| self.print_board()),
        }
    }

    fn hint(&mut self) -> Result {
        let rules = self.session.rules();
        let analysis =
            self.computer.adviser(rules, HINT_TIME, &interrupt::handle()).analyze(self.session.position())?;
        interrupt::check()?;
        Ranking::of_analysis(&analysis).best().map_or(Ok(()), |best| print(self.words().hint(rules, best)))
    }

    fn print_board(&self) -> Result {
        print(format_args!("\n{}\n", diagram::draw(self.session.position(), self.notation)))
    }

    fn save(&mut self) -> Result {
        self.saved_at = Instant::now();
        if let Some(path) = self.save_path.as_ref().filter(|_| self.saved_revision != self.session.revision())
        {
            self.session.record().and_then(|record| record.save(path)).map_err(Failure::of_saving)?;
            self.saved_revision = self.session.revision();
        }
        Ok(())
    }

    fn words(&self) -> Words {
        locale::words().numbered(self.notation)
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
