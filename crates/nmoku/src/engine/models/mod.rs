//! Boards as the engine sees them: with their threats at hand, and described by features for a network.

pub(super) mod cube;
pub(super) mod five;
pub(super) mod lines;

use super::duel::Pruning;
use crate::Move;

/// A cell, in a model's own numbering.
pub(super) type Spot = u16;

/// No model has more spots, so that one fits a table entry.
pub(super) const MAX_SPOTS: usize = (1 << 14) - 1;

/// The indexes of the policy weights that add up to a move's promise.
pub(super) type MoveFeatures = [usize; 6];

/// What the threats on the board mean for the player to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Situation {
    /// The game can be won in this many plies.
    Won(i32),
    /// The game is lost in this many plies.
    Lost(i32),
    Drawn,
    /// Any other move loses at once.
    Forced(Spot),
    /// The opponent is about to make two threats at a stroke, which only a few moves answer.
    Threatened,
    Quiet,
}

/// A board for two players. A move that ends the game is never played on it.
pub(super) trait Model: Clone + Send + Sync {
    const VALUE_ROWS: usize;
    const POLICY_WEIGHTS: usize;

    fn pruning(&self) -> Pruning;

    /// One more than the highest spot.
    fn spot_count(&self) -> usize;

    fn empty_count(&self) -> usize;

    fn action(&self, spot: Spot) -> Move;

    /// Where a legal move lands, if the model has that cell.
    fn landing(&self, action: Move) -> Option<Spot>;

    /// The player to move: 0 or 1.
    fn mover(&self) -> usize;

    fn key(&self) -> u64;

    fn play(&mut self, spot: Spot);

    fn undo(&mut self);

    fn situation(&self) -> Situation;

    /// Whether a stone of this player would make a line here.
    fn completes(&self, spot: Spot, player: usize) -> bool;

    fn is_misere(&self) -> bool {
        false
    }

    /// Adds every move that a person might consider, however bad. There is at least one.
    fn candidates(&self, moves: &mut Vec<Spot>);

    /// Adds the moves worth searching when the situation is quiet or threatened.
    fn sensible_moves(&self, moves: &mut Vec<Spot>);

    /// Adds moves that force a reply and may lead to more, building on the attacker's last if it is given.
    fn forcing_moves(&self, last: Option<Spot>, moves: &mut Vec<Spot>);

    /// Names the network's rows that describe the position, and returns the head that judges them.
    fn value_features(&self, row: impl FnMut(usize)) -> usize;

    fn move_features(&self, spot: Spot) -> MoveFeatures;
}

/// Scatters a number's bits, for hash keys (the finaliser of SplitMix64).
#[inline]
pub(super) const fn scramble(number: u64) -> u64 {
    let number = number.wrapping_add(0x9e37_79b9_7f4a_7c15);
    let number = (number ^ number >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let number = (number ^ number >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    number ^ number >> 31
}

/// What one stone adds to a position's key.
#[inline]
pub(super) const fn stone_key(cell: usize, player: usize) -> u64 {
    scramble((cell << 4 | player) as u64)
}

/// The places of a word's set bits, lowest first.
#[inline(always)]
pub(super) fn bits(mut word: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        (word != 0).then(|| {
            let place = word.trailing_zeros() as usize;
            word &= word - 1;
            place
        })
    })
}
