//! A gravity board as bit masks, and a position on it. A cell's bit is its index, so rows lie in order.
//!
//! Shifts find every threat and live line at once, for all moves side by side, which no table of lines can.
//! `docs/performance.md` has what that is worth ("gravity").

mod listed;
mod ray;

use listed::LineList;
pub use listed::LiveLines;
use ray::Ray;

use crate::game::{Geometry, fast_path};
use crate::search::{Bits, Lanes};
use crate::{Position, Rules};

/// The most columns, and the most directions that hold a line.
pub const LANES: usize = 16;

/// The masks of one game.
#[repr(C, align(64))]
pub struct Masks<B> {
    pub columns: [B; LANES],
    pub steps: [B; LANES],
    two_steps: [B; LANES],
    pub starts: [B; LANES],
    pub directions: usize,
    pub k: usize,
    /// The number of columns, which is how many bits lie between a cell and the one above it.
    pub width: usize,
    pub cell_count: usize,
    /// The bits in one row, two rows, four and so on, or 0 where that is the whole board.
    rises: [B; 7],
    pub all: B,
    pub bottom: B,
    pub top: B,
    /// The top row, and every second row below it.
    pub upper: B,
    /// How many lines pass through each cell.
    pub line_counts: [u8; 128],
    /// Each cell's column, and how many cells are above it.
    pub places: [[u8; 2]; 128],
    /// The reflections and turns of the board but the identity, each as the place that each column goes to.
    pub symmetries: Vec<[u8; LANES]>,
    listed: Option<Box<LineList<B>>>,
}

/// A position in which nobody has a line, as the player to move sees it.
#[derive(Clone, Copy, Debug)]
pub struct Bitboard<B> {
    pub own: B,
    pub other: B,
    /// A cell in none of the three is closed to both players.
    pub empty: B,
    /// The empty cells that would complete a line.
    pub own_threats: B,
    pub other_threats: B,
    /// The cells, empty or not, of a player's lines that still matter. A line through one of the player's own threats
    /// does not, since that cell wins by itself, nor does one through a cell that is [`Masks::unreachable`].
    pub own_live: B,
    pub other_live: B,
    /// The cell that was filled last.
    pub last: u8,
    /// How many more moves there are that only pass time. One is played as the top cell of a full column.
    pub spare: u8,
}

impl<B: Bits> Bitboard<B> {
    /// How many moves would fill the board.
    #[inline(always)]
    pub fn left(&self) -> u32 {
        self.empty.count() + u32::from(self.spare)
    }

    /// The position after a move, given the mover's threats after it. Its live cells may be too many.
    #[inline(always)]
    pub fn after(&self, cell: B, threats: B) -> Self {
        Self {
            own: self.other,
            other: self.own | cell & self.empty,
            empty: self.empty & !cell,
            spare: self.spare - u8::from(!(cell & self.empty).any()),
            own_threats: self.other_threats & !cell,
            other_threats: threats,
            own_live: self.other_live,
            other_live: self.own_live,
            last: cell.first() as u8,
        }
    }

    /// Keeps one spare move at most, if the target only asks who wins. Either player can answer a pass with a pass.
    #[inline(always)]
    pub fn drop_spare_pairs(&mut self, target: i32) {
        self.spare &= if matches!(target, 0 | 1) { 1 } else { u8::MAX };
    }
}

