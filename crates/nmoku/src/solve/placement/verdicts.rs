//! What is known about a position, and how the table keeps it.

use super::keys::{Identity, Keys};
use crate::board::bit_set::BitSet;
use crate::board::line_sets::{ATTACKER, DEFENDER};
use crate::search::transposition::{Record, RecordTable};

/// The horizon of a question that gives the attacker the rest of the game.
pub(super) const FOREVER: usize = 0xfff;

/// The answer so far to: can the attacker complete a line within a horizon of so many moves of its own?
#[derive(Clone, Copy, Debug)]
pub(super) enum Verdict<const C: usize> {
    /// Yes, within `moves`, even if the defender is given one stone outside the zone.
    Won { moves: usize, zone: BitSet<C> },
    /// No, even if the attacker is given every empty cell outside the zone.
    Safe { zone: BitSet<C> },
    /// The tests that need no search have failed, and the moves have not been looked at.
    Assessed,
    /// Proof numbers: for each side, an estimate of the work to prove that it succeeds.
    Open([f32; 2]),
}

impl<const C: usize> Verdict<C> {
    /// The side that succeeds and its zone, once that is proven.
    pub fn settled(self) -> Option<(usize, BitSet<C>)> {
        match self {
            Self::Won { zone, .. } => Some((ATTACKER, zone)),
            Self::Safe { zone } => Some((DEFENDER, zone)),
            Self::Assessed | Self::Open(_) => None,
        }
    }
}

/// A position and a horizon, as the table knows them.
#[derive(Clone, Copy)]
pub(super) struct Subject<const C: usize> {
    pub identity: Identity,
    pub open: BitSet<C>,
    pub horizon: usize,
}

/// A record's head. Its body is the proof numbers, and its tail the zone of a win or of safety for ever.
#[derive(Default)]
struct Horizons {
    /// 0 while no win is known.
    won_within: usize,
    safe_for: usize,
    /// The horizon to which the proof numbers belong.
    searched: usize,
}

impl Horizons {
    fn unpack(head: u64) -> Self {
        let [won_within, safe_for, searched] = [0, 16, 32].map(|shift| usize::from((head >> shift) as u16));
        Self { won_within, safe_for, searched }
    }

    fn pack(&self) -> u64 {
        self.won_within as u64 | (self.safe_for as u64) << 16 | (self.searched as u64) << 32
    }
}

/// Two numbers as a record's body.
#[inline]
pub(super) fn pack_numbers([low, high]: [f32; 2]) -> u64 {
    u64::from(low.to_bits()) | u64::from(high.to_bits()) << 32
}

#[inline]
pub(super) fn unpack_numbers(body: u64) -> [f32; 2] {
    [0, 32].map(|shift| f32::from_bits((body >> shift) as u32))
}

/// The table, read and written in each position's own orientation.
pub(super) struct Verdicts<const C: usize> {
    pub table: RecordTable<C>,
    pub keys: Keys,
}

impl<const C: usize> Verdicts<C> {
    pub fn get(&self, Subject { identity, open, horizon }: Subject<C>) -> Option<Verdict<C>> {
        let record = self.table.get(identity.key)?;
        let known = Horizons::unpack(record.head);
        let zone = || match BitSet(record.tail) {
            zone if zone == BitSet::ALL => open,
            zone => self.keys.to_actual(identity, zone),
        };
        if (1..=horizon).contains(&known.won_within) {
            Some(Verdict::Won { moves: known.won_within, zone: zone() })
        } else if known.safe_for >= horizon {
            Some(Verdict::Safe { zone: if known.safe_for == FOREVER { zone() } else { open } })
        } else if known.searched != horizon {
            None
        } else if record.body == 0 {
            Some(Verdict::Assessed)
        } else {
            Some(Verdict::Open(unpack_numbers(record.body)))
        }
    }

    pub fn put(&self, Subject { identity, open, horizon }: Subject<C>, verdict: Verdict<C>, nodes: u64) {
        let zone = match verdict.settled() {
            Some((_, zone)) if zone & open != open => self.keys.to_canonical(identity, zone & open),
            _ => BitSet::ALL,
        };
        self.table.update(identity.key, nodes, |old| {
            let mut record = old.unwrap_or(Record { head: 0, body: 0, tail: BitSet::ALL.0 });
            let mut known = Horizons::unpack(record.head);
            match verdict {
                Verdict::Won { moves, .. } if (1..=moves).contains(&known.won_within) => {}
                Verdict::Won { moves, .. } => (known.won_within, record.tail) = (moves, zone.0),
                Verdict::Safe { .. } if horizon == FOREVER => {
                    (known.safe_for, record.tail) = (horizon, zone.0)
                }
                Verdict::Safe { .. } => known.safe_for = known.safe_for.max(horizon),
                Verdict::Assessed => (known.searched, record.body) = (horizon, 0),
                Verdict::Open(numbers) => {
                    known.searched = horizon;
                    record.body = pack_numbers(numbers);
                }
            }
            Record { head: known.pack(), ..record }
        });
    }
}
