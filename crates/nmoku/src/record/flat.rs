//! What `.psq` and `.sgf` share: a flat board, rows counted from the top, and a rule set that may be left out.

use nmoku_messages::message;

use super::format::{Format, damaged};
use super::rule_sets;
use crate::{Cell, Error, Move, Position, Rules};

/// A file's game, from its size, its rule set's name with the way to quote it, and what the reader was told.
pub(super) fn rules(
    size: Option<(usize, usize)>,
    rule_set: Option<(&str, String)>,
    game: Option<&Rules>,
) -> Result<(Rules, Vec<Error>), Error> {
    let (width, height) = match (size, game.map(Rules::size)) {
        (Some(size), _) => size,
        (None, Some(&[width, height])) => (width, height),
        _ => (15, 15),
    };
    let mut warnings = Vec::new();
    if let Some((name, quoted)) = rule_set {
        if let Some(stated) = rule_sets::named(name, (width, height)) {
            let stated = stated.map_err(|error| {
                damaged(message!("record-stated-rules", text = quoted, cause = error.into_message()))
            })?;
            return Ok((agreed(stated, game)?, warnings));
        } else if !name.is_empty() && !name.eq_ignore_ascii_case("gomoku") {
            game.ok_or_else(|| damaged(message!("record-unknown-rules", text = &*quoted)))?;
            warnings.push(damaged(message!("record-rules-replaced", text = quoted)));
        }
    }
    let fitting = game.filter(|game| game.size() == [width, height]).cloned();
    Ok((fitting.map_or_else(|| agreed(Rules::from_gomocup(width, height, 0)?, game), Ok)?, warnings))
}

/// The rules that a file states, unless the reader was told others.
pub(super) fn agreed(stated: Rules, game: Option<&Rules>) -> Result<Rules, Error> {
    let Some(game) = game.filter(|&game| *game != stated) else { return Ok(stated) };
    Err(damaged(message!("record-other-game", found = stated.to_string(), wanted = game.to_string())))
}

/// The board's width and height and the rule set's name, if reading them back would give the same game.
pub(super) fn describe(game: &Rules, format: Format) -> Result<((usize, usize), String), Error> {
    let size = <[usize; 2]>::try_from(game.size()).ok().map(Into::into);
    size.and_then(|size| Some((size, rule_sets::name_of(game, size)?)))
        .ok_or_else(|| cannot_hold(game, format))
}

pub(super) fn cannot_hold(game: &Rules, format: Format) -> Error {
    damaged(message!("record-cannot-hold", ending = format.extension(), game = game.to_string()))
}

/// The move that puts the next stone in a cell. With gravity, it must come to rest there.
pub(super) fn move_to(position: &Position, cell: Cell) -> Result<Move, Error> {
    let action = position.rules().move_at(cell);
    if position.landing(action).is_some_and(|landing| landing != cell) {
        return Err(damaged(message!("record-not-landing")));
    }
    Ok(action)
}

/// The cell in a column and a row, both from 0 at the top left.
pub(super) fn cell(rules: &Rules, column: usize, row: usize) -> Option<Cell> {
    rules.cell_at(&[column, (rules.size()[1] - 1).checked_sub(row)?])
}

/// A cell's column and row, both from 0 at the top left.
pub(super) fn place(rules: &Rules, cell: Cell) -> (usize, usize) {
    (rules.coordinate(cell, 0), rules.size()[1] - 1 - rules.coordinate(cell, 1))
}
