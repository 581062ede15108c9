//! The cells and lines that one search looks at: the whole board if it is small, else the part near the stones.

use std::cmp::Reverse;
use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use super::live_line::LiveLine;
use crate::game::{Geometry, general_path};
use crate::search::{Budget, stone_key};
use crate::{Cell, Player, Position, Rules};

general_path!(
    GRAVITY | PLACEMENT | WRAP | OVERLINES | MISERE | MANY_PLAYERS | LONG_TURNS | FOULS | CLOSED_ENDS
);

/// A cell, in a board's own numbering.
pub type Square = u16;

pub(crate) const NOWHERE: Square = Square::MAX;
const MOST_SQUARES: usize = 4096;
/// The most cells of all lines together.
const MOST_LINE_CELLS: usize = 100_000;

/// How a line stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Standing {
    /// The players who can still complete it, a bit each.
    pub able: u16,
    pub missing: u16,
}

pub(crate) struct Site {
    /// With gravity, the empty cells next to it in its column.
    pub above: Square,
    pub below: Square,
    /// With gravity, the cells from this one to the top of the board.
    pub headroom: usize,
    /// From 0 to 7, how many lines pass here compared with the busiest square.
    pub traffic: usize,
}

pub struct Region {
    pub rules: Rules,
    pub cells: Vec<Cell>,
    pub sites: Vec<Site>,
    /// The squares of each line that were empty at the start, and those just past its ends.
    pub lines: Geometry,
    pub flanks: Geometry,
    pub standings: Vec<Standing>,
    /// For each line, [`LiveLine::spared`].
    pub spared: Vec<u16>,
    /// The squares that can be played at the start, those nearest the centre first.
    ///
    /// A point that is forbidden then stays shut, and one that becomes forbidden later is not noticed.
    pub open: Vec<Square>,
    pub stones: usize,
    pub key: u64,
    /// Who makes each move from here on.
    pub movers: Arc<[Player]>,
}

impl Region {
    /// The region of a game that is not over, less the lines that are hidden.
    pub fn new(position: &Position, is_hidden: impl Fn(&LiveLine) -> bool, budget: &Budget) -> Self {
        let rules = position.rules();
        let mut builder = Builder {
            position,
            cells: Vec::new(),
            squares: HashMap::new(),
            live_lines: Vec::new(),
            line_cells: 0,
        };
        if rules.cell_count() <= MOST_SQUARES && rules.line_count() <= (MOST_LINE_CELLS / rules.k()) as u64 {
            // Squares that stay the same from move to move keep the search's table useful.
            (0..rules.cell_count()).for_each(|cell| builder.admit(Cell::new(cell)));
            builder.live_lines = rules.lines().filter_map(|line| LiveLine::new(position, &line)).collect();
        } else {
            builder.survey(budget);
        }
        builder.live_lines.retain(|live| !is_hidden(live));
        builder.finish()
    }

    /// Leaves open only the squares that complete a line and those nearest the last two stones.
    pub fn narrow_to_last_stones(&mut self, position: &Position) {
        const IN_SIGHT: usize = 12;
        let rules = position.rules();
        self.open.sort_by_cached_key(|&square| {
            let cell = self.cells[usize::from(square)];
            let completed = self.lines.lines_of[usize::from(square)]
                .iter()
                .map(|&line| self.standings[line as usize])
                .filter(|line| usize::from(line.missing) <= position.stones_left());
            let is_own = completed.map(|line| line.able >> position.next_player().index() & 1 == 1).max();
            let distance = |&stone: &Cell| {
                let apart = |axis| rules.coordinate(cell, axis).abs_diff(rules.coordinate(stone, axis));
                (0..rules.size().len()).map(apart).sum::<usize>()
            };
            let nearest = position.played_cells().iter().rev().take(2).map(distance).min();
            (Reverse(is_own.filter(|_| !rules.is_misere())), nearest)
        });
        self.open.truncate(IN_SIGHT);
    }
}

fn centre(rules: &Rules) -> Cell {
    Cell::new(rules.size().iter().zip(rules.strides()).map(|(side, stride)| side / 2 * stride).sum())
}

struct Builder<'a> {
    position: &'a Position,
    cells: Vec<Cell>,
    squares: HashMap<Cell, Square>,
    live_lines: Vec<LiveLine>,
    line_cells: usize,
}

