//! The search for two players: iterative deepening at the root, on threads that share one table.
//!
//! The threads make the same search, and each leaves until last the moves that another is in (ABDADA).

mod attacker;
mod crew;
mod search;

use std::cmp::Reverse;
use std::collections::VecDeque;

pub use crew::Crew;
pub use search::DECIDED;
use search::{PLY, Search, WIN};

use super::level::Skill;
use super::models::{Model, Pruning, Situation};
use super::ranking::{Ranking, Scope};
use crate::Move;
use crate::board::region::Square;
use crate::nn::value::{Evaluation, SCORE_UNIT, ValueNetwork};
use crate::search::scramble;
use crate::search::transposition::EstimateTable;
use crate::search::{Budget, Stopped, on_threads};

const LONGEST_LINE: usize = 24;

/// One search of one position.
pub struct AlphaBeta<'a, M> {
    pub model: &'a M,
    pub network: &'a ValueNetwork,
    pub table: &'a EstimateTable,
    pub pruning: Pruning,
    pub skill: Skill,
    pub scope: Scope<'a>,
    pub seed: u64,
}

#[derive(Clone, Copy)]
pub struct RootMove {
    pub square: Square,
    /// Exact for the first move and those in scope, and otherwise an upper bound.
    pub score: i32,
    prior: i32,
    /// A seeded liking for the move, which breaks ties and, at low levels, misjudges.
    noise: i32,
    ends_game: bool,
}

impl RootMove {
    /// Noise never outweighs the length of a win. Among equal losses the first stays, which is the block.
    fn appeal(&self) -> (i32, i32) {
        match self.score {
            score if score > DECIDED => (score, self.noise),
            score if score < -DECIDED => (score, 0),
            score => (score + self.noise, 0),
        }
    }

    /// The score that a move with this noise must pass to be preferred.
    fn bar(&self, noise: i32) -> i32 {
        match self.appeal() {
            (score, own) if score > DECIDED => score - i32::from(noise > own),
            (score, _) if score < -DECIDED => score,
            (appeal, _) => appeal - noise,
        }
    }
}

/// A score from -1 to 1. Only forced wins and losses pass 0.98, and the quicker the further.
fn estimate(score: i32) -> f32 {
    if score.abs() > DECIDED {
        score.signum() as f32 * (1.0 - 0.0005 * (WIN - score.abs()).min(30) as f32)
    } else {
        0.98 * (score as f32 / SCORE_UNIT).tanh()
    }
}

