//! Matches at equal nodes, in which each opening is played from both seats.

use std::collections::BTreeMap;
use std::path::PathBuf;

use clap::Args;
use nmoku::internals::{DECIDED, Model, Pruning, Rng, Situation};
use nmoku::{Position, Rules};
use rand::SeedableRng;

use super::course::{Course, Task};
use super::party::{self, Company};
use super::player::{Player, result};
use crate::tensors::Outcome;

const OPENING_NODES: u64 = 2000;

type Settings = BTreeMap<String, i32>;

/// Prints how many pairs gave the first player 0, 1, 2, 3 and 4 half points.
#[derive(Args)]
pub struct Duel {
    #[arg(num_args = 2, required = true)]
    weights: Vec<PathBuf>,
    #[arg(long)]
    pairs: usize,
    #[arg(long)]
    nodes: u64,
    #[arg(long, default_value_t = 0)]
    seed: u64,
    /// For each player, a JSON object of the search's constants to change
    #[arg(long, num_args = 2, default_values = ["{}", "{}"])]
    pruning: Vec<String>,
}

#[derive(Args)]
pub struct ShowPruning {}

fn constants(pruning: &mut Pruning) -> BTreeMap<&'static str, &mut i32> {
    macro_rules! named {
        ($($field:ident),*) => {{
            let Pruning { $($field),* } = pruning;
            BTreeMap::from([$((stringify!($field), $field)),*])
        }};
    }
    named!(
        margin, razor, horizon, width, widening, reach, patience, by_rank, by_prior, root, principal,
        obvious, answer, unseen, killer, counter, history, threats
    )
}

fn changed(mut pruning: Pruning, json: &str) -> Outcome<Pruning> {
    for (name, value) in serde_json::from_str::<Settings>(json)? {
        **constants(&mut pruning)
            .get_mut(name.as_str())
            .ok_or(format!("the search has no constant `{name}`"))? = value;
    }
    Ok(pruning)
}

impl Task for ShowPruning {
    fn run<C: Course>(self) -> Outcome {
        let mut pruning = C::with_model(&Position::new(&C::GAMES[0].parse()?), |model| model.pruning());
        println!("{}", serde_json::to_string(&constants(&mut pruning))?);
        Ok(())
    }

    fn run_party(self, _: Company) -> Outcome {
        Err("the tree search does not prune".into())
    }
}

impl Task for Duel {
    fn run<C: Course>(self) -> Outcome {
        let (networks, mut counts) = ([C::load(&self.weights[0])?, C::load(&self.weights[1])?], [0; 5]);
        for pair in 0..self.pairs {
            let seed = self.seed * self.pairs as u64 + pair as u64;
            let rules = C::GAMES[seed as usize % C::GAMES.len()].parse()?;
            C::with_model(&Position::new(&rules), |mut start| -> Outcome {
                let prunings = [
                    changed(start.pruning(), &self.pruning[0])?,
                    changed(start.pruning(), &self.pruning[1])?,
                ];
                Player::new(&networks[1], &start, OPENING_NODES, seed).open(&mut start, &rules);
                let half_points = |seat: usize| {
                    let mut players =
                        networks.each_ref().map(|network| Player::new(network, &start, self.nodes, seed));
                    (players[0].pruning, players[1].pruning) = prunings.into();
                    (1 + play(players, start.clone(), seat)) as usize
                };
                counts[half_points(0) + half_points(1)] += 1;
                Ok(())
            })?;
        }
        println!("{counts:?}");
        Ok(())
    }

    /// In a pair of games, each network has the same seat alone against the other.
    fn run_party(self, company: Company) -> Outcome {
        let networks = [company.load(&self.weights[0])?, company.load(&self.weights[1])?];
        let mut counts = [0; 5];
        for seed in (0..self.pairs).map(|pair| self.seed as usize * self.pairs + pair) {
            let rules: Rules = company.games[seed % company.games.len()].parse()?;
            let seat = seed / company.games.len() % rules.player_count();
            let wins = |alone: usize| {
                let seated =
                    std::array::from_fn(|player| Some(&networks[alone ^ usize::from(player != seat)]));
                let (_, winner) =
                    party::play(&rules, seated, [self.nodes; 2], false, &mut Rng::seed_from_u64(seed as u64));
                usize::from(winner == Some(seat))
            };
            counts[2 + 2 * wins(0) - 2 * wins(1)] += 1;
        }
        println!("{counts:?}");
        Ok(())
    }
}

/// The result for the first of the players, who has this seat.
fn play(mut players: [Player<'_>; 2], mut model: impl Model, seat: usize) -> i8 {
    loop {
        let turn = model.mover() ^ seat;
        let sign = 1 - 2 * turn as i8;
        if let Some(result) = result(&model) {
            return sign * result;
        }
        if let Situation::Forced(square) = model.situation() {
            model.play(square);
            continue;
        }
        let best = players[turn].think(&model);
        if best.score > DECIDED {
            return sign;
        }
        model.play(best.square);
    }
}
