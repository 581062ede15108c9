//! A line of a position file: its moves, and the expected score that may follow them.

use nmoku::{Error, Position, Rules};
use unicode_normalization::UnicodeNormalization;

/// A position, and the score that the file gives it.
pub type Entry = (Position, Option<i64>);

pub struct BadEntry {
    pub cause: Error,
    /// Whether the line looks as if it ended in a score, which `--scored` would have read.
    pub seems_scored: bool,
}

/// Knows whether the lines of a file end in a score, which one line such as `4455 18` settles for all after it.
pub struct ScoreColumn {
    rules: Rules,
    is_present: bool,
}

impl ScoreColumn {
    pub fn new(rules: &Rules, is_present: bool) -> Self {
        Self { rules: rules.clone(), is_present }
    }

    /// A line's position and expected score, or `None` for a blank line or a comment.
    pub fn read(&mut self, line: &str) -> Option<Result<Entry, BadEntry>> {
        // Spreadsheets quote their fields and pad short rows with separators.
        let plain = |character| match character {
            '"' | '\u{feff}' => ' ',
            '−' | 'ー' => '-',
            '、' => ',',
            other => other,
        };
        let line: String = line.nfkc().take_while(|&character| character != '#').map(plain).collect();
        let line = line.trim_start().trim_end_matches(is_separator);
        (!line.is_empty()).then(|| self.read_entry(line))
    }

    fn read_entry(&mut self, line: &str) -> Result<Entry, BadEntry> {
        let (mut text, mut expected, mut seems_scored) = (line, None, false);
        if let Some((moves, score)) = split_last_number(line) {
            let is_packed = moves.len() > 1 && moves.bytes().all(|byte| byte.is_ascii_digit());
            self.is_present |= is_packed && self.rules.is_packable();
            if self.is_present {
                (text, expected) = (moves, Some(score));
            } else {
                seems_scored = score <= 0 || line[moves.len()..].contains(['\t', ';']);
            }
        }
        let position =
            Position::parse(&self.rules, text).map_err(|cause| BadEntry { cause, seems_scored })?;
        Ok((position, expected))
    }
}

fn is_separator(character: char) -> bool {
    character.is_whitespace() || character == ',' || character == ';'
}

fn split_last_number(line: &str) -> Option<(&str, i64)> {
    let (moves, last) = line.rsplit_once(is_separator)?;
    // Data frames write whole numbers as 18.0.
    Some((moves.trim_end_matches(is_separator), last.strip_suffix(".0").unwrap_or(last).parse().ok()?))
}
