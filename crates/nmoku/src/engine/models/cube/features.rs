//! What the network sees of the cube: each empty cell, and each line that one player has begun.
//!
//! Features name a line or a cell by its kind under the board's eight symmetries, so the network learns
//! each idea once.

use super::Cube;
use crate::engine::models::Model;
use crate::nn::row_tables;
use crate::nn::value::Sites;
use crate::search::Ones;

const LINE_KINDS: usize = 18;
/// What a cell is to the player to move and to the other: nothing much, on a line with two stones, on several, or a threat.
const STATES: usize = 4 * 4;
/// The same without telling one such line from several, or no empty cell.
const SKETCHES: usize = 3 * 3 + 1;
/// The same as a state, but that nothing much is no line with one stone, one such line, or several. Or no empty cell.
const GRADES: usize = 6 * 6 + 1;
/// Corner, edge or centre, for each column.
const COLUMN_KINDS: [usize; 16] = [0, 1, 1, 0, 1, 2, 2, 1, 1, 2, 2, 1, 0, 1, 1, 0];

// The first digit is the player to move, because parity favours the two differently. A cell's wait is the
// number of empty cells below it.
row_tables! {
    /// A cell: its column's kind, level, wait and state.
    CELL = [2, 3, 4, 4, STATES];
    /// Its level and wait, the empty lines through it, and the threats beneath it.
    ROOM = [2, 4, 4, 3, 3];
    /// Its level, whether it can be played, and the sketches of the cell below, itself and the cell above.
    STACK = [2, 4, 2, SKETCHES, SKETCHES, SKETCHES];
    /// Its level, and the grades of the cells below and above.
    NEAR = [2, 4, GRADES, GRADES];
    /// At a playable cell, its column's sketches from the top down.
    COLUMN = [2, SKETCHES, SKETCHES, SKETCHES, SKETCHES];
    /// At a gap of a line with one stone: its owner and kind, the wait here and those of the other gaps, and how many of them are busy.
    ONE = [2, 2, LINE_KINDS, 3, 7, 3];
    /// Of a line with two: its owner, the wait here, and the other gap's level, wait, state and threats beneath.
    TWO = [2, 2, 3, 4, 4, STATES, 3];
    /// A line as a site: its owner, whether it has two stones, and its kind.
    LINE = [2, 2, 2, LINE_KINDS];
    /// The same with a gap's level, wait and grade in place of the kind.
    GAP = [2, 2, 2, 4, 4, GRADES];
    /// For a line with two: its owner, and a gap's level, whether it can be played, and the sketches below and above it.
    BESIDE = [2, 2, 4, 2, SKETCHES, SKETCHES];
    PLY = [2, 32];
}

/// A number of two bits for each cell, as a byte a cell.
#[inline(always)]
fn spread(low: u64, high: u64) -> [u8; 64] {
    let bytes = |set: u64, part: usize| {
        let bits = ((set >> (8 * part) & 0xff) * 0x0101_0101_0101_0101) & 0x8040_2010_0804_0201;
        (bits + 0x7f7f_7f7f_7f7f_7f7f) >> 7 & 0x0101_0101_0101_0101
    };
    let mut parts = [0u64; 8];
    for (part, eight) in parts.iter_mut().enumerate() {
        *eight = (bytes(low, part) + 2 * bytes(high, part)).to_le();
    }
    bytemuck::cast(parts)
}

#[inline(always)]
fn at(bytes: &[u8; 64], cell: usize) -> usize {
    usize::from(bytes[cell % 64])
}

/// What stands below a cell, at it and above it, in bytes that have a level more on either side of the board.
#[inline(always)]
fn stack(bytes: &[u8; 96], cell: usize) -> [usize; 3] {
    [bytes[cell % 64].into(), bytes[cell % 64 + 16].into(), bytes[cell % 64 + 32].into()]
}

/// The digits of each cell.
struct Cells {
    waits: [u8; 64],
    states: [u8; 64],
    /// Whether the mover has a threat beneath, or else the other.
    cover: [u8; 64],
    empty_lines: [u8; 64],
    sketches: [u8; 96],
    grades: [u8; 96],
    /// For the mover and the other, the cells on a line with two stones.
    busy: [u64; 2],
}

impl Cube {
    /// The cells on at least one of a player's lines that lack so many stones, and those on several.
    #[inline(always)]
    fn crossings(&self, player: usize, stones: usize) -> (u64, u64) {
        let (mut any, mut several) = (0, 0);
        for line in self.now.sets.lacking(player, stones) {
            let cells = self.lines.table.cells_of[line].0[0];
            (any, several) = (any | cells, several | any & cells);
        }
        (any, several)
    }

    /// How many such lines each cell is on, up to two.
    #[inline(always)]
    fn line_counts(&self, player: usize, stones: usize) -> [u8; 64] {
        let (any, several) = self.crossings(player, stones);
        spread(any & !several, several)
    }

    /// The empty cells of a line, which must have so many.
    #[inline(always)]
    fn gaps<const N: usize>(&self, line: usize) -> [usize; N] {
        let (mut rest, mut gaps) = (self.lines.table.cells_of[line].0[0] & self.empty(), [0; N]);
        for gap in &mut gaps {
            (*gap, rest) = (rest.trailing_zeros() as usize % 64, rest & rest.wrapping_sub(1));
        }
        gaps
    }

