//! RecordTable keys that are equal for symmetric positions, and for positions that differ only in dead cells.

use crate::Rules;
use crate::board::bit_set::BitSet;
use crate::board::line_sets::{ATTACKER, DEFENDER, LineSets, LineTable};
use crate::game::Permutation;
use crate::search::random_bits;
use crate::search::transposition::Key;

/// Every key costs a pass over the symmetries. A power of two.
const MOST_SYMMETRIES: usize = 2048;

/// A state, and for each side all the cells of its live lines.
#[derive(Clone, Copy)]
pub(super) struct Node<const C: usize, const L: usize> {
    pub state: LineSets<C, L>,
    cover: [BitSet<C>; 2],
    board: BitSet<C>,
}

impl<const C: usize, const L: usize> Node<C, L> {
    pub fn new(grid: &LineTable<C, L>, state: LineSets<C, L>) -> Self {
        Self { state, cover: state.live.map(|lines| grid.cells_on(lines)), board: grid.board }
    }

    /// The position after a move, or after a pass.
    #[inline(always)]
    pub fn after(mut self, grid: &LineTable<C, L>, cell: Option<usize>) -> Self {
        let other = 1 - self.state.mover;
        match cell {
            Some(cell) => {
                let blocked = self.state.live[other] & grid.lines_of[cell];
                self.state.play(grid, cell);
                let is_dead = |&cell: &usize| (grid.lines_of[cell] & self.state.live[other]).is_empty();
                self.cover[other] ^= grid.cells_on(blocked).into_iter().filter(is_dead).collect();
            }
            None => self.state.mover = other,
        }
        self
    }

    /// The empty cells on a live line. A move elsewhere is a pass, and a pass never helps.
    pub fn open(&self) -> BitSet<C> {
        self.state.empty & (self.cover[ATTACKER] | self.cover[DEFENDER])
    }

    /// For each side, all but the open cells and its stones on its live lines.
    ///
    /// A side's live lines are those that miss its set, and the open cells are in neither, so the two sets are
    /// the whole game that is left.
    fn unusable(&self) -> [BitSet<C>; 2] {
        self.cover.map(|cover| self.board & !(cover | self.open()))
    }
}

/// A position's key, and the symmetry that turns the position into the one which the key spells.
#[derive(Clone, Copy)]
pub(super) struct Identity {
    pub key: Key,
    symmetry: usize,
}

pub(super) struct Keys {
    maps: Vec<Permutation>,
    inverses: Vec<Permutation>,
    /// By cell and side: what a key gains when the side cannot use the cell.
    terms: Vec<u128>,
    /// The same for a short hash, by cell, side and symmetry. The low bits are left for the symmetry's index.
    short_terms: Vec<i32>,
}

/// A position's short hash under every symmetry, from which those of positions near it follow cheaply.
///
/// The least picks the image that the key spells. A tie can only keep two symmetric positions apart.
pub(super) struct Images<const C: usize> {
    unusable: [BitSet<C>; 2],
    hashes: Vec<i32>,
    scratch: Vec<i32>,
}

impl Keys {
    /// Up to 64 cells, a key has a bit for each cell and side. Past that it is a 128-bit Zobrist hash.
    pub fn new(rules: &Rules) -> Self {
        let (cells, maps) = (rules.cell_count(), rules.symmetries(MOST_SYMMETRIES));
        let mut inverses = maps.clone();
        let mut short_terms = Vec::with_capacity(cells * 2 * maps.len());
        for cell in 0..cells {
            for side in [ATTACKER, DEFENDER] {
                let hashes = maps.iter().map(|map| random_bits(map[cell] as usize * 2 + side) as i32);
                short_terms.extend(hashes.map(|hash| hash & -(MOST_SYMMETRIES as i32)));
            }
            inverses
                .iter_mut()
                .zip(&maps)
                .for_each(|(inverse, map)| inverse[map[cell] as usize] = cell as u32);
        }
        let terms =
            (0..cells * 2).map(|index| if cells <= 64 { 1 << index } else { random_bits(index) }).collect();
        Self { maps, inverses, terms, short_terms }
    }

    #[inline(always)]
    pub fn images<const C: usize, const L: usize>(&self, node: &Node<C, L>) -> Images<C> {
        let (unusable, mut hashes) = (node.unusable(), (0..self.maps.len() as i32).collect::<Vec<_>>());
        self.toggle(&mut hashes, unusable);
        Images { unusable, scratch: hashes.clone(), hashes }
    }

    #[inline(always)]
    fn toggle<const C: usize>(&self, hashes: &mut [i32], cells: [BitSet<C>; 2]) {
        for side in [ATTACKER, DEFENDER] {
            for cell in cells[side] {
                let terms = &self.short_terms[(cell * 2 + side) * hashes.len()..];
                hashes.iter_mut().zip(terms).for_each(|(hash, term)| *hash ^= term);
            }
        }
    }

    #[inline(always)]
    pub fn identify<const C: usize, const L: usize>(
        &self,
        node: &Node<C, L>,
        near: &mut Images<C>,
    ) -> Identity {
        let unusable = node.unusable();
        near.scratch.copy_from_slice(&near.hashes);
        self.toggle(&mut near.scratch, [ATTACKER, DEFENDER].map(|side| unusable[side] ^ near.unusable[side]));
        let symmetry =
            near.scratch.iter().fold(i32::MAX, |least, &hash| least.min(hash)) as usize % MOST_SYMMETRIES;
        let (map, mut bits) = (&self.maps[symmetry], 0);
        for side in [ATTACKER, DEFENDER] {
            unusable[side].into_iter().for_each(|cell| bits ^= self.terms[map[cell] as usize * 2 + side]);
        }
        // A defender whose lines were taken away may still have some among its usable cells.
        let tag = node.state.mover as u8 | u8::from(node.state.live[DEFENDER].is_empty()) << 1;
        Identity { key: Key { bits, tag }, symmetry }
    }

    /// Cells of a position, as cells of the position that its key spells.
    pub fn to_canonical<const C: usize>(&self, identity: Identity, cells: BitSet<C>) -> BitSet<C> {
        cells.into_iter().map(|cell| self.maps[identity.symmetry][cell] as usize).collect()
    }

    /// The reverse of [`Keys::to_canonical`].
    pub fn to_actual<const C: usize>(&self, identity: Identity, cells: BitSet<C>) -> BitSet<C> {
        cells.into_iter().map(|cell| self.inverses[identity.symmetry][cell] as usize).collect()
    }
}
