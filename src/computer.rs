//! Whatever chooses moves for the seats that are not people, for the line mode and the full screen alike.

use std::collections::HashMap;
use std::time::Duration;

use nmoku::engine::{Engine, Level};
use nmoku::table::{Seat, Table};
use nmoku::{Cancel, Controls, Move, Player, Rules};
use nmoku_arena::outside::{Halt, Outside, Terms};

use crate::failure::{Failure, Result};
use crate::flags::Search;
use crate::{interrupt, locale};

/// Who plays unless the user says otherwise.
pub fn default_seat(player: Player) -> Seat {
    if player.index() == 0 { Seat::Human } else { Seat::Level(Level::CASUAL) }
}

pub struct Computer {
    search: Search,
    engine: Option<Engine>,
    /// The outside engines of the game named on the command line, by player. No other game can seat one.
    outside: HashMap<Player, Outside>,
}

impl Computer {
    pub fn new(search: Search) -> Self {
        Self { search, engine: None, outside: HashMap::new() }
    }

    /// Starts the table's outside engines, so that one that cannot start fails before the game.
    pub fn start_engines(&mut self, table: &Table) -> Result {
        for (player, seat) in
            table.rules().players().zip(table.seats()).filter(|(_, seat)| seat.command().is_some())
        {
            let terms = Terms::new(self.search.time.unwrap_or(Engine::MOVE_TIME));
            let started = Outside::start(seat, table.rules(), terms, &interrupt::handle());
            interrupt::check()?;
            self.outside.insert(player, started?);
        }
        Ok(())
    }

    /// The move of the seat whose turn it is, or the reason why it forfeits.
    pub fn choose(&mut self, table: &Table, cancel: &Cancel) -> Result<Move> {
        let no_move = || Failure::Other(say!("play-no-move"));
        match table.seat_to_move().ok_or_else(no_move)? {
            Seat::Random => table.random_move().ok_or_else(no_move),
            &Seat::Level(level) => {
                let controls = self.search.limits().cancel(cancel.clone()).seed(table.move_seed());
                Ok(self.engine(table.rules(), controls).best_move(table.position(), level)?)
            }
            _ => {
                let engine =
                    table.to_move().and_then(|player| self.outside.get_mut(&player)).ok_or_else(no_move)?;
                engine.best_move(table.position(), cancel).map_err(|halt| match halt {
                    Halt::Forfeit(forfeit) => Failure::Other(forfeit.localized(locale::language())),
                    Halt::Cancelled => no_move(),
                })
            }
        }
    }

    /// The engine for hints and reviews, which takes `usual_time` on a position unless `--time` was given.
    pub fn adviser(&mut self, rules: &Rules, usual_time: Duration, cancel: &Cancel) -> &mut Engine {
        let controls =
            self.search.limits().cancel(cancel.clone()).time(self.search.time.unwrap_or(usual_time));
        self.engine(rules, controls)
    }

    fn engine(&mut self, rules: &Rules, controls: Controls) -> &mut Engine {
        self.engine.take_if(|engine| engine.rules() != rules);
        let engine = self.engine.get_or_insert_with(|| Engine::new(rules, controls.clone()));
        engine.set_controls(controls);
        engine
    }
}
