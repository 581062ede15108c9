//! Proves who does not win by cutting the board in two. The proof is then the sum of the parts', and not their product.
//!
//! The leader is to move, with an even number of moves left. The follower answers each move in the part where it was
//! made, so each part is a game of its own, in which the leader begins. The follower's lines across the cut count for
//! nothing. Each of the leader's belongs to one part, which gives the leader its cells in the other at once.
//! So a line that the leader makes on the board is one in a part too. A follower who holds both parts holds the board,
//! and one who also wins either wins it, since the leader must move there in the end.
//!
//! A part with an odd number of cells gets a spare move. Where both do, the board may have none, but two more
//! spare moves never change who wins.

use crate::board::bitboard::{Bitboard, Masks};
use crate::game::{FastPath, fast_path};
use crate::search::{Bits, Lanes, Ones, Stopped};

pub(super) const PATH: FastPath = fast_path!("split": GRAVITY);

/// With fewer columns, a split saves no more than it costs.
const LEAST_COLUMNS: usize = 10;
/// To cut off fewer cells leaves nearly the whole game.
const LEAST_CELLS: u32 = 7;
/// A split is tried at once with so many moves left, and later only where the moves have proved costly.
const EAGER_FROM: u32 = 32;
const PATIENCE: u64 = 64;

/// Whether splits pay on this board. On a solid one, too many lines cross any cut.
pub(super) fn suits<B: Bits>(grid: &Masks<B>) -> bool {
    !grid.is_solid() && grid.width >= LEAST_COLUMNS
}

/// How many nodes a node's moves may take before a split is tried, if one can answer its question.
#[inline(always)]
pub(super) fn patience(left: u32, target: i32) -> Option<u64> {
    (left.is_multiple_of(2) && matches!(target, 0 | 1)).then_some(if left >= EAGER_FROM {
        0
    } else {
        PATIENCE
    })
}

/// The empty cells on one side of a cut, and those on the other that the leader is given.
#[derive(Clone, Copy)]
struct Part<B> {
    cells: B,
    gifts: B,
}

impl<B: Bits> Part<B> {
    #[inline(always)]
    fn given(self, gifts: B) -> Self {
        Self { gifts: self.gifts | gifts, ..self }
    }

    /// The part's game, unless the leader wins it at once or it is no shorter than the whole.
    #[inline(always)]
    fn node<V: Lanes<Bits = B>, const K: usize>(
        self,
        grid: &Masks<B>,
        whole: &Bitboard<B>,
    ) -> Option<Bitboard<B>> {
        let mut node = grid.node_with::<V, K>(whole.own | self.gifts, whole.other, self.cells);
        if (node.own_threats & grid.playable(node.empty)).any() || grid.line_cells::<V, K>(node.own).any() {
            return None;
        }
        grid.close_idle(&mut node);
        (node.spare, node.last) = (node.empty.count() as u8 % 2, whole.last);
        (node.left() < whole.left()).then_some(node)
    }
}

/// The smaller side of each cut between two columns, the most even first.
#[inline(always)]
fn cuts<B: Bits>(grid: &Masks<B>, empty: B) -> Vec<B> {
    let (mut cuts, mut left) = (Vec::with_capacity(grid.width), B::ZERO);
    for &column in grid.columns.iter().filter(|&&column| (column & empty).any()) {
        left = left | column & empty;
        let smaller = if 2 * left.count() <= empty.count() { left } else { left ^ empty };
        if smaller.count() >= LEAST_CELLS {
            cuts.push(smaller);
        }
    }
    cuts.sort_by_key(|cells| std::cmp::Reverse(cells.count()));
    cuts
}

/// Whether some cut shows that the leader misses a target that [`patience`] allows, in a node where no threat can
/// be played. `misses` says whether the leader misses a target in a part's game.
#[inline(always)]
pub(super) fn refutes<B: Bits, V: Lanes<Bits = B>, const K: usize>(
    grid: &Masks<B>,
    whole: &Bitboard<B>,
    target: i32,
    mut misses: impl FnMut(Bitboard<B>, i32) -> Result<bool, Stopped>,
) -> Result<bool, Stopped> {
    let (starts, directions) = grid.lines_within::<V, K>(whole.own_live);
    let mut lines = Vec::with_capacity(starts.iter().map(|starts| starts.count() as usize).sum());
    for direction in Ones(directions) {
        let ray = grid.ray::<B, K>(direction);
        lines.extend(Ones(starts[direction]).map(|start| ray.cells(B::truncate(1 << start)) & whole.empty));
    }
    'cuts: for cells in cuts(grid, whole.empty) {
        let [mut small, mut large] = [cells, cells ^ whole.empty].map(|cells| Part { cells, gifts: B::ZERO });
        let Some(mut held) = small.node::<V, K>(grid, whole) else { continue };
        if !misses(held, 1)? {
            continue;
        }
        // The small part is cheap to search, so it takes every line that it can bear, those with the least gifts first.
        for gift_count in 1..grid.k as u32 {
            for &line in &lines {
                let (inside, outside) = (line & small.cells, line & large.cells);
                let is_met = !(inside & !large.gifts).any() || !(outside & !small.gifts).any();
                if is_met || outside.count() != gift_count {
                    continue;
                }
                if let Some(node) = small.given(outside).node::<V, K>(grid, whole)
                    && misses(node, 1)?
                {
                    (small, held) = (small.given(outside), node);
                } else {
                    large = large.given(inside);
                    if large.node::<V, K>(grid, whole).is_none() {
                        continue 'cuts;
                    }
                }
            }
        }
        let Some(rest) = large.node::<V, K>(grid, whole) else { continue };
        let is_won = target == 0 && misses(held, 0)?;
        if misses(rest, if is_won { 1 } else { target })? {
            return Ok(true);
        }
    }
    Ok(false)
}
