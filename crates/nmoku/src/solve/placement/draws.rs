//! Proofs without search that the attacker, who is to move, never completes a line.
//!
//! Each returns a zone: the proof stands even if the attacker is given every empty cell outside it.

use crate::board::bit_set::BitSet;
use crate::board::line_sets::{ATTACKER, LineSets, LineTable};

/// Above this potential a pairing is too unlikely to be worth looking for.
const PAIRING_POTENTIAL: f32 = 2.0;

/// The sum over a side's live lines of 2^-(stones lacking).
#[inline(always)]
pub(super) fn potential<const C: usize, const L: usize>(
    grid: &LineTable<C, L>,
    state: &LineSets<C, L>,
    side: usize,
) -> f32 {
    // Wherever it is below 1 this is exact: a whole number under 2^15, over a power of two.
    let sum: u32 = (1..=grid.k).map(|stones| state.lacking(side, stones).count() << (grid.k - stones)).sum();
    sum as f32 / (1 << grid.k) as f32
}

#[inline(always)]
pub(super) fn safe_zone<const C: usize, const L: usize>(
    grid: &LineTable<C, L>,
    state: &LineSets<C, L>,
) -> Option<BitSet<C>> {
    let potential = potential(grid, state, ATTACKER);
    let paired = if potential < PAIRING_POTENTIAL { pairing(grid, *state) } else { None };
    // Erdős and Selfridge: a move at most doubles the potential, and a defender who then always takes the
    // heaviest cell keeps it from rising. Below 1/2 it so stays below 1, the weight of a complete line.
    paired.or_else(|| (potential < 0.5).then(|| grid.cells_on(state.live[ATTACKER]) & state.empty))
}

/// Disjoint pairs of empty cells, one pair within each of the attacker's lines, chosen greedily.
///
/// The defender answers a stone in a pair with its partner, and so gets a stone into every line.
#[inline(always)]
fn pairing<const C: usize, const L: usize>(
    grid: &LineTable<C, L>,
    mut state: LineSets<C, L>,
) -> Option<BitSet<C>> {
    let empty = state.empty;
    while !state.live[ATTACKER].is_empty() {
        // The line with the fewest cells left goes first, and takes the pair that costs the others least.
        let (stones, line) =
            (0..=grid.k).find_map(|stones| Some((stones, state.lacking(ATTACKER, stones).first()?)))?;
        if stones < 2 {
            return None;
        }
        let [twos, threes, fours] = [2, 3, 4].map(|stones| state.lacking(ATTACKER, stones));
        let weigh = |lines: BitSet<L>| {
            (lines.count() + (lines & fours).count() + 3 * (lines & threes).count()) as i32
        };
        let mut best = None;
        let mut cells = grid.cells_of[line] & state.empty;
        for one in cells {
            cells ^= BitSet::single(one);
            for other in cells {
                let [a, b] = [one, other].map(|cell| grid.lines_of[cell] & state.live[ATTACKER]);
                if ((a ^ b) & twos).is_empty() {
                    best = best.max(Some((2 * (a & b).count() as i32 - weigh(a ^ b), one, other)));
                }
            }
        }
        let (_, one, other) = best?;
        state.live[ATTACKER] &= !(grid.lines_of[one] & grid.lines_of[other]);
        state.fill(grid, one);
        state.fill(grid, other);
    }
    Some(empty ^ state.empty)
}

/// Takes away the lines through any two cells that lie on just the same lines, and returns those cells.
///
/// Only for a defender with no lines. It pairs the two, which costs it no move elsewhere and touches no other line.
#[inline(always)]
pub(super) fn remove_twins<const C: usize, const L: usize>(
    grid: &LineTable<C, L>,
    state: &mut LineSets<C, L>,
) -> BitSet<C> {
    let mut paired = BitSet::NONE;
    let mut unchecked = state.empty;
    while let Some(cell) = unchecked.first() {
        unchecked ^= BitSet::single(cell);
        let lines_of = |cell: usize| grid.lines_of[cell] & state.live[ATTACKER];
        let lines = lines_of(cell);
        let Some(line) = lines.first() else { continue };
        let others = grid.cells_of[line] & state.empty ^ BitSet::single(cell);
        if let Some(twin) = others.into_iter().find(|&other| lines_of(other) == lines) {
            paired |= BitSet::single(cell) | BitSet::single(twin);
            state.live[ATTACKER] ^= lines;
            unchecked |= grid.cells_on(lines) & state.empty;
        }
    }
    paired
}

/// A zone grown until each of the attacker's lines has two cells in it, or all that it lacks.
///
/// Stones outside such a zone give the attacker no line and no new threat, so the defender's threats keep their force.
#[inline(always)]
pub(super) fn guarded<const C: usize, const L: usize>(
    grid: &LineTable<C, L>,
    state: &LineSets<C, L>,
    mut zone: BitSet<C>,
) -> BitSet<C> {
    for line in state.live[ATTACKER] {
        let cells = grid.cells_of[line] & state.empty;
        let missing = 2_u32.saturating_sub((cells & zone).count());
        zone |= (cells & !zone).into_iter().take(missing as usize).collect();
    }
    zone
}
