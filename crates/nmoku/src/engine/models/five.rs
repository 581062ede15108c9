//! Flat boards without gravity where five in a row wins.

use super::model::{MAX_SQUARES, Model, MoveFeatures, Pruning, Situation};
use crate::board::region::Square;
use crate::board::shapes::{COMBINATIONS, Sets, ShapeBoard, from_rank, rank, shape};
use crate::game::fast_path;
use crate::search::stone_key;
use crate::{Move, Position, Rules};

#[derive(Clone)]
pub struct Five {
    grid: ShapeBoard,
    empty: usize,
    centre: usize,
    played: Vec<Square>,
    mover: usize,
    key: u64,
}

impl Five {
    pub fn suits(rules: &Rules) -> bool {
        let fits = |size: &[usize]| {
            size.iter().all(|side| (5..=100).contains(side)) && ShapeBoard::square_count(size) <= MAX_SQUARES
        };
        let is_supported = fast_path!("five": PLACEMENT | OVERLINES).suits(rules.traits());
        rules.size().len() == 2 && rules.k() == 5 && is_supported && fits(rules.size())
    }

    pub fn new(position: &Position) -> Self {
        let (rules, size) = (position.rules(), position.rules().size());
        let (mut grid, mut key) = (ShapeBoard::new(size, rules.is_exact()), 0);
        for (cell, player) in position.indexed_stones() {
            grid.add(grid.square(cell), player);
            grid.forget_history();
            key ^= stone_key(grid.square(cell), player);
        }
        Self {
            empty: position.empty_count(),
            centre: grid.square(size[0] / 2 + size[1] / 2 * size[0]),
            played: position.played_cells().iter().map(|cell| grid.square(cell.index()) as Square).collect(),
            mover: position.next_player().index(),
            grid,
            key,
        }
    }

    /// The direction in which two cells are near enough to share a line.
    #[inline]
    fn direction(&self, from: usize, to: usize) -> Option<usize> {
        match self.offset(from, to) {
            (-4..=4, 0) => Some(0),
            (0, -4..=4) => Some(1),
            (across @ -4..=4, up) if across.abs() == up.abs() => Some(2 + usize::from(across != up)),
            _ => None,
        }
    }

    #[inline(always)]
    fn offset(&self, from: usize, to: usize) -> (i32, i32) {
        let (from, to) = (&self.grid.points[from], &self.grid.points[to]);
        (i32::from(to.column) - i32::from(from.column), i32::from(to.row) - i32::from(from.row))
    }

    /// Whether a stone at `square` may spoil the fours that a player would make at `target`.
    fn spoils(&self, square: usize, target: usize, player: usize) -> bool {
        let makes_four = |direction| {
            [square, target].iter().all(|&end| self.grid.points[end].shape(player, direction) >= shape::FOUR)
        };
        square == target || self.direction(square, target).is_some_and(makes_four)
    }

    #[inline(always)]
    fn is_threatened(&self) -> bool {
        self.grid.count(1 - self.mover(), rank::UNSTOPPABLE) > 0
    }
}

impl Model for Five {
    const VALUE_ROWS: usize = 2 * COMBINATIONS + 2;
    const POLICY_WEIGHTS: usize = 4 * COMBINATIONS + 4 * 256;

    fn pruning(&self) -> Pruning {
        Pruning { margin: 110, width: 5, widening: 4, by_rank: 8, by_prior: 5, threats: 12 }
    }

    fn square_count(&self) -> usize {
        self.grid.points.len()
    }

    fn empty_count(&self) -> usize {
        self.empty
    }

    fn action(&self, square: Square) -> Move {
        Move::new(self.grid.cell(square.into()))
    }

    fn landing(&self, action: Move) -> Option<Square> {
        Some(self.grid.square(action.index()) as Square)
    }

    #[inline(always)]
    fn mover(&self) -> usize {
        self.mover & 1
    }

    fn key(&self) -> u64 {
        self.key
    }

    fn play(&mut self, square: Square) {
        self.grid.add(square.into(), self.mover());
        self.key ^= stone_key(square.into(), self.mover());
        self.played.push(square);
        (self.mover, self.empty) = (self.mover ^ 1, self.empty - 1);
    }

    fn undo(&mut self) {
        if let Some(square) = self.played.pop() {
            (self.mover, self.empty) = (self.mover ^ 1, self.empty + 1);
            self.grid.remove(square.into());
            self.key ^= stone_key(square.into(), self.mover());
        }
    }

