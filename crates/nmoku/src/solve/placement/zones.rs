//! The cells that a win depends on, in rings.

use crate::board::bit_set::BitSet;
use crate::board::line_sets::{DEFENDER, LineSets, LineTable};

/// Nested sets of cells. A win stands if the defender is given any stones of which none is in the first set, at most
/// one in the second, at most two in the third, and so on, with no more stones in all than there are sets.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Zones<const C: usize, const Z: usize>(pub [BitSet<C>; Z]);

impl<const C: usize, const Z: usize> Zones<C, Z> {
    pub const NONE: Self = Self([BitSet::NONE; Z]);
    pub const ALL: Self = Self([BitSet::ALL; Z]);

    /// With cells that must stay empty.
    #[inline(always)]
    pub fn with(mut self, cells: BitSet<C>) -> Self {
        for zone in &mut self.0 {
            *zone |= cells;
        }
        self
    }

    #[inline(always)]
    pub fn join(self, other: Self) -> Self {
        Self(std::array::from_fn(|ring| self.0[ring] | other.0[ring]))
    }

    /// With the cells in which stones would let the defender, who is to move, make a line at once.
    #[inline(always)]
    pub fn guarding<const L: usize>(mut self, grid: &LineTable<C, L>, state: &LineSets<C, L>) -> Self {
        let mut cells = BitSet::NONE;
        for (zone, stones) in self.0.iter_mut().zip(2..) {
            cells |= grid.cells_on(state.lacking(DEFENDER, stones)) & state.empty;
            *zone |= cells;
        }
        self
    }

    /// What is left when the defender has used up one stone, anywhere outside the first set.
    pub fn spent(self) -> Self {
        Self(std::array::from_fn(|ring| self.0.get(ring + 1).copied().unwrap_or(BitSet::ALL)))
    }

    /// How many of the sets leave out some of these cells.
    pub fn depth(&self, cells: BitSet<C>) -> usize {
        self.0.iter().take_while(|&&zone| !(cells & !zone).is_empty()).count()
    }
}
