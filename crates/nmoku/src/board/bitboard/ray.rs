//! The lines of one direction, all at once. A line is known by the bit of its first cell.

use crate::search::Lanes;

/// A direction in each lane. `K` is the length of a line, or 0 where that is known only at run time.
#[derive(Clone, Copy)]
pub(crate) struct Ray<V, const K: usize> {
    /// How many bits apart a line's cells are.
    pub step: V,
    pub two_steps: V,
    /// The cells at which a line starts.
    pub starts: V,
    pub k: usize,
}

impl<V: Lanes, const K: usize> Ray<V, K> {
    #[inline(always)]
    fn steps(self) -> std::ops::Range<usize> {
        1..if K == 0 { self.k } else { K }
    }

    /// The lines that lie wholly within `cells`.
    #[inline(always)]
    pub fn within(self, mut cells: V) -> V {
        if K == 4 {
            let pairs = cells & cells.down(self.step);
            return self.starts & pairs & pairs.down(self.two_steps);
        }
        let mut lines = self.starts & cells;
        for _ in self.steps() {
            cells = cells.down(self.step);
            lines = lines & cells;
        }
        lines
    }

    /// The lines that have at most one cell outside `cells`, and those that have at most two.
    #[inline(always)]
    pub fn nearly_within(self, mut cells: V) -> (V, V) {
        let (mut none, mut one, mut two) = (self.starts & cells, self.starts, self.starts);
        for _ in self.steps() {
            cells = cells.down(self.step);
            two = two & cells | one;
            one = one & cells | none;
            none = none & cells;
        }
        (one, two)
    }

    /// The cells of these lines.
    #[inline(always)]
    pub fn cells(self, mut lines: V) -> V {
        if K == 4 {
            let pairs = lines | lines.up(self.step);
            return pairs | pairs.up(self.two_steps);
        }
        let mut cells = lines;
        for _ in self.steps() {
            lines = lines.up(self.step);
            cells = cells | lines;
        }
        cells
    }
}
