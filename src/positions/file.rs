//! A file of positions, read a line at a time.

use std::fs::File;
use std::io::{self, BufRead, BufReader};
use std::path::Path;

use nmoku::{Numbering, Rules};

use super::entry::{BadEntry, Entry, ScoreColumn};
use crate::failure::{Failure, Result};
use crate::lines::{Line, Lines};
use crate::{flags, interrupt, output};

/// How much of a file decides whether it is an opening list. A pipe cannot be made to wait for it.
const LOOK_AHEAD: usize = 1 << 16;

pub struct PositionFile<'a> {
    path: &'a Path,
    lines: Lines<Box<dyn BufRead>>,
    column: ScoreColumn,
    number: usize,
}

impl<'a> PositionFile<'a> {
    /// Opens a file, or standard input for `-`.
    pub fn open(path: &'a Path, rules: &Rules, numbering: Numbering, is_scored: bool) -> Result<Self> {
        let mut column = ScoreColumn::new(rules, numbering, is_scored);
        let source: Box<dyn BufRead> = if path == "-" {
            Box::new(io::stdin().lock())
        } else {
            let file = File::open(path).map_err(|cause| unreadable(path, &cause))?;
            let is_plain = file.metadata().is_ok_and(|metadata| metadata.is_file());
            let mut reader = BufReader::with_capacity(LOOK_AHEAD, file);
            if is_plain && column.look_ahead(&whole_lines(reader.fill_buf().unwrap_or_default())) {
                output::warn(say!("opening-list"));
            }
            Box::new(reader)
        };
        Ok(Self { path, lines: Lines::new(source), column, number: 0 })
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

fn whole_lines(start: &[u8]) -> String {
    let text = encoding_rs::UTF_8.decode(start).0;
    let end = text.rfind(['\n', '\r']).filter(|_| start.len() == LOOK_AHEAD);
    text[..end.unwrap_or(text.len())].to_owned()
}

fn explain(bad: BadEntry) -> Failure {
    let failure = Failure::from(bad.cause);
    if bad.seems_scored { Failure::Input(say!("maybe-scored", cause = failure.to_string())) } else { failure }
}

fn unreadable(path: &Path, cause: &io::Error) -> Failure {
    Failure::Input(say!("file-unreadable", path = path.display().to_string(), cause = cause.to_string()))
}