impl<B: Bits> Masks<B> {
    /// The masks of a game, if it is one whose lines are shifts of a bitboard, and where a line wins.
    pub fn new(rules: &Rules) -> Option<Self> {
        let (width, cell_count) = (rules.move_count(), rules.cell_count());
        // A key takes a bit a cell and one more a column.
        let fits =
            width <= LANES && cell_count <= B::CAPACITY && cell_count + width <= 128 && width < cell_count;
        if !(fits && fast_path!("gravity": GRAVITY).suits(rules.traits())) {
            return None;
        }
        let mask = |keep: &dyn Fn(usize) -> bool| {
            B::truncate((0..cell_count).filter(|&cell| keep(cell)).map(|cell| 1 << cell).sum())
        };
        let rows_above = |cell: usize| (cell_count - 1 - cell) / width;
        let geometry = Geometry::new(rules, usize::MAX)?;
        // Sixteen columns may have 384 symmetries, which would cost more than they save.
        let maps = rules.symmetries(8).into_iter().skip(1);
        let mut grid = Self {
            columns: std::array::from_fn(|column| mask(&|cell| cell % width == column)),
            steps: [B::ZERO; LANES],
            two_steps: [B::ZERO; LANES],
            starts: [B::ZERO; LANES],
            directions: 0,
            k: rules.k(),
            width,
            cell_count,
            rises: std::array::from_fn(|step| {
                B::truncate(if width << step < cell_count { width << step } else { 0 } as u128)
            }),
            all: mask(&|_| true),
            bottom: mask(&|cell| cell < width),
            top: mask(&|cell| rows_above(cell) == 0),
            upper: mask(&|cell| rows_above(cell) % 2 == 0),
            line_counts: std::array::from_fn(|cell| geometry.lines_of.get(cell).map_or(0, Vec::len) as u8),
            places: std::array::from_fn(|cell| {
                [cell % width, rows_above(cell % cell_count)].map(|it| it as u8)
            }),
            symmetries: maps.map(|map| std::array::from_fn(|column| map[column % width] as u8)).collect(),
            listed: None,
        };
        for line in &geometry.cells_of {
            let step = B::truncate(line[0].abs_diff(line[1]).into());
            let direction = grid.steps.iter().position(|&known| known == step || !known.any())?;
            let first = line[0].min(line[line.len() - 1]);
            (grid.steps[direction], grid.two_steps[direction]) = (step, B::truncate(2 * step.widen()));
            grid.starts[direction] = grid.starts[direction] | B::truncate(1 << first);
            grid.directions = grid.directions.max(direction + 1);
        }
        grid.listed = grid.is_solid().then(|| LineList::new(&geometry)).flatten().map(Box::new);
        Some(grid)
    }

    /// Whether lines run in more directions than a flat board's four.
    #[inline(always)]
    pub fn is_solid(&self) -> bool {
        self.directions > 4
    }

    /// The list of lines, where there is one and these lanes are narrow enough for it to pay.
    #[inline(always)]
    pub fn listed<V: Lanes>(&self) -> Option<&LineList<B>> {
        self.listed.as_deref().filter(|_| V::WIDTH <= 2)
    }

    pub fn node(&self, position: &Position) -> Bitboard<B> {
        let cells_of = |owner| {
            let cells = position.stones().iter().enumerate().filter(|(_, stone)| **stone == owner);
            B::truncate(cells.map(|(cell, _)| 1 << cell).sum())
        };
        self.node_of(cells_of(Some(position.next_player())), cells_of(None))
    }

    pub fn node_of(&self, own: B, empty: B) -> Bitboard<B> {
        self.node_with::<B, 0>(own, self.all ^ own ^ empty, empty)
    }

    #[inline(always)]
    pub fn node_with<V: Lanes<Bits = B>, const K: usize>(&self, own: B, other: B, empty: B) -> Bitboard<B> {
        let (own_threats, other_threats) =
            (self.threats::<V, K>(own) & empty, self.threats::<V, K>(other) & empty);
        let open = empty & !self.unreachable(own_threats, other_threats);
        let (own_live, other_live) = (
            self.line_cells::<V, K>(own | open & !own_threats),
            self.line_cells::<V, K>(other | open & !other_threats),
        );
        Bitboard { own, other, empty, own_threats, other_threats, own_live, other_live, last: 0, spare: 0 }
    }

    /// One direction in every lane, to work on several boards.
    #[inline(always)]
    pub fn ray<V: Lanes<Bits = B>, const K: usize>(&self, direction: usize) -> Ray<V, K> {
        Ray {
            step: V::splat(self.steps[direction % LANES]),
            two_steps: V::splat(self.two_steps[direction % LANES]),
            starts: V::splat(self.starts[direction % LANES]),
            k: self.k,
        }
    }

    /// A different direction in each lane, to work on one board.
    #[inline(always)]
    pub fn rays<V: Lanes<Bits = B>, const K: usize>(&self, group: usize) -> Ray<V, K> {
        let first = group * V::WIDTH % LANES;
        Ray {
            step: V::load(&self.steps[first..]),
            two_steps: V::load(&self.two_steps[first..]),
            starts: V::load(&self.starts[first..]),
            k: self.k,
        }
    }

    /// The directions that have any of the lines that `lines` picks.
    ///
    /// A cube has 13 directions, and by the middle of a game most hold nothing. A flat board's four are not worth sifting.
    #[inline(always)]
    pub fn directions_with<V: Lanes<Bits = B>, const K: usize>(&self, lines: impl Fn(Ray<V, K>) -> V) -> u64 {
        if !self.is_solid() {
            return 0b1111;
        }
        let mut directions = 0;
        for group in 0..self.directions.div_ceil(V::WIDTH) {
            directions |= lines(self.rays::<V, K>(group)).nonzero() << (group * V::WIDTH);
        }
        directions.into()
    }

