//! What `.psq` and `.sgf` share: a flat board with the default rules, and rows counted from the top.

use nmoku_messages::message;

use super::{Format, damaged};
use crate::{Cell, Error, Rules};

pub(super) fn rules(width: usize, height: usize, is_exact: bool) -> Result<Rules, Error> {
    format!("{width}x{height}{}", if is_exact { ",exact" } else { "" }).parse()
}

/// The board's width and height, if reading them back in this format would give the same game.
pub(super) fn size(game: &Rules, format: Format) -> Result<(usize, usize), Error> {
    let is_exact = game.is_exact() && format == Format::Sgf;
    match *game.size() {
        [width, height] if rules(width, height, is_exact).as_ref() == Ok(game) => Ok((width, height)),
        _ => Err(cannot_hold(game, format)),
    }
}

pub(super) fn cannot_hold(game: &Rules, format: Format) -> Error {
    damaged(message!("record-cannot-hold", ending = format.extension(), game = game.to_string()))
}

/// The cell in a column and a row, both from 0 at the top left.
pub(super) fn cell(rules: &Rules, column: usize, row: usize) -> Option<Cell> {
    rules.cell_at(&[column, (rules.size()[1] - 1).checked_sub(row)?])
}

/// A cell's column and row, both from 0 at the top left.
pub(super) fn place(rules: &Rules, cell: Cell) -> (usize, usize) {
    (rules.coordinate(cell, 0), rules.size()[1] - 1 - rules.coordinate(cell, 1))
}
