//! The 4x4x4 board with gravity and k=4, as bit sets of cells and of lines.
//!
//! Features name a line or a cell by its kind under the board's eight symmetries, so the network learns
//! each idea once.

use std::sync::OnceLock;

use super::{Model, MoveFeatures, Situation, Spot, bits, scramble};
use crate::engine::duel::Pruning;
use crate::{Cell, Move, Position, Rules};

const LINES: usize = 76;
const LINE_KINDS: usize = 18;
const FLOOR: u64 = 0xffff;
const PILLAR: u64 = 0x0001_0001_0001_0001;
/// A cell's worth to one player: up to two lines with one stone and two with two, or a threat.
const WORTHS: usize = 10;
const THREAT: usize = WORTHS - 1;

const CELL_ROWS: usize = LINE_KINDS * 2 * 256;
const THREAT_COLUMN_ROWS: usize = CELL_ROWS + 12 * 4 * WORTHS * WORTHS;
const COLUMN_ROWS: usize = THREAT_COLUMN_ROWS + 2 * 4usize.pow(4);
const PLY_ROWS: usize = COLUMN_ROWS + 2 * 9usize.pow(4);

struct Geometry {
    masks: [u64; 128],
    /// Each line's cells, in the order of its kind's first line.
    cells: [[u8; 4]; 128],
    kinds: [u8; 128],
    through: [u128; 64],
}

impl Geometry {
    fn new(rules: &Rules) -> Self {
        let mut geometry = Self { masks: [0; 128], cells: [[0; 4]; 128], kinds: [0; 128], through: [0; 64] };
        let (mut count, mut kinds) = (0, 0);
        for line in rules.lines() {
            let before = count;
            for symmetry in 0..8 {
                let cells: [u8; 4] = std::array::from_fn(|place| {
                    let cell = line[place].index() ^ [0, 3, 12, 15][symmetry % 4];
                    (if symmetry < 4 { cell } else { cell & 48 | (cell & 3) << 2 | cell >> 2 & 3 }) as u8
                });
                let mask = cells.iter().fold(0, |mask, cell| mask | 1 << cell);
                if !geometry.masks.contains(&mask) {
                    (geometry.masks[count], geometry.cells[count], geometry.kinds[count]) =
                        (mask, cells, kinds);
                    cells.iter().for_each(|&cell| geometry.through[usize::from(cell)] |= 1 << count);
                    count += 1;
                }
            }
            kinds += u8::from(count > before);
        }
        debug_assert!(count == LINES && usize::from(kinds) == LINE_KINDS, "{count} lines of {kinds} kinds");
        geometry
    }
}

/// Corner, edge or centre, for each column.
const COLUMN_KINDS: [usize; 16] = [0, 1, 1, 0, 1, 2, 2, 1, 1, 2, 2, 1, 0, 1, 1, 0];

#[inline(always)]
fn each_line(lines: u128, mut visit: impl FnMut(usize)) {
    for (half, word) in [lines as u64, (lines >> 64) as u64].into_iter().enumerate() {
        for line in bits(word) {
            visit((64 * half + line) % 128);
        }
    }
}

#[derive(Clone, Copy, Default)]
struct Side {
    stones: u64,
    /// Cells that complete a line, filled ones among them.
    threats: u64,
    /// The lines with at least one stone, and with at least two and three.
    held: [u128; 3],
}

#[derive(Clone)]
pub(in crate::engine) struct Cube {
    geometry: &'static Geometry,
    sides: [Side; 2],
    stones: usize,
    earlier: Vec<Side>,
}

impl Cube {
    pub fn suits(rules: &Rules) -> bool {
        // A run cannot pass four here, so `exact` changes nothing.
        rules.size() == [4; 3]
            && rules.k() == 4
            && rules.has_gravity()
            && !rules.has_wrap()
            && !rules.is_misere()
    }

    pub fn new(position: &Position) -> Self {
        static GEOMETRY: OnceLock<Geometry> = OnceLock::new();
        let geometry = GEOMETRY.get_or_init(|| Geometry::new(position.rules()));
        let mut cube =
            Self { geometry, sides: Default::default(), stones: position.stone_count(), earlier: Vec::new() };
        for cell in 0..64 {
            if let Some(player) = position.stone(Cell::new(cell)) {
                cube.place(cell, player.index());
            }
        }
        cube
    }

