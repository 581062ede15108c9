//! Gives each line of a game a field in an array of words.
//!
//! A field counts one player's stones on its line. It starts k below its top bit, which so marks a full line.

use std::collections::BTreeMap;

use crate::{Cell, Rules};

/// Past these, building the table would take a noticeable part of a short move's time.
const MOST_LINE_CELLS: u64 = 1 << 19;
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
    k: usize,
    /// The k cells of each field's line. Those of an unused field mean nothing.
    line_cells: Vec<u32>,
    used: Vec<bool>,
}

impl Layout {
    /// The layout of a game, unless it has too many lines.
    pub fn new(rules: &Rules) -> Option<Self> {
        let k = rules.k();
        if rules.cell_count() > MOST_CELLS || rules.line_count() * k as u64 > MOST_LINE_CELLS {
            return None;
        }
        // Lines that follow each other along a track share a word, so that a cell touches few words.
        let mut lines: Vec<Vec<Cell>> = rules.lines().collect();
        lines.sort_by_cached_key(|line| {
            let step = line[1].index() as isize - line[0].index() as isize;
            (step, line[0].index() % step.unsigned_abs(), line[0].index() as isize * step.signum())
        });
        let fields = Fields::new(k);
        let per_word = fields.per_word();
        let packs_tightly = lines.len() <= super::dense::WORDS * per_word;
        let (mut line_cells, mut used) = (Vec::new(), Vec::new());
        for track in lines.chunk_by(|earlier, later| earlier[1] == later[0]) {
            if !packs_tightly && used.len() % per_word + track.len() > per_word {
                used.resize(used.len().next_multiple_of(per_word), false);
                line_cells.resize(used.len() * k, 0);
            }
            used.resize(used.len() + track.len(), true);
            line_cells.extend(track.iter().flatten().map(|cell| cell.index() as u32));
        }
        Some(Self { fields, words: used.len().div_ceil(per_word), k, line_cells, used })
    }

    /// For each cell, what a stone there adds to each word that it touches.
    pub fn addends(&self, cell_count: usize) -> Vec<BTreeMap<usize, u64>> {
        let mut addends = vec![BTreeMap::new(); cell_count];
        let per_word = self.fields.per_word();
        for (field, line) in self.line_cells.chunks(self.k).enumerate().filter(|&(field, _)| self.used[field])
        {
            for &cell in line {
                *addends[cell as usize].entry(field / per_word).or_default() |=
                    1 << ((field % per_word) as u32 * self.fields.bits);
            }
        }
        addends
    }

    /// The cells of the line whose field holds this bit.
    #[inline]
    pub fn line(&self, word: usize, bit: u32) -> impl Iterator<Item = Cell> {
        let field = word * self.fields.per_word() + (bit / self.fields.bits) as usize;
        self.line_cells[field * self.k..][..self.k].iter().map(|&cell| Cell::new(cell as usize))
    }
}
