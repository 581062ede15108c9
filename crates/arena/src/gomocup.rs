//! What both ends of the Gomocup protocol share: its games and its points, which count from 0 at the top left.

use nmoku::{Move, Rules};

pub(crate) const RENJU: u32 = 4;

/// The game of a board and an `INFO rule`. The protocol describes only five in a row.
pub(crate) fn rules(width: usize, height: usize, rule: u32) -> Result<Rules, String> {
    match Rules::from_gomocup(width, height, rule) {
        Ok(rules) if rules.k() == 5 => Ok(rules),
        Ok(_) => Err("unsupported size: the board has no room for five".to_owned()),
        Err(error) => Err(format!("unsupported game: {error}")),
    }
}

/// The `INFO rule` of a game, if the protocol describes it.
pub(crate) fn rule_of(game: &Rules) -> Option<u32> {
    let &[width, height] = game.size() else { return None };
    Some(game.gomocup_rule()).filter(|&rule| rules(width, height, rule).as_ref() == Ok(game))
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

pub(crate) fn place_of(rules: &Rules, action: Move) -> [usize; 2] {
    let (width, height) = (rules.size()[0], rules.size()[1]);
    [action.index() % width, height - 1 - action.index() / width]
}

pub(crate) fn point(rules: &Rules, action: Move) -> String {
    let [x, y] = place_of(rules, action);
    format!("{x},{y}")
}
