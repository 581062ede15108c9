//! The 4x4x4 board with gravity and k=4, on sets of lines. `docs/performance.md` has what a model
//! of its own is worth ("cube").
//!
//! Features name a line or a cell by its kind under the board's eight symmetries, so the network learns
//! each idea once.

use std::sync::OnceLock;

use super::model::{Model, Pruning, Situation};
use crate::board::line_sets::{LineSets, LineTable};
use crate::board::region::Square;
use crate::game::{Geometry, fast_path};
use crate::nn::row_tables;
use crate::nn::value::Sites;
use crate::search::{Ones, scramble};
use crate::{Move, Player, Position, Rules};

const LINE_KINDS: usize = 18;
const FLOOR: u64 = 0xffff;
/// What a cell is to the player to move and to the other: nothing much, on a line with two stones, on several, or a threat.
const STATES: usize = 4 * 4;
/// The same without telling one such line from several, or no empty cell.
const SKETCHES: usize = 3 * 3 + 1;

// The first digit is the player to move, because parity favours the two differently. A cell's wait is the
// number of empty cells below it.
row_tables! {
    /// A cell: its column's kind, level, wait and state.
    CELL = [2, 3, 4, 4, STATES];
    /// Its level, whether it can be played, and the sketches of the cell below, itself and the cell above.
    STACK = [2, 4, 2, SKETCHES, SKETCHES, SKETCHES];
    /// At a playable cell, its column's sketches from the top down.
    COLUMN = [2, SKETCHES, SKETCHES, SKETCHES, SKETCHES];
    /// A line with one stone: its owner and kind, the wait here and those of the other gaps, and how many of them are busy.
    ONE = [2, 2, LINE_KINDS, 3, 7, 3];
    /// A line with two: its owner, the wait here, and the other gap's level, wait, state and threats beneath.
    TWO = [2, 2, 3, 4, 4, STATES, 3];
    PLY = [2, 32];
}

struct Lines {
    table: LineTable<1, 2>,
    kinds: [u8; 128],
}

impl Lines {
    fn new(rules: &Rules) -> Self {
        let (mut lines, mut kinds, mut kind) = (Vec::<Vec<u32>>::new(), [0; 128], 0);
        let group = rules.symmetries(8);
        for line in rules.lines() {
            let before = lines.len();
            for image in group.iter().map(|map| Vec::from_iter(line.iter().map(|cell| map[cell.index()]))) {
                if !lines.iter().any(|known| known.iter().all(|cell| image.contains(cell))) {
                    kinds[lines.len()] = kind;
                    lines.push(image);
                }
            }
            kind += u8::from(lines.len() > before);
        }
        Self { table: LineTable::of(&Geometry::of_lines(64, lines)), kinds }
    }
}

