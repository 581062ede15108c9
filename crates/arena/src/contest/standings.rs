//! The results of a match so far, by seat and by turn order.

use std::collections::{BTreeMap, HashMap};
use std::time::Duration;

use nmoku::record::Ending;

use super::game::Game;
use super::plan::round_of;
use super::statistics::{Sample, Score, Sprt, Verdict};

/// Games by how they ended for one side.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize)]
pub struct Results {
    /// Games won, on the board or because another seat forfeited.
    pub wins: u64,
    /// Games that filled the board.
    pub draws: u64,
    /// All others.
    pub losses: u64,
}

/// How one seat has done.
#[derive(Clone, Debug, Default)]
pub struct SeatStanding {
    /// All its games.
    pub results: Results,
    /// Its games as each player.
    pub as_player: Vec<Results>,
    /// Its forfeits, by their reasons. They are among its losses.
    pub forfeits: BTreeMap<String, u64>,
    all: Sample,
    played_out: Sample,
    moves: u64,
    thinking: Duration,
}

impl SeatStanding {
    /// Its share of the points. Each game has one, which a draw or a forfeit divides.
    pub fn score(&self) -> Option<Score> {
        self.all.score(self.as_player.len())
    }

    /// The same over the games that nobody forfeited.
    pub fn played_out_score(&self) -> Option<Score> {
        self.played_out.score(self.as_player.len())
    }

    /// The mean time of its moves, in seconds.
    pub fn mean_seconds(&self) -> Option<f64> {
        (self.moves > 0).then(|| self.thinking.as_secs_f64() / self.moves as f64)
    }
}

/// The results of a match.
#[derive(Clone, Debug)]
pub struct Standings {
    /// The seats, in the order given.
    pub seats: Vec<SeatStanding>,
    /// The results of moving first, second and so on, whoever sat there.
    pub players: Vec<Results>,
    games: u64,
    /// Between two seats: the rounds in which the first took 0 to 4 half points, and the rounds half played.
    pairs: [u64; 5],
    half_pairs: HashMap<u64, usize>,
}

impl Standings {
    pub(super) fn new(players: usize) -> Self {
        let seat = SeatStanding { as_player: vec![Results::default(); players], ..SeatStanding::default() };
        Self {
            players: seat.as_player.clone(),
            seats: vec![seat; players],
            games: 0,
            pairs: [0; 5],
            half_pairs: HashMap::new(),
        }
    }

    /// How many games have ended.
    pub fn games(&self) -> u64 {
        self.games
    }

    /// The log-likelihood ratio for the first of two seats, and the verdict once there is one.
    pub fn test(&self, sprt: Sprt) -> (f64, Option<Verdict>) {
        sprt.test(self.pairs)
    }

    pub(super) fn add(&mut self, game: &Game) {
        let Some(ending) = game.record.ending() else { return };
        let (position, seating) = (game.record.position(), game.seating());
        let (players, round) = (seating.len(), round_of(game.index, seating.len()));
        self.games += 1;
        for (player, &index) in position.rules().players().zip(&seating) {
            let seat = &mut self.seats[index];
            let (points, count): (f64, fn(&mut Results)) = match ending {
                Ending::Drawn => (1.0 / players as f64, |results| results.draws += 1),
                Ending::Won(winner) if winner == player => (1.0, |results| results.wins += 1),
                _ if ending.quitter().is_some_and(|quitter| quitter != player) => {
                    (1.0 / (players - 1) as f64, |results| results.wins += 1)
                }
                _ => (0.0, |results| results.losses += 1),
            };
            count(&mut seat.results);
            count(&mut seat.as_player[player.index()]);
            count(&mut self.players[player.index()]);
            seat.all.add(round, points);
            match ending.quitter() {
                None => seat.played_out.add(round, points),
                Some(quitter) if quitter == player => {
                    let reason = game.forfeit.as_deref().unwrap_or(ending.reason());
                    *seat.forfeits.entry(reason.to_owned()).or_default() += 1;
                }
                Some(_) => {}
            }
            if index == 0 && players == 2 {
                self.pair_up(round, (points * 2.0) as usize);
            }
        }
        for (&cell, &time) in position.played_cells().iter().zip(game.record.times()).skip(game.opening_plies)
        {
            if let Some(player) = position.stone(cell) {
                let seat = &mut self.seats[seating[player.index()]];
                (seat.moves, seat.thinking) = (seat.moves + 1, seat.thinking.saturating_add(time));
            }
        }
    }

    fn pair_up(&mut self, round: u64, half_points: usize) {
        match self.half_pairs.remove(&round) {
            Some(earlier) => self.pairs[earlier + half_points] += 1,
            None => drop(self.half_pairs.insert(round, half_points)),
        }
    }
}
