//! The cells and lines that one search looks at: the whole board if it is small, else the part near the stones.

use std::cmp::Reverse;
use std::collections::{HashMap, HashSet};

use super::draft::Draft;
use crate::engine::level::Oversight;
use crate::engine::models::{Spot, stone_key};
use crate::search::Budget;
use crate::{Cell, Position, Rules};

pub(in crate::engine) const NOWHERE: Spot = Spot::MAX;
const MOST_SPOTS: usize = 4096;
/// The most cells of all lines together. Lines have two or more, so their indexes fit 16 bits.
const MOST_LINE_CELLS: usize = 100_000;

/// How a line stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Standing {
    /// The players who can still complete it, a bit each.
    pub able: u16,
    pub missing: u16,
}

#[derive(Default)]
pub(super) struct Site {
    pub lines: Vec<u16>,
    pub flanked: Vec<u16>,
    /// With gravity, the empty cells next to it in its column.
    pub above: Spot,
    pub below: Spot,
    /// With gravity, the cells from this one to the top of the board.
    pub headroom: usize,
    /// From 0 to 7, how many lines pass here compared with the busiest spot.
    pub traffic: usize,
}

pub(in crate::engine) struct Scene {
    pub(super) rules: Rules,
    pub(super) cells: Vec<Cell>,
    pub(super) sites: Vec<Site>,
    /// The spots of each line that were empty at the start.
    pub(super) lines: Vec<Vec<Spot>>,
    pub(super) standings: Vec<Standing>,
    /// The spots that can be played at the start, those nearest the centre first.
    pub(super) open: Vec<Spot>,
    pub(super) stones: usize,
    pub(super) key: u64,
}

impl Scene {
    /// The scene of a game that is not over, less the lines that the player to move overlooks.
    pub fn new(position: &Position, oversight: Oversight, seed: u64, budget: &Budget) -> Self {
        let rules = position.rules();
        let mut builder =
            Builder { position, cells: Vec::new(), spots: HashMap::new(), drafts: Vec::new(), line_cells: 0 };
        if rules.cell_count() <= MOST_SPOTS && rules.line_count() <= (MOST_LINE_CELLS / rules.k()) as u64 {
            // Spots that stay the same from move to move keep the search's table useful.
            (0..rules.cell_count()).for_each(|cell| builder.admit(Cell::new(cell)));
            builder.drafts = rules.lines().filter_map(|line| Draft::new(position, &line)).collect();
        } else {
            builder.survey(budget);
        }
        builder.drafts.retain(|draft| !draft.is_overlooked(position, oversight, seed));
        let mut scene = builder.finish();
        if oversight.is_nearsighted && !rules.has_gravity() {
            scene.narrow_to_last_stones(position);
        }
        scene
    }