/// A number of two bits for each cell, as a byte a cell.
#[inline(always)]
fn spread(low: u64, high: u64) -> [u8; 64] {
    let bytes = |set: u64, part: usize| {
        let bits = ((set >> (8 * part) & 0xff) * 0x0101_0101_0101_0101) & 0x8040_2010_0804_0201;
        (bits + 0x7f7f_7f7f_7f7f_7f7f) >> 7 & 0x0101_0101_0101_0101
    };
    bytemuck::cast::<[[u8; 8]; 8], _>(std::array::from_fn(|part| {
        (bytes(low, part) + 2 * bytes(high, part)).to_le_bytes()
    }))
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

    /// The cells on at least one of a player's lines with two stones, and those on several.
    #[inline(always)]
    fn pairs(&self, player: usize) -> (u64, u64) {
        let (mut any, mut several) = (0, 0);
        for line in self.now.sets.lacking(player, 2) {
            let cells = self.lines.table.cells_of[line].0[0];
            (any, several) = (any | cells, several | any & cells);
        }
        (any, several)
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
    const TABLES: &'static [&'static [usize]] = TABLES;

    fn pruning(&self) -> Pruning {
        Pruning {
            margin: 90,
            razor: 270,
            width: 3,
            widening: 6,
            reach: 130,
            patience: 30,
            by_prior: 8,
            root: 16,
            principal: 2,
            obvious: 160,
            counter: 48,
            ..Pruning::UNTUNED
        }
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
        let pairs = self.now.sets.lacking(mover, 2) & self.lines.table.lines_of[cell];
        self.now.threats[mover] |= self.lines.table.cells_on(pairs).0[0];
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
    fn describe(&self, sites: &mut impl Sites) -> usize {
        const NO_CELL: usize = SKETCHES - 1;
        let (mover, empty, playable) = (self.mover(), self.empty(), self.playable());
        let players = [mover, 1 - mover];
        let (pairs, threats) = (
            [self.pairs(mover), self.pairs(1 - mover)],
            players.map(|player| self.now.threats[player] & empty),
        );
        let worths = |side: usize| {
            let ((any, several), threats) = (pairs[side], threats[side]);
            spread(any & !several | threats, several | threats)
        };
        let (own, theirs) = (worths(0), worths(1));
        let waits = spread(empty << 16 ^ empty << 32 ^ empty << 48, empty << 32);
        let beneath = |cells: u64| cells << 16 | cells << 32 | cells << 48;
        let cover = spread(beneath(threats[0]) & !beneath(threats[1]), beneath(threats[1]));
        let (filled, mut states) = (spread(!empty, 0), [0u8; 64]);
        // With a level of no cells below the board and another above it.
        let mut sketches = [NO_CELL as u8; 96];
        for cell in 0..64 {
            states[cell] = own[cell] * 4 + theirs[cell];
            let sketch = (own[cell] - own[cell] / 2) * 3 + theirs[cell] - theirs[cell] / 2;
            sketches[cell + 16] = if filled[cell] == 0 { sketch } else { NO_CELL as u8 };
        }
        let at = |bytes: &[u8; 64], cell: usize| usize::from(bytes[cell % 64]);
        let sketch = |cell: usize| usize::from(sketches[cell]);

        for cell in Ones(empty) {
            let (level, wait) = (cell / 16, at(&waits, cell));
            let place = CELL.row([mover, COLUMN_KINDS[cell % 16], level, wait, at(&states, cell)]);
            let stack =
                STACK.row([mover, level, wait.min(1), sketch(cell), sketch(cell + 16), sketch(cell + 32)]);
            sites.open(cell, [place, stack]);
        }
        for cell in Ones(playable) {
            let column = cell % 16;
            sites.add(
                cell,
                COLUMN.row([
                    mover,
                    sketch(column + 64),
                    sketch(column + 48),
                    sketch(column + 32),
                    sketch(column + 16),
                ]),
            );
        }
        for (side, player) in players.into_iter().enumerate() {
            let gaps = |line: usize| {
                let mut gaps = self.lines.table.cells_of[line].0[0] & empty;
                #[inline(always)]
                move || (gaps.trailing_zeros() as usize % 64, gaps &= gaps.wrapping_sub(1)).0
            };
            for line in self.now.sets.lacking(player, 3) {
                let (mut gap, kind) = (gaps(line), usize::from(self.lines.kinds[line % 128]));
                let cells = [gap(), gap(), gap()];
                let is_busy = |cell: usize| (pairs[side].0 >> cell & 1) as usize;
                let wait = at(&waits, cells[0]) + at(&waits, cells[1]) + at(&waits, cells[2]);
                let busy = is_busy(cells[0]) + is_busy(cells[1]) + is_busy(cells[2]);
                for cell in cells {
                    let here = at(&waits, cell);
                    sites.add(
                        cell,
                        ONE.row([mover, side, kind, here.min(2), wait - here, busy - is_busy(cell)]),
                    );
                }
            }
            for line in self.now.sets.lacking(player, 2) {
                let mut gap = gaps(line);
                let (one, other) = (gap(), gap());
                for (cell, other) in [(one, other), (other, one)] {
                    let (here, there) = (at(&waits, cell).min(2), at(&waits, other));
                    sites.add(
                        cell,
                        TWO.row([
                            mover,
                            side,
                            here,
                            other / 16,
                            there,
                            at(&states, other),
                            at(&cover, other),
                        ]),
                    );
                }
            }
        }
        sites.open(64, [PLY.row([mover, (self.stones() / 2).min(31)])]);
        mover * 4 + (self.stones() / 12).min(3)
    }
}
