//! Strategy books: the first player's move in each won position that has no short forced sequence.
//!
//! A book is the line `nmoku strategy 1 GAME`, then entries in rising order. An entry is the first and the second
//! player's cells as big-endian 64-bit masks, in the orientation that makes them least, and a byte for the move.

use std::sync::LazyLock;

use crate::game::{Permutation, least_image};
use crate::{Move, Position, Rules};

const EMBEDDED: [&[u8]; 1] = [include_bytes!("qubic.bin")];
pub(super) const HEADING: &str = "nmoku strategy 1 ";

pub(super) type Stones = [u8; 16];

pub(super) struct Book {
    rules: Rules,
    maps: Vec<Permutation>,
    entries: &'static [[u8; 17]],
}

fn split(bytes: &'static [u8]) -> Option<(Rules, &'static [u8])> {
    let bytes = bytes.strip_prefix(HEADING.as_bytes())?;
    let end = bytes.iter().position(|&byte| byte == b'\n')?;
    Some((str::from_utf8(&bytes[..end]).ok()?.parse().ok()?, &bytes[end + 1..]))
}

impl Book {
    /// A book for a game of two players and at most 64 cells.
    pub fn new(rules: Rules, entries: &'static [u8]) -> Self {
        Self { maps: rules.symmetries(usize::MAX), rules, entries: entries.as_chunks().0 }
    }

    pub fn embedded(rules: &Rules) -> Option<&'static Self> {
        static BOOKS: LazyLock<Vec<Book>> = LazyLock::new(|| {
            EMBEDDED.into_iter().filter_map(split).map(|(rules, entries)| Book::new(rules, entries)).collect()
        });
        // Games that can have no book do not pay for reading them.
        let may_have_one = !rules.has_gravity() && rules.cell_count() <= 64;
        may_have_one.then(|| BOOKS.iter().find(|book| book.rules == *rules))?
    }

    #[cfg(test)]
    pub fn len(&self) -> usize {
        self.entries.len()
    }

    /// A position's stones as an entry has them, and where that orientation puts each cell.
    pub fn canonical(&self, position: &Position) -> (Stones, &[u32]) {
        let (bits, map) = least_image(&self.maps, position.indexed_stones());
        (bits.to_be_bytes(), map)
    }

    pub fn reply(&self, position: &Position) -> Option<Move> {
        let (stones, map) = self.canonical(position);
        let entry = self.entries[self.entries.binary_search_by(|entry| entry[..16].cmp(&stones)).ok()?];
        map.iter().position(|&cell| cell == u32::from(entry[16])).map(Move::new)
    }
}