impl<M: Model> AlphaBeta<'_, M> {
    pub fn rank(&self, threads: usize, budget: &Budget) -> Ranking {
        let crew = &Crew::new(threads, budget);
        // Helpers only fill the table, so one that cannot start is not missed.
        let mut results = on_threads(0..threads as u64, |helper| {
            let result = self.deepen(crew, budget);
            if helper == 0 {
                crew.halt();
            }
            result
        });
        let (moves, is_settled) = results.swap_remove(0);
        let rest = estimate(moves.iter().map(|entry| entry.score).min().unwrap_or(0));
        let shown = moves.iter().enumerate().filter(|(place, entry)| *place == 0 || self.is_in_scope(entry));
        let lines = shown.map(|(_, entry)| self.principal_variation(entry.square)).collect();
        let moves =
            moves.iter().map(|entry| (self.model.action(entry.square), estimate(entry.score))).collect();
        Ranking { moves, lines, rest, is_settled }
    }

    /// A move, and the replies that are forced or that the table holds.
    fn principal_variation(&self, first: Square) -> Vec<Move> {
        let (mut model, mut line, mut next) = (self.model.clone(), Vec::new(), Some(first));
        while let Some(square) = next {
            line.push(model.action(square));
            if model.completes(square, model.mover()) || line.len() == LONGEST_LINE {
                break;
            }
            model.play(square);
            let mut squares = Vec::new();
            model.candidates(&mut squares);
            let completing = |player| squares.iter().copied().find(|&square| model.completes(square, player));
            next = match model.situation() {
                Situation::Forced(reply) => Some(reply),
                Situation::Won(_) => completing(model.mover()),
                Situation::Lost(_) if !model.is_misere() => completing(1 - model.mover()),
                _ => self.table.get(model.key()).map(|entry| entry.square),
            };
            // The table may give a false hit.
            next = next.filter(|square| squares.contains(square));
        }
        line
    }

    /// The moves, best first, and whether a deeper search would change nothing.
    pub fn deepen(&self, crew: &Crew, budget: &Budget) -> (Vec<RootMove>, bool) {
        let pruning = Pruning { threats: self.pruning.threats.min(self.skill.threats), ..self.pruning };
        let mut search = Search::new(self.model.clone(), self.network, self.table, budget, crew, pruning);
        let mut moves = self.root_moves();
        // Reductions mean that a search must go past the last cell to see every ending.
        let deepest =
            (self.skill.depth * self.model.turn()).min(2 * self.model.empty_count().min(100) as i32 + 2);
        let deepest = budget.controls().depth.map_or(deepest, |plies| plies.min(deepest as usize) as i32);
        let mut decided_for = 0;
        for depth in 1..=deepest {
            let before = moves.clone();
            if self.iterate(&mut search, crew, &mut moves, depth * PLY).is_err() {
                // Scores from two depths cannot be compared, but a new best move can be trusted.
                return (if self.scope == Scope::Best || depth == 1 { moves } else { before }, false);
            }
            let is_decided = |entry: &RootMove| entry.score.abs() > DECIDED;
            let mut in_scope =
                moves.iter().enumerate().filter(|(place, entry)| *place == 0 || self.is_in_scope(entry));
            decided_for = if in_scope.all(|(_, entry)| is_decided(entry)) { decided_for + 1 } else { 0 };
            let is_only_move = !is_decided(&moves[0]) && moves[1..].iter().all(is_decided);
            // A few more plies may find a quicker win.
            if decided_for > (WIN - moves[0].score.abs() - 1).min(6)
                || is_only_move && self.scope == Scope::Best
            {
                break;
            }
        }
        (moves, true)
    }

    /// Wins, then blocks, then the rest by prior: a fair order even if there is no time to search.
    fn root_moves(&self) -> Vec<RootMove> {
        let (model, mover) = (self.model, self.model.mover());
        let mut squares = Vec::new();
        model.candidates(&mut squares);
        if let Scope::BestAnd(action) = self.scope {
            squares.extend(model.landing(action).filter(|square| !squares.contains(square)));
        }
        self.scope.restrict(&mut squares, |square| model.action(square), |action| model.landing(action));
        let (mut evaluation, mut priors) = (Evaluation::new(self.network, model.square_count()), Vec::new());
        let standing = model.priors(&mut evaluation, &squares, &mut priors);
        let describe = |(square, prior): (Square, i32)| {
            let ends_game = model.completes(square, mover);
            let ending = if model.is_misere() { 1 - WIN } else { WIN - 1 };
            let noise = (scramble(self.seed ^ u64::from(square)) % (self.skill.noise as u64 + 1)) as i32;
            let prior = prior + noise % 8;
            RootMove { square, score: if ends_game { ending } else { standing }, prior, noise, ends_game }
        };
        let mut moves: Vec<RootMove> = squares.into_iter().zip(priors).map(describe).collect();
        moves.sort_by_key(|entry| Reverse((entry.score, model.urgency(entry.square), entry.prior)));
        let mut kept = 0..self.skill.breadth;
        moves.retain(|entry| {
            kept.next().is_some() || self.scope == Scope::BestAnd(model.action(entry.square))
        });
        moves
    }

    fn is_in_scope(&self, entry: &RootMove) -> bool {
        self.scope.is_all() || self.scope == Scope::BestAnd(self.model.action(entry.square))
    }

    /// Searches every move to one depth, keeping the best so far in front.
    fn iterate(
        &self,
        search: &mut Search<'_, M>,
        crew: &Crew,
        moves: &mut [RootMove],
        depth: i32,
    ) -> Result<(), Stopped> {
        let top_prior = moves.iter().map(|entry| entry.prior).max().unwrap_or(0);
        let mut queue =
            VecDeque::from_iter((0..).zip(&*moves).map(|(rank, entry)| (entry.square, rank, rank > 0)));
        while let Some((square, rank, may_defer)) = queue.pop_front() {
            let claim = crew.claim(self.model.key(), square);
            if may_defer && claim.is_none() {
                queue.push_back((square, rank, false));
                continue;
            }
            // A move only changes its place when a later one passes it.
            let place = rank + moves[rank..].iter().position(|entry| entry.square == square).unwrap_or(0);
            let RootMove { score, prior, noise, ends_game, .. } = moves[place];
            if !ends_game {
                moves[place].score = if place == 0 || self.is_in_scope(&moves[place]) {
                    Self::exact_score(search, square, depth, score)?
                } else {
                    let bar = moves[0].bar(noise);
                    let cut =
                        search.reduction(depth, rank as i32, top_prior - prior) * self.pruning.root / 16;
                    let mut score = search.child(square, depth - PLY - cut, 0, bar, bar + 1)?;
                    if score > bar && cut > 0 {
                        score = search.child(square, depth - PLY, 0, bar, bar + 1)?;
                    }
                    if score > bar { search.child(square, depth - PLY, 0, bar, WIN)? } else { score }
                };
            }
            if moves[place].appeal() > moves[0].appeal() {
                moves[..=place].rotate_right(1);
            }
        }
        // Upper bounds say little about order, so only moves known to lose are sent back.
        moves[1..].sort_by_key(|entry| {
            Reverse(if self.scope.is_all() { entry.score } else { entry.score.min(-DECIDED) })
        });
        Ok(())
    }

    /// Searches in a window round the last score, and widens it until the score falls inside.
    fn exact_score(
        search: &mut Search<'_, M>,
        square: Square,
        depth: i32,
        mut guess: i32,
    ) -> Result<i32, Stopped> {
        let mut reach = if depth < 4 * PLY || guess.abs() > DECIDED { 2 * WIN } else { 32 };
        loop {
            let (alpha, beta) = ((guess - reach).max(-WIN), (guess + reach).min(WIN));
            guess = search.child(square, depth - PLY, 0, alpha, beta)?;
            if alpha < guess && guess < beta || reach > WIN {
                return Ok(guess);
            }
            reach = if reach > 200 || guess.abs() > DECIDED { 2 * WIN } else { reach * 3 };
        }
    }
}
