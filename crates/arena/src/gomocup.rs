//! What both ends of the Gomocup protocol share: its games and its points, which count from 0 at the top left.

use nmoku::{Move, Rules};

/// The bit of `INFO rule` that means exactly five.
pub(crate) const EXACT_FIVE: u32 = 1;

/// Five in a row on a flat board, the only game that the protocol describes.
pub(crate) fn rules(width: usize, height: usize, exact: bool) -> Result<Rules, nmoku::Error> {
    format!("{width}x{height},k=5{}", if exact { ",exact" } else { "" }).parse()
}

pub(crate) fn describes(game: &Rules) -> bool {
    matches!(*game.size(), [width, height] if rules(width, height, game.is_exact()).as_ref() == Ok(game))
}

/// Exactly N numbers, separated by commas or spaces.
pub(crate) fn numbers<const N: usize>(text: &str) -> Option<[usize; N]> {
    let words = text.split(|c: char| c == ',' || c.is_whitespace()).filter(|word| !word.is_empty());
    words.take(N + 1).map(|word| word.parse().ok()).collect::<Option<Vec<_>>>()?.try_into().ok()
}

pub(crate) fn move_at(rules: &Rules, [x, y]: [usize; 2]) -> Option<Move> {
    let row = (rules.size()[1] - 1).checked_sub(y)?;
    Some(rules.move_at(rules.cell_at(&[x, row])?))
}

pub(crate) fn point(rules: &Rules, action: Move) -> String {
    let (width, height) = (rules.size()[0], rules.size()[1]);
    format!("{},{}", action.index() % width, height - 1 - action.index() / width)
}
