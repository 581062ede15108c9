//! One position from the command line, or many from a file, for the commands that answer positions.

mod entry;
mod file;

use std::path::PathBuf;

use nmoku::record::Ending;
use nmoku::{Position, Rules};
use nmoku_session::Notation;
use serde::Serialize;

use self::entry::Entry;
pub use self::file::PositionFile;
use crate::failure::{BAD_INPUT, FAILED, Failure, Result};
use crate::{flags, output};

/// `GAME [MOVES]`, `--load`, `--file`, `--scored` and `--json`.
#[derive(clap::Args)]
pub struct Source {
    #[command(flatten)]
    game: flags::Game,

    /// Read one position a line from this file, or from standard input for -
    #[arg(long, value_name = "PATH", conflicts_with_all = ["moves", "load"])]
    file: Option<PathBuf>,

    /// Take the last number of every line of the file as its score
    #[arg(long, requires = "file")]
    scored: bool,

    /// Print one JSON object a line
    #[arg(long)]
    pub json: bool,
}

/// A position to answer.
pub struct Query {
    pub position: Position,
    /// How its record says that the game ended, which may have been off the board.
    pub ending: Option<Ending>,
    /// Its line, if it came from a file.
    pub line: Option<usize>,
    /// The score that the file gives it.
    pub expected: Option<i64>,
    /// The sign of that score, where the file gives only an outcome.
    pub expected_sign: Option<i64>,
    /// How text is to write moves.
    pub notation: Notation,
}

impl Query {
    fn new(
        Entry { record, expected, expected_sign }: Entry,
        line: Option<usize>,
        notation: Notation,
    ) -> Self {
        Self {
            position: record.position().clone(),
            ending: record.ending(),
            line,
            expected,
            expected_sign,
            notation,
        }
    }

    /// The position and an answer as a line that `--file` can read back: `4455 18`, or MOVES, a tab and the answer.
    pub fn with_answer(&self, answer: impl std::fmt::Display) -> String {
        let (position, text) = (&self.position, self.notation.format_position(&self.position));
        if position.rules().is_packable() && position.stone_count() == position.moves().len() {
            format!("{} {answer}", text.replace(' ', ""))
        } else {
            format!("{text}\t{answer}")
        }
    }
}

impl Source {
    /// Calls `prepare` once with the game, then `answer` for each position.
    ///
    /// In a file, a line that is bad or whose answer fails is reported, and the rest go on.
    pub fn answer_each<State>(
        &self,
        prepare: impl FnOnce(&Rules) -> Result<State>,
        mut answer: impl FnMut(&mut State, &Query) -> Result,
    ) -> Result {
        let notation = self.game.spelling.notation();
        let Some(path) = &self.file else {
            let result = self.game.record().and_then(|record| {
                let entry = Entry { record, expected: None, expected_sign: None };
                answer(&mut prepare(entry.record.position().rules())?, &Query::new(entry, None, notation))
            });
            if let Err(Failure::Input(cause)) = &result {
                self.print_json_error(cause, 1)?;
            }
            return result;
        };
        let rules = self.game.rules()?;
        let mut file = PositionFile::open(path, &rules, notation.numbering, self.scored)?;
        let mut state = prepare(&rules)?;
        let mut exit = 0;
        while let Some((number, entry)) = file.next_entry()? {
            let query = entry.map(|entry| Query::new(entry, Some(number), notation));
            if let Err(failure) = query.and_then(|query| answer(&mut state, &query)) {
                exit = exit.max(self.report_line(failure, number)?);
            }
        }
        if exit == 0 { Ok(()) } else { Err(Failure::Exit(exit)) }
    }

    /// Reports the failure of one line and gives its exit code, unless it ends the whole run.
    fn report_line(&self, failure: Failure, number: usize) -> Result<u8> {
        let (cause, code) = match failure {
            Failure::Input(cause) => {
                self.print_json_error(&cause, number)?;
                (cause, BAD_INPUT)
            }
            Failure::Other(cause) => (cause, FAILED),
            fatal => return Err(fatal),
        };
        output::warn(say!("error", cause = say!("at-line", number = number, cause = cause)));
        Ok(code)
    }

    fn print_json_error(&self, error: &str, line: usize) -> Result {
        #[derive(Serialize)]
        struct Refusal<'a> {
            error: &'a str,
            line: usize,
        }
        if self.json { output::print_json(&Refusal { error, line }) } else { Ok(()) }
    }
}
