//! Chooses which yes-or-no question to ask next, to pin down a score.
//!
//! Two plans take turns. The quick one tries ever longer wins for both sides, which settles a short game
//! at once. The outward one asks who wins at all and then for ever faster wins, which is best for a long
//! game. The quick plan gets a head start that is small beside a full search of the position, and after
//! that a share of the work that shrinks as the search grows.

use crate::search::Bounds;

pub(super) struct Windows {
    head_start: u64,
    quick_nodes: u64,
    outward_nodes: u64,
    is_quick: bool,
}

impl Windows {
    pub fn new(empty_cells: u32) -> Self {
        let head_start = 1 << (empty_cells.saturating_sub(12) / 2).min(12);
        Self { head_start, quick_nodes: 0, outward_nodes: 0, is_quick: true }
    }

    /// The next target, and how many nodes to spend on it before asking again.
    pub fn next(&mut self, bounds: Bounds) -> (i32, u64) {
        let allowance = (self.head_start * (self.head_start + self.outward_nodes / 2)).isqrt();
        self.is_quick = self.quick_nodes < allowance;
        if self.is_quick {
            let target = if bounds.high >= -bounds.low { bounds.high } else { bounds.low + 1 };
            (target, allowance - self.quick_nodes + 16)
        } else {
            (0.clamp(bounds.low + 1, bounds.high), (2 * self.outward_nodes).max(2 * allowance + 64))
        }
    }

    pub fn spent(&mut self, nodes: u64) {
        *if self.is_quick { &mut self.quick_nodes } else { &mut self.outward_nodes } += nodes;
    }
}
