//! Sites that last from one position to the next, so that only those which changed are summed again.

use super::layers::Row;
use super::value::{LANES, clipped, sum_of};
use crate::search::Ones;

/// For 64 squares, the sets that tell one position from another, such as each player's stones.
pub type Marks = [u64; 3];

#[derive(Default)]
pub(super) struct Ledger {
    words: Vec<Word>,
    /// The squares whose rows may have changed.
    stale: Vec<u64>,
    /// For each square, its clipped sum or zeros.
    pub sums: Vec<Row<LANES>>,
}

/// What is known of 64 squares.
#[derive(Clone)]
struct Word {
    marks: Marks,
    /// The squares that are sites, and their total, which cannot overflow.
    members: u64,
    total: Row<LANES>,
}

impl Ledger {
    pub fn new(squares: usize) -> Self {
        let words = squares.div_ceil(64);
        Self {
            words: vec![Word { marks: Marks::default(), members: 0, total: Row::ZERO }; words],
            stale: vec![0; words],
            sums: vec![Row::ZERO; 64 * words],
        }
    }

    /// Takes these squares as its sites, and returns their total.
    #[inline(always)]
    pub fn update<const N: usize>(
        &mut self,
        table: &[Row<LANES>],
        set: impl ExactSizeIterator<Item = u64>,
        marks: impl Fn(usize) -> Marks,
        around: impl Fn(usize, &mut [u64]),
        rows: impl Fn(usize) -> [usize; N],
    ) -> Row<LANES> {
        for (index, word) in self.words[..set.len()].iter_mut().enumerate() {
            let old = std::mem::replace(&mut word.marks, marks(index));
            for bit in Ones((0..old.len()).fold(0, |all, kind| all | old[kind] ^ word.marks[kind])) {
                around(64 * index + bit, &mut self.stale);
            }
        }
        let (mut pool, sums) = (Row::ZERO, self.sums.as_chunks_mut::<64>().0);
        for (index, members) in set.enumerate() {
            let (word, sums) = (&mut self.words[index], &mut sums[index]);
            let (old, mut total) = (std::mem::replace(&mut word.members, members), word.total);
            for bit in Ones(old & !members) {
                total.combine(&std::mem::replace(&mut sums[bit % 64], Row::ZERO), i16::wrapping_sub);
            }
            for bit in Ones(members & (std::mem::take(&mut self.stale[index]) | !old)) {
                let sum = clipped(sum_of(table, rows(64 * index + bit)));
                total.combine(&std::mem::replace(&mut sums[bit % 64], sum), i16::wrapping_sub);
                total.add(&sum);
            }
            word.total = total;
            pool.combine(&total, i16::saturating_add);
        }
        pool
    }
}