    /// The cells of the lines that these stones lack at most one cell of.
    #[inline(always)]
    pub fn threats<V: Lanes<Bits = B>, const K: usize>(&self, stones: B) -> B {
        let mut cells = V::splat(B::ZERO);
        for group in 0..self.directions.div_ceil(V::WIDTH) {
            let rays = self.rays::<V, K>(group);
            cells = cells | rays.cells(rays.nearly_within(V::splat(stones)).0);
        }
        cells.union()
    }

    /// The empty cells at which one more stone makes a threat.
    #[inline(always)]
    pub fn threat_makers<V: Lanes<Bits = B>, const K: usize>(&self, stones: B, empty: B) -> B {
        let mut cells = V::splat(B::ZERO);
        for group in 0..self.directions.div_ceil(V::WIDTH) {
            let rays = self.rays::<V, K>(group);
            cells = cells
                | rays.cells(rays.nearly_within(V::splat(stones)).1 & rays.within(V::splat(stones | empty)));
        }
        cells.union() & empty
    }

    /// The cells of the lines that lie wholly within `area`.
    #[inline(always)]
    pub fn line_cells<V: Lanes<Bits = B>, const K: usize>(&self, area: B) -> B {
        if let Some(lines) = self.listed::<V>() {
            let mut cells = B::ZERO;
            lines.each_without(!area, |line| cells = cells | line);
            return cells;
        }
        let mut cells = V::splat(B::ZERO);
        for group in 0..self.directions.div_ceil(V::WIDTH) {
            let rays = self.rays::<V, K>(group);
            cells = cells | rays.cells(rays.within(V::splat(area)));
        }
        cells.union()
    }

    /// The lines that lie wholly within `area`, for each direction, and the directions that have any.
    #[inline(always)]
    pub fn lines_within<V: Lanes<Bits = B>, const K: usize>(&self, area: B) -> ([B; LANES], u64) {
        let (mut starts, mut directions) = ([B::ZERO; LANES], 0);
        for group in 0..self.directions.div_ceil(V::WIDTH) {
            let lines = self.rays::<V, K>(group).within(V::splat(area));
            lines.store(&mut starts[group * V::WIDTH % LANES..]);
            directions |= u64::from(lines.nonzero()) << (group * V::WIDTH);
        }
        (starts, directions)
    }

    #[inline(always)]
    pub fn above<V: Lanes<Bits = B>>(&self, cells: V) -> V {
        cells.up(V::splat(B::truncate(self.width as u128)))
    }

    #[inline(always)]
    pub fn below<V: Lanes<Bits = B>>(&self, cells: V) -> V {
        cells.down(V::splat(B::truncate(self.width as u128)))
    }

    /// These cells and all that are above them, past the top of the board too.
    #[inline(always)]
    pub fn fill_up<V: Lanes<Bits = B>>(&self, cells: V) -> V {
        self.fill::<V, true>(cells)
    }

    /// These cells and all that are below them.
    #[inline(always)]
    pub fn fill_down<V: Lanes<Bits = B>>(&self, cells: V) -> V {
        self.fill::<V, false>(cells)
    }

    #[inline(always)]
    fn fill<V: Lanes<Bits = B>, const IS_UP: bool>(&self, mut cells: V) -> V {
        // A board of up to eight rows needs only the first three, which the compiler unrolls.
        let (low, high) = self.rises.split_at(3);
        for &rise in low {
            cells = cells | if IS_UP { cells.up(V::splat(rise)) } else { cells.down(V::splat(rise)) };
        }
        if high[0].any() {
            std::hint::cold_path();
            for &rise in high {
                cells = cells | if IS_UP { cells.up(V::splat(rise)) } else { cells.down(V::splat(rise)) };
            }
        }
        cells
    }

    /// The cells above a threat of both players, or above two of one player in a row. Somebody wins first.
    #[inline(always)]
    pub fn unreachable(&self, one: B, other: B) -> B {
        let ends = one & (other | self.above(one)) | other & self.above(other);
        if ends.any() { self.above(self.fill_up(ends)) } else { ends }
    }

    #[inline(always)]
    pub fn playable<V: Lanes<Bits = B>>(&self, empty: V) -> V {
        empty & !self.above(empty)
    }

    /// The moves after which the opponent cannot win at once.
    #[inline(always)]
    pub fn safe_moves(&self, node: &Bitboard<B>) -> B {
        let playable = self.playable(node.empty);
        let blocks = playable & node.other_threats;
        let moves = match blocks.count() {
            0 => playable | self.pass(node),
            1 => blocks,
            _ => B::ZERO,
        };
        moves & !self.below(node.other_threats)
    }

