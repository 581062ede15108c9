//! Remembers which moves have worked in this search.
//!
//! Answering like positions in a like way makes their proofs run into the same positions, which the
//! table then has. No ranking of one position at a time can see that.


const CELLS: usize = 64;
/// What a record tends to when its move always works. It is in the units of a network's score.
const FULL: i32 = 768;

/// One thread's records. On a board of over 64 cells two cells share a record, which only blurs it.
#[derive(Clone)]
pub(super) struct Habits {
    /// For each side: how each cell has done after each move of the opponent, and last, after any.
    records: [[[i16; CELLS]; CELLS + 1]; 2],
    /// The cell that worked last, by the number of empty cells.
    latest: [u8; 2 * CELLS],
}

impl Habits {
    pub const NONE: Self = Self { records: [[[0; CELLS]; CELLS + 1]; 2], latest: [u8::MAX; 2 * CELLS] };

    /// What to add to the rank of a move, with this many cells empty and after the opponent filled `last`.
    #[inline(always)]
    pub fn bonus(&self, empty: usize, last: u8, cell: usize) -> i32 {
        let records = &self.records[empty % 2];
        i32::from(records[usize::from(last) % CELLS][cell % CELLS] + records[CELLS][cell % CELLS])
            + if usize::from(self.latest[empty % (2 * CELLS)]) == cell { FULL / 2 } else { 0 }
    }

    #[inline(always)]
    pub fn worked(&mut self, empty: usize, last: u8, cell: usize) {
        self.latest[empty % (2 * CELLS)] = cell as u8;
        self.nudge(empty, last, cell, FULL);
    }

    #[inline(always)]
    pub fn failed(&mut self, empty: usize, last: u8, cell: usize) {
        self.nudge(empty, last, cell, -FULL);
    }

    #[inline(always)]
    fn nudge(&mut self, empty: usize, last: u8, cell: usize, toward: i32) {
        for row in [usize::from(last) % CELLS, CELLS] {
            let record = &mut self.records[empty % 2][row][cell % CELLS];
            *record += ((toward - i32::from(*record)) >> 3) as i16;
        }
    }
}
