//! Games of the engine against itself, with their endings labelled by the exact solver.

use std::io::Write;
use std::path::PathBuf;

use clap::Args;
use nmoku::internals::{Model, Rng, Situation};
use nmoku::{Controls, Move, Position, Rules, Solver};
use rand::{RngExt, SeedableRng};

use super::course::{Course, Task};
use super::games::{Game, Ply, encode};
use super::party::{self, Company};
use super::player::{Player, result};
use crate::tensors::Outcome;

/// How often a move is random, so that the network also sees what a search has to refute.
const EXPLORATION: f64 = 0.03;
const NOISE: i32 = 20;
/// A game may be taken up again where the search's score was nearer to zero than this.
const EVEN: i16 = 90;

#[derive(Args)]
pub struct SelfPlay {
    weights: PathBuf,
    #[arg(long)]
    games: usize,
    /// The search's nodes for a move, or with `stacks` for each column
    #[arg(long)]
    nodes: u64,
    /// The solver's nodes for a position, in games with gravity, or with more players those of the search to the end
    #[arg(long, default_value_t = 0)]
    proof_nodes: u64,
    /// With two players: how many of the likeliest moves are searched (all)
    #[arg(long, value_parser = clap::value_parser!(i32).range(1..))]
    breadth: Option<i32>,
    /// With two players: the share of games that go on from a late, even position of the game before
    #[arg(long, default_value_t = 0.0)]
    sequels: f64,
    #[arg(long, default_value_t = 0)]
    seed: u64,
}

impl Task for SelfPlay {
    fn run<C: Course>(self) -> Outcome {
        let (network, mut games) = (C::load(&self.weights)?, Vec::new());
        for (index, name) in C::GAMES.iter().enumerate() {
            let (rules, first): (Rules, _) = (name.parse()?, games.len());
            C::with_model(&Position::new(&rules), |start| {
                let mut player = Player::new(&network, &start, self.nodes, self.seed << 8 | index as u64);
                (player.noise, player.breadth) = (NOISE, self.breadth.unwrap_or(player.breadth));
                for _ in (index..self.games).step_by(C::GAMES.len()) {
                    let is_sequel = self.sequels > 0.0 && player.rng.random::<f64>() < self.sequels;
                    let before = games[first..].last().filter(|_| is_sequel);
                    let opening =
                        before.and_then(|game: &Game| late_opening(&game.plies, rules.cell_count()));
                    let plies = play(&mut player, start.clone(), &rules, opening);
                    games.push(Game { rules: rules.to_string(), plies });
                }
            });
            // Without gravity the solver proves little that the search's threats have not seen.
            if rules.has_gravity() && self.proof_nodes > 0 {
                let mut solver =
                    Solver::new(&rules, Controls::new().threads(1).nodes(self.proof_nodes).memory_mib(2));
                solver.set_weak(true);
                games[first..].iter_mut().try_for_each(|game| label(&mut solver, &rules, &mut game.plies))?;
            }
        }
        Ok(std::io::stdout().write_all(&encode(&games)?)?)
    }

    fn run_party(self, company: Company) -> Outcome {
        let (network, mut rng) = (company.load(&self.weights)?, Rng::seed_from_u64(self.seed));
        let mut games = Vec::new();
        for name in company.games.iter().cycle().take(self.games) {
            let rules: Rules = name.parse()?;
            let networks = company.seats(&network, &mut rng);
            let (plies, _) = party::play(&rules, networks, [self.nodes, self.proof_nodes], true, &mut rng);
            games.push(Game { rules: rules.to_string(), plies });
        }
        Ok(std::io::stdout().write_all(&encode(&games)?)?)
    }
}

/// The moves up to the last position that seemed even. Brief searches soon lose a game, so few reach a crowded board.
fn late_opening(plies: &[Ply], cells: usize) -> Option<Vec<Move>> {
    let last = plies.iter().rposition(|ply| ply.search.is_some_and(|(_, score)| score.abs() < EVEN))?;
    // By then one player had already gone wrong, which a search that starts a turn earlier may avoid.
    let length = last.saturating_sub(2);
    (2 * length < cells).then(|| plies[..length].iter().map(|ply| ply.played).collect())
}

fn play(
    player: &mut Player<'_>,
    mut model: impl Model,
    rules: &Rules,
    opening: Option<Vec<Move>>,
) -> Vec<Ply> {
    for &action in opening.iter().flatten() {
        model.play(model.landing(action).expect("the move has been played before"));
    }
    let opening = opening.unwrap_or_else(|| player.open(&mut model, rules));
    let mut plies =
        Vec::from_iter(opening.into_iter().map(|played| Ply { played, search: None, outcome: None }));
    while result(&model).is_none() {
        let (square, search) = if let Situation::Forced(square) = model.situation() {
            (square, None)
        } else {
            let best = player.think(&model);
            let wander = player.rng.random_bool(EXPLORATION).then(|| player.random_move(&model));
            (wander.flatten().unwrap_or(best.square), Some((model.action(best.square), best.score as i16)))
        };
        plies.push(Ply { played: model.action(square), search, outcome: None });
        model.play(square);
    }
    plies
}

/// Solves a game from its end, so that each proof serves the next and only the last attempt is wasted.
fn label(solver: &mut Solver, rules: &Rules, plies: &mut [Ply]) -> Outcome {
    let mut position = Position::new(rules);
    for ply in plies.iter() {
        position.play(ply.played)?;
    }
    for ply in plies.iter_mut().rev() {
        position.undo();
        ply.outcome = Some(match solver.solve(&position)?.value().outcome() {
            nmoku::Outcome::Win => 1,
            nmoku::Outcome::Draw => 0,
            nmoku::Outcome::Loss => -1,
            _ => break,
        });
    }
    Ok(())
}
