//! One game of a match.

use std::time::{Duration, Instant};

use nmoku::engine::{Engine, Level};
use nmoku::record::Record;
use nmoku::table::{Seat, Table};
use nmoku::{Cancel, Controls, Move, Position};

use super::plan::{Entrant, Plan, seating};
use crate::Error;
use crate::outside::{Forfeit, Halt, Outside, Terms};

/// What the tables of all built-in seats share by default, and the least that one gets.
const DEFAULT_MEMORY_MIB: usize = 1024;
const LEAST_MEMORY_MIB: usize = 16;

/// A finished game.
#[derive(Clone, Debug)]
pub struct Game {
    /// Its place in the match, from 0.
    pub index: u64,
    /// Its moves, their times and its ending.
    pub record: Record,
    /// How many of the moves were the opening's.
    pub opening_plies: usize,
    /// The [`Forfeit::reason`], if it ended so.
    pub forfeit: Option<String>,
}

impl Game {
    /// The seat of each player.
    pub fn seating(&self) -> Vec<usize> {
        seating(self.index, self.record.position().rules().player_count())
    }
}

enum Mover {
    Random,
    Engine { level: Level, controls: Controls, engine: Option<Box<Engine>> },
    Outside(Outside),
}

impl Mover {
    fn new(plan: &Plan, entrant: &Entrant, stop: &Cancel) -> Result<Self, Error> {
        let engines = plan.entrants.iter().filter(|entrant| entrant.seat != Seat::Random).count();
        let share = |total: usize| (total / (engines * plan.concurrency).max(1)).max(1);
        let memory_mib = plan.memory_mib.map(share);
        Ok(match entrant.seat {
            Seat::Random => Self::Random,
            Seat::Level(level) => {
                let memory_mib = memory_mib.unwrap_or(share(DEFAULT_MEMORY_MIB).max(LEAST_MEMORY_MIB));
                let controls =
                    Controls::new().threads(plan.engine_threads).memory_mib(memory_mib).cancel(stop.clone());
                Self::Engine {
                    level,
                    controls: entrant.time.into_iter().fold(controls, Controls::time),
                    engine: None,
                }
            }
            _ => {
                let terms = Terms {
                    margin: plan.margin,
                    threads: plan.engine_threads,
                    memory_mib,
                    log: plan.log.clone(),
                    ..Terms::new(entrant.time.unwrap_or(Engine::MOVE_TIME))
                };
                Self::Outside(Outside::start(&entrant.seat, &plan.rules, terms, stop)?)
            }
        })
    }

    fn new_game(&mut self, stop: &Cancel) -> Result<(), Halt> {
        match self {
            Self::Random => {}
            // What it learned would make a game depend on which ones the same thread played before.
            Self::Engine { engine, .. } => *engine = None,
            Self::Outside(outside) => outside.new_game(stop)?,
        }
        Ok(())
    }

    fn choose(&mut self, table: &Table, stop: &Cancel) -> Result<Move, Halt> {
        let refusal = |cause: String| Halt::from(Forfeit::Refusal(cause));
        match self {
            Self::Random => table.random_move().ok_or_else(|| refusal(String::new())),
            Self::Engine { level, controls, engine } => {
                let engine =
                    engine.get_or_insert_with(|| Box::new(Engine::new(table.rules(), controls.clone())));
                engine.set_controls(controls.clone().seed(table.move_seed()));
                engine.best_move(table.position(), *level).map_err(|error| refusal(error.to_string()))
            }
            Self::Outside(outside) => outside.best_move(table.position(), stop),
        }
    }
}

/// A mover for each seat, which one thread uses for game after game.
pub(super) struct Lineup(Vec<Mover>);

impl Lineup {
    pub fn start(plan: &Plan, stop: &Cancel) -> Result<Self, Error> {
        plan.entrants
            .iter()
            .map(|entrant| Mover::new(plan, entrant, stop))
            .collect::<Result<_, _>>()
            .map(Self)
    }

    /// Plays a game to its end, unless the match is stopped first.
    pub fn play(
        &mut self,
        plan: &Plan,
        index: u64,
        opening: Position,
        seed: u64,
        stop: &Cancel,
    ) -> Option<(Game, Option<Forfeit>)> {
        let seating = seating(index, plan.entrants.len());
        let opening_plies = opening.moves().len();
        let seats = seating.iter().map(|&seat| plan.entrants[seat].seat.clone()).collect();
        let mut table = Table::new(opening, seats).ok()?;
        table.set_seed(seed);
        let mut times = vec![Duration::ZERO; opening_plies];
        let mut play_out = || {
            for (player, &seat) in plan.rules.players().zip(&seating) {
                self.0[seat].new_game(stop).map_err(|halt| (player, halt))?;
            }
            while let Some(player) = table.to_move().filter(|_| !stop.is_cancelled()) {
                let mover = &mut self.0[seating[player.index()]];
                if let Mover::Outside(outside) = mover {
                    outside.wait_until_listening();
                }
                let started = Instant::now();
                let action = mover.choose(&table, stop).map_err(|halt| (player, halt))?;
                table
                    .play(action)
                    .map_err(|error| (player, Forfeit::IllegalMove(error.to_string()).into()))?;
                times.push(started.elapsed());
            }
            Ok(())
        };
        let forfeit = match play_out() {
            // A move that was cut short is not the engine's best, and an engine that we killed has not crashed.
            _ if stop.is_cancelled() => return None,
            Ok(()) => None,
            Err((_, Halt::Cancelled)) => return None,
            Err((player, Halt::Forfeit(forfeit))) => table.forfeit(player).ok().map(|()| forfeit),
        };
        let reason = forfeit.as_ref().map(|forfeit| forfeit.reason().to_owned());
        Some((
            Game { index, record: table.record().with_times(times), opening_plies, forfeit: reason },
            forfeit,
        ))
    }
}
