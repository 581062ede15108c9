//! Draws positions from the solver's own searches, and measures how many nodes each move needs from an empty table.

use nmoku::Controls;
use nmoku::internals::gravity::{Bitboard, Choice, GravityProver, LANES, Network};
use nmoku::internals::{Bounds, Budget, Goal, Ones, Prover, Rng, win_score};
use rand::seq::{IndexedRandom, SliceRandom};
use rand::{RngExt, SeedableRng};

use super::sample::{Sample, children};

/// Every proof of up to this many nodes is measured, and ever fewer of the larger ones.
const CHEAP: f64 = 24.0;
/// How many moves are measured where a proof is not cheap.
const RIVALS: usize = 6;
/// A game's positions get this many times the nodes that it took to find them.
const LABELLING: u64 = 2;

struct Labeller<'a> {
    prover: &'a mut GravityProver<u64>,
    budget: Budget,
    rng: Rng,
}

/// Labels positions until `nodes` are spent. No root takes more than `hardest` nodes to solve.
pub(super) fn collect(prover: &mut GravityProver<u64>, seed: u64, nodes: u64, hardest: u64) -> Vec<Sample> {
    let (budget, rng) = (Budget::start(&Controls::new()), Rng::seed_from_u64(seed));
    let (mut labeller, mut samples, mut searched) = (Labeller { prover, budget, rng }, Vec::new(), 0);
    while searched + labeller.budget.nodes() < nodes {
        let (mut choices, spent) = labeller.search_game(hardest);
        searched += spent;
        choices.shuffle(&mut labeller.rng);
        while let Some(choice) = choices.pop().filter(|_| labeller.budget.nodes() < LABELLING * searched) {
            samples.extend(labeller.label(choice));
        }
    }
    samples
}

impl Labeller<'_> {
    /// The positions of a game in which each player makes some share of random moves.
    fn play(&mut self) -> Vec<Bitboard<u64>> {
        let (mut node, mut game) = (self.prover.grid.node_of(0, self.prover.grid.all), Vec::new());
        let random_plies = self.rng.random_range(2..self.prover.grid.cell_count / 4 + 3);
        let carelessness = [(); 2].map(|()| self.rng.random_range(0.2..1.0f64).powi(2));
        while self.prover.grid.safe_moves(&node) != 0 {
            game.push(node);
            let moves = Vec::from_iter(Ones(self.prover.grid.safe_moves(&node)).map(|cell| 1 << cell));
            let is_random = game.len() <= random_plies || self.rng.random_bool(carelessness[game.len() % 2]);
            let target = self.rng.random_range(0..=1);
            let chosen = match is_random {
                true => moves.choose(&mut self.rng).copied(),
                false => self.ranked(&node, target).first().copied(),
            };
            node = self.prover.grid.play::<u64, 0>(&node, chosen.unwrap_or(moves[0]));
        }
        game
    }

    /// Solves ever earlier positions of a game until one is too hard, and returns the choices and the nodes.
    fn search_game(&mut self, hardest: u64) -> (Vec<Choice>, u64) {
        let (game, goal) = (self.play(), if self.rng.random_bool(0.6) { Goal::Score } else { Goal::Outcome });
        // Most games get a small allowance, so that every size of proof has a like share of the work.
        let allowance = (hardest as f64 / 30.0 / self.rng.random_range(1.0 / 30.0..1.0)) as u64;
        let budget = Budget::start(&Controls::new().threads(1).nodes(allowance));
        self.prover.clear();
        let choices = self.prover.choices_in(|prover| {
            for root in game.iter().rev().step_by(3) {
                let most = win_score(root.left() as i32);
                prover.settle(root, Bounds { low: -most, high: most }, goal, &budget);
            }
        });
        (choices, budget.nodes())
    }

    /// The moves that a search would try, in its order but shaken a little.
    fn ranked(&mut self, node: &Bitboard<u64>, target: i32) -> Vec<u64> {
        let children = children(&self.prover.grid, node);
        let ranks = self.prover.order.rank_afresh(&self.prover.grid, node, &children, target);
        let mut columns: Vec<usize> = Ones(u64::from(children.columns)).collect();
        columns.sort_by_cached_key(|&column| {
            let gumbel = -(-self.rng.random_range(1e-9f64..1.0).ln()).ln();
            -ranks[column] - (gumbel * f64::from(Network::SCALE) / 2.0) as i32
        });
        columns.into_iter().map(|column| children.cells[column]).collect()
    }

    /// Measures a choice, unless it turns out too dear. A move is given up at twice the cheapest proof.
    fn label(&mut self, choice: Choice) -> Option<Sample> {
        let (node, target) = (choice.node(&self.prover.grid), i32::from(choice.target));
        let mut limit = (CHEAP / self.rng.random_range(1e-3..1.0f64).powf(1.5)) as u64;
        let (moves, mut costs, mut successes) = (self.ranked(&node, target), [0; LANES], 0u16);
        for (tried, &cell) in moves.iter().enumerate().filter(|_| moves.len() > 1) {
            let column = cell.trailing_zeros() as usize % self.prover.grid.width;
            costs[column] = limit;
            if successes != 0 && tried >= RIVALS && limit > 3 * CHEAP as u64 {
                continue;
            }
            self.prover.clear();
            let child = self.prover.grid.play::<u64, 0>(&node, cell);
            let (score, nodes) = self.prover.ask(&child, 1 - target, limit, 1, &self.budget);
            costs[column] = nodes;
            match score {
                Some(score) if -score >= target => {
                    limit = if successes == 0 { 2 * nodes + 8 } else { limit.min(2 * nodes + 8) };
                    successes |= 1 << column;
                }
                None if successes == 0 => return None,
                _ => {}
            }
        }
        (successes != 0).then(|| Sample::new(choice, successes, costs))
    }
}
