//! Remembers which moves have worked in this search.
//!
//! Answering like positions in a like way makes their proofs run into the same positions, which the
//! table then has. No ranking of one position at a time can see that.

#[cfg(feature = "training")]
use super::choice::Choice;
use super::handicap_odds::HandicapOdds;
use super::online_policy::OnlinePolicy;
use crate::board::bitboard::{Bitboard, Masks};
use crate::search::Bits;

/// On a larger board two cells share a record, which only blurs it.
const CELLS: usize = 64;
const THREAT_PATTERNS: usize = 256;
const ROWS: usize = 1 + 2 * CELLS + THREAT_PATTERNS;
/// For each way in which positions are alike: the weight of its records, and how slowly they change.
const LIKENESSES: [(i32, u32); 4] = [(4, 3), (5, 2), (2, 1), (3, 2)];

/// With fewer columns, a handicap saves no more than it costs.
const HANDICAP_COLUMNS: usize = 12;

/// One thread's records, for each side, of how each cell has done lately.
#[derive(Clone)]
pub(super) struct History {
    records: [[i8; CELLS]; 2 * ROWS],
    /// Kept on the boards where handicaps pay.
    pub handicap_odds: Option<HandicapOdds>,
    pub online_policy: Option<OnlinePolicy>,
    /// Kept while the trainer asks for them.
    #[cfg(feature = "training")]
    pub choices: Option<Vec<Choice>>,
}

/// A position's rows: that of all positions, and those with its last move, its stone count and its threats.
#[derive(Clone, Copy)]
pub struct Situation([usize; LIKENESSES.len()]);

impl Situation {
    #[inline(always)]
    pub fn of<B: Bits>(node: &Bitboard<B>) -> Self {
        let empty = node.left() as usize;
        let threats = node.own_threats.widen() as u64 ^ (node.other_threats.widen() as u64).rotate_left(29);
        let pattern = threats.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> (64 - THREAT_PATTERNS.ilog2());
        let rows = [
            0,
            1 + usize::from(node.last) % CELLS,
            1 + CELLS + empty / 2 % CELLS,
            1 + 2 * CELLS + pattern as usize,
        ];
        Self(rows.map(|row| 2 * row + empty % 2))
    }
}

impl History {
    pub fn new<B: Bits>(grid: &Masks<B>) -> Self {
        let mut history = Self {
            records: [[0; CELLS]; 2 * ROWS],
            handicap_odds: None,
            online_policy: None,
            #[cfg(feature = "training")]
            choices: None,
        };
        history.clear(grid);
        history
    }

    pub fn clear<B: Bits>(&mut self, grid: &Masks<B>) {
        self.records.as_flattened_mut().fill(0);
        self.handicap_odds = (grid.width >= HANDICAP_COLUMNS).then(HandicapOdds::new);
        self.online_policy = OnlinePolicy::new(grid);
    }

    /// What to add to a move's rank.
    #[inline(always)]
    pub fn bonus(&self, situation: Situation, cell: usize) -> i32 {
        let mut bonus = 0;
        for (row, (weight, _)) in situation.0.into_iter().zip(LIKENESSES) {
            bonus += weight * i32::from(self.records[row][cell % CELLS]);
        }
        bonus
    }

    /// Notes that a move worked (1), failed (-1), or was not needed (0).
    #[inline(always)]
    pub fn note(&mut self, situation: Situation, cell: usize, result: i32) {
        for (row, (_, slowness)) in situation.0.into_iter().zip(LIKENESSES) {
            let record = &mut self.records[row][cell % CELLS];
            *record += ((result * i32::from(i8::MAX) - i32::from(*record)) >> slowness) as i8;
        }
    }
}
