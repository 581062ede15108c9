//! Alpha-beta below the root: principal variation search, with forced sequences at its leaves.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use super::table::{Entry, Table};
use crate::engine::models::{Model, Situation, Spot};
use crate::engine::network::{Network, POLICY_UNIT, accelerated};
use crate::search::{Budget, Stopped};

/// Depths count in quarters of a ply.
pub(super) const PLY: i32 = 4;
/// A win in n plies scores this less n.
pub(super) const WIN: i32 = 30_000;
/// Scores beyond this are forced wins and losses.
pub(in crate::engine) const DECIDED: i32 = WIN - 1000;
const MAX_PLY: i32 = 160;

/// How boldly a model's search skips work.
#[derive(Clone, Copy)]
pub(in crate::engine) struct Pruning {
    /// How far a ply of search may move the network's score.
    pub margin: i32,
    /// Moves tried at depth d: `width` and `widening` times d squared, in quarters.
    pub width: i32,
    pub widening: i32,
    /// Sixteenths of a ply taken from a move for its place in the order, and for each unit of promise it lacks.
    pub by_rank: i32,
    pub by_promise: i32,
    /// How many threats a leaf may try in search of a forced win.
    pub threats: i32,
}

/// Counts one thread's nodes without touching shared memory or the clock for each.
struct Meter<'a> {
    budget: &'a Budget,
    batch: u64,
    unspent: u64,
}

impl Meter<'_> {
    #[inline]
    fn tick(&mut self) -> Result<(), Stopped> {
        self.unspent += 1;
        if self.unspent < self.batch { Ok(()) } else { self.budget.spend(std::mem::take(&mut self.unspent)) }
    }
}

impl Drop for Meter<'_> {
    fn drop(&mut self) {
        let _ = self.budget.spend(self.unspent);
    }
}

/// One thread's search.
pub(super) struct Search<'a, M> {
    pub model: M,
    network: &'a Network,
    table: &'a Table,
    meter: Meter<'a>,
    halt: &'a AtomicBool,
    pruning: Pruning,
    /// How often each player's move to each spot has lately been the best.
    history: Vec<[i32; 2]>,
    killers: [Spot; MAX_PLY as usize],
    /// The moves of every node on the path, and their priorities.
    spots: Vec<Spot>,
    priorities: Vec<i32>,
}

/// Sixteen times the binary logarithm, near enough.
fn log16(number: i32) -> i32 {
    let whole = number.ilog2();
    16 * whole as i32 + ((16 * number) >> whole) - 16
}

impl<'a, M: Model> Search<'a, M> {
    pub fn new(
        model: M,
        network: &'a Network,
        table: &'a Table,
        budget: &'a Budget,
        halt: &'a AtomicBool,
        pruning: Pruning,
    ) -> Self {
        let history = vec![[0; 2]; model.spot_count()];
        // A node takes longer on a larger board.
        let meter = Meter { budget, batch: (32_768 / model.spot_count() as u64).clamp(8, 128), unspent: 0 };
        let killers = [Spot::MAX; MAX_PLY as usize];
        Self {
            model,
            network,
            table,
            meter,
            halt,
            pruning,
            history,
            killers,
            spots: Vec::new(),
            priorities: Vec::new(),
        }
    }

    /// The score of a move for the player who makes it. After `Stopped` the model is left mid-search.
    #[inline]
    pub fn child(&mut self, spot: Spot, depth: i32, ply: i32, alpha: i32, beta: i32) -> Result<i32, Stopped> {
        self.model.play(spot);
        if depth > 0 {
            self.table.prefetch(self.model.key());
        }
        let score = -self.node(depth, ply + 1, -beta, -alpha)?;
        self.model.undo();
        Ok(score)
    }

