//! What `.psq` and `.sgf` share: a flat board, rows counted from the top, and the names of rules.

use nmoku_messages::message;

use super::format::{Format, damaged};
use crate::{Cell, Error, Move, Position, Rules};

/// Words in the names of rule sets and leagues, with Gomocup's number. The first that is found counts.
const RULE_WORDS: [(&[&str], u32); 4] = [
    (&["renju", "連珠", "rif", "sakata", "soosyrv", "taraguchi", "tarannikov", "yamaguchi"], 4),
    (&["caro"], 9),
    (&["standard", "exact"], 1),
    (&["free", "fastgame"], 0),
];

impl Rules {
    /// The game that Gomocup means by a board and a `rule`: the sum of 1 for `exact`, 4 for Renju and 8 for Caro.
    ///
    /// A rule that nmoku does not play is refused by name.
    pub fn from_gomocup(width: usize, height: usize, rule: u32) -> Result<Self, Error> {
        let options = match rule {
            0 => "",
            1 => "exact",
            4 | 5 => "renju",
            8 => "caro",
            9 => "exact,caro",
            _ => return Err(damaged(message!("gomocup-other-rule", number = rule))),
        };
        format!("{width}x{height},{options}").parse()
    }
}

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
        let name = name.to_lowercase();
        let known = RULE_WORDS.iter().find(|(words, _)| words.iter().any(|word| name.contains(word)));
        if let Some(rule) = name.parse().ok().or(known.map(|&(_, rule)| rule)) {
            let stated = Rules::from_gomocup(width, height, rule).map_err(|error| {
                damaged(message!("record-stated-rules", text = quoted, cause = error.into_message()))
            })?;
            return Ok((agreed(stated, game)?, warnings));
        } else if !matches!(&*name, "" | "gomoku") {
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

/// The board's width and height, if reading them back in this format would give the same game.
pub(super) fn size(game: &Rules, format: Format) -> Result<(usize, usize), Error> {
    match *game.size() {
        [width, height]
            if Rules::from_gomocup(width, height, game.is_exact().into()).as_ref() == Ok(game) =>
        {
            Ok((width, height))
        }
        _ => Err(cannot_hold(game, format)),
    }
}

pub(super) fn cannot_hold(game: &Rules, format: Format) -> Error {
    damaged(message!("record-cannot-hold", ending = format.extension(), game = game.to_string()))
}

/// Puts the next stone in a cell. With gravity, it must come to rest there.
pub(super) fn play(position: &mut Position, cell: Cell) -> Result<Move, Error> {
    let action = position.rules().move_at(cell);
    if position.landing(action).is_some_and(|landing| landing != cell) {
        return Err(damaged(message!("record-not-landing")));
    }
    position.play(action).map(|_| action)
}

/// The cell in a column and a row, both from 0 at the top left.
pub(super) fn cell(rules: &Rules, column: usize, row: usize) -> Option<Cell> {
    rules.cell_at(&[column, (rules.size()[1] - 1).checked_sub(row)?])
}

/// A cell's column and row, both from 0 at the top left.
pub(super) fn place(rules: &Rules, cell: Cell) -> (usize, usize) {
    (rules.coordinate(cell, 0), rules.size()[1] - 1 - rules.coordinate(cell, 1))
}
