//! Gives each line of a game a field in an array of words.
//!
//! A field counts one player's stones on its line. It starts k below its top bit, which so marks a full line.

use std::collections::BTreeMap;

use crate::game::Geometry;
use crate::{Cell, Rules};

/// As many words as one vector has.
pub(super) const DENSE_WORDS: usize = 4;

/// Past these, building the table would take a noticeable part of a short move's time.
const MOST_LINE_CELLS: usize = 1 << 19;
const MOST_CELLS: usize = 1 << 16;

/// The fields of one word, as masks.
#[derive(Clone, Copy)]
pub(super) struct Fields {
    pub bits: u32,
    /// The lowest bit of every field.
    pub ones: u64,
    /// The top bit of every field.
    pub tops: u64,
    /// A word of lines with no stones.
    pub empty: u64,
}

impl Fields {
    fn new(k: usize) -> Self {
        let bits = k.next_power_of_two().ilog2() + 1;
        let ones = (0..u64::BITS / bits).fold(0, |ones, field| ones | 1 << (field * bits));
        let tops = ones << (bits - 1);
        Self { bits, ones, tops, empty: tops - ones * k as u64 }
    }

    fn per_word(self) -> usize {
        (u64::BITS / self.bits) as usize
    }
}

pub(super) struct Layout {
    pub fields: Fields,
    pub words: usize,
    /// The lines by their fields. That of an unused field has no cells.
    geometry: Geometry,
}

impl Layout {
    /// The layout of a game, unless it has too many lines.
    pub fn new(rules: &Rules) -> Option<Self> {
        let fits = rules.cell_count() <= MOST_CELLS;
        let mut lines = fits.then(|| Geometry::new(rules, MOST_LINE_CELLS))??.cells_of;
        // Lines that follow each other along a track share a word, so that a cell touches few words.
        lines.sort_by_cached_key(|line| {
            let step = line[1] as i32 - line[0] as i32;
            (step, line[0] % step.unsigned_abs(), line[0] as i32 * step.signum())
        });
        let fields = Fields::new(rules.k());
        let (per_word, mut placed) = (fields.per_word(), Vec::new());
        for track in lines.chunk_by(|earlier, later| earlier[1] == later[0]) {
            if lines.len() > DENSE_WORDS * per_word && placed.len() % per_word + track.len() > per_word {
                placed.resize(placed.len().next_multiple_of(per_word), Vec::new());
            }
            placed.extend_from_slice(track);
        }
        let words = placed.len().div_ceil(per_word);
        Some(Self { fields, words, geometry: Geometry::of_lines(rules.cell_count(), placed) })
    }

    /// For each cell, what a stone there adds to each word that it touches.
    pub fn addends(&self) -> Vec<BTreeMap<usize, u64>> {
        let per_word = self.fields.per_word() as u32;
        let add = |mut words: BTreeMap<usize, u64>, field: &u32| {
            *words.entry((field / per_word) as usize).or_default() |=
                1 << (field % per_word * self.fields.bits);
            words
        };
        self.geometry.lines_of.iter().map(|fields| fields.iter().fold(BTreeMap::new(), add)).collect()
    }

    /// The cells of the line whose field holds this bit.
    #[inline]
    pub fn line(&self, word: usize, bit: u32) -> impl Iterator<Item = Cell> {
        let field = word * self.fields.per_word() + (bit / self.fields.bits) as usize;
        self.geometry.cells_of[field].iter().map(|&cell| Cell::new(cell as usize))
    }
}
