//! What the built-in seats do on their turn.

use rand::RngExt;
use rand::seq::{IndexedRandom, IteratorRandom};

use super::state::{Step, Table};
use crate::engine::{Engine, Level, MoveAnalysis};
use crate::record::opening::{Choice, Stage};
use crate::{Controls, Error, Move, Outcome, Position};

impl Table {
    /// The seed for the move to be chosen now, which follows from the table's seed and the number of stones.
    pub fn move_seed(&self) -> u64 {
        const GOLDEN_RATIO: u64 = 0x9e37_79b9_7f4a_7c15;
        let stones = self.position.stone_count() as u64;
        Controls::new().seed(self.seed.wrapping_mul(GOLDEN_RATIO).wrapping_add(stones)).rng().random()
    }

    /// The move of a `random` seat, unless the game is over.
    pub fn random_move(&self) -> Option<Move> {
        self.to_move()?;
        let mut rng = Controls::new().seed(self.move_seed()).rng();
        // Guessing spares a scan of a large board for all but its last few moves.
        let count = self.rules().move_count();
        let mut guesses = (0..count).map(|_| Move::new(rng.random_range(0..count as u64) as usize));
        let guessed = guesses.find(|&action| self.position.landing(action).is_some());
        guessed.or_else(|| self.position.legal_moves().choose(&mut rng))
    }

    /// The move or the choice of a `random` seat, or nothing if the game is over.
    pub fn random_steps(&self) -> Vec<Step> {
        let choice = self.options().choose(&mut Controls::new().seed(self.move_seed()).rng()).copied();
        Vec::from_iter(choice.map(Step::Choice).or_else(|| self.random_move().map(Step::Move)))
    }

    /// What the engine does next: a move, all the stones of an opening that it judges even, or its choice of side.
    ///
    /// It searches under `controls` with [`Table::move_seed`], and within what the table's clock can spare.
    pub fn engine_steps(
        &self,
        engine: &mut Engine,
        level: Level,
        controls: Controls,
    ) -> Result<Vec<Step>, Error> {
        let actor = self.check_playing()?;
        let mut controls = controls.seed(self.move_seed());
        if let Some(clock) = &self.clock {
            let left = clock.left(actor);
            let share = (left / 20 + clock.control().increment() / 4 * 3).min(left / 2);
            controls.time = Some(controls.time.map_or(share, |time| time.min(share)));
        }
        let Some(stage) = self.stage() else {
            engine.set_controls(controls);
            return Ok(vec![Step::Move(engine.best_move(&self.position, level)?)]);
        };
        let time = controls.time.unwrap_or(Engine::MOVE_TIME);
        match stage {
            Stage::Place { left, .. } => {
                engine.set_controls(controls.time(time / left as u32));
                let (mut position, mut steps) = (self.position.clone(), Vec::new());
                while let Some(action) = evenest(engine, &position)?.filter(|_| steps.len() < left) {
                    position.play(action)?;
                    steps.push(Step::Move(action));
                }
                Ok(steps)
            }
            Stage::Choose { .. } => {
                engine.set_controls(controls.time(time));
                let mover = self.position.next_player();
                let is_ahead = engine.analyze(&self.position)?.best().is_some_and(|best| lead(&best) >= 0.0);
                let other = self.rules().schedule().opponent(mover).unwrap_or(mover);
                Ok(vec![Step::Choice(Choice::Side(if is_ahead { mover } else { other }))])
            }
        }
    }
}

fn lead(entry: &MoveAnalysis) -> f64 {
    match entry.value().outcome() {
        Outcome::Win => 1.0,
        Outcome::Loss => -1.0,
        _ => entry.estimate().map_or(0.0, |estimate| estimate.get()),
    }
}

fn evenest(engine: &mut Engine, position: &Position) -> Result<Option<Move>, Error> {
    let analysis = engine.analyze(position)?;
    let moves = analysis.moves().iter();
    Ok(moves.min_by(|one, other| lead(one).abs().total_cmp(&lead(other).abs())).map(MoveAnalysis::action))
}
