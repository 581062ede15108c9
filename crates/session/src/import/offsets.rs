//! Piskvork's and Gomocup's opening lists: a line an opening, as offsets from the centre, such as `0,0, 1,0, -1,3`.

use nmoku::record::Record;
use nmoku::{Numbering, Position, Rules};
use nmoku_messages::message;

use super::error::Error;

/// A line's offsets to the right and downwards.
fn pairs(line: &str) -> Option<Vec<[i64; 2]>> {
    let fields = line.trim_end_matches([',', ' ', '\t']).split(',');
    let numbers: Vec<i64> = fields.map(|field| field.trim().parse().ok()).collect::<Option<_>>()?;
    let (pairs, rest) = numbers.as_chunks();
    rest.is_empty().then(|| pairs.to_vec())
}

fn lines(text: &str) -> impl Iterator<Item = &str> {
    text.split(['\n', '\r']).map(str::trim).filter(|line| !line.is_empty() && !line.starts_with('#'))
}

/// Whether text is such a list. `8,8, 9,9` is also two moves, so a number that no move could have must show it.
pub fn is_opening_list(text: &str, numbering: Numbering) -> bool {
    let is_offset = |&number: &i64| number < numbering.first() as i64;
    let is_telling = |line: Vec<[i64; 2]>| line.len() > 1 && line.as_flattened().iter().any(is_offset);
    lines(text).all(|line| pairs(line).is_some()) && lines(text).filter_map(pairs).any(is_telling)
}

/// Reads one line of a list.
pub fn opening(line: &str, rules: &Rules) -> Result<Record, Error> {
    let (&[width, height], false) = (rules.size(), rules.has_gravity()) else {
        return Err(Error::Foreign(message!("import-offsets-not-flat", game = rules.to_string())));
    };
    let mut position = Position::new(rules);
    for [right, down] in pairs(line).ok_or_else(|| Error::Foreign(message!("import-offsets-broken")))? {
        let from_centre = |centre: usize, offset: i64| centre.checked_add_signed(offset.try_into().ok()?);
        let row = from_centre(height / 2, down).and_then(|row| (height - 1).checked_sub(row));
        let cell =
            from_centre(width / 2, right).zip(row).and_then(|(column, row)| rules.cell_at(&[column, row]));
        let outside = || message!("import-offset-off-board", text = format!("{right},{down}"));
        position.play(rules.move_at(cell.ok_or_else(|| Error::Foreign(outside()))?))?;
    }
    Ok(Record::new(position))
}

/// Reads one opening of a list, counted from 0. A list does not give its board's size.
pub(super) fn read(text: &str, game: Option<&Rules>, index: usize) -> Result<Record, Error> {
    let count = lines(text).count();
    let line = lines(text).nth(index).ok_or_else(|| Error::no_such_game(index, count))?;
    Ok(opening(line, game.ok_or(Error::NeedsGame)?)?.with_later_games(count - index - 1))
}
