//! Varied starts, without which deterministic engines would repeat one game.

use std::collections::HashSet;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::sync::{Arc, OnceLock};

use nmoku::engine::Engine;
use nmoku::table::{Opening, Seat, Stage, Table};
use nmoku::{Cancel, Cell, Controls, Move, Position, Rules};
use nmoku_messages::message;
use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

use crate::Error;

/// Random moves keep this near the centre on each axis, since a stone on the edge of a large board is a pass.
const RADIUS: usize = 3;
/// The default length gives about this many move orders, if the game has room for it.
const VARIETY: f64 = 1000.0;
/// How often to try for a position that has not been used.
const ATTEMPTS: usize = 20;
/// The work of finding one even opening. Unlike a time, it gives the same one when a match is resumed.
const BALANCING_NODES: u64 = 1_000_000;
const BALANCING_MEMORY_MIB: usize = 16;

/// Where the games of a match start.
#[derive(Clone, Debug)]
pub enum Openings {
    /// This many random moves. The default is a few turns each, too few for anyone to have a threat.
    Random(Option<usize>),
    /// This many moves, after which the engine judges the game even.
    Balanced(Option<usize>),
    /// These positions in turn.
    Listed(Vec<Position>),
}

impl Openings {
    pub(super) fn check(&self, rules: &Rules, rule: Option<Opening>) -> Result<(), Error> {
        let fault = match self {
            Self::Random(Some(plies)) | Self::Balanced(Some(plies)) if *plies >= rules.cell_count() => {
                message!("match-opening-too-long", cells = rules.cell_count())
            }
            Self::Listed(list) if list.is_empty() => message!("match-no-openings"),
            Self::Listed(list) if let Some(index) = list.iter().position(Position::is_over) => {
                message!("match-opening-over", number = index + 1)
            }
            _ if let Some(rule) = rule.filter(|&rule| !self.leave_room_for(rule, rules)) => {
                message!("match-opening-rule", opening = rule.to_string())
            }
            _ => return Ok(()),
        };
        Err(Error::input(fault))
    }

    fn leave_room_for(&self, rule: Opening, rules: &Rules) -> bool {
        let longest = match self {
            Self::Random(plies) | Self::Balanced(plies) => plies.unwrap_or(0),
            Self::Listed(list) => list.iter().map(Position::stone_count).max().unwrap_or(0),
        };
        offer_size(rules, rule).is_some_and(|stones| longest <= stones)
    }
}

/// How many stones the first seat places, if the game can be played under the rule.
fn offer_size(rules: &Rules, rule: Opening) -> Option<usize> {
    let mut table = Table::new(Position::new(rules), vec![Seat::Random; rules.player_count()]).ok()?;
    table.set_opening(Some(rule)).ok()?;
    if let Stage::Place { left, .. } = table.stage()? { Some(left) } else { None }
}

/// A round's opening. An even one takes a search, which is left to the first of its games to start.
#[derive(Clone)]
pub(super) enum Start {
    Fixed(Position),
    Even { plies: usize, seed: u64, found: Arc<OnceLock<Position>> },
}

impl Start {
    pub fn position(self, rules: &Rules, stop: &Cancel) -> Position {
        match self {
            Self::Fixed(position) => position,
            Self::Even { plies, seed, found } => found.get_or_init(|| even(rules, plies, seed, stop)).clone(),
        }
    }
}

fn even(rules: &Rules, plies: usize, seed: u64, stop: &Cancel) -> Position {
    let controls = Controls::new().nodes(BALANCING_NODES).memory_mib(BALANCING_MEMORY_MIB).threads(1);
    let mut engine = Engine::new(rules, controls.seed(seed).cancel(stop.clone()));
    engine.even_opening(&Position::new(rules), plies).expect("the empty board is of the engine's game")
}

/// The moves near the centre, or all of them if those could run out.
fn candidates(rules: &Rules, plies: usize) -> Vec<Move> {
    let is_central = |&action: &Move| {
        let coordinates = rules.coordinates(Cell::new(action.index()));
        coordinates
            .iter()
            .zip(rules.move_size())
            .all(|(at, side)| (2 * at + 1).abs_diff(*side) <= 2 * RADIUS + 1)
    };
    let all = (0..rules.move_count()).map(Move::new);
    let central: Vec<Move> = all.clone().filter(is_central).collect();
    if plies * 2 <= central.len() * (rules.cell_count() / rules.move_count()) {
        central
    } else {
        all.collect()
    }
}

