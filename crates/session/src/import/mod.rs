//! Whatever people type, paste or open, as a record: moves, boards, links, record files and other programs' forms.
//!
//! A record's `warnings` say what was changed in reading it, and a front end shows them.

mod error;
mod kaggle;
mod link;
mod offsets;
mod renlib;
mod rif;
mod uci;

use std::path::Path;

use nmoku::record::{Format, Record};
use nmoku::{Numbering, Rules};
use nmoku_messages::message;

pub use self::error::Error;
pub use self::link::is_link;
pub use self::offsets::{is_opening_list, opening};
pub use self::uci::outcome as uci_outcome;

/// Reads text as the position that it points to. `game` gives what the text does not state, and a clash is an error.
pub fn text(text: &str, game: Option<&Rules>, numbering: Numbering) -> Result<Record, Error> {
    let (record, ply) = read(text, game, numbering)?;
    let Some(ply) = ply.filter(|&ply| ply < record.position().moves().len()) else { return Ok(record) };
    let mut position = record.position().clone();
    while position.moves().len() > ply {
        position.undo();
    }
    Ok(Record::new(position))
}

/// Reads text as a whole game: the one that it names, or else the `current` one.
pub fn pasted(text: &str, current: &Rules, numbering: Numbering) -> Result<Record, Error> {
    match read(text, None, numbering) {
        Err(Error::NeedsGame) => read(text, Some(current), numbering),
        Err(error) => read(text, Some(current), numbering).map_err(|_| error),
        found => found,
    }
    .map(|(record, _)| record)
}

/// Reads a file in the format that its name gives, or else that its content shows. `game` is as for [`text`].
pub fn file(name: &Path, bytes: &[u8], game: Option<&Rules>) -> Result<Record, Error> {
    file_at(name, bytes, game, 0)
}

/// The limit on a file of this name. RenjuNet publishes all its games as one, which grows every day.
pub fn most_bytes(name: &Path) -> usize {
    if has_ending(name, "rif") { 4 * Record::MAX_BYTES } else { Record::MAX_BYTES }
}

fn has_ending(name: &Path, ending: &str) -> bool {
    name.extension().is_some_and(|own| own.eq_ignore_ascii_case(ending))
}

/// As [`file()`], for the game with this index, from 0, of a file that may hold several.
pub fn file_at(name: &Path, bytes: &[u8], game: Option<&Rules>, index: usize) -> Result<Record, Error> {
    if Format::of_path(name) != Format::Json || bytes.len() > most_bytes(name) {
        return Ok(Record::from_collection(bytes, Format::of_path(name), game, index)?);
    }
    let text = encoding_rs::UTF_8.decode(bytes).0;
    let format = format_of(&text);
    let is_named = |ending| format.is_none() && has_ending(name, ending);
    let alone =
        |record: Result<Record, Error>| if index == 0 { record } else { Err(Error::no_such_game(index, 1)) };
    if renlib::is_marked(bytes) || is_named("lib") {
        alone(renlib::read(bytes, game))
    } else if rif::is_xml(&text) || is_named("rif") {
        rif::read(&text, game, index)
    } else if is_opening_list(&text, Numbering::FromOne) {
        offsets::read(&text, game, index)
    } else {
        Record::from_collection(bytes, format.unwrap_or(Format::Json), game, index)
            .or_else(|error| kaggle::read(&text, game).map_or(Err(error.into()), alone))
    }
}

/// The format of text that is a record or other JSON, and not moves, which may also begin with a parenthesis.
pub fn format_of(text: &str) -> Option<Format> {
    let start: String = text.chars().filter(|&c| !c.is_whitespace() && c != '\u{feff}').take(9).collect();
    let marks = [("{", Format::Json), ("[", Format::Json), ("(;", Format::Sgf), ("piskvorky", Format::Psq)];
    marks.into_iter().find(|(mark, _)| start.to_ascii_lowercase().starts_with(mark)).map(|(_, format)| format)
}

fn read(text: &str, game: Option<&Rules>, numbering: Numbering) -> Result<(Record, Option<usize>), Error> {
    let text = text.trim();
    let record = if format_of(text).is_some() {
        // The mark overrides any encoding that an SGF record names, since this text is already decoded.
        file(Path::new(""), format!("\u{feff}{}", text.trim_start_matches('\u{feff}')).as_bytes(), game)?
    } else if is_link(text) {
        return link::read(text, game);
    } else if let Some(row) = uci::read(text, game) {
        row?
    } else if game.is_some_and(Rules::is_packable) && is_rounded(text) {
        return Err(Error::Foreign(message!("import-rounded-moves")));
    } else {
        Record::from_moves(game.ok_or(Error::NeedsGame)?, text, numbering)?
    };
    Ok((record, None))
}

/// Whether text begins with a number such as `4.45E+17`.
fn is_rounded(text: &str) -> bool {
    text.split_once('+')
        .is_some_and(|(start, _)| start.contains(['e', 'E']) && format!("{start}0").parse::<f64>().is_ok())
}
