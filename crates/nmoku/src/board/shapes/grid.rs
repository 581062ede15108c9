//! The cells of a flat board, each knowing what either player would make there.

use super::patterns::{self, Patterns, Summaries, place_value, rank, shape, vacancies};
use crate::Rules;
use crate::search::{Cpu, Ones};

/// The walls round the board are as thick as a window reaches.
const WALL: usize = 5;

#[derive(Clone, Copy, Default)]
#[repr(align(32))]
pub(crate) struct Point {
    /// For each player: a window a direction, their four shapes, and the summary of those.
    windows: [[u16; 4]; 2],
    shapes: [u16; 2],
    summaries: [u16; 2],
    square: u16,
    is_empty: bool,
    pub column: u8,
    pub row: u8,
    /// The distance to the edge, up to 7.
    pub margin: u8,
    /// The player who has filled it.
    pub owner: u8,
}

impl Point {
    pub fn is_empty(&self) -> bool {
        self.is_empty
    }

    #[inline(always)]
    pub fn shape(&self, player: usize, direction: usize) -> u8 {
        (self.shapes[player] >> (4 * direction) & 15) as u8
    }

    #[inline(always)]
    pub fn has_open_three_or_more(&self, player: usize) -> bool {
        const { assert!(shape::OPEN_THREE == 8) };
        self.shapes[player] & 0x8888 != 0
    }

    #[inline(always)]
    pub fn combination(&self, player: usize) -> usize {
        usize::from(self.summaries[player] / 8)
    }

    #[inline(always)]
    pub fn rank(&self, player: usize) -> usize {
        usize::from(self.summaries[player] % 8)
    }
}

/// For 64 squares: each player's set of cells of each rank, and of [`STONES`]. The idle set means nothing.
pub(crate) type Sets = [[u64; 8]; 2];
pub(crate) const STONES: usize = rank::COUNT;

/// The cells of at least a rank.
#[inline(always)]
pub(crate) fn from_rank(sets: &[u64; 8], least: usize) -> u64 {
    sets[least..rank::COUNT].iter().fold(0, |all, set| all | set)
}

/// The ranks whose cells are counted, in 16 bits each.
const COUNTERS: [u64; 8] = [0, 0, 0, 1, 1 << 16, 1 << 32, 0, 0];

#[derive(Clone)]
pub(crate) struct ShapeBoard {
    pub size: [usize; 2],
    /// One step along each of Renju's `DIRECTIONS`.
    pub steps: [isize; 4],
    /// For each direction, 16 places by a window's digits: the way to that cell, and what a friend adds to its window.
    neighbours: [(i16, u16); 64],
    /// The squares that see one, from the first of them on, for each bit of a word that the first may be at.
    stars: Vec<u64>,
    pub patterns: Patterns,
    /// For each square, player and direction, where its table of shapes starts.
    tables: Vec<[[u32; 4]; 2]>,
    summaries: &'static Summaries,
    line_patterns: &'static [u16; 1 << 16],
    pub points: Vec<Point>,
    pub sets: Vec<Sets>,
    counts: [u64; 2],
    /// What each stone overwrote. Copying it back is quicker than working it out again.
    old_sets: Vec<Sets>,
    old_counts_and_tops: Vec<([u64; 2], usize)>,
    /// A stack that ends at `top`, so that a stone's points are written with one check for room.
    old_points: Vec<Point>,
    top: usize,
}

impl ShapeBoard {
    pub fn square_count(size: &[usize]) -> usize {
        (size[0] + WALL) * (size[1] + 2 * WALL) + WALL
    }

    pub fn new(rules: &Rules) -> Self {
        let size = rules.size();
        let stride = (size[0] + WALL) as isize;
        let mut grid = Self {
            size: [size[0], size[1]],
            steps: [1, stride, stride + 1, stride - 1],
            neighbours: [(0, 0); 64],
            stars: Vec::new(),
            patterns: Patterns::new(rules),
            tables: vec![Default::default(); Self::square_count(size)],
            summaries: Summaries::shared(),
            line_patterns: patterns::line_patterns(),
            points: Vec::from_iter(
                (0..Self::square_count(size) as u16).map(|square| Point { square, ..Point::default() }),
            ),
            sets: vec![Sets::default(); Self::square_count(size).div_ceil(64)],
            counts: [0; 2],
            old_sets: Vec::new(),
            old_counts_and_tops: Vec::new(),
            old_points: Vec::new(),
            top: 0,
        };
        let squares: Vec<usize> = (0..size[0] * size[1]).map(|cell| grid.square(cell)).collect();
        for (cell, &square) in squares.iter().enumerate() {
            let (column, row) = (cell % size[0], cell / size[0]);
            let margin = column.min(row).min(size[0] - 1 - column).min(size[1] - 1 - row).min(7) as u8;
            grid.points[square] =
                Point { is_empty: true, column: column as u8, row: row as u8, margin, ..grid.points[square] };
        }
        squares.iter().for_each(|&square| grid.see_walls(square));
        grid.find_neighbours();
        grid
    }

