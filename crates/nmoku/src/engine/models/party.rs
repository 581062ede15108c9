//! What a network sees of a game for three or four players. It has a head for each seat, counted from the mover's.

use super::lines::{FEW_SQUARES, WORTHS, coarse_worth, worth};
use super::model::Model;
use crate::Rules;
use crate::board::region::{LineCounts, NOWHERE, Square, Standing};
use crate::game::fast_path;
use crate::nn::value::{Evaluation, SCORE_UNIT, Sites, ValueNetwork};
use crate::nn::{Misfit, row_tables};
use crate::search::Cpu;

pub const SEATS: usize = 4;
/// For three players and for four: no gravity; or how soon a square is playable, and the seat that it falls to last.
const ROLES: usize = 2 * (1 + 3 * SEATS);
/// A coarse worth for each seat.
const SKETCHES: usize = 3usize.pow(SEATS as u32);
/// Each seat of three players, and of four.
const OWNERS: usize = 2 * SEATS;
/// With gravity: the empty cells beneath a line's gap, and the seat that it falls to last.
const GAPS: usize = 5 * SEATS;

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
    /// From here on with gravity alone. A line that lacks two stones, at each gap and beneath it: the owner,
    /// that gap, and the other unless it is in the same column.
    PAIR = [2, OWNERS, GAPS, GAPS + 1];
    /// At a threat: the rounds that can be played in other columns, its owner, its heir and the cells beneath it.
    THREAT = [16, OWNERS, SEATS, 8];
    /// At a playable square: the cells beneath the column's lowest threat, its owner, its heir, and whether the
    /// same player has the square above that too.
    LOWEST = [8, OWNERS, SEATS, 2];
    /// Whether there are four players, and the empty cells.
    STAGE = [2, 64];
}

/// Each player's expected share of the win.
pub type Shares = [f32; SEATS];

#[derive(Clone, Copy)]
pub struct Party<'a>(pub &'a LineCounts<'a>);

impl Party<'_> {
    pub fn tables(has_gravity: bool) -> &'static [&'static [usize]] {
        if has_gravity { TABLES } else { &TABLES[..5] }
    }

    pub fn suits(rules: &Rules) -> bool {
        (3..=SEATS).contains(&rules.player_count())
            && fast_path!("party": GRAVITY | PLACEMENT | WRAP | OVERLINES | CLOSED_ENDS | MANY_PLAYERS)
                .suits(rules.traits())
    }

    pub fn read_network(bytes: &[u8], has_gravity: bool) -> Result<ValueNetwork, Misfit> {
        ValueNetwork::read(bytes, Self::tables(has_gravity))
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
        let rules = &board.region.rules;
        let (empty, k) = (board.empty_count(), rules.k().min(7));
        let sketch = |square: Square| {
            players[..count]
                .iter()
                .fold(0, |all, &player| 3 * all + coarse_worth(board.prospects(square, player)))
        };
        for &landing in board.open() {
            for (wait, square) in board.column(landing).enumerate() {
                let (site, above) = (usize::from(square), board.above(square));
                if self.is_site(square) {
                    let setting =
                        if rules.has_gravity() { 1 + wait.min(2) * SEATS + self.heir(square) } else { 0 };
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
            }
        }
        let game = GAME.row([count - 3, empty % count, k, (empty + 1).ilog2().min(11) as usize]);
        sites.open(board.region.cells.len(), [game]);
        if rules.has_gravity() {
            sites.add(board.region.cells.len(), STAGE.row([count - 3, empty.min(63)]));
            self.describe_pairs(sites);
            self.describe_threats(sites);
        }
        usize::from(rules.has_gravity()) * SEATS
    }

    #[inline(always)]
    fn is_site(self, square: Square) -> bool {
        let board = self.0;
        board.is_open(square) && board.open().len() <= FEW_SQUARES
            || (0..board.players()).any(|player| !board.prospects(square, player).is_none())
    }

    /// If all shun a square's column until the rest of the board is full, counting says which seat gets it.
    #[inline(always)]
    fn heir(self, square: Square) -> usize {
        (self.0.empty_count() - self.0.region.sites[usize::from(square)].headroom) % self.0.players()
    }

    #[inline(always)]
    fn owner(self, player: usize) -> usize {
        let (mover, count) = (self.0.player(), self.0.players());
        (count - 3) * SEATS + if player < mover { player + count - mover } else { player - mover }
    }

    #[inline(always)]
    fn describe_pairs(self, sites: &mut impl Sites) {
        let board = self.0;
        for &line in &board.pairs {
            let Standing { able: able @ 1.., missing: 2 } = board.standings[line as usize] else { continue };
            let mut gaps = board.gaps(line);
            let (Some(one), Some(other)) = (gaps.next(), gaps.next()) else { continue };
            let (Some((foot, wait)), Some((other_foot, other_wait))) = (board.foot(one), board.foot(other))
            else {
                continue;
            };
            let owner = self.owner(able.trailing_zeros() as usize);
            let gaps = [wait.min(4) * SEATS + self.heir(one), other_wait.min(4) * SEATS + self.heir(other)];
            for (square, own, partner) in [(one, gaps[0], gaps[1]), (other, gaps[1], gaps[0])] {
                let partner = if foot == other_foot { GAPS } else { partner };
                sites.add(square.into(), PAIR.row([0, owner, own, partner]));
                if !board.is_open(square) && self.is_site(board.below(square)) {
                    sites.add(board.below(square).into(), PAIR.row([1, owner, own, partner]));
                }
            }
        }
    }

    #[inline(always)]
    fn describe_threats(self, sites: &mut impl Sites) {
        let board = self.0;
        for &foot in board.open() {
            let elsewhere = board.empty_count() - board.region.sites[usize::from(foot)].headroom;
            let mut is_lowest = self.is_site(foot);
            for (wait, square) in board.column(foot).enumerate() {
                let mut is_threat = false;
                for player in (0..board.players()).filter(|&player| board.wins_at(square, player)) {
                    let (owner, heir, wait) = (self.owner(player), self.heir(square), wait.min(7));
                    sites.add(
                        square.into(),
                        THREAT.row([(elsewhere / board.players()).min(15), owner, heir, wait]),
                    );
                    if is_lowest {
                        let is_doubled = board.wins_at(board.above(square), player);
                        sites.add(foot.into(), LOWEST.row([wait, owner, heir, is_doubled.into()]));
                    }
                    is_threat = true;
                }
                is_lowest &= !is_threat;
            }
        }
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
