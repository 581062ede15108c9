//! Varied starts, without which deterministic engines would repeat one game.

use std::collections::HashSet;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use nmoku::{Cell, Move, Position, Rules};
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

/// Where the games of a match start.
#[derive(Clone, Debug)]
pub enum Openings {
    /// This many random moves. The default is a few turns each, too few for anyone to have a threat.
    Random(Option<usize>),
    /// These positions in turn.
    Listed(Vec<Position>),
}

impl Openings {
    pub(super) fn check(&self, rules: &Rules) -> Result<(), Error> {
        let fault = match self {
            Self::Random(Some(plies)) if *plies >= rules.cell_count() => {
                message!("match-opening-too-long", cells = rules.cell_count())
            }
            Self::Listed(list) if list.is_empty() => message!("match-no-openings"),
            Self::Listed(list) if let Some(index) = list.iter().position(Position::is_over) => {
                message!("match-opening-over", number = index + 1)
            }
            _ => return Ok(()),
        };
        Err(Error::input(fault))
    }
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
    pub fn new(rules: &Rules, openings: &Openings, seed: u64) -> Self {
        let plies = match openings {
            Openings::Random(plies) => plies.unwrap_or_else(|| default_plies(rules)),
            Openings::Listed(_) => 0,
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

    pub fn deal(&mut self) -> Position {
        self.dealt += 1;
        if let Openings::Listed(list) = &self.openings {
            return list[(self.dealt - 1) % list.len()].clone();
        }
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
        let mut dealer = Dealer::new(&game.parse().unwrap(), &Openings::Random(plies), 1);
        (0..count).map(|_| dealer.deal()).collect()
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
