//! Flat boards without gravity where five in a row wins: Gomoku, Renju and Caro.

use super::model::{MAX_SQUARES, Model, Pruning, Situation};
use crate::board::region::Square;
use crate::board::shapes::{COMBINATIONS, LINE_PATTERNS, STONES, Sets, ShapeBoard, from_rank, rank, shape};
use crate::game::fast_path;
use crate::nn::row_tables;
use crate::nn::value::Sites;
use crate::search::{Ones, stone_key};
use crate::{Move, Position, Rules};

/// With more empty cells than this, some move is taken to be allowed.
const FEW_CELLS: usize = 16;

row_tables! {
    /// Whether a line through a cell is a diagonal, and the stones within four steps along it.
    LINE = [2, LINE_PATTERNS];
    /// The mover's colour where it matters, and the shapes that the mover would make, or a forbidden point.
    OWN = [2, COMBINATIONS + 1];
    THEIRS = [2, COMBINATIONS + 1];
    /// That colour, and the distance to the edge.
    MARGIN = [2, 8];
}

/// The cells that either player could make something of.
#[inline(always)]
fn useful(sets: &Sets) -> u64 {
    from_rank(&sets[0], rank::USEFUL) | from_rank(&sets[1], rank::USEFUL)
}

#[derive(Clone)]
pub struct Five {
    grid: ShapeBoard,
    is_renju: bool,
    is_caro: bool,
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
        let is_supported =
            fast_path!("five": PLACEMENT | OVERLINES | FOULS | CLOSED_ENDS).suits(rules.traits());
        rules.size().len() == 2 && rules.k() == 5 && is_supported && fits(rules.size())
    }

    pub fn new(position: &Position) -> Self {
        let (rules, size) = (position.rules(), position.rules().size());
        let (mut grid, mut key) = (ShapeBoard::new(rules), 0);
        for (cell, player) in position.indexed_stones() {
            grid.add(grid.square(cell), player);
            grid.forget_history();
            key ^= stone_key(grid.square(cell), player);
        }
        Self {
            is_renju: rules.is_renju(),
            is_caro: rules.is_caro(),
            empty: position.empty_count(),
            centre: grid.square(size[0] / 2 + size[1] / 2 * size[0]),
            played: Vec::new(),
            mover: position.next_player().index(),
            grid,
            key,
        }
    }

    /// Gives the move to the other player, or takes that back.
    pub fn pass(&mut self) {
        self.mover ^= 1;
    }

    /// The direction in which two cells are near enough to share a line.
    #[inline]
    fn direction(&self, from: usize, to: usize) -> Option<usize> {
        match self.grid.offset(from, to) {
            (-4..=4, 0) => Some(0),
            (0, -4..=4) => Some(1),
            (across @ -4..=4, up) if across.abs() == up.abs() => Some(2 + usize::from(across != up)),
            _ => None,
        }
    }

    /// Whether a stone at `square` may spoil the fours that a player would make at `target`.
    fn spoils(&self, square: usize, target: usize, player: usize) -> bool {
        let makes_four = |direction| {
            [square, target].iter().all(|&end| self.grid.points[end].shape(player, direction) >= shape::FOUR)
        };
        square == target || self.direction(square, target).is_some_and(makes_four)
    }

    #[inline(always)]
    fn may_play(&self, square: usize, player: usize) -> bool {
        !self.is_renju || player == 1 || !self.grid.is_foul(square)
    }

    /// The forbidden points among the 64 squares of a word.
    #[inline(always)]
    fn fouls(&self, word: usize) -> u64 {
        let suspects = if self.is_renju { useful(&self.grid.sets[word]) } else { 0 };
        Ones(suspects).fold(0, |fouls, bit| fouls | u64::from(self.grid.is_foul(64 * word + bit)) << bit)
    }

    /// The squares of a rank that a player is allowed.
    fn allowed(&self, player: usize, rank: usize) -> Vec<usize> {
        let mut squares = Vec::new();
        self.grid.each(|sets| sets[player][rank], |square| squares.push(square));
        squares.retain(|&square| self.may_play(square, player));
        squares
    }

    /// Every square that the player to move is allowed.
    fn empties(&self) -> impl Iterator<Item = Square> {
        let is_allowed =
            |&square: &usize| self.grid.points[square].is_empty() && self.may_play(square, self.mover());
        (0..self.grid.points.len()).filter(is_allowed).map(|square| square as Square)
    }

    /// Whether a player has a move that makes more threats of five than one stone can stop.
    #[inline(always)]
    fn is_unstoppable(&self, player: usize) -> bool {
        self.grid.count(player, rank::UNSTOPPABLE) > 0
            && (!self.is_renju || !self.allowed(player, rank::UNSTOPPABLE).is_empty())
    }

    #[inline(always)]
    fn is_threatened(&self) -> bool {
        self.is_unstoppable(1 - self.mover())
    }

    /// Under a threat of five, where the block may be forbidden or a closed end may do as well.
    fn against_five(&self) -> Situation {
        let (mover, opponent) = (self.mover(), 1 - self.mover());
        let fives = self.allowed(opponent, rank::FIVE);
        let answers = self.grid.defences(opponent, rank::FIVE, &fives).take(if self.is_caro { 2 } else { 1 });
        Situation::of_answers(
            answers.filter(|&square| self.may_play(square, mover)).map(|square| square as Square),
            2,
        )
    }

    /// Drops the forbidden moves from `first` on.
    #[inline(always)]
    fn keep_allowed(&self, moves: &mut Vec<Square>, first: usize) {
        if self.is_renju {
            moves.extract_if(first.., |square| !self.may_play((*square).into(), self.mover())).for_each(drop);
        }
    }

    /// Adds the second player's plain fours whose block may be a forbidden point.
    fn traps(&self, moves: &mut Vec<Square>) {
        let fours = |sets: &Sets| from_rank(&sets[1], rank::FOUR);
        self.grid.each(fours, |block| {
            if self.grid.is_foul(block) {
                self.grid.each(
                    |sets| sets[1][rank::FOUR],
                    |square| {
                        moves.extend(
                            (square != block && self.spoils(square, block, 1)).then_some(square as Square),
                        )
                    },
                );
            }
        });
    }
}

