//! What the trainer of the move order takes from a search.

use crate::board::bitboard::{Bitboard, Masks};
use crate::search::Bits;

/// A node at which a search ranked the moves, and found one that reaches the target.
#[derive(Clone, Copy)]
pub struct Choice {
    pub own: u64,
    pub other: u64,
    pub empty: u64,
    pub spare: u8,
    pub target: i8,
}

impl Choice {
    pub(super) fn new<B: Bits>(node: &Bitboard<B>, target: i32) -> Self {
        let [own, other, empty] = [node.own, node.other, node.empty].map(|cells| cells.widen() as u64);
        Self { own, other, empty, spare: node.spare, target: target as i8 }
    }

    pub fn node(self, grid: &Masks<u64>) -> Bitboard<u64> {
        Bitboard { spare: self.spare, ..grid.node_with::<u64, 0>(self.own, self.other, self.empty) }
    }
}
