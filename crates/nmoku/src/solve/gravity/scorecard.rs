//! The order of moves in a cube: a sum of learned weights, chiefly for the [`Worths`] of a move's column.

use std::sync::OnceLock;

use super::children::Children;
use super::grid::{Grid, LANES, Node};
use super::lanes::{Bits, Lanes, Ones};
use super::network::{BLOCKED_STEPS, Candidate, EXPOSURE_STEPS, Goal, ROLES};
use super::worths::{WORTHS, Worths};
use crate::Rules;

/// Each game that has weights, which the `train` module wrote.
const TRAINED: [(&str, &[u8]); 1] = [("4x4x4,k=4,gravity", include_bytes!("weights/4x4x4.bin"))];
/// One role's weights for one kind of cell: for the worths of the cell and of the two above it, then for
/// the candidate's counts.
pub(super) const CARD: usize = 3 * WORTHS + EXPOSURE_STEPS + BLOCKED_STEPS;

pub(super) struct Scorecard {
    /// Cells that are images of each other are of one kind.
    kinds: [u8; 64],
    pub weights: Vec<i16>,
}

impl Scorecard {
    pub fn blank(grid: &Grid<u64>) -> Self {
        let (mut kinds, mut count) = ([0; 64], 0);
        for cell in 0..grid.cell_count {
            let images = grid.symmetries.iter().map(|symmetry| grid.transform(1 << cell, symmetry).first());
            let earlier = images.min().filter(|&image| image < cell);
            kinds[cell] = earlier.map_or(count, |image| kinds[image]);
            count += u8::from(earlier.is_none());
        }
        Self { kinds, weights: vec![0; usize::from(count) * ROLES * CARD] }
    }

    pub fn for_game(rules: &Rules) -> Option<&'static Self> {
        static LOADED: [OnceLock<Option<Scorecard>>; TRAINED.len()] =
            [const { OnceLock::new() }; TRAINED.len()];
        let game = rules.to_string();
        let place = TRAINED.iter().position(|(name, _)| *name == game)?;
        LOADED[place].get_or_init(|| Self::from_bytes(rules, TRAINED[place].1)).as_ref()
    }

    /// Reads the weights, as little-endian 16-bit integers.
    pub fn from_bytes(rules: &Rules, bytes: &[u8]) -> Option<Self> {
        let blank = Self::blank(&Grid::new(rules)?);
        let weights: Vec<i16> = bytes.as_chunks().0.iter().copied().map(i16::from_le_bytes).collect();
        (weights.len() == blank.weights.len()).then_some(Self { weights, ..blank })
    }

    /// The places of the weights that add up to a move's rank.
    #[inline(always)]
    pub fn places(&self, role: u8, worths: &Worths, width: usize, candidate: Candidate) -> [usize; 5] {
        let cell = usize::from(candidate.cell);
        let card = (usize::from(self.kinds[cell % 64]) * ROLES + usize::from(role)) * CARD;
        [
            card + worths.of(cell),
            card + WORTHS + worths.of(cell + width),
            card + 2 * WORTHS + worths.of(cell + 2 * width),
            card + 3 * WORTHS + usize::from(candidate.exposure),
            card + 3 * WORTHS + EXPOSURE_STEPS + usize::from(candidate.blocked),
        ]
    }

    /// The rank of each column's move.
    #[inline(always)]
    pub fn rank<B: Bits, V: Lanes<Bits = B>, const K: usize>(
        &self,
        grid: &Grid<B>,
        node: &Node<B>,
        children: &Children<B>,
        target: i32,
    ) -> [i32; LANES] {
        let (worths, role) = (Worths::new::<B, V, K>(grid, node), Goal::new(grid, node, target).role);
        let mut ranks = [0; LANES];
        for column in Ones(u64::from(children.columns)) {
            for place in self.places(role, &worths, grid.width, Candidate::new(node, children, column)) {
                ranks[column % LANES] += i32::from(self.weights[place]);
            }
        }
        ranks
    }
}
