//! One game of a match.

use std::time::{Duration, Instant};

use nmoku::record::Record;
use nmoku::table::Table;
use nmoku::{Cancel, Player, Position};

use super::mover::Mover;
use super::plan::{Plan, seating};
use crate::Error;
use crate::outside::{Forfeit, Halt};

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
    /// The seat of each player, once sides were chosen.
    pub fn seating(&self) -> Vec<usize> {
        seating_at(self.index, &Table::from_record(&self.record))
    }
}

fn seating_at(index: u64, table: &Table) -> Vec<usize> {
    let mut seating = seating(index, table.seats().len());
    if table.is_swapped() {
        seating.reverse();
    }
    seating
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
        let seats = seating(index, self.0.len()).into_iter().map(|seat| plan.entrants[seat].seat.clone());
        let mut table = Table::new(opening, seats.collect()).ok()?;
        table.set_seed(seed);
        table.set_time_control(plan.clock);
        table.set_opening(plan.opening).ok()?;
        let given = table.position().moves().len();
        let mut referee = Referee {
            index,
            table,
            times: vec![Duration::ZERO; given],
            margins: self.0.iter().map(|mover| plan.margin * u32::from(mover.is_outside())).collect(),
        };
        let forfeit = match referee.play_out(&mut self.0, stop) {
            // A move that was cut short is not the engine's best, and an engine that we killed has not crashed.
            _ if stop.is_cancelled() => return None,
            Ok(()) => None,
            Err((_, Halt::Cancelled)) => return None,
            Err((player, Halt::Forfeit(forfeit))) => {
                // A clock that ran out has ended the game already.
                let _ = referee.table.forfeit(player);
                Some(forfeit)
            }
        };
        let Referee { table, times, .. } = referee;
        let opening_plies = table.opening_plies().max(given);
        let reason = forfeit.as_ref().map(|forfeit| forfeit.reason().to_owned());
        Some((
            Game { index, record: table.record().with_times(times), opening_plies, forfeit: reason },
            forfeit,
        ))
    }
}

/// Asks the seats in turn, and times them.
struct Referee {
    index: u64,
    table: Table,
    times: Vec<Duration>,
    /// For each seat, how much further it may overrun its clock in this game.
    margins: Vec<Duration>,
}

impl Referee {
    fn play_out(&mut self, movers: &mut [Mover], stop: &Cancel) -> Result<(), (Player, Halt)> {
        for (player, seat) in self.table.rules().players().zip(seating_at(self.index, &self.table)) {
            movers[seat].new_game(stop).map_err(|halt| (player, halt))?;
        }
        while let Some(player) = self.table.to_act().filter(|_| !stop.is_cancelled()) {
            let seat = seating_at(self.index, &self.table)[player.index()];
            movers[seat].get_ready();
            let started = Instant::now();
            let steps = movers[seat].steps(&self.table, stop);
            let elapsed = started.elapsed();
            self.charge(seat, elapsed).map_err(|forfeit| (player, forfeit.into()))?;
            for step in steps.map_err(|halt| (player, halt))? {
                // A stone of an opening can end the game before the rest are placed.
                if !self.table.is_over() {
                    let illegal =
                        |error: nmoku::Error| (player, Forfeit::IllegalMove(error.to_string()).into());
                    self.table.take(step).map_err(illegal)?;
                }
            }
            let plies = self.table.position().moves().len();
            let placed = plies - self.times.len();
            self.times.resize(plies, elapsed / placed.max(1) as u32);
        }
        Ok(())
    }

    fn charge(&mut self, seat: usize, elapsed: Duration) -> Result<(), Forfeit> {
        /// What a clock shows while its seat lives on the margin.
        const LAST_MOMENT: Duration = Duration::from_millis(1);
        let Some(left) = self.table.time_left() else { return Ok(()) };
        let margin = self.margins[seat];
        let overrun = elapsed.saturating_sub(left.saturating_sub(LAST_MOMENT));
        let forgiven = if overrun <= margin { overrun } else { Duration::ZERO };
        self.margins[seat] -= forgiven;
        self.table.spend(elapsed - forgiven);
        if self.table.is_over() { Err(Forfeit::Time(left + margin)) } else { Ok(()) }
    }
}
