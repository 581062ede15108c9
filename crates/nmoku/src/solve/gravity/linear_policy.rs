//! The order of moves in a cube: a sum of learned weights, chiefly for the [`LineCounts`] of a move's column.

use super::children::Children;
use super::line_counts::{COUNTS, LineCounts};
use super::network::{BLOCKED_STEPS, Candidate, EXPOSURE_STEPS, Goal, ROLES};
use crate::board::bitboard::{Bitboard, LANES, Masks};
use crate::nn::{Linear, Misfit, Weights};
use crate::search::{Bits, Lanes, Ones};

/// One role's weights for one kind of cell: for the counts of the cell and of the two above it, then for
/// the candidate's counts.
pub const CARD: usize = 3 * COUNTS + EXPOSURE_STEPS + BLOCKED_STEPS;

pub struct LinearPolicy {
    /// Cells that are images of each other are of one kind.
    kinds: [u8; 64],
    pub weights: Linear,
}

impl LinearPolicy {
    pub fn blank(grid: &Masks<u64>) -> Self {
        let (mut kinds, mut count) = ([0; 64], 0);
        for cell in 0..grid.cell_count {
            let images = grid.symmetries.iter().map(|symmetry| grid.transform(1 << cell, symmetry).first());
            let earlier = images.min().filter(|&image| image < cell);
            kinds[cell] = earlier.map_or(count, |image| kinds[image]);
            count += u8::from(earlier.is_none());
        }
        Self { kinds, weights: Linear(vec![0; usize::from(count) * ROLES * CARD]) }
    }

    pub fn read(grid: &Masks<u64>, weights: &Weights<'_>) -> Result<Self, Misfit> {
        let blank = Self::blank(grid);
        Ok(Self { weights: weights.linear("policy", blank.weights.0.len())?, ..blank })
    }

    /// The places of the weights that add up to a move's rank.
    #[inline(always)]
    pub fn places(
        &self,
        role: u8,
        line_counts: &LineCounts,
        width: usize,
        candidate: Candidate,
    ) -> [usize; 5] {
        let cell = usize::from(candidate.cell);
        let card = (usize::from(self.kinds[cell % 64]) * ROLES + usize::from(role)) * CARD;
        [
            card + line_counts.of(cell),
            card + COUNTS + line_counts.of(cell + width),
            card + 2 * COUNTS + line_counts.of(cell + 2 * width),
            card + 3 * COUNTS + usize::from(candidate.exposure),
            card + 3 * COUNTS + EXPOSURE_STEPS + usize::from(candidate.blocked),
        ]
    }

    /// The rank of each column's move.
    #[inline(always)]
    pub fn rank<B: Bits, V: Lanes<Bits = B>, const K: usize>(
        &self,
        grid: &Masks<B>,
        node: &Bitboard<B>,
        children: &Children<B>,
        target: i32,
    ) -> [i32; LANES] {
        let (line_counts, role) =
            (LineCounts::new::<B, V, K>(grid, node), Goal::new(grid, node, target).role);
        let mut ranks = [0; LANES];
        for column in Ones(u64::from(children.columns)) {
            let candidate = Candidate::new(node, children, column);
            ranks[column % LANES] =
                self.weights.score(self.places(role, &line_counts, grid.width, candidate));
        }
        ranks
    }
}
