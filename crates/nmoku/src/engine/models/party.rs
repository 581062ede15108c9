//! What a network sees of a game for three or four players. It has a head for each seat, counted from the mover's.

use super::lines::{FEW_SQUARES, WORTHS, coarse_worth, worth};
use crate::Rules;
use crate::board::region::{LineCounts, NOWHERE, Square};
use crate::game::fast_path;
use crate::nn::value::{Evaluation, SCORE_UNIT, Sites, ValueNetwork};
use crate::nn::{Misfit, row_tables};
use crate::search::Cpu;

pub const SEATS: usize = 4;
/// For three players and for four: no gravity; or how soon a square is playable, and the seat that it falls to last.
const ROLES: usize = 2 * (1 + 3 * SEATS);
/// A coarse worth for each seat.
const SKETCHES: usize = 3usize.pow(SEATS as u32);

row_tables! {
    /// A square's role, and a seat with the square's worth to it.
    WORTH = [ROLES, SEATS * WORTHS];
    /// Its role, how many lines pass through it, and k.
    TRAFFIC = [ROLES, 8, 8];
    /// Its role, and the sketch of it or of one of the two squares above.
    SKETCH = [ROLES, 3 * SKETCHES];
    /// Whether there are four players, the empty cells modulo the players, k, and the logarithm of the empty cells.
    GAME = [2, SEATS, 8, 12];
    /// With gravity: a square's role, the cells from it upwards modulo the players, and the empty cells beneath it.
    COLUMN = [ROLES, SEATS, 8];
}

/// Each player's expected share of the win.
pub type Shares = [f32; SEATS];

#[derive(Clone, Copy)]
pub struct Party<'a>(pub &'a LineCounts<'a>);

impl Party<'_> {
    pub const TABLES: &'static [&'static [usize]] = TABLES;

    pub fn suits(rules: &Rules) -> bool {
        (3..=SEATS).contains(&rules.player_count())
            && fast_path!("party": GRAVITY | PLACEMENT | WRAP | OVERLINES | CLOSED_ENDS | MANY_PLAYERS)
                .suits(rules.traits())
    }

    pub fn read_network(bytes: &[u8]) -> Result<ValueNetwork, Misfit> {
        ValueNetwork::read(bytes, Self::TABLES)
    }

    /// The players in the order of their next turns, and how many there are.
    #[inline(always)]
    pub fn seats(self) -> ([usize; SEATS], usize) {
        (std::array::from_fn(|seat| self.0.player_after(seat)), self.0.players())
    }

    /// Describes the position, and returns the head of the mover's seat.
    #[inline(always)]
    pub fn describe(self, sites: &mut impl Sites) -> usize {
        let (board, (players, count)) = (self.0, self.seats());
        let (rules, are_few) = (&board.region.rules, board.open().len() <= FEW_SQUARES);
        let (empty, k) = (rules.cell_count() - board.stone_count(), rules.k().min(7));
        let sketch = |square: Square| {
            players[..count]
                .iter()
                .fold(0, |all, &player| 3 * all + coarse_worth(board.prospects(square, player)))
        };
        for &landing in board.open() {
            let (mut square, mut wait) = (landing, 0);
            while square != NOWHERE {
                let (site, above) = (usize::from(square), board.above(square));
                if are_few && wait == 0
                    || players[..count].iter().any(|&player| !board.prospects(square, player).is_none())
                {
                    // If all shun this column until the rest of the board is full, counting says who gets the square.
                    let heir = || (empty - board.region.sites[site].headroom) % count;
                    let setting = if rules.has_gravity() { 1 + wait.min(2) * SEATS + heir() } else { 0 };
                    let role = (count - 3) * ROLES / 2 + setting;
                    sites.open(
                        site,
                        [TRAFFIC.row([role, board.traffic(square), k]), SKETCH.row([role, sketch(square)])],
                    );
                    for (seat, &player) in players[..count].iter().enumerate() {
                        sites.add(
                            site,
                            WORTH.row([role, seat * WORTHS + worth(board.prospects(square, player))]),
                        );
                    }
                    if rules.has_gravity() {
                        sites.add(
                            site,
                            COLUMN.row([role, board.region.sites[site].headroom % count, wait.min(7)]),
                        );
                    }
                    if above != NOWHERE {
                        sites.add(site, SKETCH.row([role, SKETCHES + sketch(above)]));
                        sites.add(site, SKETCH.row([role, 2 * SKETCHES + sketch(board.above(above))]));
                    }
                }
                (square, wait) = (above, wait + 1);
            }
        }
        let game = GAME.row([count - 3, empty % count, k, (empty + 1).ilog2().min(11) as usize]);
        sites.open(board.region.cells.len(), [game]);
        usize::from(rules.has_gravity()) * SEATS
    }

    /// Judges the position for every player, and leaves the evaluation ready to give the mover's priors.
    pub fn shares(self, evaluation: &mut Evaluation<'_>) -> Shares {
        let ((players, count), mut shares) = (self.seats(), [0.0; SEATS]);
        Cpu::best().run(
            #[inline(always)]
            || {
                let head = evaluation.pool(
                    #[inline(always)]
                    |sums| self.describe(sums),
                );
                for seat in (0..count).rev() {
                    shares[players[seat]] =
                        1.0 / (1.0 + exp(-2.0 * evaluation.judge(head + seat) as f32 / SCORE_UNIT));
                }
            },
        );
        let total: f32 = shares.iter().sum();
        shares.map(|share| share / total)
    }
}

/// Near enough to the exponential, and unlike the system's the same on every machine.
#[inline(always)]
pub fn exp(power: f32) -> f32 {
    (0..8).fold(1.0 + power.clamp(-40.0, 40.0) / 256.0, |root, _| root * root)
}
