//! One labelled position.

use super::super::grid::LANES;

/// A position whose mover can reach the target, and how good each column is for proving that.
#[derive(Clone, Copy)]
pub(super) struct Sample {
    pub own: u64,
    pub empty: u64,
    pub target: i8,
    /// The logarithm of the nodes that the cheapest proof took.
    pub difficulty: u8,
    /// From 255 for the cheapest proof down to 0 for a move that fails.
    pub merits: [u8; LANES],
}

impl Sample {
    pub fn to_bytes(self) -> Vec<u8> {
        [
            &self.own.to_le_bytes()[..],
            &self.empty.to_le_bytes(),
            &[self.target as u8, self.difficulty],
            &self.merits,
        ]
        .concat()
    }

    pub fn from_bytes(bytes: &[u8; 18 + LANES]) -> Self {
        let word = |at: usize| u64::from_le_bytes(std::array::from_fn(|byte| bytes[at + byte]));
        let merits = std::array::from_fn(|column| bytes[18 + column]);
        Self { own: word(0), empty: word(8), target: bytes[16] as i8, difficulty: bytes[17], merits }
    }
}
