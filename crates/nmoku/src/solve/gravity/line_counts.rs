//! How many lines each player is building through each cell. In a cube, that says most of what a move is worth.

use crate::board::bitboard::{Bitboard, LANES, Masks};
use crate::search::{Bits, Lanes};

/// One player's worth of a cell: up to three lines with one stone, plus four times up to two lines with two.
/// A threat is 12.
pub const ONE_PLAYER: usize = 16;
pub const COUNTS: usize = ONE_PLAYER * ONE_PLAYER;

/// For each cell, its worth to the player to move, plus [`ONE_PLAYER`] times its worth to the other.
pub struct LineCounts([u8; 128]);

impl LineCounts {
    #[inline(always)]
    pub fn new<B: Bits, V: Lanes<Bits = B>, const K: usize>(grid: &Masks<B>, node: &Bitboard<B>) -> Self {
        let sides = [(node.own, node.own_threats), (grid.all ^ node.own ^ node.empty, node.other_threats)];
        let mut bytes = [0u64; 8];
        for (side, (stones, threats)) in sides.into_iter().enumerate() {
            let (mut ones, mut twos) = ([B::ZERO; LANES], [B::ZERO; LANES]);
            for group in 0..grid.directions.div_ceil(V::WIDTH) {
                let (rays, first) = (grid.rays::<V, K>(group), group * V::WIDTH % LANES);
                let begun = rays.within(V::splat(stones | node.empty)) & !rays.within(V::splat(node.empty));
                let (with_three, with_two) = rays.nearly_within(V::splat(stones));
                rays.cells(begun & !with_two).store(&mut ones[first..]);
                rays.cells(begun & with_two & !with_three).store(&mut twos[first..]);
            }
            let (ones, twos, threats) = (at_least(ones), at_least(twos), threats.widen() as u64);
            let planes = [
                (ones[0] ^ ones[1] ^ ones[2]) & !threats,
                ones[1] & !threats,
                (twos[0] ^ twos[1]) | threats,
                twos[1] | threats,
            ];
            for (bit, plane) in planes.into_iter().enumerate() {
                for (eighth, bytes) in bytes.iter_mut().enumerate() {
                    *bytes |= spread(plane >> (8 * eighth) & 0xff) << (4 * side + bit);
                }
            }
        }
        let mut line_counts = [0; 128];
        for (cells, bytes) in line_counts.as_chunks_mut().0.iter_mut().zip(bytes) {
            *cells = bytes.to_le_bytes();
        }
        Self(line_counts)
    }

    /// The counts of an empty cell. Above the board there are none.
    #[inline(always)]
    pub fn of(&self, cell: usize) -> usize {
        self.0[cell % 128].into()
    }
}

/// The cells that are in at least one of these sets, at least two, and at least three.
#[inline(always)]
fn at_least<B: Bits>(sets: [B; LANES]) -> [u64; 3] {
    let mut counts = [0; 3];
    for set in sets {
        let set = set.widen() as u64;
        counts = [counts[0] | set, counts[1] | counts[0] & set, counts[2] | counts[1] & set];
    }
    counts
}

/// Moves each of eight bits to the bottom of a byte.
#[inline(always)]
fn spread(bits: u64) -> u64 {
    let fours = (bits | bits << 28) & 0x0000_000f_0000_000f;
    let pairs = (fours | fours << 14) & 0x0003_0003_0003_0003;
    (pairs | pairs << 7) & 0x0101_0101_0101_0101
}
