//! The table for games with many lines, which lists the words that each cell touches.

use super::counters::Addends;
use super::layout::Layout;

/// On a flat board a cell touches a word a direction, so a move is one group and has no loop to mispredict.
const GROUP: usize = 4;

#[derive(Clone, Copy)]
struct Group {
    words: [u32; GROUP],
    addends: [u64; GROUP],
}

pub(super) struct Sparse {
    words: usize,
    /// Where each cell's groups start, and where the last cell's end.
    starts: Vec<u32>,
    groups: Vec<Group>,
}

impl Addends for Sparse {
    fn new(layout: &Layout, cell_count: usize) -> Self {
        let (mut starts, mut groups) = (vec![0], Vec::new());
        for cell in layout.addends(cell_count) {
            let mut entries = cell.into_iter();
            for _ in 0..entries.len().div_ceil(GROUP).max(1) {
                // Padding adds zero to a spare word of its own, so that no addition waits for another.
                let group: [(usize, u64); GROUP] =
                    std::array::from_fn(|place| entries.next().unwrap_or((layout.words + place, 0)));
                groups.push(Group {
                    words: group.map(|entry| entry.0 as u32),
                    addends: group.map(|entry| entry.1),
                });
            }
            starts.push(groups.len() as u32);
        }
        Self { words: layout.words + GROUP, starts, groups }
    }

    #[inline(always)]
    fn words(&self) -> usize {
        self.words
    }

    #[inline(always)]
    fn for_each(&self, cell: usize, mut visit: impl FnMut(usize, u64)) {
        for group in &self.groups[self.starts[cell] as usize..self.starts[cell + 1] as usize] {
            for place in 0..GROUP {
                visit(group.words[place] as usize, group.addends[place]);
            }
        }
    }
}