    #[inline(always)]
    fn cells(&self) -> Cells {
        let (mover, empty) = (self.mover(), self.empty());
        let pairs = [self.crossings(mover, 2), self.crossings(1 - mover, 2)];
        let threats = [self.now.threats[mover] & empty, self.now.threats[1 - mover] & empty];
        let own = spread(pairs[0].0 & !pairs[0].1 | threats[0], pairs[0].1 | threats[0]);
        let theirs = spread(pairs[1].0 & !pairs[1].1 | threats[1], pairs[1].1 | threats[1]);
        let singles = [self.line_counts(mover, 3), self.line_counts(1 - mover, 3)];
        let beneath = |cells: u64| cells << 16 | cells << 32 | cells << 48;
        let mut cells = Cells {
            waits: spread(empty << 16 ^ empty << 32 ^ empty << 48, empty << 32),
            states: [0; 64],
            cover: spread(beneath(threats[0]) & !beneath(threats[1]), beneath(threats[1])),
            empty_lines: self.line_counts(mover, 4),
            sketches: [SKETCHES as u8 - 1; 96],
            grades: [GRADES as u8 - 1; 96],
            busy: [pairs[0].0, pairs[1].0],
        };
        let filled = spread(!empty, 0);
        for cell in 0..64 {
            let (own, theirs, is_empty) = (own[cell], theirs[cell], filled[cell] == 0);
            let graded = |worth: u8, singles: u8| if worth > 0 { worth + 2 } else { singles };
            let sketch = (own - own / 2) * 3 + theirs - theirs / 2;
            let grade = graded(own, singles[0][cell]) * 6 + graded(theirs, singles[1][cell]);
            cells.states[cell] = own * 4 + theirs;
            cells.sketches[cell + 16] = if is_empty { sketch } else { SKETCHES as u8 - 1 };
            cells.grades[cell + 16] = if is_empty { grade } else { GRADES as u8 - 1 };
        }
        cells
    }

    #[inline(always)]
    pub(super) fn features(&self, sites: &mut impl Sites) {
        let (mover, cells) = (self.mover(), &self.cells());
        for cell in Ones(self.empty()) {
            let (level, wait) = (cell / 16, at(&cells.waits, cell));
            let (sketches, grades) = (stack(&cells.sketches, cell), stack(&cells.grades, cell));
            let rows = [
                CELL.row([mover, COLUMN_KINDS[cell % 16], level, wait, at(&cells.states, cell)]),
                ROOM.row([mover, level, wait, at(&cells.empty_lines, cell), at(&cells.cover, cell)]),
                STACK.row([mover, level, wait.min(1), sketches[0], sketches[1], sketches[2]]),
                NEAR.row([mover, level, grades[0], grades[2]]),
            ];
            sites.open(cell, rows);
        }
        for cell in Ones(self.playable()) {
            let sketch = |level: usize| usize::from(cells.sketches[cell % 16 + 16 * level + 16]);
            sites.add(cell, COLUMN.row([mover, sketch(3), sketch(2), sketch(1), sketch(0)]));
        }
        for side in 0..2 {
            self.line_features(cells, side, sites);
        }
        sites.open(64, [PLY.row([mover, (self.stones() / 2).min(31)])]);
    }

    /// Side 0 is the player to move.
    #[inline(always)]
    fn line_features(&self, cells: &Cells, side: usize, sites: &mut impl Sites) {
        let mover = self.mover();
        let wait = |cell: usize| at(&cells.waits, cell);
        let gap = |has_two: usize, cell: usize| {
            GAP.row([mover, side, has_two, cell / 16, wait(cell), stack(&cells.grades, cell)[1]])
        };
        for line in self.now.sets.lacking(mover ^ side, 3) {
            let ([one, two, three], kind) = (self.gaps(line), usize::from(self.lines.kinds[line % 128]));
            let is_busy = |cell: usize| (cells.busy[side] >> cell & 1) as usize;
            let waits = wait(one) + wait(two) + wait(three);
            let busy = is_busy(one) + is_busy(two) + is_busy(three);
            for cell in [one, two, three] {
                let here = wait(cell);
                sites
                    .add(cell, ONE.row([mover, side, kind, here.min(2), waits - here, busy - is_busy(cell)]));
            }
            sites.pool([LINE.row([mover, side, 0, kind]), gap(0, one), gap(0, two), gap(0, three)]);
        }
        let beside = |cell: usize| {
            let [below, _, above] = stack(&cells.sketches, cell);
            BESIDE.row([mover, side, cell / 16, wait(cell).min(1), below, above])
        };
        for line in self.now.sets.lacking(mover ^ side, 2) {
            let ([one, two], kind) = (self.gaps(line), usize::from(self.lines.kinds[line % 128]));
            for (cell, other) in [(one, two), (two, one)] {
                let (state, cover) = (at(&cells.states, other), at(&cells.cover, other));
                sites.add(
                    cell,
                    TWO.row([mover, side, wait(cell).min(2), other / 16, wait(other), state, cover]),
                );
            }
            sites.pool([
                LINE.row([mover, side, 1, kind]),
                gap(1, one),
                gap(1, two),
                beside(one),
                beside(two),
            ]);
        }
    }
}