    fn find_neighbours(&mut self) {
        for (step, neighbours) in self.steps.into_iter().zip(self.neighbours.chunks_mut(16)) {
            for steps in (1..=self.patterns.reach).flat_map(|steps| [steps, -steps]) {
                neighbours[place_value(steps).ilog(3) as usize] =
                    ((steps * step) as i16, place_value(-steps));
            }
        }
        let words = (2 * self.span() + 64).div_ceil(64);
        self.stars = vec![0; 64 * words];
        for first in 0..64 {
            // The unused places stand for the square itself.
            for (offset, _) in self.neighbours {
                let bit = (first + self.span()).wrapping_add_signed(offset.into());
                self.stars[first * words + bit / 64] |= 1 << (bit % 64);
            }
        }
    }

    /// How many squares away the furthest cell is that sees one.
    #[inline(always)]
    fn span(&self) -> usize {
        (self.patterns.reach * self.steps[2]) as usize
    }

    pub fn square(&self, cell: usize) -> usize {
        self.square_at(cell % self.size[0], cell / self.size[0])
    }

    #[inline(always)]
    pub fn square_at(&self, column: usize, row: usize) -> usize {
        (row + WALL) * (self.size[0] + WALL) + column + WALL
    }

    pub fn cell(&self, square: usize) -> usize {
        usize::from(self.points[square].column) + self.size[0] * usize::from(self.points[square].row)
    }

    fn see_walls(&mut self, square: usize) {
        let reach = self.patterns.reach;
        for (direction, step) in self.steps.into_iter().enumerate() {
            let is_on_board = |steps: isize| self.points[square.wrapping_add_signed(steps * step)].is_empty();
            let room = [-1, 1]
                .map(|sign| (1..=reach).take_while(|steps| is_on_board(sign * steps)).count() as isize);
            let window =
                (-reach..-room[0]).chain(room[1] + 1..=reach).map(|steps| 2 * place_value(steps)).sum();
            for player in 0..2 {
                self.tables[square][player][direction] = self.patterns.table(player, room);
                self.points[square].windows[player][direction] = window;
                let shape = self.shape_with(square, player, direction, 0);
                let point = &mut self.points[square];
                point.shapes[player] |= u16::from(shape) << (4 * direction);
                point.summaries[player] = self.summaries.of(point.shapes[player]);
            }
        }
    }

    /// The shape that a player would make at a square, with something added to its window.
    fn shape_with(&self, square: usize, player: usize, direction: usize, added: u16) -> u8 {
        let window = self.points[square].windows[player][direction] + added;
        self.patterns.shapes[self.tables[square][player][direction] as usize + usize::from(window)]
    }

    /// The rank that a square would keep for a player if the opponent took the empty cell so many steps from it.
    pub fn rank_after_block(&self, square: usize, player: usize, direction: usize, steps: isize) -> usize {
        let shape = u16::from(self.shape_with(square, player, direction, 2 * place_value(steps)));
        let shapes = self.points[square].shapes[player] & !(15 << (4 * direction)) | shape << (4 * direction);
        usize::from(self.summaries.of(shapes) % 8)
    }

    /// The stones near a point along a direction, as a player sees them.
    #[inline(always)]
    pub fn line_pattern(&self, point: &Point, player: usize, direction: usize) -> usize {
        self.line_patterns[usize::from(point.windows[player][direction])].into()
    }

    /// How many cells have a rank, for `FOUR_AND_MORE` and above.
    #[inline(always)]
    pub fn count(&self, player: usize, rank: usize) -> u16 {
        (self.counts[player] / COUNTERS[rank]) as u16
    }

    /// Visits the cells that a choice among each word's sets picks.
    #[inline(always)]
    pub fn each(&self, pick: impl Fn(&Sets) -> u64, mut visit: impl FnMut(usize)) {
        for (index, sets) in self.sets.iter().enumerate() {
            for bit in Ones(pick(sets)) {
                visit(64 * index + bit);
            }
        }
    }

