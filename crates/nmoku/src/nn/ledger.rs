//! Sites that last from one position to the next, so that only those which changed are summed again.

use super::layers::Row;
use super::value::{LANES, clipped};
use crate::search::{Ones, prefetch};

/// The most rows that a site may have.
const MOST_ROWS: usize = 7;

#[derive(Default)]
pub(super) struct Ledger {
    /// The squares that are sites, 64 to a word, and the total of each word's sites, which cannot overflow.
    members: Vec<u64>,
    totals: Vec<Row<LANES>>,
    /// For each square, the key of its site, and its clipped sum or zeros.
    keys: Vec<u64>,
    pub sums: Vec<Row<LANES>>,
    /// The sites to sum again, and their rows.
    stale: Vec<(u32, [u32; MOST_ROWS])>,
}

impl Ledger {
    pub fn new(squares: usize) -> Self {
        let words = squares.div_ceil(64);
        Self {
            members: vec![0; words],
            totals: vec![Row::ZERO; words],
            keys: vec![0; squares],
            sums: vec![Row::ZERO; squares],
            stale: vec![Default::default(); squares],
        }
    }

    /// Takes these squares as its sites, and returns their total. A site's rows change only with its key.
    #[inline(always)]
    pub fn update<const N: usize>(
        &mut self,
        table: &[Row<LANES>],
        set: impl Iterator<Item = u64>,
        key: impl Fn(usize) -> u64,
        rows: impl Fn(usize) -> [usize; N],
    ) -> Row<LANES> {
        const { assert!(N <= MOST_ROWS) };
        let (keys, sums, totals) = (&mut self.keys[..], &mut self.sums[..], &mut self.totals[..]);
        let (stale, mut count) = (&mut self.stale[..], 0);
        for (index, (word, members)) in set.zip(&mut self.members).enumerate() {
            let mut changed = word & !*members;
            for bit in Ones(word & *members) {
                changed |= u64::from(keys[64 * index + bit] != key(64 * index + bit)) << bit;
            }
            for bit in Ones(std::mem::replace(members, word) & !word) {
                totals[index].combine(&sums[64 * index + bit], i16::wrapping_sub);
                sums[64 * index + bit] = Row::ZERO;
            }
            // Most of the time goes on waiting for rows, so all are asked for before any is added.
            for bit in Ones(changed) {
                let (square, site) = (64 * index + bit, &mut stale[count]);
                (keys[square], site.0, count) = (key(square), square as u32, count + 1);
                for (place, row) in rows(square).into_iter().enumerate() {
                    site.1[place] = row as u32;
                    prefetch(&table[row]);
                }
            }
        }
        for (square, rows) in &stale[..count] {
            let (square, mut sum) = (*square as usize, Row::ZERO);
            for &row in &rows[..N] {
                sum.add(&table[row as usize]);
            }
            let (sum, mut total) = (clipped(sum), totals[square / 64]);
            total.combine(&sums[square], i16::wrapping_sub);
            total.add(&sum);
            (sums[square], totals[square / 64]) = (sum, total);
        }
        let mut pool = Row::ZERO;
        for total in totals {
            pool.combine(total, i16::saturating_add);
        }
        pool
    }
}
