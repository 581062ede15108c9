//! The 4x4x4 board with gravity and k=4, on sets of lines. `docs/performance.md` has what a model
//! of its own is worth ("cube").

mod features;

use std::sync::OnceLock;

use super::model::{Model, Pruning, Situation};
use crate::board::line_sets::{LineSets, LineTable};
use crate::board::region::Square;
use crate::game::{Geometry, fast_path};
use crate::nn::value::Sites;
use crate::search::{Ones, scramble};
use crate::{Move, Player, Position, Rules};

const FLOOR: u64 = 0xffff;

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
    const TABLES: &'static [&'static [usize]] = features::TABLES;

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
        self.features(sites);
        self.mover() * 4 + (self.stones() / 12).min(3)
    }
}
