//! The defender's moves that are not yet known to lose, and the zones of those that are.

use super::prospects::RINGS;
use crate::board::bit_set::BitSet;
use crate::solve::placement::zones::Zones;

pub struct Replies<const C: usize> {
    pub left: BitSet<C>,
    /// Those of the position's own win, once none is left.
    pub zones: Zones<C, RINGS>,
    empty: BitSet<C>,
    is_threat_a_sequence: bool,
}

impl<const C: usize> Replies<C> {
    /// A stone outside the zone of the win after a pass loses in the same way, and uses up one of its rings.
    pub fn new(threat: Zones<C, RINGS>, empty: BitSet<C>) -> Self {
        let is_threat_a_sequence = threat.depth(empty) == RINGS;
        Self { left: threat.0[0] & empty, zones: threat.spent(), empty, is_threat_a_sequence }
    }

    /// A move outside a lost move's zone loses too, as it is no better than both together. That uses up a ring, which
    /// is not worth the few replies that a sequence leaves.
    pub fn refute(&mut self, cell: usize, zones: Zones<C, RINGS>) {
        self.left &= !BitSet::single(cell);
        let is_cheap = !self.is_threat_a_sequence || zones.depth(self.empty) > self.zones.depth(self.empty);
        if is_cheap && !(self.left & !zones.0[0]).is_empty() {
            self.left &= zones.0[0];
            self.zones = self.zones.join(zones.spent());
        } else {
            self.zones = self.zones.join(zones);
        }
    }
}
