//! The tracker on boards small enough to count the stones on every line and to rate every move.
//!
//! It knows how near each player's best line is. `docs/performance.md` has what that is worth ("counted").

use std::sync::Arc;

use super::tracker::{Reserve, Tracker, misere_rating};
use crate::board::Board;
use crate::game::{FastPath, Geometry, fast_path};
use crate::{Cell, Move, Player, Rules};

/// Potentials are sums of whole numbers, with this many bits after the point.
const POINT: usize = 40;
const MOST_MOVES: usize = 1 << 10;
const MOST_LINE_CELLS: usize = 1 << 18;

/// Where a stone on no live line changes nothing but the turn: it bears no other, and lengthens or closes no run.
const PASSES: FastPath = fast_path!("passes": PLACEMENT | WRAP | MISERE | MANY_PLAYERS | LONG_TURNS);

/// A line belongs to the first player to put a stone on it, and is live while nobody else has.
#[derive(Clone, Copy, Default)]
struct Tally {
    owner: u8,
    own: u16,
    foreign: u16,
}

impl Tally {
    /// A bit for each player who can still make the line.
    fn makers(self) -> u32 {
        u32::from(self.foreign == 0) * if self.own == 0 { u32::MAX } else { 1 << self.owner }
    }
}

#[derive(Clone)]
pub(super) struct Counted {
    k: usize,
    has_passes: bool,
    lines_of: Arc<[Vec<u32>]>,
    tallies: Vec<Tally>,
    untouched: u32,
    /// By player and number of stones, the live lines that the player owns.
    owned: Vec<u32>,
}

/// 2^-lacking, rounded up.
fn weight(lacking: usize) -> u64 {
    1 << POINT.saturating_sub(lacking)
}

impl Counted {
    /// The tracker on the empty board, if the game is small enough.
    pub fn new(rules: &Rules) -> Option<Self> {
        let path = fast_path!("counted": GRAVITY | PLACEMENT | WRAP | OVERLINES | MISERE | MANY_PLAYERS | LONG_TURNS | FOULS | CLOSED_ENDS);
        let fits = rules.move_count().max(rules.k()) <= MOST_MOVES && path.suits(rules.traits());
        let Geometry { cells_of, lines_of } = fits.then(|| Geometry::new(rules, MOST_LINE_CELLS))??;
        let tallies = vec![Tally::default(); cells_of.len()];
        let owned = vec![0; rules.player_count() * (rules.k() + 1)];
        Some(Self {
            k: rules.k(),
            has_passes: PASSES.suits(rules.traits()),
            lines_of: lines_of.into(),
            untouched: tallies.len() as u32,
            tallies,
            owned,
        })
    }

    /// A node may look at every cell of every line.
    pub fn nodes_between_checks(&self) -> u64 {
        (4 * MOST_LINE_CELLS / (self.tallies.len() * self.k)).min(1024) as u64
    }

    /// Counts a line in or out of the live ones.
    #[inline]
    fn count(&mut self, tally: Tally, change: i32) {
        let count = match tally {
            Tally { own: 0, .. } => &mut self.untouched,
            Tally { foreign: 0, .. } => {
                &mut self.owned[usize::from(tally.owner) * (self.k + 1) + usize::from(tally.own)]
            }
            _ => return,
        };
        *count = count.wrapping_add_signed(change);
    }

    #[inline]
    fn change(&mut self, cell: Cell, player: Player, step: i16) {
        for index in 0..self.lines_of[cell.index()].len() {
            let line = self.lines_of[cell.index()][index] as usize;
            let mut tally = self.tallies[line];
            self.count(tally, -1);
            if tally.own == 0 {
                tally.owner = player.index() as u8;
            }
            let stones =
                if usize::from(tally.owner) == player.index() { &mut tally.own } else { &mut tally.foreign };
            *stones = stones.wrapping_add_signed(step);
            self.count(tally, 1);
            self.tallies[line] = tally;
        }
    }

    fn live_lines(&self, player: Player, lacking: usize) -> u32 {
        if lacking == self.k {
            self.untouched
        } else {
            self.owned[player.index() * (self.k + 1) + self.k - lacking]
        }
    }

    fn tallies_of(&self, cell: usize) -> impl Iterator<Item = Tally> {
        self.lines_of[cell].iter().map(|&line| self.tallies[line as usize])
    }

    /// A bit for each player with a live line through a cell, and for each whose stone there would fill one.
    /// That is cheaper to ask than whether the line counts.
    #[inline]
    fn makers(&self, cell: usize) -> (u32, u32) {
        self.tallies_of(cell).fold((0, 0), |(live, filling), tally| {
            let makers = tally.makers();
            (live | makers, filling | (makers * u32::from(usize::from(tally.own) + 1 == self.k)))
        })
    }

