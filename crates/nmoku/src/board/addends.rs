//! Tables of what a stone adds to the counters: dense where they all fit in one vector, and sparse elsewhere.

use super::layout::{DENSE_WORDS as WORDS, Layout};

/// What a stone in each cell adds to its player's words.
pub(super) trait Addends: Clone + Send + Sync + 'static {
    fn new(layout: &Layout) -> Self;

    /// How many words each player needs.
    fn words(&self) -> usize;

    /// Calls a function with the index and the addend of each word that a cell touches, and perhaps some zeros.
    fn for_each(&self, cell: usize, visit: impl FnMut(usize, u64));

    /// Adds a stone to one player's words, and says whether any word that it touched has a full line.
    fn add_and_test(&self, cell: usize, words: &mut [u64]) -> bool;
}

/// For games as small as Connect Four and Qubic.
#[derive(Clone)]
pub(super) struct Dense {
    addends: Vec<[u64; WORDS]>,
    /// A mask for each word, so that one instruction tests them all.
    tops: [u64; WORDS],
}

impl Addends for Dense {
    fn new(layout: &Layout) -> Self {
        let addends = layout.addends();
        let addends = addends.iter().map(|cell| std::array::from_fn(|word| *cell.get(&word).unwrap_or(&0)));
        Self { addends: addends.collect(), tops: [layout.fields.tops; WORDS] }
    }

    #[inline(always)]
    fn words(&self) -> usize {
        WORDS
    }

    #[inline(always)]
    fn for_each(&self, cell: usize, mut visit: impl FnMut(usize, u64)) {
        self.addends[cell].into_iter().enumerate().for_each(|(word, addend)| visit(word, addend));
    }

    #[inline(always)]
    fn add_and_test(&self, cell: usize, words: &mut [u64]) -> bool {
        // Whole arrays in and out, so that the compiler makes one vector of them.
        let (words, addends) = (&mut words[..WORDS], self.addends[cell]);
        let sums: [u64; WORDS] = std::array::from_fn(|word| words[word].wrapping_add(addends[word]));
        words.copy_from_slice(&sums);
        (0..WORDS).fold(0, |seen, word| seen | sums[word] & self.tops[word]) != 0
    }
}

/// On a flat board a cell touches a word a direction, so a move is one group and has no loop to mispredict.
const GROUP: usize = 4;

#[derive(Clone, Copy)]
#[repr(align(64))]
struct Group {
    words: [u32; GROUP],
    addends: [u64; GROUP],
    /// In a cell's first group, where its others start and end.
    others: [u32; 2],
}

impl Group {
    #[inline(always)]
    fn for_each(&self, visit: &mut impl FnMut(usize, u64)) {
        for place in 0..GROUP {
            visit(self.words[place] as usize, self.addends[place]);
        }
    }
}

/// Lists the words that each cell touches.
#[derive(Clone)]
pub(super) struct Sparse {
    words: usize,
    /// Each cell's first group, and then all the others.
    groups: Vec<Group>,
    tops: u64,
}

impl Addends for Sparse {
    fn new(layout: &Layout) -> Self {
        let (cells, mut groups, mut others) = (layout.addends(), Vec::new(), Vec::new());
        for cell in &cells {
            let mut entries = cell.iter().map(|(&word, &addend)| (word, addend));
            let mut next = || {
                // Padding adds zero to a spare word of its own, so that no addition waits for another.
                let group: [(usize, u64); GROUP] =
                    std::array::from_fn(|place| entries.next().unwrap_or((layout.words + place, 0)));
                Group {
                    words: group.map(|entry| entry.0 as u32),
                    addends: group.map(|entry| entry.1),
                    others: [0; 2],
                }
            };
            let (first, start) = (next(), cells.len() + others.len());
            others.extend((1..cell.len().div_ceil(GROUP)).map(|_| next()));
            groups.push(Group {
                others: [start, cells.len() + others.len()].map(|place| place as u32),
                ..first
            });
        }
        groups.extend(others);
        Self { words: layout.words + GROUP, groups, tops: layout.fields.tops }
    }

    #[inline(always)]
    fn words(&self) -> usize {
        self.words
    }

    #[inline(always)]
    fn for_each(&self, cell: usize, mut visit: impl FnMut(usize, u64)) {
        let first = &self.groups[cell];
        first.for_each(&mut visit);
        for other in first.others[0]..first.others[1] {
            self.groups[other as usize].for_each(&mut visit);
        }
    }

    #[inline(always)]
    fn add_and_test(&self, cell: usize, words: &mut [u64]) -> bool {
        let mut seen = 0;
        self.for_each(cell, |word, addend| {
            words[word] += addend;
            seen |= words[word];
        });
        seen & self.tops != 0
    }
}
