//! What the guided search knows of a position, and how the table keeps it beside the verdicts.

use super::guesses::Guess;
use crate::board::bit_set::BitSet;
use crate::board::line_sets::{ATTACKER, DEFENDER};
use crate::search::transposition::{Key, Record, RecordTable};
use crate::search::{mix, random_bits};
use crate::solve::placement::verdicts::{pack_numbers, unpack_numbers};
use crate::solve::placement::zones::Zones;
use crate::{Player, Position};

/// Each level of threat uses up a ring: fours have three, threes two, and quiet moves that threaten threes one.
pub const RINGS: usize = 3;
/// The tags below this are the verdicts'. Each ring has as many again.
const TAGS: u8 = 4;
const WON: u64 = 1;

#[derive(Clone, Copy, Debug)]
pub enum Prospect<const C: usize> {
    Won(Zones<C, RINGS>),
    Open(Guess),
}

impl<const C: usize> Prospect<C> {
    pub fn map(self, change: impl FnOnce(Zones<C, RINGS>) -> Zones<C, RINGS>) -> Self {
        if let Self::Won(zones) = self { Self::Won(change(zones)) } else { self }
    }
}

/// A position by its stones and its mover. Unlike a verdict's key it follows from a move alone.
#[derive(Clone, Copy)]
pub struct Name {
    stones: u128,
    mover: usize,
}

impl Name {
    pub fn new(position: &Position, attacker: Player) -> Self {
        let side = |player: usize| if player == attacker.index() { ATTACKER } else { DEFENDER };
        let terms = position.indexed_stones().map(|(cell, player)| random_bits(2 * cell + side(player)));
        Self { stones: terms.fold(0, |bits, term| bits ^ term), mover: side(position.next_player().index()) }
    }

    /// After a stone, or a pass.
    pub fn after(self, cell: Option<usize>) -> Self {
        let stone = cell.map_or(0, |cell| random_bits(2 * cell + self.mover));
        Self { stones: self.stones ^ stone, mover: 1 - self.mover }
    }

    pub fn key(self, ring: usize) -> Key {
        Key { bits: self.stones, tag: TAGS * (ring as u8 + 1) + self.mover as u8 }
    }
}

/// A win has a record for each ring. Their bodies tell one proof's rings from another's, and a lost ring is the board.
pub struct Prospects<'a, const C: usize>(pub &'a RecordTable<C>);

impl<const C: usize> Prospects<'_, C> {
    pub fn get(&self, name: Name) -> Option<Prospect<C>> {
        let first = self.0.get(name.key(0))?;
        if first.head != WON {
            let [cost, risk] = unpack_numbers(first.body);
            return Some(Prospect::Open(Guess { cost, risk }));
        }
        let others =
            (1..RINGS).map_while(|ring| self.0.get(name.key(ring)).filter(|it| it.body == first.body));
        let mut zones = Zones::ALL;
        zones.0.iter_mut().zip([first].into_iter().chain(others)).for_each(|(zone, it)| zone.0 = it.tail);
        Some(Prospect::Won(zones))
    }

    pub fn put(&self, name: Name, prospect: Prospect<C>, nodes: u64) {
        match prospect {
            Prospect::Open(Guess { cost, risk }) => self.0.update(name.key(0), nodes, |old| {
                let open = Record { head: 0, body: pack_numbers([cost, risk]), tail: [0; C] };
                old.filter(|old| old.head == WON).unwrap_or(open)
            }),
            Prospect::Won(Zones(rings)) => {
                let body = rings.iter().flat_map(|zone| zone.0).fold(1, |hash, word| mix(hash ^ word));
                for (ring, zone) in rings.into_iter().enumerate() {
                    if ring == 0 || zone != BitSet::ALL {
                        self.0.update(name.key(ring), nodes, |_| Record { head: WON, body, tail: zone.0 });
                    }
                }
            }
        }
    }
}
