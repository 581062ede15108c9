//! Alpha-beta below the root: principal variation search, with forced sequences at its leaves.

use super::attacker::Attacker;
use super::crew::Crew;
use crate::board::region::Square;
use crate::engine::models::{MAX_SQUARES, Model, Pruning, Situation};
use crate::nn::value::{Evaluation, POLICY_UNIT, ValueNetwork};
use crate::search::transposition::{Entry, EstimateTable};
use crate::search::{Budget, Cpu, Forcing, Meter, Ones, Stopped};

/// Depths count in quarters of a ply.
pub(super) const PLY: i32 = 4;
/// A win in n plies scores this less n.
pub(super) const WIN: i32 = 30_000;
/// Scores beyond this are forced wins and losses.
pub const DECIDED: i32 = WIN - 1000;
const MAX_PLY: i32 = 160;
/// With long turns, trying every stone to confirm a loss would mean trying every pair.
const MOST_STONES_TRIED: i32 = 24;
/// Threads divide the moves of a position with this much depth.
const SHARED_DEPTH: i32 = 2 * PLY;

const HISTORY_LIMIT: i32 = 8192;

/// One thread's search.
pub(super) struct Search<'a, M> {
    pub model: M,
    evaluation: Evaluation<'a>,
    /// The key of the position that it holds.
    evaluated: u64,
    table: &'a EstimateTable,
    meter: Meter<'a>,
    crew: &'a Crew,
    pruning: Pruning,
    forcing: Forcing<Square>,
    second_replies: Vec<Option<Square>>,
    /// How often each player's move to each square has lately been the best.
    history: Vec<[i32; 2]>,
    killers: [Square; MAX_PLY as usize],
    /// The move that led to each ply, and for each player the last refutation of a move to each square.
    path: [Square; MAX_PLY as usize + 1],
    counters: Vec<[Square; 2]>,
    /// The moves of every node on the path, and their priorities.
    squares: Vec<Square>,
    priorities: Vec<i32>,
}

/// Sixteen times the binary logarithm, near enough.
fn log16(number: i32) -> i32 {
    let whole = number.ilog2();
    16 * whole as i32 + ((16 * number) >> whole) - 16
}

/// The place of the last of the greatest priorities. With the place in its low bits, that is one pass of vectors.
#[inline(always)]
fn last_greatest(priorities: &[i32]) -> usize {
    const PLACES: i32 = MAX_SQUARES as i32 + 1;
    let packed = |place: usize| priorities[place].wrapping_mul(PLACES) | place as i32;
    let greatest = Cpu::best().run(
        #[inline(always)]
        || {
            let mut greatest = i32::MIN;
            for place in 0..priorities.len() {
                greatest = greatest.max(packed(place));
            }
            greatest
        },
    );
    (greatest & (PLACES - 1)) as usize
}

impl<'a, M: Model> Search<'a, M> {
    pub fn new(
        model: M,
        network: &'a ValueNetwork,
        table: &'a EstimateTable,
        budget: &'a Budget,
        crew: &'a Crew,
        pruning: Pruning,
    ) -> Self {
        let history = vec![[0; 2]; model.square_count()];
        // A node takes longer on a larger board.
        let meter = Meter::new(budget, (32_768 / model.square_count() as u64).clamp(8, 128));
        let killers = [Square::MAX; MAX_PLY as usize];
        Self {
            evaluation: Evaluation::new(network, model.square_count()),
            evaluated: !model.key(),
            counters: vec![[Square::MAX; 2]; model.square_count()],
            path: [0; _],
            model,
            table,
            meter,
            crew,
            pruning,
            forcing: Forcing::new(0),
            second_replies: Vec::new(),
            history,
            killers,
            squares: Vec::new(),
            priorities: Vec::new(),
        }
    }

    /// The score of a move for the player who makes it. After `Stopped` the model is left mid-search.
    #[inline]
    pub fn child(
        &mut self,
        square: Square,
        depth: i32,
        ply: i32,
        alpha: i32,
        beta: i32,
    ) -> Result<i32, Stopped> {
        let mover = self.model.mover();
        let early_key = self.model.key_after(square).inspect(|&key| self.prefetch(key, depth));
        self.model.play(square);
        self.path[ply as usize + 1] = square;
        if early_key.is_none() {
            self.prefetch(self.model.key(), depth);
        }
        let goes_on = M::HAS_LONG_TURNS && self.model.mover() == mover;
        let (sign, alpha, beta) = if goes_on { (1, alpha, beta) } else { (-1, -beta, -alpha) };
        let score = sign * self.node(depth, ply + 1, alpha, beta)?;
        self.model.undo();
        Ok(score)
    }