    #[inline]
    fn place(&mut self, cell: usize, player: usize) {
        let (lines, spoiled) = (self.geometry.through[cell % 64], self.sides[1 - player].held[0]);
        let side = &mut self.sides[player];
        side.stones |= 1 << cell;
        each_line(lines & side.held[1] & !spoiled, |line| side.threats |= self.geometry.masks[line]);
        side.held =
            [side.held[0] | lines, side.held[1] | side.held[0] & lines, side.held[2] | side.held[1] & lines];
    }

    #[inline(always)]
    fn empty(&self) -> u64 {
        !(self.sides[0].stones | self.sides[1].stones)
    }

    #[inline(always)]
    fn playable(&self) -> u64 {
        (!self.empty() << 16 | FLOOR) & self.empty()
    }

    /// The playable cells that are not beneath a threat of the opponent.
    #[inline(always)]
    fn safe(&self) -> u64 {
        self.playable() & !(self.sides[1 - self.mover()].threats >> 16)
    }

    /// A player's unspoiled lines with exactly one stone, or two.
    #[inline(always)]
    fn lines_with(&self, player: usize, stones: usize) -> u128 {
        let held = &self.sides[player].held;
        held[stones - 1] & !held[stones] & !self.sides[1 - player].held[0]
    }

    #[inline(always)]
    fn worth(&self, cell: usize, player: usize) -> usize {
        let through = self.geometry.through[cell % 64];
        let ones = (self.lines_with(player, 1) & through).count_ones().min(2);
        let twos = (self.lines_with(player, 2) & through).count_ones().min(2);
        ((3 * twos + ones) as usize).max(THREAT * (self.sides[player].threats >> cell & 1) as usize)
    }

    /// A cell's worth to the player to move and to the other. Above the board there is none.
    #[inline(always)]
    fn worths(&self, cell: usize) -> usize {
        let worths = self.worth(cell % 64, self.mover()) * WORTHS + self.worth(cell % 64, 1 - self.mover());
        worths * usize::from(cell < 64)
    }

    /// Whether a player's stone here would make a playable threat, and on which levels it would make others.
    #[inline(always)]
    fn new_threats(&self, cell: usize, player: usize) -> usize {
        let mut gaps = 0;
        each_line(self.lines_with(player, 2) & self.geometry.through[cell % 64], |line| {
            gaps |= self.geometry.masks[line]
        });
        gaps &= self.empty() & !(1 << cell);
        let later = gaps & !self.playable();
        let at = |level: usize| usize::from(later >> (16 * level) & FLOOR != 0);
        usize::from(gaps != later) * 8 + at(1) * 4 + at(2) * 2 + at(3)
    }

    /// The cells where a stone makes a threat that can be played next.
    #[inline(always)]
    fn forcing(&self, lines: u128) -> u64 {
        let (playable, empty) = (self.playable(), self.empty());
        let mut forcing = self.sides[self.mover()].threats >> 16;
        each_line(lines, |line| {
            let gaps = self.geometry.masks[line] & empty;
            // Both gaps can be played, or one lies on the other.
            forcing |= if gaps & !playable & !(gaps << 16) == 0 { gaps } else { 0 };
        });
        forcing & playable
    }
}

impl Model for Cube {
    const VALUE_ROWS: usize = PLY_ROWS + 65;
    const POLICY_WEIGHTS: usize = 6 * 2400;

    fn pruning(&self) -> Pruning {
        Pruning { margin: 90, width: 5, widening: 6, by_rank: 8, by_promise: 5, threats: 12 }
    }

    fn spot_count(&self) -> usize {
        64
    }

    fn empty_count(&self) -> usize {
        64 - self.stones
    }

    fn action(&self, spot: Spot) -> Move {
        Move::new(usize::from(spot) % 16)
    }

    fn landing(&self, action: Move) -> Option<Spot> {
        bits(self.playable()).find(|cell| cell % 16 == action.index()).map(|cell| cell as Spot)
    }

    #[inline(always)]
    fn mover(&self) -> usize {
        self.stones % 2
    }

    #[inline]
    fn key(&self) -> u64 {
        scramble(self.sides[0].stones ^ scramble(self.sides[1].stones))
    }

    #[inline]
    fn play(&mut self, spot: Spot) {
        self.earlier.push(self.sides[self.mover()]);
        self.place(spot.into(), self.mover());
        self.stones += 1;
    }

    #[inline]
    fn undo(&mut self) {
        if let Some(side) = self.earlier.pop() {
            self.stones -= 1;
            self.sides[self.mover()] = side;
        }
    }

