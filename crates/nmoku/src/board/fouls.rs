//! The legal moves of a general board whose player to move has forbidden points.

use crate::game::renju::{DIRECTIONS, REACH};
use crate::{Cell, Player, Rules};

/// Two threes, two fours and an overline each need this many other stones in line with the point.
const FEWEST_NEIGHBOURS: u8 = 4;

#[derive(Clone)]
pub(super) struct Fouls {
    /// For each cell, the first player's stones that are in line with it and within reach.
    neighbours: Vec<u8>,
    /// The open moves that the player to move may make.
    pub allowed: Vec<u32>,
}

impl Fouls {
    pub fn new(rules: &Rules) -> Self {
        Self { neighbours: vec![0; rules.cell_count()], allowed: Vec::new() }
    }

    /// Counts a stone in or out.
    pub fn count(&mut self, rules: &Rules, cell: usize, player: Player, change: i8) {
        let [width, height] = [0, 1].map(|axis| rules.size()[axis] as isize);
        for (across, up) in DIRECTIONS.into_iter().filter(|_| rules.has_fouls(player)) {
            for steps in 1 - REACH..REACH {
                let (x, y) = (cell as isize % width + steps * across, cell as isize / width + steps * up);
                if (0..width).contains(&x) && (0..height).contains(&y) {
                    let count = &mut self.neighbours[(y * width + x) as usize];
                    *count = count.wrapping_add_signed(change);
                }
            }
        }
    }

    pub fn list(&mut self, rules: &Rules, mover: Player, open: &[u32], stones: &[Option<Player>]) {
        let is_forbidden = |cell: usize| {
            self.neighbours[cell] >= FEWEST_NEIGHBOURS && rules.foul(Cell::new(cell), stones).is_some()
        };
        self.allowed.clear();
        match rules.has_fouls(mover) {
            true => self.allowed.extend(open.iter().filter(|&&cell| !is_forbidden(cell as usize))),
            false => self.allowed.extend_from_slice(open),
        }
    }
}