    /// The sets that a stone can change.
    #[inline(always)]
    fn sets_around(&self, square: usize) -> std::ops::Range<usize> {
        (square - self.span()) / 64..(square + self.span()) / 64 + 1
    }

    /// Adds to a set of squares, 64 to a word, this one and those that see it.
    #[inline(always)]
    pub fn mark_around(&self, square: usize, set: &mut [u64]) {
        let (first, words) = (square - self.span(), self.stars.len() / 64);
        for (word, star) in set[first / 64..].iter_mut().zip(&self.stars[first % 64 * words..][..words]) {
            *word |= star;
        }
    }

    pub fn add(&mut self, square: usize, mover: usize) {
        Cpu::best().run(
            #[inline(always)]
            || match self.patterns.reach {
                4 => self.add_within::<8>(square, mover),
                _ => self.add_within::<10>(square, mover),
            },
        );
    }

    #[inline(always)]
    fn add_within<const NEIGHBOURS: usize>(&mut self, square: usize, mover: usize) {
        self.old_sets.extend_from_slice(&self.sets[self.sets_around(square)]);
        let first = self.top;
        self.old_counts_and_tops.push((self.counts, first));
        if self.old_points.len() <= first + 4 * NEIGHBOURS {
            self.old_points.resize(2 * first + 4 * NEIGHBOURS + 1, Point::default());
        }
        let (points, shapes, summaries) = (&mut self.points[..], self.patterns.shapes, self.summaries);
        let olds = &mut self.old_points[first..][..=4 * NEIGHBOURS];
        olds[0] = points[square];
        (points[square].is_empty, points[square].summaries, points[square].owner) =
            (false, [0; 2], mover as u8);
        // A filled cell is left as it is: whatever is played after it is taken back before it.
        let empties = (0..4).fold(0, |all, direction| {
            all | (vacancies(olds[0].windows[0][direction]) & ((1 << NEIGHBOURS) - 1)) << (16 * direction)
        });
        // Few ranks change, and each change waits for the last one to its set, so they are gathered first.
        let (mut changed, mut count) = (1u64, 1);
        for index in Ones(empties) {
            let (direction, (offset, value)) = (index / 16 % 4, self.neighbours[index % 64]);
            let other = square.wrapping_add_signed(offset.into());
            let (point, mut difference) = (&mut points[other], 0);
            olds[count] = *point;
            for player in 0..2 {
                point.windows[player][direction] += value << (player ^ mover);
                // Rules that look four steps far have a single table.
                let table = if NEIGHBOURS == 8 { 0 } else { self.tables[other][player][direction] as usize };
                let shape = u16::from(shapes[table + usize::from(point.windows[player][direction])]);
                point.shapes[player] =
                    point.shapes[player] & !(15 << (4 * direction)) | shape << (4 * direction);
                let summary = summaries.of(point.shapes[player]);
                difference |= std::mem::replace(&mut point.summaries[player], summary) ^ summary;
            }
            changed |= u64::from(difference % 8 != 0) << count;
            count += 1;
        }
        self.top = first + count;
        self.sets[square / 64][mover][STONES] |= 1 << (square % 64);
        let mut counts = self.counts;
        for index in Ones(changed) {
            let (old, other) = (&olds[index], usize::from(olds[index].square));
            for (player, count) in counts.iter_mut().enumerate() {
                let (before, after) = (old.rank(player), points[other].rank(player));
                let sets = &mut self.sets[other / 64][player];
                sets[before] ^= 1 << (other % 64);
                sets[after] ^= 1 << (other % 64);
                *count = *count + COUNTERS[after] - COUNTERS[before];
            }
        }
        self.counts = counts;
    }

    /// Takes back the last stone, which is on this square.
    pub fn remove(&mut self, square: usize) {
        let (counts, first) = self.old_counts_and_tops.pop().unwrap_or_default();
        let (points, olds) = (&mut self.points[..], &self.old_points[first..self.top]);
        Cpu::best().run(
            #[inline(always)]
            move || {
                for old in olds {
                    points[usize::from(old.square)] = *old;
                }
            },
        );
        (self.counts, self.top) = (counts, first);
        let around = self.sets_around(square);
        let first = self.old_sets.len() - around.len();
        self.sets[around].copy_from_slice(&self.old_sets[first..]);
        self.old_sets.truncate(first);
    }

    /// Makes the stones so far permanent.
    pub fn forget_history(&mut self) {
        (self.top, self.old_sets, self.old_counts_and_tops) = Default::default();
    }
}
