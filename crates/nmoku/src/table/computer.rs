//! What the built-in seats do on their turn.

use rand::RngExt;
use rand::seq::{IndexedRandom, IteratorRandom};

use super::state::{Step, Table};
use crate::engine::{Engine, Level, usual_time};
use crate::record::opening::{Choice, Stage};
use crate::{Controls, Error, Move};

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
        let clock = self.clock.as_ref().map(|clock| (clock.left(actor), clock.control().increment()));
        let Some(stage) = self.stage() else {
            engine.set_controls(controls);
            let action = match clock {
                Some((left, increment)) => engine.best_move_on_clock(&self.position, level, left, increment),
                None => engine.best_move(&self.position, level),
            };
            return Ok(vec![Step::Move(action?)]);
        };
        if let Some((left, increment)) = clock {
            // The opening weighs more than any one move.
            let share = usual_time(&self.position, left, increment).saturating_mul(2).min(left / 2);
            // A level that moves at once does not keep anyone waiting here either.
            let most = controls.time.or((level < Level::MAX).then_some(Engine::MOVE_TIME));
            controls.time = Some(most.map_or(share, |time| time.min(share)));
        }
        engine.set_controls(controls);
        match stage {
            Stage::Place { left, .. } => {
                let offer = engine.even_opening(&self.position, left)?;
                let added: Vec<Step> =
                    offer.moves().skip(self.position.moves().len()).map(Step::Move).collect();
                // On a tiny board every move may end the game.
                Ok(if added.is_empty() {
                    vec![Step::Move(engine.best_move(&self.position, level)?)]
                } else {
                    added
                })
            }
            Stage::Choose { .. } => {
                let mover = self.position.next_player();
                let other = self.rules().schedule().opponent(mover).unwrap_or(mover);
                let side = if engine.estimate(&self.position)? >= 0.0 { mover } else { other };
                Ok(vec![Step::Choice(Choice::Side(side))])
            }
        }
    }
}
