//! A line as it stands on the plain position, before it joins a region.

use crate::search::scramble;
use crate::{Cell, Position, Rules};

/// A line that someone can still complete.
pub struct LiveLine {
    pub able: u16,
    pub gaps: Vec<Cell>,
    /// The empty cells just past its ends, where a stone may make it too long or close it.
    pub flanks: Vec<Cell>,
    /// The players who can complete it even when other players fill all those.
    pub spared: u16,
    pub is_diagonal: bool,
    /// The same for the same cells in any order.
    pub identity: u64,
}

impl LiveLine {
    pub fn new(position: &Position, line: &[Cell]) -> Option<Self> {
        let rules = position.rules();
        let owner = |cell: &Cell| position.stone(*cell).map(|player| 1u16 << player.index());
        let everyone = u16::MAX >> (Rules::MAX_PLAYERS - rules.player_count());
        let mut able = line.iter().filter_map(owner).fold(everyone, |able, owner| able & owner);
        if able == 0 {
            return None;
        }
        let (mut flanks, mut spared) = (Vec::new(), everyone);
        if rules.exact_players() != 0 || rules.is_caro() {
            let last = line.len() - 1;
            flanks.extend(
                [(0, 1), (last, last - 1)]
                    .iter()
                    .filter_map(|&(end, inner)| rules.beyond(line[inner], line[end])),
            );
            // Round a short ring, what lies beyond one end is the other.
            flanks.retain(|flank| *flank != line[0] && *flank != line[last]);
            let owners = flanks.iter().filter_map(owner).fold(0, |owners, owner| owners | owner);
            if rules.is_caro() && flanks.len() == 2 {
                spared = owners;
            }
            flanks.retain(|flank| owner(flank).is_none());
            able &= !(owners & rules.exact_players()) & if flanks.is_empty() { spared } else { everyone };
        }
        let moves_along = |&axis: &usize| rules.coordinate(line[0], axis) != rules.coordinate(line[1], axis);
        (able != 0).then(|| Self {
            able,
            gaps: line.iter().copied().filter(|cell| owner(cell).is_none()).collect(),
            flanks,
            spared,
            is_diagonal: (0..rules.size().len()).filter(moves_along).nth(1).is_some(),
            identity: line.iter().fold(0, |identity, cell| identity ^ scramble(cell.index() as u64)),
        })
    }
}
