//! The table for games whose counters all fit in one vector, such as Connect Four and Qubic.

use super::counters::Addends;
use super::layout::Layout;

pub(super) const WORDS: usize = 4;

pub(super) struct Dense(Vec<[u64; WORDS]>);

impl Dense {
    pub fn fits(layout: &Layout) -> bool {
        layout.words <= WORDS
    }
}

impl Addends for Dense {
    fn new(layout: &Layout, cell_count: usize) -> Self {
        let addends = layout.addends(cell_count);
        Self(addends.iter().map(|cell| std::array::from_fn(|word| *cell.get(&word).unwrap_or(&0))).collect())
    }

    #[inline(always)]
    fn words(&self) -> usize {
        WORDS
    }

    #[inline(always)]
    fn for_each(&self, cell: usize, mut visit: impl FnMut(usize, u64)) {
        self.0[cell].into_iter().enumerate().for_each(|(word, addend)| visit(word, addend));
    }

    #[inline(always)]
    fn add_and_test(&self, cell: usize, words: &mut [u64], tops: u64) -> bool {
        // Whole arrays in and out, so that the compiler makes one vector of them.
        let (words, addends) = (&mut words[..WORDS], self.0[cell]);
        let sums: [u64; WORDS] = std::array::from_fn(|word| words[word].wrapping_add(addends[word]));
        words.copy_from_slice(&sums);
        sums.into_iter().fold(0, |seen, sum| seen | sum & tops) != 0
    }
}
