//! A line of a position file: its moves, and the expected score that may follow them.

use nmoku::record::Record;
use nmoku::{Numbering, Rules};
use nmoku_session::import::{self, Error};
use unicode_normalization::UnicodeNormalization;

/// What spreadsheets put after a `#` in a cell that failed. Such a row is bad, and no comment.
const SPREADSHEET_ERRORS: [&str; 10] =
    ["N/A", "DIV/0!", "NAME?", "NULL!", "NUM!", "REF!", "VALUE!", "SPILL!", "CALC!", "ERROR!"];

pub struct Entry {
    pub record: Record,
    /// The score that the file gives the position.
    pub expected: Option<i64>,
    /// The sign of the score, where the file gives only an outcome.
    pub expected_sign: Option<i64>,
}

pub struct BadEntry {
    pub cause: Error,
    /// Whether the line looks as if it ended in a score, which `--scored` would have read.
    pub seems_scored: bool,
}

/// Knows whether the lines of a file end in a score, which one line such as `4455 18` settles for all after it.
pub struct ScoreColumn {
    rules: Rules,
    numbering: Numbering,
    is_present: bool,
    /// Whether the file is a Piskvork opening list, which has no scores.
    has_offsets: bool,
}

impl ScoreColumn {
    pub fn new(rules: &Rules, numbering: Numbering, is_present: bool) -> Self {
        Self { rules: rules.clone(), numbering, is_present, has_offsets: false }
    }

    /// Looks at the start of a file, and says whether its lines will be read as Piskvork's offsets from the centre.
    pub fn look_ahead(&mut self, start: &str) -> bool {
        let is_flat = self.rules.size().len() == 2 && !self.rules.has_gravity();
        self.has_offsets = is_flat && !self.is_present && import::is_opening_list(start, self.numbering);
        self.has_offsets
    }

    /// A line's position and expected score, or `None` for a blank line or a comment.
    pub fn read(&mut self, line: &str) -> Option<Result<Entry, BadEntry>> {
        // A record's quotes and number signs are its own.
        if line.trim_start().starts_with(['{', '(']) && import::format_of(line).is_some() {
            return Some(self.entry(line, None).map_err(|cause| BadEntry { cause, seems_scored: false }));
        }
        // Spreadsheets quote their fields and pad short rows with separators.
        let plain = |character| match character {
            '"' | '\u{feff}' => ' ',
            '−' | 'ー' => '-',
            '、' => ',',
            other => other,
        };
        let line: String = line.nfkc().map(plain).collect();
        let line = without_comment(&line).trim_start().trim_end_matches(is_separator);
        (!line.is_empty()).then(|| self.read_entry(line))
    }

    fn read_entry(&mut self, line: &str) -> Result<Entry, BadEntry> {
        let (mut text, mut expected, mut seems_scored) = (line, None, false);
        if let Some((moves, score)) = split_last_number(line).filter(|_| !self.has_offsets) {
            let moves = moves.strip_suffix(".0").filter(|_| self.rules.is_packable()).unwrap_or(moves);
            let is_all = |kind: fn(&u8) -> bool| moves.len() > 1 && moves.as_bytes().iter().all(kind);
            let is_lettered = is_all(|byte| matches!(byte.to_ascii_lowercase(), b'a'..=b'i'));
            self.is_present |= (is_all(u8::is_ascii_digit) || is_lettered) && self.rules.is_packable();
            if self.is_present {
                (text, expected) = (moves, Some(score));
            } else {
                seems_scored = score <= 0 || line[moves.len()..].contains(['\t', ';']);
            }
        }
        self.entry(text, expected).map_err(|cause| BadEntry { cause, seems_scored })
    }

    fn entry(&self, text: &str, expected: Option<i64>) -> Result<Entry, Error> {
        let record = match self.has_offsets {
            true => import::opening(text, &self.rules)?,
            false => import::text(text, Some(&self.rules), self.numbering)?,
        };
        Ok(Entry { record, expected, expected_sign: import::uci_outcome(text) })
    }
}

fn without_comment(line: &str) -> &str {
    let is_error = |rest: &str| SPREADSHEET_ERRORS.iter().any(|error| rest.starts_with(error));
    line.split_once('#').filter(|(_, rest)| !is_error(rest)).map_or(line, |(before, _)| before)
}

fn is_separator(character: char) -> bool {
    character.is_whitespace() || character == ',' || character == ';'
}

fn split_last_number(line: &str) -> Option<(&str, i64)> {
    let (moves, last) = line.rsplit_once(is_separator)?;
    // Data frames write whole numbers as 18.0.
    Some((moves.trim_end_matches(is_separator), last.strip_suffix(".0").unwrap_or(last).parse().ok()?))
}
