//! The 4x4x4 board with gravity and k=4, on sets of lines. `docs/performance.md` has what a model
//! of its own is worth ("cube").
//!
//! Features name a line or a cell by its kind under the board's eight symmetries, so the network learns
//! each idea once.

use std::sync::OnceLock;

use super::model::{Model, MoveFeatures, Pruning, Situation};
use crate::board::bit_set::BitSet;
use crate::board::line_sets::{LineSets, LineTable};
use crate::board::region::Square;
use crate::game::{Geometry, fast_path};
use crate::search::{Ones, scramble};
use crate::{Move, Player, Position, Rules};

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

struct Lines {
    table: LineTable<1, 2>,
    /// Each line's cells, in the order of its kind's first line, and its kind.
    shapes: [([u8; 4], u8); 128],
}

impl Lines {
    fn new(rules: &Rules) -> Self {
        let (mut lines, mut shapes, mut kinds) = (Vec::<Vec<u32>>::new(), [([0; 4], 0); 128], 0);
        let group = rules.symmetries(8);
        for line in rules.lines() {
            let before = lines.len();
            for image in group.iter().map(|map| Vec::from_iter(line.iter().map(|cell| map[cell.index()]))) {
                if !lines.iter().any(|known| known.iter().all(|cell| image.contains(cell))) {
                    shapes[lines.len()] = (std::array::from_fn(|place| image[place] as u8), kinds);
                    lines.push(image);
                }
            }
            kinds += u8::from(lines.len() > before);
        }
        Self { table: LineTable::of(&Geometry::of_lines(64, lines)), shapes }
    }
}

/// Corner, edge or centre, for each column.
const COLUMN_KINDS: [usize; 16] = [0, 1, 1, 0, 1, 2, 2, 1, 1, 2, 2, 1, 0, 1, 1, 0];

/// The first player is side 0.
#[derive(Clone, Copy)]
struct State {
    sets: LineSets<1, 2>,
    first_stones: u64,
    /// For each player, the cells that complete a line, filled ones among them.
    threats: [u64; 2],
}

#[derive(Clone)]
pub struct Cube {
    lines: &'static Lines,
    now: State,
    earlier: Vec<State>,
}

impl Cube {
    pub fn suits(rules: &Rules) -> bool {
        rules.size() == [4; 3]
            && rules.k() == 4
            && rules.has_gravity()
            && fast_path!("cube": GRAVITY).suits(rules.traits())
    }

    pub fn new(position: &Position) -> Self {
        static LINES: OnceLock<Lines> = OnceLock::new();
        let lines = LINES.get_or_init(|| Lines::new(position.rules()));
        let sets = lines.table.state(position, Player::from_index(0));
        let first_stones =
            position.indexed_stones().map(|(cell, player)| u64::from(player == 0) << cell).sum();
        let threats = [0, 1].map(|player| sets.winning_cells(&lines.table, player).0[0]);
        Self { lines, now: State { sets, first_stones, threats }, earlier: Vec::new() }
    }

    #[inline(always)]
    fn empty(&self) -> u64 {
        self.now.sets.empty.0[0]
    }

    #[inline(always)]
    fn stones(&self) -> usize {
        self.empty().count_zeros() as usize
    }

    #[inline(always)]
    fn playable(&self) -> u64 {
        (!self.empty() << 16 | FLOOR) & self.empty()
    }

    /// The playable cells that are not beneath a threat of the opponent.
    #[inline(always)]
    fn safe(&self) -> u64 {
        self.playable() & !(self.now.threats[1 - self.mover()] >> 16)
    }

    /// A player's live lines through a cell that have exactly one stone, or two.
    #[inline(always)]
    fn lines_with(&self, player: usize, stones: usize, cell: usize) -> BitSet<2> {
        self.now.sets.lacking(player, 4 - stones) & self.lines.table.lines_of[cell]
    }

    #[inline(always)]
    fn worth(&self, cell: usize, player: usize) -> usize {
        let (ones, twos) = (
            self.lines_with(player, 1, cell).count().min(2),
            self.lines_with(player, 2, cell).count().min(2),
        );
        ((3 * twos + ones) as usize).max(THREAT * (self.now.threats[player] >> cell & 1) as usize)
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
        let gaps =
            self.lines.table.cells_on(self.lines_with(player, 2, cell)).0[0] & self.empty() & !(1 << cell);
        let later = gaps & !self.playable();
        let at = |level: usize| usize::from(later >> (16 * level) & FLOOR != 0);
        usize::from(gaps != later) * 8 + at(1) * 4 + at(2) * 2 + at(3)
    }

    /// The cells where a stone makes a threat that can be played next.
    #[inline(always)]
    fn forcing(&self) -> u64 {
        let (playable, empty) = (self.playable(), self.empty());
        let mut forcing = self.now.threats[self.mover()] >> 16;
        for line in self.now.sets.lacking(self.mover(), 2) {
            let gaps = self.lines.table.cells_of[line].0[0] & empty;
            // Both gaps can be played, or one lies on the other.
            forcing |= if gaps & !playable & !(gaps << 16) == 0 { gaps } else { 0 };
        }
        forcing & playable
    }
}