fn default_plies(rules: &Rules) -> usize {
    let players = rules.player_count();
    let enough = VARIETY.log(candidates(rules, 0).len().max(2) as f64).ceil() as usize;
    enough.next_multiple_of(players).min((rules.k() - 2) * players).min(rules.cell_count() / 3)
}

/// Gives each round's opening in turn: the same ones for the same seed.
pub(super) struct Dealer {
    openings: Openings,
    empty: Position,
    plies: usize,
    candidates: Vec<Move>,
    rng: Xoshiro256PlusPlus,
    used: HashSet<u64>,
    dealt: usize,
}

impl Dealer {
    pub fn new(rules: &Rules, openings: &Openings, rule: Option<Opening>, seed: u64) -> Self {
        let plies = match (openings, rule) {
            (Openings::Random(Some(plies)) | Openings::Balanced(Some(plies)), _) => *plies,
            (Openings::Balanced(None), Some(rule)) => offer_size(rules, rule).unwrap_or(0),
            (Openings::Random(None), None) => default_plies(rules),
            // One stone each can hardly offset the first move.
            (Openings::Balanced(None), None) => {
                default_plies(rules).max(2 * rules.player_count()).min(rules.cell_count() / 3)
            }
            // Under an opening rule the first seat places its own stones.
            (Openings::Random(None), Some(_)) | (Openings::Listed(_), _) => 0,
        };
        Self {
            openings: openings.clone(),
            empty: Position::new(rules),
            plies,
            candidates: candidates(rules, plies),
            rng: Xoshiro256PlusPlus::seed_from_u64(seed),
            used: HashSet::new(),
            dealt: 0,
        }
    }

    pub fn deal(&mut self) -> Start {
        self.dealt += 1;
        match &self.openings {
            Openings::Listed(list) => Start::Fixed(list[(self.dealt - 1) % list.len()].clone()),
            Openings::Random(_) => Start::Fixed(self.unused()),
            Openings::Balanced(_) => {
                Start::Even { plies: self.plies, seed: self.rng.random(), found: Arc::default() }
            }
        }
    }

    fn unused(&mut self) -> Position {
        for _ in 0..ATTEMPTS {
            let opening = self.random();
            if self.used.insert(BuildHasherDefault::<DefaultHasher>::new().hash_one(&opening)) {
                return opening;
            }
        }
        self.used.clear();
        self.random()
    }

    /// Random moves that do not end the game: fewer than asked for if none is found.
    fn random(&mut self) -> Position {
        let mut position = self.empty.clone();
        for _ in 0..self.plies * ATTEMPTS {
            let action = self.candidates[self.rng.random_range(0..self.candidates.len() as u64) as usize];
            if position.play(action).is_ok() && position.is_over() {
                position.undo();
            }
            if position.stone_count() == self.plies {
                break;
            }
        }
        position
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn deal(game: &str, plies: Option<usize>, count: usize) -> Vec<Position> {
        let rules = game.parse().unwrap();
        let mut dealer = Dealer::new(&rules, &Openings::Random(plies), None, 1);
        (0..count).map(|_| dealer.deal().position(&rules, &Cancel::new())).collect()
    }

    #[test]
    fn default_openings_are_short_and_all_different() {
        for (game, plies) in [("connect4", 4), ("score4", 4), ("gomoku", 2), ("9x7,gravity,players=3", 6)] {
            let openings = deal(game, None, 200);
            assert!(openings.iter().all(|opening| opening.stone_count() == plies), "{game}");
            assert_eq!(openings.iter().collect::<HashSet<_>>().len(), 200, "{game}");
        }
    }

    #[test]
    fn no_opening_ends_the_game() {
        for (game, plies) in
            [("2,k=2", None), ("2x2,k=2", Some(3)), ("tictactoe", Some(8)), ("gomoku", Some(150))]
        {
            assert!(deal(game, plies, 30).iter().all(|opening| !opening.is_over()), "{game}");
        }
    }
}
