//! The engine's search, limited by nodes, as a player of training games.

use nmoku::internals::{
    AlphaBeta, Budget, Crew, EstimateTable, Model, Pruning, Rng, RootMove, Scope, Situation, Skill, Square,
    ValueNetwork,
};
use nmoku::{Controls, Move, Rules, engine::Level};
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

pub struct Player<'a> {
    network: &'a ValueNetwork,
    table: EstimateTable,
    nodes: u64,
    pub pruning: Pruning,
    /// The most that a random liking for a move adds to its score.
    pub noise: i32,
    /// How many of the likeliest moves it searches.
    pub breadth: i32,
    pub rng: Rng,
}

impl<'a> Player<'a> {
    pub fn new(network: &'a ValueNetwork, model: &impl Model, nodes: u64, seed: u64) -> Self {
        let (table, rng) = (EstimateTable::new(16 * nodes as usize), Rng::seed_from_u64(seed));
        let Skill { noise, breadth, .. } = Skill::of(Level::MAX);
        Self { network, table, nodes, pruning: model.pruning(), noise, breadth, rng }
    }

    pub fn think(&mut self, model: &impl Model) -> RootMove {
        self.table.grow_old();
        let search = AlphaBeta {
            model,
            network: self.network,
            table: &self.table,
            pruning: self.pruning,
            skill: Skill { noise: self.noise, breadth: self.breadth, ..Skill::of(Level::MAX) },
            scope: Scope::Best,
            seed: self.rng.random(),
        };
        let budget = Budget::start(&Controls::new().nodes(self.nodes));
        search.deepen(&Crew::new(1, &budget), &budget).0[0]
    }

    pub fn random_move(&mut self, model: &impl Model) -> Option<Square> {
        let mut squares = Vec::new();
        model.sensible_moves(&mut squares);
        squares.choose(&mut self.rng).copied()
    }

    /// Plays a few random moves from the empty board, again and again until neither side is far ahead or patience ends.
    pub fn open(&mut self, model: &mut impl Model, rules: &Rules) -> Vec<Move> {
        for patience in 1.. {
            let mut opening = Vec::new();
            for ply in 0..self.rng.random_range(1..=10) {
                // The sensible moves keep to the centre, and many even openings are near an edge.
                let anywhere = model.landing(Move::new(self.rng.random_range(0..rules.move_count())));
                let square = anywhere.filter(|_| ply == 0 && self.rng.random_bool(0.6));
                if model.situation() == Situation::Quiet
                    && let Some(square) = square.or_else(|| self.random_move(model))
                {
                    opening.push(model.action(square));
                    model.play(square);
                }
            }
            if model.situation() == Situation::Quiet && self.think(model).score.abs() < 70 * patience {
                return opening;
            }
            opening.iter().for_each(|_| model.undo());
        }
        Vec::new()
    }
}

/// The result for the player to move, if the game is as good as over.
pub fn result(model: &impl Model) -> Option<i8> {
    match model.situation() {
        Situation::Won(_) => Some(1),
        Situation::Lost(_) => Some(-1),
        Situation::Drawn => Some(0),
        _ => None,
    }
}
