//! Rows of the UCI connect-4 data set: 42 cells, a column at a time from the bottom, and the outcome.

use std::cmp::Ordering;

use nmoku::record::Record;
use nmoku::{Numbering, Rules};
use nmoku_messages::message;

use super::error::{Error, agreed};

const COLUMNS: usize = 7;
const ROWS: usize = 6;

fn fields(text: &str) -> impl Iterator<Item = String> {
    let is_separator = |c: char| c.is_whitespace() || matches!(c, ',' | ';' | '"');
    text.split(is_separator).filter(|field| !field.is_empty()).map(str::to_ascii_lowercase)
}

fn cell(field: String) -> Option<char> {
    field.parse().ok().filter(|cell| matches!(cell, 'b' | 'x' | 'o'))
}

/// A row's cells, and its outcome for `x` if it has one. Columns after the outcome are somebody's own.
fn split(text: &str) -> Option<(Vec<char>, Option<Ordering>)> {
    let mut fields = fields(text);
    let cells: Vec<char> = fields.by_ref().take(COLUMNS * ROWS).map(cell).collect::<Option<_>>()?;
    let outcome = match fields.next().as_deref() {
        None => None,
        Some("win") => Some(Ordering::Greater),
        Some("draw") => Some(Ordering::Equal),
        Some("loss") => Some(Ordering::Less),
        Some(_) => return None,
    };
    (cells.len() == COLUMNS * ROWS).then_some((cells, outcome))
}

/// The sign of the score that a row gives the player to move.
pub fn outcome(text: &str) -> Option<i64> {
    let (cells, outcome) = split(text)?;
    let count = |stone| cells.iter().filter(|&&cell| cell == stone).count();
    outcome.map(|outcome| if count('x') > count('o') { outcome.reverse() } else { outcome } as i64)
}

pub(super) fn read(text: &str, game: Option<&Rules>) -> Option<Result<Record, Error>> {
    let Some((cells, _)) = split(text) else {
        // A column of Connect Four takes six stones, so this many cannot be lettered moves.
        let is_near = game.is_none_or(|game| game.size() == [COLUMNS, ROWS] && game.has_gravity())
            && fields(text).take(99).filter_map(cell).count() > 30;
        return is_near.then(|| Err(Error::Foreign(message!("import-bad-uci-row"))));
    };
    let board: String =
        (0..cells.len()).map(|index| cells[index % COLUMNS * ROWS + index / COLUMNS]).collect();
    let board = format!("board:{}", board.replace('b', "."));
    Some(
        agreed("connect4", game)
            .and_then(|rules| Ok(Record::from_moves(&rules, &board, Numbering::FromOne)?)),
    )
}