    #[inline(always)]
    fn prefetch(&self, key: u64, depth: i32) {
        self.crew.prefetch(key);
        if depth > 0 {
            self.table.prefetch(key);
        }
    }

    /// The network's score of the position.
    #[inline]
    fn standing(&mut self) -> i32 {
        self.crew.score(self.model.key()).unwrap_or_else(|| self.evaluate())
    }

    #[inline(never)]
    fn evaluate(&mut self) -> i32 {
        let (key, score) = (self.model.key(), self.model.value(&mut self.evaluation));
        self.evaluated = key;
        self.crew.keep_score(key, score);
        score
    }

    /// How much less deeply to try a late move at first, given how much prior it lacks.
    pub fn reduction(&self, depth: i32, rank: i32, lack: i32) -> i32 {
        let by_rank = self.pruning.by_rank * log16(rank + 1) * log16(depth / PLY + 1) / 1024;
        (by_rank + self.pruning.by_prior * lack.clamp(0, 6 * POLICY_UNIT) / POLICY_UNIT) * PLY / 16
    }

    fn node(&mut self, depth: i32, ply: i32, alpha: i32, beta: i32) -> Result<i32, Stopped> {
        self.meter.tick()?;
        let is_threatened = match self.model.situation() {
            Situation::Won(plies) => return Ok(WIN - ply - plies),
            Situation::Lost(plies) => return Ok(ply + plies - WIN),
            Situation::Drawn => return Ok(0),
            _ if ply >= MAX_PLY => return Ok(self.standing()),
            // A forced reply is no choice, so it costs no depth.
            Situation::Forced(square) => return self.child(square, depth, ply, alpha, beta),
            Situation::Either(one, other) => return self.better_of([one, other], depth, ply, alpha, beta),
            situation => situation == Situation::Threatened,
        };
        // A turn that has begun is finished, so that a leaf judges whole turns.
        if depth <= -PLY * self.model.rest_of_turn() {
            return self.leaf(ply, beta);
        }
        let (depth, overdrawn) = if M::HAS_LONG_TURNS && depth < 0 { (0, -depth) } else { (depth, 0) };
        if self.crew.is_halted() {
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
        if !is_principal && !is_threatened && depth <= self.pruning.horizon && beta.abs() < DECIDED {
            let standing = self.standing();
            let margin = self.pruning.margin * (depth + PLY) / (2 * PLY);
            if standing - margin >= beta {
                return Ok(standing - margin / 2);
            }
            if standing + self.pruning.razor * (depth + PLY) / (2 * PLY) <= alpha {
                return self.leaf(ply, beta);
            }
        }

        let first = self.squares.len();
        self.gather(ply, known.map(|entry| entry.square));
        let step = overdrawn + if is_threatened { self.pruning.answer } else { PLY };
        let depth = depth - if known.is_none() && depth >= 3 * PLY { self.pruning.unseen } else { 0 };
        let (score, square) = self.try_moves(first, depth, step, ply, alpha, beta)?;
        self.squares.truncate(first);
        let stored = score + distance_shift(score, ply);
        self.table.put(
            key,
            Entry { square, score: stored, depth, is_floor: score > alpha, is_ceiling: score < beta },
        );
        Ok(score)
    }

    /// The better of two forced replies. The likelier one costs no depth.
    #[inline(never)]
    fn better_of(
        &mut self,
        mut squares: [Square; 2],
        depth: i32,
        ply: i32,
        alpha: i32,
        beta: i32,
    ) -> Result<i32, Stopped> {
        let first = self.priorities.len();
        self.evaluate();
        self.evaluation.priors(&squares, &mut self.priorities);
        if self.priorities[first] < self.priorities[first + 1] {
            squares.reverse();
        }
        self.priorities.truncate(first);
        let score = self.child(squares[0], depth, ply, alpha, beta)?;
        if score >= beta {
            return Ok(score);
        }
        Ok(score.max(self.child(squares[1], depth - PLY / 2, ply, alpha.max(score), beta)?))
    }

    /// Pushes the sensible moves and their priorities, with the table's move in front.
    fn gather(&mut self, ply: i32, remembered: Option<Square>) {
        let first = self.squares.len();
        self.model.sensible_moves(&mut self.squares);
        self.priorities.resize(first, 0);
        let (mover, killer) = (self.model.mover(), self.killers[ply as usize]);
        let counter = self.counters[usize::from(self.path[ply as usize])][mover];
        if self.evaluated != self.model.key() {
            self.evaluate();
        }
        self.evaluation.priors(&self.squares[first..], &mut self.priorities);
        for (priority, &square) in self.priorities[first..].iter_mut().zip(&self.squares[first..]) {
            *priority += self.history[usize::from(square)][mover] * self.pruning.history / HISTORY_LIMIT
                + i32::from(square == killer) * self.pruning.killer
                + i32::from(square == counter) * self.pruning.counter;
        }
        if let Some(place) = self.squares[first..].iter().position(|&square| Some(square) == remembered) {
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
    ) -> Result<(i32, Square), Stopped> {
        let end = self.squares.len();
        // With no answer to a threat, the opponent's second move from now wins.
        let (mut best, mut best_square) = (ply + 4 - WIN, 0);
        let (mut fresh, mut deferred) = (first..end, Ones(0_u64));
        loop {
            let picked = fresh.next().filter(|&place| self.pick(first, place, depth, best));
            let Some(place) = picked.or_else(|| Some(first + deferred.next()?)) else { break };
            let (rank, lack) = ((place - first) as i32, self.priorities[first] - self.priorities[place]);
            let may_defer = picked.is_some() && depth >= SHARED_DEPTH && (1..64).contains(&rank);
            let claim = may_defer.then(|| self.crew.claim(self.model.key(), self.squares[place]));
            if picked.is_none() {
                fresh = end..end;
            } else if let Some(None) = claim {
                deferred.0 |= 1 << rank;
                continue;
            }
            let is_far_behind = |&other: &i32| other + self.pruning.obvious < self.priorities[first];
            let is_obvious = rank == 0 && self.priorities[first + 1..end].iter().all(is_far_behind);
            let (square, full) = (self.squares[place], depth - step + i32::from(is_obvious));

            let mut score = alpha + 1;
            if rank > 0 {
                let cut =
                    self.reduction(depth, rank, lack) + i32::from(beta - alpha > 1) * self.pruning.principal;
                score = self.child(square, full - cut, ply, alpha, alpha + 1)?;
                if score > alpha && cut > 0 && full > 0 {
                    score = self.child(square, full, ply, alpha, alpha + 1)?;
                }
            }
            if rank == 0 || alpha < score && score < beta {
                score = self.child(square, full, ply, alpha, beta)?;
            }

            if score > best || rank == 0 {
                (best, best_square) = (score, square);
                alpha = alpha.max(score);
            }
            if score >= beta {
                self.reward(first, place, depth, ply);
                break;
            }
        }
        Ok((best, best_square))
    }

    /// Brings the likeliest of the moves from `place` on to that place, and says whether it is worth a search.
    #[inline(always)]
    fn pick(&mut self, first: usize, place: usize, depth: i32, best: i32) -> bool {
        let rank = (place - first) as i32;
        let width = self.pruning.width + self.pruning.widening * depth * depth / (4 * PLY * PLY);
        // A loss is only believed when every move has been tried.
        let may_stop = rank > 0 && (best > -DECIDED || M::HAS_LONG_TURNS && rank >= MOST_STONES_TRIED);
        if may_stop && rank >= width {
            return false;
        }
        let next = place + last_greatest(&self.priorities[place..self.squares.len()]);
        self.squares.swap(place, next);
        self.priorities.swap(place, next);
        let lack = self.priorities[first] - self.priorities[place];
        !may_stop || lack <= self.pruning.reach + self.pruning.patience * depth / PLY
    }

    /// Remembers that the move at `place` refuted its position, and that those before it did not.
    fn reward(&mut self, first: usize, place: usize, depth: i32, ply: i32) {
        let (mover, bonus) = (self.model.mover(), (depth * depth * 2).min(HISTORY_LIMIT / 4));
        self.killers[ply as usize] = self.squares[place];
        self.counters[usize::from(self.path[ply as usize])][mover] = self.squares[place];
        for tried in first..=place {
            let entry = &mut self.history[usize::from(self.squares[tried])][mover];
            *entry += if tried == place { bonus } else { -bonus } - *entry * bonus / HISTORY_LIMIT;
        }
    }

    fn leaf(&mut self, ply: i32, beta: i32) -> Result<i32, Stopped> {
        let standing = self.standing();
        if standing >= beta {
            return Ok(standing);
        }
        self.forcing.restart(self.pruning.threats as u64);
        let mut attacker = Attacker { model: &mut self.model, second_replies: &mut self.second_replies };
        let win = self.forcing.find(&mut attacker, usize::MAX, &mut self.meter);
        if self.meter.is_stopped() {
            Err(Stopped)
        } else {
            Ok(win.map_or(standing, |plies| WIN - ply - plies))
        }
    }
}

/// The table counts a win's distance from its own position, and the search from the root.
fn distance_shift(score: i32, ply: i32) -> i32 {
    if score.abs() > DECIDED { score.signum() * ply } else { 0 }
}