    fn narrow_to_last_stones(&mut self, position: &Position) {
        const IN_SIGHT: usize = 12;
        let rules = position.rules();
        self.open.sort_by_cached_key(|&spot| {
            let (cell, site) = (self.cells[usize::from(spot)], &self.sites[usize::from(spot)]);
            let completed = site
                .lines
                .iter()
                .map(|&line| self.standings[usize::from(line)])
                .filter(|line| line.missing == 1);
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
    spots: HashMap<Cell, Spot>,
    drafts: Vec<Draft>,
    line_cells: usize,
}

impl Builder<'_> {
    fn admit(&mut self, cell: Cell) {
        self.spots.entry(cell).or_insert_with(|| {
            self.cells.push(cell);
            self.cells.len() as Spot - 1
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
        let mut drafts = self.lines_through(stones, 30_000_000, &mut seen, budget);
        drafts.sort_by_key(|draft| draft.gaps.len());
        drafts.into_iter().for_each(|draft| self.take(draft));
        if self.cells.len() < MOST_SPOTS / 2 {
            let crossing =
                self.lines_through(self.cells.clone().into_iter(), MOST_LINE_CELLS, &mut seen, budget);
            crossing.into_iter().for_each(|draft| self.take(draft));
        }
    }

    /// New live lines through some cells, until `most` of their cells are read or a third of the time is gone.
    fn lines_through(
        &self,
        cells: impl Iterator<Item = Cell>,
        most: usize,
        seen: &mut HashSet<u64>,
        budget: &Budget,
    ) -> Vec<Draft> {
        const CLOCK_INTERVAL: usize = 20_000;
        let rules = self.position.rules();
        let (mut drafts, mut read, mut kept) = (Vec::new(), 0, 0);
        for line in cells.flat_map(|cell| rules.lines_through(cell)) {
            read += line.len();
            let is_late = || {
                budget.spend(0).is_err()
                    || budget.controls().time.is_some_and(|time| budget.elapsed() > time / 3)
            };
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
                && let Some(draft) =
                    Draft::new(self.position, &line).filter(|draft| seen.insert(draft.identity))
            {
                kept += draft.gaps.len();
                drafts.push(draft);
            }
        }
        drafts
    }

    /// Adds a line if there is room for its cells and, with gravity, the empty ones beneath them.
    fn take(&mut self, draft: Draft) {
        let (position, rules) = (self.position, self.position.rules());
        let room = MOST_SPOTS - self.cells.len();
        let column = |&gap: &Cell| {
            let floor = position.landing(rules.move_at(gap)).unwrap_or(gap);
            (floor.index()..=gap.index()).step_by(rules.move_count()).map(Cell::new)
        };
        if self.line_cells + draft.gaps.len().max(2) > MOST_LINE_CELLS || draft.gaps.len() > MOST_SPOTS {
            return;
        }
        let new: Vec<Cell> = draft
            .gaps
            .iter()
            .flat_map(column)
            .filter(|cell| !self.spots.contains_key(cell))
            .take(room + 1)
            .collect();
        if new.len() <= room {
            new.into_iter().for_each(|cell| self.admit(cell));
            self.line_cells += draft.gaps.len().max(2);
            self.drafts.push(draft);
        }
    }

    fn finish(self) -> Scene {
        let Self { position, cells, spots, drafts, .. } = self;
        let rules = position.rules();
        let spot = |cell: &Cell| spots.get(cell).copied();
        let neighbour = |index: Option<usize>| {
            let cell =
                index.map(Cell::new).filter(|&cell| rules.has_gravity() && position.stone(cell).is_none());
            cell.as_ref().and_then(spot).unwrap_or(NOWHERE)
        };
        let site = |cell: &Cell| Site {
            above: neighbour(Some(cell.index() + rules.move_count())),
            below: neighbour(cell.index().checked_sub(rules.move_count())),
            headroom: (rules.cell_count() - 1 - cell.index()) / rules.move_count() + 1,
            ..Site::default()
        };
        let mut sites: Vec<Site> = cells.iter().map(site).collect();
        let lines: Vec<Vec<Spot>> =
            drafts.iter().map(|draft| draft.gaps.iter().filter_map(spot).collect()).collect();
        for (line, draft) in drafts.iter().enumerate() {
            lines[line].iter().for_each(|&gap| sites[usize::from(gap)].lines.push(line as u16));
            draft
                .flanks
                .iter()
                .filter_map(spot)
                .for_each(|flank| sites[usize::from(flank)].flanked.push(line as u16));
        }
        let busiest = sites.iter().map(|site| site.lines.len()).max().unwrap_or(0).max(1);
        sites.iter_mut().for_each(|site| site.traffic = 7 * site.lines.len() / busiest);

        let is_playable = |cell: Cell| position.landing(rules.move_at(cell)) == Some(cell);
        let mut open: Vec<Spot> =
            (0..cells.len() as Spot).filter(|&spot| is_playable(cells[usize::from(spot)])).collect();
        open.sort_by_cached_key(|&spot| {
            let off_centre = |(axis, side): (usize, &usize)| {
                (2 * rules.coordinate(cells[usize::from(spot)], axis) + 1).abs_diff(*side) as u64
            };
            rules
                .move_size()
                .iter()
                .enumerate()
                .map(off_centre)
                .map(|distance| distance * distance)
                .sum::<u64>()
        });
        let stones = position.stones().iter().enumerate();
        Scene {
            rules: rules.clone(),
            standings: drafts
                .iter()
                .map(|draft| Standing { able: draft.able, missing: draft.gaps.len() as u16 })
                .collect(),
            key: stones
                .filter_map(|(cell, &stone)| Some(stone_key(cell, stone?.index())))
                .fold(0, |key, part| key ^ part),
            stones: position.stone_count(),
            cells,
            sites,
            lines,
            open,
        }
    }
}