    /// How much less deeply to try a late move at first, given how much promise it lacks.
    pub fn reduction(&self, depth: i32, rank: i32, lack: i32) -> i32 {
        let by_rank = self.pruning.by_rank * log16(rank + 1) * log16(depth / PLY + 1) / 1024;
        (by_rank + self.pruning.by_promise * lack.clamp(0, 6 * POLICY_UNIT) / POLICY_UNIT) * PLY / 16
    }

    fn node(&mut self, depth: i32, ply: i32, alpha: i32, beta: i32) -> Result<i32, Stopped> {
        self.meter.tick()?;
        let is_threatened = match self.model.situation() {
            Situation::Won(plies) => return Ok(WIN - ply - plies),
            Situation::Lost(plies) => return Ok(ply + plies - WIN),
            Situation::Drawn => return Ok(0),
            _ if ply >= MAX_PLY => return Ok(self.network.value(&self.model)),
            // A forced reply is no choice, so it costs no depth.
            Situation::Forced(spot) => return self.child(spot, depth, ply, alpha, beta),
            situation => situation == Situation::Threatened,
        };
        if depth <= 0 {
            return self.leaf(self.network.value(&self.model), ply, beta);
        }
        if self.halt.load(Relaxed) {
            return Err(Stopped);
        }
        // Nothing found from here can beat a quicker win found elsewhere.
        if alpha >= WIN - ply - 2 {
            return Ok(alpha);
        }

        let is_principal = beta - alpha > 1;
        let key = self.model.key();
        let known = self.table.get(key);
        if let Some(entry) = known {
            let score = entry.score - distance_shift(entry.score, ply);
            let holds = entry.depth >= depth && !is_principal;
            if entry.is_floor && score >= beta && (holds || score > DECIDED && !is_principal)
                || entry.is_ceiling && score <= alpha && (holds || score < -DECIDED && !is_principal)
            {
                return Ok(score);
            }
        }

        // Near the leaves, a score far outside the window will not come back into it.
        if !is_principal && !is_threatened && depth <= 4 * PLY && beta.abs() < DECIDED {
            let standing = self.network.value(&self.model);
            let margin = self.pruning.margin * (depth + PLY) / (2 * PLY);
            if standing - margin >= beta {
                return Ok(standing - margin / 2);
            }
            if standing + 3 * margin <= alpha {
                return self.leaf(standing, ply, beta);
            }
        }

        let first = self.spots.len();
        self.gather(ply, known.map(|entry| entry.spot));
        let step = if is_threatened { PLY / 2 } else { PLY };
        let (score, spot) = self.try_moves(first, depth, step, ply, alpha, beta)?;
        self.spots.truncate(first);
        let stored = score + distance_shift(score, ply);
        self.table.put(
            key,
            Entry { spot, score: stored, depth, is_floor: score > alpha, is_ceiling: score < beta },
        );
        Ok(score)
    }

    /// Pushes the sensible moves and their priorities, with the table's move in front.
    fn gather(&mut self, ply: i32, remembered: Option<Spot>) {
        let first = self.spots.len();
        self.model.sensible_moves(&mut self.spots);
        self.priorities.resize(first, 0);
        let (mover, killer) = (self.model.mover(), self.killers[ply as usize]);
        accelerated(
            #[inline(always)]
            || {
                for &spot in &self.spots[first..] {
                    let luck = self.history[usize::from(spot)][mover] / 128
                        + i32::from(spot == killer) * POLICY_UNIT;
                    self.priorities.push(self.network.promise(&self.model, spot) + luck);
                }
            },
        );
        if let Some(place) = self.spots[first..].iter().position(|&spot| Some(spot) == remembered) {
            self.priorities[first + place] = self.priorities[first..].iter().max().map_or(0, |top| top + 1);
        }
    }