impl Builder<'_> {
    fn admit(&mut self, cell: Cell) {
        self.squares.entry(cell).or_insert_with(|| {
            self.cells.push(cell);
            self.cells.len() as Square - 1
        });
    }

    /// Takes the lines nearest to completion, and then, while there is room, those that cross them.
    fn survey(&mut self, budget: &Budget) {
        let (position, rules) = (self.position, self.position.rules());
        let anywhere = position.landing(rules.move_at(centre(rules)));
        let anywhere = anywhere.or_else(|| position.landing(position.legal_moves().next()?));
        anywhere.into_iter().for_each(|cell| self.admit(cell));

        let is_set_up = position.stone_count() > position.played_cells().len();
        let all = (0..if is_set_up { rules.cell_count() } else { 0 }).map(Cell::new);
        let stones = position
            .played_cells()
            .iter()
            .rev()
            .copied()
            .chain(all.filter(|&cell| position.stone(cell).is_some()));
        let mut seen = HashSet::new();
        let mut live_lines = self.lines_through(stones, 30_000_000, &mut seen, budget);
        live_lines.sort_by_key(|live| live.gaps.len());
        live_lines.into_iter().for_each(|live| self.take(live));
        if self.cells.len() < MOST_SQUARES / 2 {
            let crossing =
                self.lines_through(self.cells.clone().into_iter(), MOST_LINE_CELLS, &mut seen, budget);
            crossing.into_iter().for_each(|live| self.take(live));
        }
    }

    /// New live lines through some cells, until `most` of their cells are read or a third of the time is gone.
    fn lines_through(
        &self,
        cells: impl Iterator<Item = Cell>,
        most: usize,
        seen: &mut HashSet<u64>,
        budget: &Budget,
    ) -> Vec<LiveLine> {
        const CLOCK_INTERVAL: usize = 20_000;
        let rules = self.position.rules();
        let (mut live_lines, mut read, mut kept) = (Vec::new(), 0, 0);
        for line in cells.flat_map(|cell| rules.lines_through(cell)) {
            read += line.len();
            let is_late =
                || budget.is_out() || budget.controls().time.is_some_and(|time| budget.elapsed() > time / 3);
            if read > most || read % CLOCK_INTERVAL < line.len() && is_late() {
                break;
            }
            // Once there is plenty, only a line that is about to be completed is worth the memory.
            let is_wanted = || {
                kept < MOST_LINE_CELLS
                    || line.iter().filter(|&&cell| self.position.stone(cell).is_none()).nth(1).is_none()
            };
            if kept < 2 * MOST_LINE_CELLS
                && is_wanted()
                && let Some(live) =
                    LiveLine::new(self.position, &line).filter(|live| seen.insert(live.identity))
            {
                kept += live.gaps.len();
                live_lines.push(live);
            }
        }
        live_lines
    }

    /// Adds a line if there is room for its cells and, with gravity, the empty ones beneath them.
    fn take(&mut self, live: LiveLine) {
        let (position, rules) = (self.position, self.position.rules());
        let room = MOST_SQUARES - self.cells.len();
        let column = |&gap: &Cell| {
            let floor = position.landing(rules.move_at(gap)).unwrap_or(gap);
            (floor.index()..=gap.index()).step_by(rules.move_count()).map(Cell::new)
        };
        if self.line_cells + live.gaps.len().max(2) > MOST_LINE_CELLS || live.gaps.len() > MOST_SQUARES {
            return;
        }
        let new: Vec<Cell> = live
            .gaps
            .iter()
            .flat_map(column)
            .filter(|cell| !self.squares.contains_key(cell))
            .take(room + 1)
            .collect();
        if new.len() <= room {
            new.into_iter().for_each(|cell| self.admit(cell));
            self.line_cells += live.gaps.len().max(2);
            self.live_lines.push(live);
        }
    }

    fn finish(self) -> Region {
        let Self { position, cells, squares, live_lines, .. } = self;
        let rules = position.rules();
        let square = |cell: &Cell| squares.get(cell).copied();
        let neighbour = |index: Option<usize>| {
            let cell =
                index.map(Cell::new).filter(|&cell| rules.has_gravity() && position.stone(cell).is_none());
            cell.as_ref().and_then(square).unwrap_or(NOWHERE)
        };
        let index = |cells_of: fn(&LiveLine) -> &[Cell]| {
            let squares = |live| cells_of(live).iter().filter_map(square).map(u32::from).collect();
            Geometry::of_lines(cells.len(), live_lines.iter().map(squares).collect())
        };
        let (lines, flanks) = (index(|live| &live.gaps), index(|live| &live.flanks));
        let busiest = lines.lines_of.iter().map(Vec::len).max().unwrap_or(0).max(1);
        let site = |(cell, lines): (&Cell, &Vec<u32>)| Site {
            above: neighbour(Some(cell.index() + rules.move_count())),
            below: neighbour(cell.index().checked_sub(rules.move_count())),
            headroom: (rules.cell_count() - 1 - cell.index()) / rules.move_count() + 1,
            traffic: 7 * lines.len() / busiest,
        };
        let sites = cells.iter().zip(&lines.lines_of).map(site).collect();

        let is_playable = |cell: Cell| position.landing(rules.move_at(cell)) == Some(cell);
        let mut open: Vec<Square> =
            (0..cells.len() as Square).filter(|&square| is_playable(cells[usize::from(square)])).collect();
        open.sort_by_cached_key(|&square| {
            let off_centre = |(axis, side): (usize, &usize)| {
                (2 * rules.coordinate(cells[usize::from(square)], axis) + 1).abs_diff(*side) as u64
            };
            rules
                .move_size()
                .iter()
                .enumerate()
                .map(off_centre)
                .map(|distance| distance * distance)
                .sum::<u64>()
        });
        let stones = position.stone_count();
        Region {
            rules: rules.clone(),
            standings: live_lines
                .iter()
                .map(|live| Standing { able: live.able, missing: live.gaps.len() as u16 })
                .collect(),
            // A line with a flank outside the region is never seen to be closed.
            spared: (live_lines.iter().zip(&flanks.cells_of))
                .map(|(live, kept)| if kept.len() == live.flanks.len() { live.spared } else { u16::MAX })
                .collect(),
            key: position.indexed_stones().fold(0, |key, (cell, player)| key ^ stone_key(cell, player)),
            movers: rules.schedule().movers(stones..stones + cells.len() + 2),
            stones,
            flanks,
            cells,
            sites,
            lines,
            open,
        }
    }
}