    #[inline]
    fn weigh(&self, cell: usize, hero: Player, mover: Player) -> Weights {
        let mut sum = Weights::default();
        for tally in self.tallies_of(cell).filter(|tally| tally.foreign == 0) {
            let (weight, owner) = (1 << tally.own.min(30), usize::from(tally.owner));
            let is_movers = tally.own == 0 || owner == mover.index();
            sum.heros += if tally.own == 0 || owner == hero.index() { weight } else { 0 };
            sum.others += if tally.own == 0 || owner != hero.index() { weight } else { 0 };
            sum.movers += if is_movers { weight } else { 0 };
            sum.threatens |= is_movers && usize::from(tally.own) + 2 == self.k;
            sum.is_barred |= !is_movers && usize::from(tally.own) + 1 == self.k;
            sum.fills |= is_movers && usize::from(tally.own) + 1 == self.k;
        }
        sum
    }
}

/// The live lines through a cell.
#[derive(Default)]
struct Weights {
    /// The weight of those that the hero can make, that any other player can, and that the mover can.
    heros: i64,
    others: i64,
    movers: i64,
    /// Whether the mover's stone there would leave one lacking a stone, or would fill one.
    threatens: bool,
    fills: bool,
    /// Whether another player's stone there would fill one.
    is_barred: bool,
}

impl Tracker for Counted {
    fn add(&mut self, _: &impl Board, cell: Cell, player: Player) {
        self.change(cell, player, 1);
    }

    fn remove(&mut self, cell: Cell, player: Player) {
        self.change(cell, player, -1);
    }

    fn line_move(&self, board: &impl Board, player: Player) -> Option<Move> {
        (self.live_lines(player, 1) > 0).then(|| board.line_move(player))?
    }

    fn stones_needed(&self, player: Player) -> Option<usize> {
        (1..=self.k).find(|&lacking| self.live_lines(player, lacking) > 0)
    }

    fn is_potential_below(&self, player: Player, stones: usize, halvings: u32) -> bool {
        let terms = (1..=stones.min(self.k))
            .map(|lacking| u64::from(self.live_lines(player, lacking)) * weight(lacking));
        terms.sum::<u64>() < weight(0) >> halvings
    }

    fn reserves(&self, board: &impl Board) -> Option<[Reserve; 2]> {
        let mut reserves = [Reserve::default(); 2];
        for action in (0..board.legal_count()).map(|index| board.legal_move(index)) {
            let (live, fatal) = self.makers(board.landing(action)?.index());
            for (player, reserve) in reserves.iter_mut().enumerate() {
                let (is_free, is_private) = (live >> player & 1 == 0, fatal >> (1 - player) & 1 == 1);
                reserve.safe += usize::from(fatal >> player & 1 == 0);
                reserve.shared += usize::from(is_free && !is_private);
                reserve.private += usize::from(is_free && is_private);
            }
        }
        Some(reserves)
    }

    fn rate_moves(
        &self,
        board: &impl Board,
        hero: Player,
        threats_only: bool,
        rated: &mut Vec<(i64, Move)>,
    ) -> bool {
        let (rules, mover) = (board.rules(), board.mover());
        let mut has_pass = [false; 2];
        for action in (0..board.legal_count()).map(|index| board.legal_move(index)) {
            let Some(cell) = board.landing(action) else { continue };
            let Weights { heros, others, movers, threatens, fills, is_barred } =
                self.weigh(cell.index(), hero, mover);
            let (own, theirs) = if mover == hero { (heros, others) } else { (others, heros) };
            // No move is worse than one that loses at once, and where all do, any will serve.
            let loses = rules.is_misere() && fills && (self.has_passes || board.completes_line(cell, mover));
            // A cell on no live line will never be on one, so a stone in any such cell is the same pass.
            // So is one in any cell that is on no line of the mover's and where the other would lose.
            let is_private = rules.is_misere() && own == 0 && is_barred;
            let is_second_pass = self.has_passes
                && (own + theirs == 0 || is_private)
                && std::mem::replace(&mut has_pass[usize::from(is_private)], true);
            if loses || is_second_pass {
                continue;
            }
            let mut rating = if rules.is_misere() {
                misere_rating(own, theirs, is_barred)
            } else if rules.player_count() > 2 && mover != hero {
                // A line of any of the others' stops the hero, so they build their own and spare each other's.
                3 * heros - others + movers * if threatens { 12 } else { 4 }
            } else if rules.player_count() > 2 {
                4 * heros + others
            } else {
                2 * (own + theirs) + if threatens { own } else { 0 }
            };
            let above = cell.index() + rules.move_count();
            if above < rules.cell_count() {
                let next = board.movers_left()[1];
                let fills = next != mover && self.makers(above).1 >> next.index() & 1 == 1;
                if fills && board.completes_line(Cell::new(above), next) {
                    // It would let the next player make a line: a disaster, unless they are allies or it is misère.
                    let is_good = rules.is_misere() || mover != hero && next != hero;
                    rating += if is_good { 1 << 50 } else { -1 << 50 };
                }
            }
            if threatens || !threats_only {
                rated.push((rating, action));
            }
        }
        if rated.is_empty() && !threats_only {
            rated.push((0, board.legal_move(0)));
        }
        true
    }
}