    /// The best score among the moves from `first` on, and its move.
    fn try_moves(
        &mut self,
        first: usize,
        depth: i32,
        step: i32,
        ply: i32,
        mut alpha: i32,
        beta: i32,
    ) -> Result<(i32, Spot), Stopped> {
        let end = self.spots.len();
        let width = self.pruning.width + self.pruning.widening * depth * depth / (4 * PLY * PLY);
        // With no answer to a threat, the opponent's second move from now wins.
        let (mut best, mut best_spot) = (ply + 4 - WIN, 0);
        for place in first..end {
            let rank = (place - first) as i32;
            // A loss is only believed when every move has been tried.
            if rank >= width && best > -DECIDED {
                break;
            }
            let next = (place..end).max_by_key(|&other| self.priorities[other]).unwrap_or(place);
            self.spots.swap(place, next);
            self.priorities.swap(place, next);
            let (spot, full) = (self.spots[place], depth - step);

            let mut score = alpha + 1;
            if rank > 0 {
                let cut = self.reduction(depth, rank, self.priorities[first] - self.priorities[place]);
                score = self.child(spot, full - cut, ply, alpha, alpha + 1)?;
                if score > alpha && cut > 0 && full > 0 {
                    score = self.child(spot, full, ply, alpha, alpha + 1)?;
                }
            }
            if rank == 0 || alpha < score && score < beta {
                score = self.child(spot, full, ply, alpha, beta)?;
            }

            if score > best || rank == 0 {
                (best, best_spot) = (score, spot);
                alpha = alpha.max(score);
            }
            if score >= beta {
                self.reward(first, place, depth, ply);
                break;
            }
        }
        Ok((best, best_spot))
    }

    /// Remembers that the move at `place` refuted its position, and that those before it did not.
    fn reward(&mut self, first: usize, place: usize, depth: i32, ply: i32) {
        const LIMIT: i32 = 8192;
        let (mover, bonus) = (self.model.mover(), (depth * depth * 2).min(LIMIT / 4));
        self.killers[ply as usize] = self.spots[place];
        for tried in first..=place {
            let entry = &mut self.history[usize::from(self.spots[tried])][mover];
            *entry += if tried == place { bonus } else { -bonus } - *entry * bonus / LIMIT;
        }
    }

    fn leaf(&mut self, standing: i32, ply: i32, beta: i32) -> Result<i32, Stopped> {
        if standing >= beta {
            return Ok(standing);
        }
        let mut threats = self.pruning.threats;
        Ok(self.forced_win(None, None, &mut threats)?.map_or(standing, |plies| WIN - ply - plies))
    }

    /// The length of a win in which every move is a threat. `block` is a move that must be made first.
    fn forced_win(
        &mut self,
        last: Option<Spot>,
        block: Option<Spot>,
        threats: &mut i32,
    ) -> Result<Option<i32>, Stopped> {
        let first = self.spots.len();
        match block {
            Some(spot) => self.spots.push(spot),
            None => self.model.forcing_moves(last, &mut self.spots),
        }
        let mut win = None;
        for place in first..self.spots.len() {
            if win.is_some() || *threats <= 0 {
                break;
            }
            *threats -= 1;
            self.meter.tick()?;
            let spot = self.spots[place];
            self.model.play(spot);
            win = match self.model.situation() {
                Situation::Lost(plies) => Some(plies + 1),
                Situation::Forced(reply) => {
                    self.model.play(reply);
                    let rest = match self.model.situation() {
                        Situation::Won(plies) => Some(plies),
                        Situation::Lost(_) | Situation::Drawn => None,
                        Situation::Forced(block) => self.forced_win(None, Some(block), threats)?,
                        Situation::Threatened | Situation::Quiet => {
                            self.forced_win(Some(spot), None, threats)?
                        }
                    };
                    self.model.undo();
                    rest.map(|plies| plies + 2)
                }
                _ => None,
            };
            self.model.undo();
        }
        self.spots.truncate(first);
        Ok(win)
    }
}

/// The table counts a win's distance from its own position, and the search from the root.
fn distance_shift(score: i32, ply: i32) -> i32 {
    if score.abs() > DECIDED { score.signum() * ply } else { 0 }
}
