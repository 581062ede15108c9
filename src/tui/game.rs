//! A game on the screen: its table, the cursor, and what the computer has found about it.

use std::path::PathBuf;

use nmoku::engine::{Analysis, Review, ReviewedMove};
use nmoku::table::{Seat, Table};
use nmoku::{Cell, Move, Position, Rules};
use ratatui::layout::Rect;

use super::grid::{self, Place};

pub struct Game {
    pub table: Table,
    /// The file of `--save`. It belongs to this game alone, so a new game never overwrites it.
    pub save_path: Option<PathBuf>,
    pub cursor: Move,
    /// The first column and row in view, and the area that they were last drawn in.
    pub scroll: Place,
    pub area: Rect,
    /// Whether the next frame scrolls to the cursor. The mouse moves it without scrolling.
    pub follows_cursor: bool,
    pub is_paused: bool,
    pub analysis: Option<Analysis>,
    pub is_analysed: bool,
    pub review: Option<Review>,
    pub replay: Option<Replay>,
    lit: (Option<Cell>, Vec<bool>),
}

/// Where a review is in the game.
pub struct Replay {
    /// The position after the move being looked at.
    pub position: Position,
    /// Until the user steps, a review that ends goes to the move that decided the game.
    pub has_stepped: bool,
}

impl Game {
    pub fn new(table: Table, save_path: Option<PathBuf>) -> Self {
        let size = table.rules().move_size();
        let centre = size.iter().rev().fold(0, |index, side| index * side + (side - 1) / 2);
        let cursor = table.position().moves().next_back().unwrap_or(Move::new(centre));
        Self {
            table,
            save_path,
            cursor,
            scroll: [0, 0],
            area: Rect::ZERO,
            follows_cursor: true,
            is_paused: false,
            analysis: None,
            is_analysed: false,
            review: None,
            replay: None,
            lit: (None, Vec::new()),
        }
    }

    pub fn rules(&self) -> &Rules {
        self.table.rules()
    }

    pub fn has_human(&self) -> bool {
        self.table.seats().iter().any(Seat::is_human)
    }

    pub fn is_humans_turn(&self) -> bool {
        self.table.seat_to_move().is_some_and(Seat::is_human)
    }

    pub fn is_computers_turn(&self) -> bool {
        !self.table.is_over() && !self.is_humans_turn() && !self.is_paused
    }

    /// Drops what was found about the position before it changed.
    pub fn forget(&mut self) {
        (self.analysis, self.is_analysed, self.review, self.replay) = (None, false, None, None);
    }

    pub fn point_at(&mut self, action: Move) {
        (self.cursor, self.follows_cursor) = (action, true);
    }

    /// Moves the cursor across (direction 0) or down (1), on into the next slice and up to the edge.
    pub fn step_cursor(&mut self, direction: usize, steps: isize) {
        let size = self.rules().move_size();
        let mut place = grid::place(size, self.cursor.index());
        place[direction] =
            place[direction].saturating_add_signed(steps).min(grid::extent(size)[direction] - 1);
        self.point_at(Move::new(grid::index_at(size, place)));
    }

    /// Moves the cursor to the same cell of the next slice in a direction or, where there is none, ten cells.
    pub fn jump_cursor(&mut self, direction: usize, sign: isize) {
        let size = self.rules().move_size();
        if size.len() <= direction + 2 {
            return self.step_cursor(direction, 10 * sign);
        }
        let steps = sign * size[direction] as isize;
        let target = grid::place(size, self.cursor.index())[direction].checked_add_signed(steps);
        if target.is_some_and(|target| target < grid::extent(size)[direction]) {
            self.step_cursor(direction, steps);
        }
    }

    /// Moves the cursor to the same cell of the next or the previous slice, round all of them.
    pub fn cycle_slices(&mut self, sign: isize) {
        let (slice, count) =
            (self.rules().move_size().iter().take(2).product::<usize>(), self.rules().move_count());
        let index = self.cursor.index() as isize + sign * slice as isize;
        self.point_at(Move::new(index.rem_euclid(count as isize) as usize));
    }

    /// Where the cursor's stone would land or, if it cannot, the top cell that its move names.
    pub fn cursor_cell(&self) -> Cell {
        let top = self.cursor.index() + self.rules().cell_count() - self.rules().move_count();
        self.table.position().landing(self.cursor).unwrap_or(Cell::new(top))
    }

    /// Finds the cells that share a line with this one, unless that was the last cell asked about.
    pub fn light(&mut self, cell: Option<Cell>) {
        /// Enough for the centre of 3^12. Lines of many thousand cells are lit in part, to keep keys quick.
        const MOST_CELLS: usize = 1 << 20;
        if self.lit.0 == cell {
            return;
        }
        let rules = self.rules();
        let mut lit = vec![false; rules.cell_count()];
        for line in cell.into_iter().flat_map(|cell| rules.lines_through(cell).take(MOST_CELLS / rules.k())) {
            line.into_iter().for_each(|cell| lit[cell.index()] = true);
        }
        self.lit = (cell, lit);
    }

    pub fn lit(&self) -> &[bool] {
        &self.lit.1
    }

    /// Shows the position after a move of the game, counted from 1.
    pub fn replay_to(&mut self, number: usize, has_stepped: bool) {
        let mut position = self.table.position().clone();
        while position.moves().len() > number.max(1) {
            position.undo();
        }
        self.replay = Some(Replay { position, has_stepped });
        self.follows_cursor = true;
    }

    /// The move that a review is looking at, counted from 1.
    pub fn replayed_move(&self) -> Option<usize> {
        self.replay.as_ref().map(|replay| replay.position.moves().len())
    }

    /// The review's verdict on a move, counted from 1, once it has come to it.
    pub fn verdict(&self, number: usize) -> Option<&ReviewedMove> {
        let moves = self.review.as_ref()?.moves();
        moves.get(number.checked_sub(moves.first()?.number())?)
    }

    pub fn is_reviewed(&self) -> bool {
        self.review.as_ref().is_some_and(Review::is_complete)
    }

    /// Goes to the move that decided the game, once that is known and unless the user has gone elsewhere.
    pub fn seek_turning_point(&mut self) {
        let turning_point = self.review.as_ref().and_then(Review::turning_point).map(ReviewedMove::number);
        if let Some(number) =
            turning_point.filter(|_| self.replay.as_ref().is_some_and(|replay| !replay.has_stepped))
        {
            self.replay_to(number, false);
        }
    }
}
