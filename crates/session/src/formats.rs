//! Which formats hold a game.

use nmoku::Position;
use nmoku::record::{Format, Record};

/// The formats in which a game can be saved. Each writer is asked, so the list cannot drift from them.
pub fn formats_for(game: &Position) -> Vec<Format> {
    // The rules and the set-up board decide, and never the moves.
    let record = Record::new(game.start());
    [Format::Json, Format::Sgf, Format::Psq]
        .into_iter()
        .filter(|&each| record.to_text(each).is_ok())
        .collect()
}