impl Model for Cube {
    const VALUE_ROWS: usize = PLY_ROWS + 65;
    const POLICY_WEIGHTS: usize = 6 * 2400;

    fn pruning(&self) -> Pruning {
        Pruning { margin: 90, width: 5, widening: 6, by_rank: 8, by_prior: 5, threats: 12 }
    }

    fn square_count(&self) -> usize {
        64
    }

    fn empty_count(&self) -> usize {
        64 - self.stones()
    }

    fn action(&self, square: Square) -> Move {
        Move::new(usize::from(square) % 16)
    }

    fn landing(&self, action: Move) -> Option<Square> {
        Ones(self.playable()).find(|cell| cell % 16 == action.index()).map(|cell| cell as Square)
    }

    #[inline(always)]
    fn mover(&self) -> usize {
        self.now.sets.mover & 1
    }

    #[inline]
    fn key(&self) -> u64 {
        scramble(self.now.first_stones ^ scramble(!self.empty() ^ self.now.first_stones))
    }

    #[inline]
    fn play(&mut self, square: Square) {
        let (cell, mover) = (usize::from(square), self.mover());
        self.earlier.push(self.now);
        self.now.threats[mover] |= self.lines.table.cells_on(self.lines_with(mover, 2, cell)).0[0];
        self.now.first_stones |= u64::from(mover == 0) << cell;
        self.now.sets.play(&self.lines.table, cell);
    }

    #[inline]
    fn undo(&mut self) {
        if let Some(state) = self.earlier.pop() {
            self.now = state;
        }
    }

    #[inline]
    fn situation(&self) -> Situation {
        let playable = self.playable();
        let dangers = self.now.threats[1 - self.mover()] & playable;
        if self.now.threats[self.mover()] & playable != 0 {
            Situation::Won(1)
        } else if (self.now.sets.live[0] | self.now.sets.live[1]).is_empty() {
            Situation::Drawn
        } else if self.safe() == 0 || dangers & !self.safe() != 0 || dangers & dangers.wrapping_sub(1) != 0 {
            Situation::Lost(2)
        } else if dangers != 0 {
            Situation::Forced(dangers.trailing_zeros() as Square)
        } else {
            Situation::Quiet
        }
    }

    fn completes(&self, square: Square, player: usize) -> bool {
        self.now.threats[player] >> square & 1 == 1
    }

    fn candidates(&self, moves: &mut Vec<Square>) {
        moves.extend(Ones(self.playable()).map(|cell| cell as Square));
    }

    #[inline]
    fn sensible_moves(&self, moves: &mut Vec<Square>) {
        moves.extend(Ones(self.safe()).map(|cell| cell as Square));
    }

    #[inline]
    fn forcing_moves(&self, _last: Option<Square>, moves: &mut Vec<Square>) {
        // Every stone opens the cell above it, so an unrelated threat may still be what a win needs.
        moves.extend(Ones(self.forcing() & self.safe()).map(|cell| cell as Square));
    }

    #[inline(always)]
    fn value_features(&self, mut row: impl FnMut(usize)) -> usize {
        /// Nothing much, a line with two stones, or a threat.
        const COARSE: [usize; 16] = [0, 0, 0, 1, 1, 1, 1, 1, 1, 2, 0, 0, 0, 0, 0, 0];
        // For each cell: 0 if filled, 1 if playable, 2 if next, and 3 if higher.
        let mut waits = [0u8; 256];
        // Each column's cells as digits, after a leading 1 that tells different heights apart.
        let (mut threats, mut patterns) = ([1; 16], [1; 16]);
        for cell in Ones(self.empty()) {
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
            for line in self.now.sets.live[player] ^ self.now.sets.lacking(player, 4) {
                let (cells, kind) = self.lines.shapes[line % 128];
                let pattern = cells
                    .iter()
                    .fold(0, |pattern, &cell| pattern * 4 + usize::from(waits[usize::from(cell)]));
                row((usize::from(kind) * 2 + player) * 256 + pattern);
            }
        }
        row(PLY_ROWS + self.stones());
        self.mover()
    }

    #[inline(always)]
    fn move_features(&self, square: Square) -> MoveFeatures {
        let (cell, mover) = (usize::from(square), self.mover());
        let place = (mover * 3 + COLUMN_KINDS[cell % 16]) * 4 + cell / 16;
        [
            place * 100 + self.worths(cell),
            2400 + place * 100 + self.worths(cell + 16),
            2 * 2400 + (mover * 4 + cell / 16) * 100 + self.worths(cell + 32),
            3 * 2400 + place * 16 + self.stones() / 4,
            4 * 2400 + (mover * 16 + self.new_threats(cell, mover)) * 16 + self.stones() / 4,
            5 * 2400 + (mover * 16 + self.new_threats(cell, 1 - mover)) * 16 + self.stones() / 4,
        ]
    }
}