    #[inline]
    fn situation(&self) -> Situation {
        let playable = self.playable();
        let dangers = self.sides[1 - self.mover()].threats & playable;
        if self.sides[self.mover()].threats & playable != 0 {
            Situation::Won(1)
        } else if (self.sides[0].held[0] & self.sides[1].held[0]) == (1 << LINES) - 1 {
            Situation::Drawn
        } else if self.safe() == 0 || dangers & !self.safe() != 0 || dangers & dangers.wrapping_sub(1) != 0 {
            Situation::Lost(2)
        } else if dangers != 0 {
            Situation::Forced(dangers.trailing_zeros() as Spot)
        } else {
            Situation::Quiet
        }
    }

    fn completes(&self, spot: Spot, player: usize) -> bool {
        self.sides[player].threats >> spot & 1 == 1
    }

    fn candidates(&self, moves: &mut Vec<Spot>) {
        moves.extend(bits(self.playable()).map(|cell| cell as Spot));
    }

    #[inline]
    fn sensible_moves(&self, moves: &mut Vec<Spot>) {
        moves.extend(bits(self.safe()).map(|cell| cell as Spot));
    }

    #[inline]
    fn forcing_moves(&self, _last: Option<Spot>, moves: &mut Vec<Spot>) {
        // Every stone opens the cell above it, so an unrelated threat may still be what a win needs.
        let forcing = self.forcing(self.lines_with(self.mover(), 2));
        moves.extend(bits(forcing & self.safe()).map(|cell| cell as Spot));
    }

    #[inline(always)]
    fn value_features(&self, mut row: impl FnMut(usize)) -> usize {
        /// Nothing much, a line with two stones, or a threat.
        const COARSE: [usize; 16] = [0, 0, 0, 1, 1, 1, 1, 1, 1, 2, 0, 0, 0, 0, 0, 0];
        // For each cell: 0 if filled, 1 if playable, 2 if next, and 3 if higher.
        let mut waits = [0u8; 256];
        // Each column's cells as digits, after a leading 1 that tells different heights apart.
        let (mut threats, mut patterns) = ([1; 16], [1; 16]);
        for cell in bits(self.empty()) {
            let (first, second, column) = (self.worth(cell, 0), self.worth(cell, 1), cell % 16);
            let wait = (self.empty() & (PILLAR << column) & ((1 << cell) - 1)).count_ones() as usize;
            waits[cell] = (wait as u8 + 1).min(3);
            let kind = COLUMN_KINDS[column] * 4 + cell / 16;
            row(CELL_ROWS + ((kind * 4 + wait) * WORTHS + first) * WORTHS + second);
            let (first, second) = (COARSE[first % 16], COARSE[second % 16]);
            threats[column] = threats[column] * 4 + first / 2 * 2 + second / 2;
            patterns[column] = patterns[column] * 9 + first * 3 + second;
        }
        for column in 0..16 {
            row(THREAT_COLUMN_ROWS + threats[column]);
            row(COLUMN_ROWS + patterns[column]);
        }
        for player in 0..2 {
            each_line(
                self.sides[player].held[0] & !self.sides[1 - player].held[0],
                #[inline(always)]
                |line| {
                    let cells = self.geometry.cells[line].iter();
                    let pattern =
                        cells.fold(0, |pattern, &cell| pattern * 4 + usize::from(waits[usize::from(cell)]));
                    row((usize::from(self.geometry.kinds[line]) * 2 + player) * 256 + pattern);
                },
            );
        }
        row(PLY_ROWS + self.stones);
        self.mover()
    }

    #[inline(always)]
    fn move_features(&self, spot: Spot) -> MoveFeatures {
        let (cell, mover) = (usize::from(spot), self.mover());
        let place = (mover * 3 + COLUMN_KINDS[cell % 16]) * 4 + cell / 16;
        [
            place * 100 + self.worths(cell),
            2400 + place * 100 + self.worths(cell + 16),
            2 * 2400 + (mover * 4 + cell / 16) * 100 + self.worths(cell + 32),
            3 * 2400 + place * 16 + self.stones / 4,
            4 * 2400 + (mover * 16 + self.new_threats(cell, mover)) * 16 + self.stones / 4,
            5 * 2400 + (mover * 16 + self.new_threats(cell, 1 - mover)) * 16 + self.stones / 4,
        ]
    }
}
