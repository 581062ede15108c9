//! What the engine's network thinks of a position. It steers a search, and no result rests on it.

use crate::board::region::Square;
use crate::engine::models::{Five, Model, Situation};
use crate::engine::ranker::FIVE;
use crate::nn::value::{Evaluation, POLICY_UNIT, SCORE_UNIT};
use crate::{Move, Position, Rules};

/// The network learned on a large board. Narrower ones than this are draws, where its hopes would only take nodes.
const NARROWEST: usize = 9;

pub struct Guide {
    model: Five,
    evaluation: Evaluation<'static>,
    squares: Vec<Square>,
    priors: Vec<i32>,
}

impl Guide {
    pub fn suits(rules: &Rules) -> bool {
        Five::suits(rules) && rules.size().iter().all(|&side| side >= NARROWEST)
    }

    pub fn new(position: &Position) -> Self {
        let model = Five::new(position);
        let evaluation = Evaluation::new(&FIVE, model.square_count());
        Self { model, evaluation, squares: Vec::new(), priors: Vec::new() }
    }

    /// The first player's advantage once any forced moves are made.
    pub fn outlook(mut self) -> f32 {
        let advantage = loop {
            match self.model.situation() {
                Situation::Forced(block) => self.model.play(block),
                Situation::Won(_) => break f32::INFINITY,
                Situation::Lost(_) => break f32::NEG_INFINITY,
                Situation::Drawn => break 0.0,
                _ => break self.advantage(),
            }
        };
        if self.model.mover() == 0 { advantage } else { -advantage }
    }

    /// Plays a stone, or passes.
    pub fn play(&mut self, cell: Option<usize>) {
        match cell.and_then(|cell| self.model.landing(Move::new(cell))) {
            Some(square) => self.model.play(square),
            None => self.model.pass(),
        }
    }

    pub fn undo(&mut self, cell: Option<usize>) {
        if cell.is_some() { self.model.undo() } else { self.model.pass() }
    }

    /// The mover's advantage: half the logarithm of their odds.
    pub fn advantage(&mut self) -> f32 {
        self.model.value(&mut self.evaluation) as f32 / SCORE_UNIT
    }

    /// The sensible moves of the position that was judged last, each with the prior that it lacks of the best's.
    pub fn moves(&mut self) -> impl Iterator<Item = (usize, f32)> {
        self.squares.clear();
        self.priors.clear();
        self.model.sensible_moves(&mut self.squares);
        self.evaluation.priors(&self.squares, &mut self.priors);
        let (model, best) = (&self.model, self.priors.iter().copied().max().unwrap_or(0));
        self.squares.iter().zip(&self.priors).map(move |(&square, prior)| {
            (model.action(square).index(), (best - prior) as f32 / POLICY_UNIT as f32)
        })
    }
}
