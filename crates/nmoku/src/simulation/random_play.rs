//! Plays uniformly random games and tallies them.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Duration;

use rand::{Rng as _, SeedableRng};

use super::Share;
use crate::board::{Board, BoardTask, with_board};
use crate::search::{Budget, Rng, Stopped, on_threads};
use crate::{Controls, Position};

/// The results of [`simulate`].
///
/// ```
/// use nmoku::{Controls, Position, simulation::simulate};
///
/// let results = simulate(&Position::new(&"tictactoe".parse()?), 100_000, &Controls::new().seed(1));
/// assert!((results.wins()[0].fraction() - 0.585).abs() < 0.01);
/// # Ok::<(), nmoku::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Simulation {
    wins: Vec<u64>,
    draws: u64,
    plies: u64,
    elapsed: Duration,
}

impl Simulation {
    fn new(players: usize) -> Self {
        Self { wins: vec![0; players], draws: 0, plies: 0, elapsed: Duration::ZERO }
    }

    /// The games that were finished: fewer than asked for if a limit came first.
    pub fn games(&self) -> u64 {
        self.wins.iter().sum::<u64>() + self.draws
    }

    /// Each player's wins, in the order that they move.
    pub fn wins(&self) -> Vec<Share> {
        self.wins.iter().map(|&wins| Share::new(wins, self.games())).collect()
    }

    /// The draws.
    pub fn draws(&self) -> Share {
        Share::new(self.draws, self.games())
    }

    /// The mean number of random moves in a game, or 0 if none was finished.
    pub fn mean_plies(&self) -> f64 {
        self.plies as f64 / self.games().max(1) as f64
    }

    /// How long it took.
    pub fn elapsed(&self) -> Duration {
        self.elapsed
    }
}

/// Plays uniformly random games from a position. A seed gives the same counts on any number of threads.
///
/// Progress and the node limit count games.
pub fn simulate(position: &Position, games: u64, controls: &Controls) -> Simulation {
    // Counting up to the node limit, rather than stopping at it, keeps the results repeatable.
    let games = games.min(controls.nodes.unwrap_or(u64::MAX));
    let budget = Budget::start(&Controls { nodes: None, ..controls.clone() });
    let task =
        Games { games, seed: controls.rng().next_u64(), next_batch: AtomicU64::new(0), budget: &budget };
    let mut total = Simulation::new(position.rules().player_count());
    for part in with_board(position, task) {
        total.wins.iter_mut().zip(part.wins).for_each(|(sum, wins)| *sum += wins);
        total.draws += part.draws;
        total.plies += part.plies;
    }
    Simulation { elapsed: budget.elapsed(), ..total }
}

/// Games in batches, each with a generator of its own, so that it does not matter which thread plays which.
struct Games<'a> {
    games: u64,
    seed: u64,
    next_batch: AtomicU64,
    budget: &'a Budget,
}

impl BoardTask for Games<'_> {
    type Output = Vec<Simulation>;

    fn run<B: Board>(self, board: B) -> Vec<Simulation> {
        const CELLS_A_BATCH: usize = 1 << 16;
        let rules = board.rules();
        let batch_size = if B::HAS_TABLE { (CELLS_A_BATCH / rules.cell_count()).max(1) as u64 } else { 1 };
        let threads = self.games.div_ceil(batch_size).min(board.most_threads(self.budget.controls()) as u64);
        on_threads(0..threads, |_| {
            let mut tally = Simulation::new(rules.player_count());
            // A stop keeps the games that were finished.
            let _ = self.play_batches(board.clone(), batch_size, &mut tally);
            tally
        })
    }
}

impl Games<'_> {
    fn play_batches(
        &self,
        mut board: impl Board,
        batch_size: u64,
        tally: &mut Simulation,
    ) -> Result<(), Stopped> {
        loop {
            let batch = self.next_batch.fetch_add(1, Relaxed);
            let games = self.games.saturating_sub(batch.saturating_mul(batch_size)).min(batch_size);
            if games == 0 {
                return Ok(());
            }
            let mut rng = Rng::seed_from_u64(self.seed.wrapping_add(batch));
            for _ in 0..games {
                let ending = board.playout(&mut rng, self.budget)?;
                tally.plies += ending.plies as u64;
                *ending.winner.map_or(&mut tally.draws, |player| &mut tally.wins[player.index()]) += 1;
            }
            self.budget.spend(games)?;
        }
    }
}