    #[inline]
    fn situation(&self) -> Situation {
        let opponent = 1 - self.mover();
        match self.grid.count(opponent, rank::FIVE) {
            _ if self.grid.count(self.mover(), rank::FIVE) > 0 => Situation::Won(1),
            2.. => Situation::Lost(2),
            1 => {
                let mut block = 0;
                self.grid.each(|sets| sets[opponent][rank::FIVE], |square| block = square as Square);
                Situation::Forced(block)
            }
            _ if self.grid.count(self.mover(), rank::UNSTOPPABLE) > 0 => Situation::Won(3),
            _ if self.is_threatened() => Situation::Threatened,
            _ if self.empty_count() == 0 => Situation::Drawn,
            _ => Situation::Quiet,
        }
    }

    fn completes(&self, square: Square, player: usize) -> bool {
        self.grid.points[usize::from(square)].rank(player) == rank::FIVE
    }

    fn candidates(&self, moves: &mut Vec<Square>) {
        let first = moves.len();
        let useful = |sets: &Sets| from_rank(&sets[0], rank::USEFUL) | from_rank(&sets[1], rank::USEFUL);
        self.grid.each(useful, |square| moves.push(square as Square));
        if moves.len() == first {
            moves.extend(
                (0..).zip(&self.grid.points).filter(|(_, point)| point.is_empty()).map(|(square, _)| square),
            );
            moves[first..].sort_by_key(|&square| {
                let (across, up) = self.offset(self.centre, square.into());
                across * across + up * up
            });
            moves.truncate(first + 9);
        }
    }

    fn sensible_moves(&self, moves: &mut Vec<Square>) {
        if !self.is_threatened() {
            return self.candidates(moves);
        }
        let (mover, opponent) = (self.mover(), 1 - self.mover());
        let fours = |sets: &Sets| from_rank(&sets[0], rank::FOUR) | from_rank(&sets[1], rank::FOUR);
        self.grid.each(fours, |square| {
            let mut answers = true;
            self.grid.each(
                |sets| sets[opponent][rank::UNSTOPPABLE],
                |target| answers &= self.spoils(square, target, opponent),
            );
            if answers || self.grid.points[square].rank(mover) >= rank::FOUR {
                moves.push(square as Square);
            }
        });
    }

    #[inline]
    fn forcing_moves(&self, last: Option<Square>, moves: &mut Vec<Square>) {
        let mover = self.mover();
        if self.grid.count(mover, rank::FOUR_AND_MORE) == 0 {
            return;
        }
        self.grid.each(
            |sets| sets[mover][rank::FOUR_AND_MORE],
            |square| {
                if last.is_none_or(|last| self.direction(last.into(), square).is_some()) {
                    moves.push(square as Square);
                }
            },
        );
    }

    #[inline(always)]
    fn value_features(&self, mut row: impl FnMut(usize)) -> usize {
        for (rows, player) in [(0, self.mover()), (COMBINATIONS, 1 - self.mover())] {
            self.grid.each(
                #[inline(always)]
                |sets| from_rank(&sets[player], rank::USEFUL),
                #[inline(always)]
                |square| row(rows + self.grid.points[square].combination(player)),
            );
        }
        row(2 * COMBINATIONS + self.mover());
        self.is_threatened().into()
    }

    #[inline(always)]
    fn move_features(&self, square: Square) -> MoveFeatures {
        const SMALL: usize = 4 * COMBINATIONS;
        let (point, mover) = (&self.grid.points[usize::from(square)], self.mover());
        let mood = usize::from(self.is_threatened());
        let nearness = |back: usize| {
            let Some(&earlier) = self.played.len().checked_sub(back).map(|place| &self.played[place]) else {
                return 0;
            };
            let (across, up) = self.offset(earlier.into(), square.into());
            (across.abs().min(7) * 8 + up.abs().min(7)) as usize
        };
        [
            mood * COMBINATIONS + point.combination(mover),
            (2 + mood) * COMBINATIONS + point.combination(1 - mover),
            SMALL + mood * 64 + nearness(1),
            SMALL + 256 + mood * 64 + nearness(2),
            SMALL + 2 * 256 + mood * 64 + point.rank(mover) * 8 + point.rank(1 - mover),
            SMALL + 3 * 256 + usize::from(point.margin),
        ]
    }
}
