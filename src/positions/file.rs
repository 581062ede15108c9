//! A file of positions, read a line at a time.

use std::fs::File;
use std::io::{self, BufRead, BufReader};
use std::path::Path;

use nmoku::{Numbering, Rules};

use super::entry::{BadEntry, Entry, ScoreColumn};
use crate::failure::{Failure, Result};
use crate::lines::{Line, Lines};
use crate::{flags, interrupt, output};

pub struct PositionFile<'a> {
    path: &'a Path,
    lines: Lines<Box<dyn BufRead>>,
    column: ScoreColumn,
    number: usize,
}

impl<'a> PositionFile<'a> {
    /// Opens a file, or standard input for `-`.
    pub fn open(path: &'a Path, rules: &Rules, numbering: Numbering, is_scored: bool) -> Result<Self> {
        let source: Box<dyn BufRead> = if path == "-" {
            Box::new(io::stdin().lock())
        } else {
            Box::new(BufReader::new(File::open(path).map_err(|cause| unreadable(path, &cause))?))
        };
        Ok(Self {
            path,
            lines: Lines::new(source),
            column: ScoreColumn::new(rules, numbering, is_scored),
            number: 0,
        })
    }

    /// The number and entry of the next line that is neither blank nor a comment. A bad line ends nothing.
    pub fn next_entry(&mut self) -> Result<Option<(usize, Result<Entry>)>> {
        loop {
            self.number += 1;
            let line = interrupt::while_waiting(|| self.lines.next_line())?;
            let entry = match line.map_err(|cause| unreadable(self.path, &cause))? {
                None => return Ok(None),
                Some(Line::TooLong) => Some(Err(Failure::Input(say!("line-too-long")))),
                Some(Line::Text(text)) => self.column.read(&text).map(|entry| entry.map_err(explain)),
            };
            if let Some(entry) = entry {
                for note in entry.iter().flat_map(|entry| flags::notes(&entry.record)) {
                    output::warn(say!("at-line", number = self.number, cause = note));
                }
                return Ok(Some((self.number, entry)));
            }
        }
    }
}

fn explain(bad: BadEntry) -> Failure {
    let failure = Failure::from(bad.cause);
    if bad.seems_scored { Failure::Input(say!("maybe-scored", cause = failure.to_string())) } else { failure }
}

fn unreadable(path: &Path, cause: &io::Error) -> Failure {
    Failure::Input(say!("file-unreadable", path = path.display().to_string(), cause = cause.to_string()))
}
