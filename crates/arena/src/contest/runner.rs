//! Plays a match's games in parallel. One thread keeps the file and the standings.

use std::collections::HashSet;
use std::sync::Mutex;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use nmoku::Cancel;
use rand::rngs::SysRng;
use rand::{RngExt, SeedableRng, TryRng};
use rand_xoshiro::Xoshiro256PlusPlus;

use super::game::{Game, Lineup};
use super::journal::Journal;
use super::openings::{Dealer, Start};
use super::plan::Plan;
use super::standings::Standings;
use crate::Error;
use crate::outside::Forfeit;

/// How often the keeper looks at the cancel handle.
const POLL: Duration = Duration::from_millis(20);

/// A game that has just ended and been saved.
pub struct Event<'a> {
    /// The game.
    pub game: &'a Game,
    /// What went wrong, if it was forfeited.
    pub forfeit: Option<&'a Forfeit>,
    /// The standings with this game.
    pub standings: &'a Standings,
}

/// A match that is ready to be played or resumed.
pub struct Contest {
    plan: Plan,
    seed: u64,
    journal: Option<Journal>,
    finished: HashSet<u64>,
    standings: Standings,
}

impl Contest {
    /// Checks a plan, and counts the games that its file already has.
    pub fn open(plan: Plan) -> Result<Self, Error> {
        plan.check()?;
        // Programs that read a JSON number as a float keep 32 bits exactly.
        let seed = plan.seed.unwrap_or_else(|| SysRng.try_next_u32().unwrap_or(0).into());
        let (mut finished, mut standings) = (HashSet::new(), Standings::new(plan.entrants.len()));
        let count = |game: Game| {
            if game.index < plan.games && finished.insert(game.index) {
                standings.add(&game);
            }
        };
        let journal = plan.out.as_deref().map(|path| Journal::open(path, &plan, seed, count)).transpose()?;
        Ok(Self { seed: journal.as_ref().map_or(seed, Journal::seed), plan, journal, finished, standings })
    }

    /// The seed that repeats this match.
    pub fn seed(&self) -> u64 {
        self.seed
    }

    /// The results so far.
    pub fn standings(&self) -> &Standings {
        &self.standings
    }

    /// Plays until the match is complete, decided or cancelled. No engine is left running.
    pub fn run(&mut self, cancel: &Cancel, mut report: impl FnMut(Event)) -> Result<(), Error> {
        let Self { plan, seed, journal, finished, standings } = self;
        let is_decided =
            |standings: &Standings| plan.sprt.is_some_and(|sprt| standings.test(sprt).1.is_some());
        if is_decided(standings) {
            return Ok(());
        }
        let workers = (plan.games - standings.games()).min(plan.concurrency.max(1) as u64) as usize;
        let plan = &Plan { concurrency: workers, ..plan.clone() };
        let fixtures = Mutex::new(fixtures(plan, *seed, finished.clone()));
        let stop = Cancel::new();
        let (sender, results) = mpsc::sync_channel(workers);
        let mut outcome = Ok(());
        std::thread::scope(|scope| {
            for _ in 0..workers {
                let (sender, fixtures, stop) = (sender.clone(), &fixtures, &stop);
                scope.spawn(move || -> Option<()> {
                    let mut lineup =
                        Lineup::start(plan, stop).map_err(|error| sender.send(Err(error)).ok()).ok()?;
                    loop {
                        let (index, start, seed) = fixtures.lock().ok()?.next()?;
                        let opening = start.position(&plan.rules, stop);
                        sender.send(Ok(lineup.play(plan, index, opening, seed, stop)?)).ok()?;
                    }
                });
            }
            drop(sender);
            loop {
                let received = results.recv_timeout(POLL);
                if cancel.is_cancelled() {
                    stop.cancel();
                }
                match received {
                    Err(RecvTimeoutError::Disconnected) => break,
                    Err(RecvTimeoutError::Timeout) => {}
                    // A game after the verdict could take it back.
                    Ok(_) if is_decided(standings) => {}
                    Ok(Err(error)) => outcome = outcome.clone().and(Err(error)),
                    Ok(Ok((game, forfeit))) => {
                        if let (Some(journal), Ok(())) = (journal.as_mut(), &outcome) {
                            outcome = journal.append(&game);
                        }
                        finished.insert(game.index);
                        standings.add(&game);
                        report(Event { game: &game, forfeit: forfeit.as_ref(), standings });
                    }
                }
                if outcome.is_err() || is_decided(standings) {
                    stop.cancel();
                }
            }
        });
        outcome
    }
}

/// The index, opening and seed of each game that is still to be played.
fn fixtures(plan: &Plan, seed: u64, finished: HashSet<u64>) -> impl Iterator<Item = (u64, Start, u64)> {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed);
    let mut dealer = Dealer::new(&plan.rules, &plan.openings, plan.opening, rng.random());
    let players = plan.entrants.len();
    let openings = std::iter::repeat_with(move || dealer.deal())
        .flat_map(move |start| std::iter::repeat_n(start, players));
    let all = (0..plan.games)
        .zip(openings)
        .map(move |(index, opening)| (index, opening, rng.random::<u32>().into()));
    all.filter(move |fixture| !finished.contains(&fixture.0))
}
