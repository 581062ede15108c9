//! Settles a node by a recent one with the same empty cells, in which the winner was no better off.
//!
//! With the empty cells and the spare moves given, a game is the two players' lines. Another line never lowers its
//! owner's score, and one that is not live never changes it. So a player does at least as well in a new node if they
//! have all that was live for them in the old one, and the opponent had there all that is live for them now.
//! A line is held by its stones, and a threat stands for the lines that make it.
//!
//! Such nodes follow each other closely, so each thread keeps them in a table that fits the processor's cache.

use std::hint::select_unpredictable;

use crate::board::bitboard::{Bitboard, Masks};
use crate::game::{FastPath, fast_path};
use crate::search::transposition::UNKNOWN;
use crate::search::{Bits, Bounds, Lanes, prefetch};

pub(super) const PATH: FastPath = fast_path!("dominance": GRAVITY);

const WAYS: usize = 7;
/// More than the spare moves of any node, so that nodes that differ in those alone never share a bucket.
const FIRST_BUCKETS: usize = 512;
const MOST_BYTES: usize = 4 << 20;
/// An entry's byte is its score plus this, and [`UPPER`] if that is an upper bound. Zero settles nothing.
const OFFSET: i32 = 64;
const UPPER: u64 = 0x80;
const EACH_BYTE: u64 = u64::MAX / 0xff;

/// The latest results with one set of empty cells.
#[derive(Clone, Copy)]
#[repr(align(128))]
struct Bucket<B> {
    /// For each entry, what was live for the winner. Then the empty cells.
    needed: [B; WAYS + 1],
    /// For each entry, all that the loser had. Then a byte for each entry, and one for the next to be replaced.
    allowed: [B; WAYS + 1],
}

impl<B: Bits> Bucket<B> {
    /// The entries' bytes, which are blank if they are for other empty cells.
    #[inline(always)]
    fn bytes(&self, node: &Bitboard<B>) -> u64 {
        select_unpredictable(self.needed[WAYS] == node.empty, self.allowed[WAYS].widen() as u64, 0)
    }
}

pub(super) struct Dominance<B>(Vec<Bucket<B>>);

/// One player's stones and threats.
#[derive(Clone, Copy)]
struct Side<B> {
    all: B,
    live: B,
}

#[inline(always)]
fn sides<B: Bits>(grid: &Masks<B>, node: &Bitboard<B>) -> [Side<B>; 2] {
    let reachable = !grid.unreachable(node.own_threats, node.other_threats);
    let side =
        |stones, live, threats| Side { all: stones | threats, live: stones & live | threats & reachable };
    [side(node.own, node.own_live, node.own_threats), side(node.other, node.other_live, node.other_threats)]
}

/// A bit for each entry's byte that has [`UPPER`].
#[inline(always)]
fn flags(bytes: u64) -> u32 {
    ((bytes & (UPPER * (EACH_BYTE >> 8))).wrapping_mul(0x0002_0408_1020_4081) >> 56) as u32
}

impl<B: Bits> Dominance<B> {
    const BLANK: Bucket<B> = Bucket { needed: [B::ZERO; WAYS + 1], allowed: [B::ZERO; WAYS + 1] };

    pub fn new() -> Self {
        Self(vec![Self::BLANK; FIRST_BUCKETS])
    }

    pub fn clear(&mut self) {
        self.0.truncate(FIRST_BUCKETS);
        self.0.fill(Self::BLANK);
    }

    /// Grows to a bucket for each node searched so far, within `bytes`, and says how many more nodes it has room for.
    pub fn make_room(&mut self, searched: u64, bytes: usize) -> u64 {
        while 2 * size_of_val(self.0.as_slice()) <= bytes.min(MOST_BYTES) {
            if searched < self.0.len() as u64 {
                return 4 * self.0.len() as u64;
            }
            // An entry is then in both places that its index may have.
            self.0.extend_from_within(..);
        }
        u64::MAX
    }

    #[inline(always)]
    fn index(&self, node: &Bitboard<B>) -> usize {
        let cells = node.empty.widen() as u64 ^ (node.empty.widen() >> 64) as u64;
        let hash = (cells ^ cells >> 29).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 40;
        (hash as usize + usize::from(node.spare)) & (self.0.len() - 1)
    }

    #[inline(always)]
    pub fn prefetch(&self, node: &Bitboard<B>) {
        let bucket = &self.0[self.index(node)];
        prefetch(&bucket.needed);
        prefetch(&bucket.allowed);
    }

    /// Bounds on the mover's score, if they settle the target.
    #[inline(always)]
    pub fn probe<V: Lanes<Bits = B>>(&self, grid: &Masks<B>, node: &Bitboard<B>, target: i32) -> Bounds {
        let (bucket, [own, other]) = (&self.0[self.index(node)], sides(grid, node));
        let bytes = bucket.bytes(node);
        // Each byte has its top bit set if the score in it reaches the target.
        let reaches = (bytes | (UPPER * EACH_BYTE)) - (target + OFFSET) as u64 * EACH_BYTE;
        let (mut wins, mut losses) = (flags(reaches & !bytes), flags(!reaches & bytes));
        for first in (0..WAYS).step_by(V::WIDTH) {
            let (needed, barred) = (V::load(&bucket.needed[first..]), !V::load(&bucket.allowed[first..]));
            wins &= !((needed & !V::splat(own.all) | barred & V::splat(other.live)).nonzero() << first);
            losses &= !((needed & !V::splat(other.all) | barred & V::splat(own.live)).nonzero() << first);
        }
        let score = (bytes.wrapping_shr(8 * (wins | losses).trailing_zeros()) % UPPER) as i32 - OFFSET;
        Bounds {
            low: select_unpredictable(wins != 0, score, UNKNOWN.low),
            high: select_unpredictable(losses != 0, score, UNKNOWN.high),
        }
    }

    /// Records the result of a search for `target`: a lower bound if it reached that, else an upper bound.
    #[inline(always)]
    pub fn store(&mut self, grid: &Masks<B>, node: &Bitboard<B>, score: i32, target: i32) {
        let (index, [own, other], is_upper) = (self.index(node), sides(grid, node), score < target);
        let bucket = &mut self.0[index];
        let bytes = bucket.bytes(node);
        let way = (bytes >> (8 * WAYS)) as usize % (WAYS + 1);
        (bucket.needed[way], bucket.allowed[way]) =
            select_unpredictable(is_upper, (other.live, own.all), (own.live, other.all));
        let (byte, next) =
            ((score + OFFSET) as u64 + UPPER * u64::from(is_upper), (way as u64 + 1) % WAYS as u64);
        let bytes = bytes & u64::MAX >> 8 & !(0xff << (8 * way)) | byte << (8 * way) | next << (8 * WAYS);
        (bucket.needed[WAYS], bucket.allowed[WAYS]) = (node.empty, B::truncate(bytes.into()));
    }
}
