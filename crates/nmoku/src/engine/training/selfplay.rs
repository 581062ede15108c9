//! Games of the engine against itself, limited by nodes.
//!
//! A game is a line: its rules, then a word a move. A move that was searched is `played:best:score`, and one
//! that was forced or part of the random opening is `played` alone. Moves are spots of the model.

use std::io::Write;
use std::sync::atomic::AtomicBool;

use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

use super::{Course, Outcome};
use crate::engine::Level;
use crate::engine::duel::{Duel, RootMove, Table};
use crate::engine::level::Skill;
use crate::engine::models::{Model, Situation, Spot};
use crate::engine::network::Network;
use crate::engine::ranking::Scope;
use crate::search::Budget;
use crate::{Controls, Position};

/// How often a move is random, so that the network also sees what a search has to refute.
const EXPLORATION: f64 = 0.04;

struct Contestant<'a> {
    network: &'a Network,
    table: Table,
    nodes: u64,
    whim: i32,
    rng: Xoshiro256PlusPlus,
}

impl<'a> Contestant<'a> {
    fn new(network: &'a Network, nodes: u64, whim: i32, seed: u64) -> Self {
        Self {
            network,
            table: Table::new(16 * nodes as usize),
            nodes,
            whim,
            rng: Xoshiro256PlusPlus::seed_from_u64(seed),
        }
    }

    fn think(&mut self, model: &impl Model) -> RootMove {
        self.table.grow_old();
        let skill = Skill { whim: self.whim, ..Level::MAX.skill() };
        let duel = Duel {
            model,
            network: self.network,
            table: &self.table,
            skill,
            scope: Scope::Best,
            seed: self.rng.random(),
        };
        duel.deepen(0, &AtomicBool::new(false), &Budget::start(&Controls::new().nodes(self.nodes))).0[0]
    }

    fn random_move(&mut self, model: &impl Model) -> Option<Spot> {
        let mut spots = Vec::new();
        model.sensible_moves(&mut spots);
        spots.choose(&mut self.rng).copied()
    }

    /// Plays a few random moves, again and again until neither side is far ahead or patience ends.
    fn open(&mut self, model: &mut impl Model) -> Vec<Spot> {
        for patience in 1.. {
            let mut opening = Vec::new();
            for _ in 0..self.rng.random_range(2..=10) {
                if model.situation() == Situation::Quiet {
                    opening.extend(self.random_move(model).inspect(|&spot| model.play(spot)));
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

pub(super) fn play<C: Course>(network: &Network, games: usize, nodes: u64, seed: u64) -> Outcome {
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
    let mut words: Vec<String> = player.open(&mut model).iter().map(Spot::to_string).collect();
    while result(&model).is_none() {
        if let Situation::Forced(spot) = model.situation() {
            words.push(spot.to_string());
            model.play(spot);
            continue;
        }
        let best = player.think(&model);
        let wander = player.rng.random_bool(EXPLORATION).then(|| player.random_move(&model));
        let spot = wander.flatten().unwrap_or(best.spot);
        words.push(format!("{spot}:{}:{}", best.spot, best.score));
        model.play(spot);
    }
    words.join(" ")
}

/// Plays each opening from both seats, and prints the first network's share of the points.
pub(super) fn duel<C: Course>(networks: [&Network; 2], pairs: usize, nodes: u64) -> Outcome {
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
                    model.play(players[turn].think(&model).spot);
                }
            };
            scores.push((points(0) + points(1)) / 2.0);
        });
    }
    let mean = scores.iter().sum::<f32>() / pairs as f32;
    let error = scores.iter().map(|score| (score - mean).powi(2)).sum::<f32>().sqrt() / pairs as f32;
    Ok(writeln!(std::io::stdout(), "{:.1}% ± {:.1}", 100.0 * mean, 196.0 * error)?)
}