    /// The move that uses up a spare one, if there is any.
    #[inline(always)]
    pub fn pass(&self, node: &Bitboard<B>) -> B {
        std::hint::select_unpredictable(node.spare > 0, (self.top & !node.empty).lowest(), B::ZERO)
    }

    /// Turns the columns whose empty cells are in no live line into spare moves.
    #[inline(always)]
    pub fn close_idle(&self, node: &mut Bitboard<B>) {
        let live = (node.own_live | node.other_live) & node.empty | node.own_threats | node.other_threats;
        let idle = node.empty & !self.fill_up(self.fill_down(live));
        (node.empty, node.spare) = (node.empty ^ idle, node.spare + idle.count() as u8);
    }

    /// Drops moves that another is at least as good as.
    ///
    /// A column whose empty cells are in no live line only passes time, so one such column stands for all.
    /// And a top cell supports nothing, so a live one passes time as well as a dead one, and gains a stone.
    /// Of two top cells, one whose only live line passes through the other is no better: a player can swap the
    /// two in any strategy, and then makes each line as soon and blocks the same ones.
    #[inline(always)]
    pub fn undominated(&self, node: &Bitboard<B>, moves: B) -> B {
        let live = (node.own_live | node.other_live) & node.empty | node.own_threats | node.other_threats;
        let idle = moves & !self.fill_down(live);
        let busy = moves ^ idle;
        let tops = busy & self.top;
        match &self.listed {
            _ if !tops.any() => busy | idle.lowest(),
            Some(lines) if tops != tops.lowest() => {
                busy ^ lines.dominated(tops, [node.own_live, node.other_live])
            }
            _ => busy,
        }
    }

    /// The mover's threats after a move.
    #[inline(always)]
    pub fn threats_after<V: Lanes<Bits = B>, const K: usize>(&self, node: &Bitboard<B>, cell: B) -> B {
        let (stones, empty) = (node.own | cell & node.empty, node.empty & !cell);
        let mut threats = B::ZERO;
        match self.listed::<V>() {
            Some(lines) => lines.each_without(self.all ^ stones ^ empty, |line| {
                let gaps = line & empty;
                threats = threats | gaps.where_none(gaps ^ gaps.lowest());
            }),
            None => threats = self.threats::<V, K>(stones) & empty,
        }
        threats
    }

    /// The position after a move that makes no line.
    #[inline(always)]
    pub fn play<V: Lanes<Bits = B>, const K: usize>(&self, node: &Bitboard<B>, cell: B) -> Bitboard<B> {
        let other_live = self.line_cells::<V, K>(node.other_live & !(cell & node.empty));
        self.child::<V, K>(node, cell, self.threats_after::<V, K>(node, cell), other_live)
    }

    /// The position after a move, given the mover's threats and the opponent's live cells after it.
    #[inline(always)]
    pub fn child<V: Lanes<Bits = B>, const K: usize>(
        &self,
        node: &Bitboard<B>,
        cell: B,
        threats: B,
        other_live: B,
    ) -> Bitboard<B> {
        let mut child = Bitboard { own_live: other_live, ..node.after(cell, threats) };
        if threats != node.own_threats {
            let unreachable = self.unreachable(child.own_threats, threats);
            child.other_live = self.line_cells::<V, K>(child.other_live & !(threats | unreachable));
            if (child.own_live & unreachable).any() {
                child.own_live = self.line_cells::<V, K>(child.own_live & !unreachable);
            }
        }
        child
    }

    /// Blocks threats until none can be played, and says whether the turn has changed hands by then.
    /// It stops early at a mover who has no safe move.
    #[inline(always)]
    pub fn play_blocks<V: Lanes<Bits = B>, const K: usize>(&self, node: &mut Bitboard<B>) -> bool {
        let mut has_changed = false;
        while self.is_forced(node) && self.safe_moves(node).any() {
            *node = self.play::<V, K>(node, self.safe_moves(node));
            has_changed = !has_changed;
        }
        has_changed
    }

    #[inline(always)]
    pub fn is_forced(&self, node: &Bitboard<B>) -> bool {
        (self.playable(node.empty) & node.other_threats).any()
    }

    pub fn transform(&self, cells: B, symmetry: &[u8; LANES]) -> B {
        let shift = |count: usize| B::truncate(count as u128);
        let moved = |column: usize| {
            (cells & self.columns[column]).down(shift(column)).up(shift(symmetry[column].into()))
        };
        (0..self.width).fold(B::ZERO, |image, column| image | moved(column))
    }
}
