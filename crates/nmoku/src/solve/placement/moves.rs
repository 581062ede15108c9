//! The moves worth searching, best first.

use crate::board::bit_set::BitSet;
use crate::board::line_sets::{ATTACKER, DEFENDER, LineSets, LineTable};

#[derive(Clone, Copy)]
pub struct Candidate<const C: usize> {
    pub cell: usize,
    /// The weight of the lines through the cell.
    pub weight: f32,
    /// The other cells for which this one stands.
    pub dominated: BitSet<C>,
}

/// The empty cells on live lines that no other cell dominates, the most promising first.
///
/// A cell dominates another if it lies on all of the other's live lines, of both sides. Whatever a side achieves
/// after taking the lesser cell, it achieves as soon after taking the greater, by treating each as the other.
#[inline(always)]
pub(super) fn candidates<const C: usize, const L: usize>(
    grid: &LineTable<C, L>,
    state: &LineSets<C, L>,
) -> Vec<Candidate<C>> {
    let mut weights = vec![0.0_f32; grid.lines_of.len()];
    let mut dominators = vec![state.empty; grid.lines_of.len()];
    let mut open = BitSet::NONE;
    for side in [ATTACKER, DEFENDER] {
        // A defender does better to block than to build.
        let mut weight = if side == DEFENDER && state.mover == DEFENDER { 0.67 } else { 1.0 };
        for stones in 1..=grid.k {
            for line in state.lacking(side, stones) {
                let cells = grid.cells_of[line] & state.empty;
                open |= cells;
                for cell in cells {
                    weights[cell] += weight;
                    dominators[cell] &= cells;
                }
            }
            weight /= 2.0;
        }
    }
    // Of cells that dominate each other, the lowest stands for all.
    let is_greatest = |&cell: &usize| {
        dominators[cell].into_iter().all(|other| other >= cell && dominators[other].contains(cell))
    };
    let greatest: BitSet<C> = open.into_iter().filter(is_greatest).collect();
    // The heaviest first, and then the lowest. Whole numbers sort fastest, and positive floats sort as their bits do.
    let mut order = Vec::with_capacity(greatest.count() as usize);
    order
        .extend(greatest.into_iter().map(|cell| u64::from(!f32::to_bits(weights[cell])) << 32 | cell as u64));
    order.sort_unstable();
    let cells = order.into_iter().map(|key| key as u32 as usize);
    let mut found: Vec<Candidate<C>> =
        cells.map(|cell| Candidate { cell, weight: weights[cell], dominated: BitSet::NONE }).collect();
    for cell in open ^ greatest {
        if let Some(greater) = found.iter_mut().find(|greater| dominators[cell].contains(greater.cell)) {
            greater.dominated |= BitSet::single(cell);
        }
    }
    found
}
