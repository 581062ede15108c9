//! Rows of the UCI connect-4 data set: 42 cells, a column at a time from the bottom, and the outcome.

use std::cmp::Ordering;

use nmoku::record::Record;
use nmoku::{Numbering, Rules};

use super::error::{Error, agreed};

const COLUMNS: usize = 7;
const ROWS: usize = 6;

/// A row's cells, and its outcome for `x` if it has one.
fn split(text: &str) -> Option<(Vec<char>, Option<Ordering>)> {
    let is_separator = |c: char| c.is_whitespace() || matches!(c, ',' | ';' | '"');
    let mut fields = text.split(is_separator).filter(|field| !field.is_empty()).map(str::to_ascii_lowercase);
    let cell = |field: String| field.parse().ok().filter(|cell| matches!(cell, 'b' | 'x' | 'o'));
    let cells: Vec<char> = fields.by_ref().take(COLUMNS * ROWS).map(cell).collect::<Option<_>>()?;
    let outcome = match fields.next().as_deref() {
        None => None,
        Some("win") => Some(Ordering::Greater),
        Some("draw") => Some(Ordering::Equal),
        Some("loss") => Some(Ordering::Less),
        Some(_) => return None,
    };
    (cells.len() == COLUMNS * ROWS && fields.next().is_none()).then_some((cells, outcome))
}

/// The sign of the score that a row gives the player to move.
pub fn outcome(text: &str) -> Option<i64> {
    let (cells, outcome) = split(text)?;
    let count = |stone| cells.iter().filter(|&&cell| cell == stone).count();
    outcome.map(|outcome| if count('x') > count('o') { outcome.reverse() } else { outcome } as i64)
}

pub(super) fn read(text: &str, game: Option<&Rules>) -> Option<Result<Record, Error>> {
    let (cells, _) = split(text)?;
    let board: String =
        (0..cells.len()).map(|index| cells[index % COLUMNS * ROWS + index / COLUMNS]).collect();
    let board = format!("board:{}", board.replace('b', "."));
    Some(
        agreed("connect4", game)
            .and_then(|rules| Ok(Record::from_moves(&rules, &board, Numbering::FromOne)?)),
    )
}