impl Model for Five {
    const TABLES: &'static [&'static [usize]] = TABLES;

    fn pruning(&self) -> Pruning {
        Pruning {
            margin: 75,
            razor: 280,
            horizon: 40,
            width: 3,
            widening: 3,
            reach: 130,
            patience: 30,
            by_rank: 10,
            by_prior: 7,
            root: 16,
            principal: 2,
            obvious: 160,
            killer: 48,
            counter: 64,
            threats: 8,
            ..Pruning::UNTUNED
        }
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

    #[inline]
    fn key_after(&self, square: Square) -> Option<u64> {
        Some(self.key ^ stone_key(square.into(), self.mover()))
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
            1.. if self.is_renju || self.is_caro => self.against_five(),
            2.. => Situation::Lost(2),
            1 => {
                let mut block = 0;
                self.grid.each(|sets| sets[opponent][rank::FIVE], |square| block = square as Square);
                Situation::Forced(block)
            }
            _ if self.is_unstoppable(self.mover()) => Situation::Won(3),
            _ if self.is_threatened() => Situation::Threatened,
            _ if self.empty_count() == 0 => Situation::Drawn,
            _ if self.is_renju && self.empty <= FEW_CELLS && self.empties().next().is_none() => {
                Situation::Drawn
            }
            _ => Situation::Quiet,
        }
    }

    fn completes(&self, square: Square, player: usize) -> bool {
        self.grid.points[usize::from(square)].rank(player) == rank::FIVE
    }

    fn candidates(&self, moves: &mut Vec<Square>) {
        let first = moves.len();
        self.grid.each(useful, |square| moves.push(square as Square));
        self.keep_allowed(moves, first);
        if moves.len() == first {
            moves.extend(self.empties());
            moves[first..].sort_by_key(|&square| {
                let (across, up) = self.grid.offset(self.centre, square.into());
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
        if self.is_renju || self.is_caro {
            let (first, targets) = (moves.len(), self.allowed(opponent, rank::UNSTOPPABLE));
            let defences = self.grid.defences(opponent, rank::UNSTOPPABLE, &targets);
            let is_quiet = |&square: &usize| self.grid.points[square].rank(mover) < rank::FOUR;
            moves.extend(defences.filter(is_quiet).map(|square| square as Square));
            self.grid.each(|sets| from_rank(&sets[mover], rank::FOUR), |square| moves.push(square as Square));
            return self.keep_allowed(moves, first);
        }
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
        if self.is_renju && mover == 1 {
            self.traps(moves);
        }
        if self.grid.count(mover, rank::FOUR_AND_MORE) == 0 {
            return;
        }
        self.grid.each(
            |sets| sets[mover][rank::FOUR_AND_MORE],
            |square| {
                if last.is_none_or(|last| self.direction(last.into(), square).is_some())
                    && self.may_play(square, mover)
                {
                    moves.push(square as Square);
                }
            },
        );
    }

    #[inline(always)]
    fn describe(&self, sites: &mut impl Sites) -> usize {
        let (mover, colour) = (self.mover(), usize::from(self.is_renju) * self.mover());
        sites.open_all(
            mover,
            self.grid.sets.iter().map(useful),
            // A point can become forbidden by stones that it does not see.
            #[inline(always)]
            |word| [self.grid.sets[word][0][STONES], self.grid.sets[word][1][STONES], self.fouls(word)],
            #[inline(always)]
            |square, set| self.grid.mark_around(square, set),
            #[inline(always)]
            |square| {
                let (point, is_foul) = (&self.grid.points[square], !self.may_play(square, 0));
                let shapes =
                    |player| if is_foul && player == 0 { COMBINATIONS } else { point.combination(player) };
                let line = |direction: usize| {
                    LINE.row([direction / 2, self.grid.line_pattern(point, mover, direction)])
                };
                let (own, theirs) =
                    (OWN.row([colour, shapes(mover)]), THEIRS.row([colour, shapes(1 - mover)]));
                [line(0), line(1), line(2), line(3), own, theirs, MARGIN.row([colour, point.margin.into()])]
            },
        );
        colour * 2 + usize::from(self.is_threatened())
    }
}
