//! Games of the engine against itself, limited by nodes.
//!
//! A game is a line: its rules, then a word a move. A move that was searched is `played:best:score`, and one
//! that was forced or part of the random opening is `played` alone. Moves are squares of the model.

use std::io::Write;
use std::sync::atomic::AtomicBool;

use nmoku::internals::{
    AlphaBeta, Budget, EstimateTable, Model, Rng, RootMove, Scope, Situation, Skill, Square, ValueNetwork,
};
use nmoku::{Controls, Position, engine::Level};

use crate::files::Outcome;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use super::course::Course;

/// How often a move is random, so that the network also sees what a search has to refute.
const EXPLORATION: f64 = 0.04;

struct Contestant<'a> {
    network: &'a ValueNetwork,
    table: EstimateTable,
    nodes: u64,
    noise: i32,
    rng: Rng,
}

impl<'a> Contestant<'a> {
    fn new(network: &'a ValueNetwork, nodes: u64, noise: i32, seed: u64) -> Self {
        Self {
            network,
            table: EstimateTable::new(16 * nodes as usize),
            nodes,
            noise,
            rng: Rng::seed_from_u64(seed),
        }
    }

    fn think(&mut self, model: &impl Model) -> RootMove {
        self.table.grow_old();
        let skill = Skill { noise: self.noise, ..Skill::of(Level::MAX) };
        let duel = AlphaBeta {
            model,
            network: self.network,
            table: &self.table,
            skill,
            scope: Scope::Best,
            seed: self.rng.random(),
        };
        duel.deepen(0, &AtomicBool::new(false), &Budget::start(&Controls::new().nodes(self.nodes))).0[0]
    }

    fn random_move(&mut self, model: &impl Model) -> Option<Square> {
        let mut squares = Vec::new();
        model.sensible_moves(&mut squares);
        squares.choose(&mut self.rng).copied()
    }

    /// Plays a few random moves, again and again until neither side is far ahead or patience ends.
    fn open(&mut self, model: &mut impl Model) -> Vec<Square> {
        for patience in 1.. {
            let mut opening = Vec::new();
            for _ in 0..self.rng.random_range(2..=10) {
                if model.situation() == Situation::Quiet {
                    opening.extend(self.random_move(model).inspect(|&square| model.play(square)));
                }
            }
            if model.situation() == Situation::Quiet && self.think(model).score.abs() < 100 * patience {
                return opening;
            }
            opening.iter().for_each(|_| model.undo());
        }
        Vec::new()
    }
}

/// The result for the player to move, if the game is as good as over.
pub(super) fn result(model: &impl Model) -> Option<f32> {
    match model.situation() {
        Situation::Won(_) => Some(1.0),
        Situation::Lost(_) => Some(-1.0),
        Situation::Drawn => Some(0.0),
        _ => None,
    }
}

pub(super) fn play<C: Course>(network: &ValueNetwork, games: usize, nodes: u64, seed: u64) -> Outcome {
    let mut output = std::io::BufWriter::new(std::io::stdout().lock());
    for (index, game) in C::GAMES.iter().enumerate() {
        let mut player = Contestant::new(network, nodes, 24, seed << 8 | index as u64);
        C::with_model(&Position::new(&game.parse()?), |start| {
            (0..games.div_ceil(C::GAMES.len()))
                .try_for_each(|_| writeln!(output, "{game} {}", one_game(&mut player, start.clone())))
        })?;
    }
    Ok(output.flush()?)
}

fn one_game(player: &mut Contestant<'_>, mut model: impl Model) -> String {
    let mut words: Vec<String> = player.open(&mut model).iter().map(Square::to_string).collect();
    while result(&model).is_none() {
        if let Situation::Forced(square) = model.situation() {
            words.push(square.to_string());
            model.play(square);
            continue;
        }
        let best = player.think(&model);
        let wander = player.rng.random_bool(EXPLORATION).then(|| player.random_move(&model));
        let square = wander.flatten().unwrap_or(best.square);
        words.push(format!("{square}:{}:{}", best.square, best.score));
        model.play(square);
    }
    words.join(" ")
}

/// Plays each opening from both seats, and prints the first network's share of the points.
pub(super) fn duel<C: Course>(networks: [&ValueNetwork; 2], pairs: usize, nodes: u64) -> Outcome {
    let mut scores = Vec::new();
    for (pair, game) in C::GAMES.iter().cycle().take(pairs).enumerate() {
        C::with_model(&Position::new(&game.parse()?), |mut start| {
            Contestant::new(networks[1], 2000, 0, pair as u64).open(&mut start);
            let points = |seat: usize| {
                let mut players = networks.map(|network| Contestant::new(network, nodes, 4, pair as u64));
                let mut model = start.clone();
                loop {
                    let turn = model.mover() ^ seat;
                    if let Some(result) = result(&model) {
                        return 0.5 + result * (0.5 - turn as f32);
                    }
                    model.play(players[turn].think(&model).square);
                }
            };
            scores.push((points(0) + points(1)) / 2.0);
        });
    }
    let mean = scores.iter().sum::<f32>() / pairs as f32;
    let error = scores.iter().map(|score| (score - mean).powi(2)).sum::<f32>().sqrt() / pairs as f32;
    Ok(writeln!(std::io::stdout(), "{:.1}% ± {:.1}", 100.0 * mean, 196.0 * error)?)
}
