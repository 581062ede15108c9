//! The board for games with too many lines for a table.

use super::Board;
use super::cells::Cells;
use crate::{Cell, Player, Position};

#[derive(Clone)]
pub(super) struct Scan(Cells);

impl Scan {
    pub fn new(position: &Position) -> Self {
        Self(Cells::new(position))
    }
}

impl Board for Scan {
    const HAS_TABLE: bool = false;

    fn cells(&self) -> &Cells {
        &self.0
    }

    fn cells_mut(&mut self) -> &mut Cells {
        &mut self.0
    }

    fn add(&mut self, cell: Cell, player: Player) -> bool {
        self.completes_line(cell, player)
    }

    fn remove(&mut self, _: Cell, _: Player) {}

    fn completes_line(&self, cell: Cell, player: Player) -> bool {
        self.0.scan_from(cell, player)
    }
}
