//! Fixed hashes, the same in every process, as checkpoints and seeds need.

const STEP: u64 = 0x9e37_79b9_7f4a_7c15;

/// Scrambles a word, one to one: the finaliser of SplitMix64.
#[inline]
pub(crate) const fn mix(word: u64) -> u64 {
    let word = (word ^ word >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let word = (word ^ word >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    word ^ word >> 31
}

/// A fixed pseudo-random number for each index.
pub(crate) const fn random_bits(index: usize) -> u128 {
    let state = (2 * index as u64 + 1).wrapping_mul(STEP);
    (mix(state) as u128) << 64 | mix(state.wrapping_add(STEP)) as u128
}

/// [`mix`], but 0 too is scattered.
#[inline]
pub(crate) const fn scramble(number: u64) -> u64 {
    mix(number.wrapping_add(STEP))
}

/// What one stone adds to a position's Zobrist key.
#[inline]
pub(crate) const fn stone_key(cell: usize, player: usize) -> u64 {
    scramble((cell << 4 | player) as u64)
}
