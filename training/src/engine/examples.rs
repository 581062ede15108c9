//! The positions of a game as a network sees them, each with what it should say.

use nmoku::internals::{DECIDED, Evaluation, Model, SCORE_UNIT, Sites, ValueNetwork};

use super::games::Game;
use super::player::result;
use crate::bags::Bags;
use crate::tensors::Outcome;

pub struct Example {
    /// The rows of each site.
    pub sites: Bags,
    /// The site of each sensible move, if it has one. The best move is the first, and alone if not worth learning.
    pub moves: Bags,
    pub head: usize,
    /// The expected result for the player to move, from -1 to 1.
    pub target: f32,
    /// The score and then each move's prior, by the network that is being checked.
    pub outputs: Vec<i32>,
}

/// Takes down a model's description of a position.
pub struct Recorder {
    site_of: Vec<Option<usize>>,
    rows: Vec<Vec<usize>>,
    count: usize,
}

impl Recorder {
    pub fn new(squares: usize) -> Self {
        Self { site_of: vec![None; squares + 1], rows: Vec::new(), count: 0 }
    }

    pub fn record(&mut self, describe: impl FnOnce(&mut Self) -> usize) -> usize {
        self.site_of.fill(None);
        self.count = 0;
        describe(self)
    }

    /// The position last recorded, with moves to these squares.
    pub fn example(&self, head: usize, squares: &[u16], target: f32) -> Example {
        let rows = &self.rows[..self.count];
        let mut sites = Bags::with_capacity(rows.len(), rows.iter().map(Vec::len).sum());
        rows.iter().for_each(|rows| sites.push(rows.iter().copied()));
        let mut moves = Bags::with_capacity(squares.len(), squares.len());
        squares.iter().for_each(|&square| moves.push(self.site_of[usize::from(square)]));
        Example { sites, moves, head, target, outputs: Vec::new() }
    }
}

impl Sites for Recorder {
    fn open<const N: usize>(&mut self, square: usize, rows: [usize; N]) {
        self.site_of[square] = Some(self.count);
        self.pool(rows);
    }

    fn pool<const N: usize>(&mut self, rows: [usize; N]) {
        self.rows.resize_with(self.rows.len().max(self.count + 1), Vec::new);
        self.rows[self.count].clear();
        self.rows[self.count].extend(rows);
        self.count += 1;
    }

    fn add(&mut self, square: usize, row: usize) {
        self.rows[self.site_of[square].expect("a site is opened first")].push(row);
    }
}

/// Turns the games of one set of rules into examples.
pub struct Reader<'a, M> {
    start: M,
    recorder: Recorder,
    /// How much of a position's target comes from the next one's, as in TD(λ).
    lambda: f32,
    checked: Option<Evaluation<'a>>,
}

impl<'a, M: Model> Reader<'a, M> {
    pub fn new(start: M, lambda: f32, checked: Option<&'a ValueNetwork>) -> Self {
        let squares = start.square_count();
        let checked = checked.map(|network| Evaluation::new(network, squares));
        Self { start, recorder: Recorder::new(squares), lambda, checked }
    }

    pub fn read(&mut self, game: &Game, examples: &mut Vec<Example>) -> Outcome {
        let mut model = self.start.clone();
        for ply in &game.plies {
            model.play(model.landing(ply.played).ok_or("a game has an illegal move")?);
        }
        let mut target = f32::from(result(&model).ok_or("a game is unfinished")?);
        for ply in game.plies.iter().rev() {
            let follower = model.mover();
            model.undo();
            let sequel = if model.mover() == follower { target } else { -target };
            target = match (ply.outcome, ply.search) {
                (Some(outcome), _) => outcome.into(),
                (None, None) => sequel,
                (None, Some((best, score))) => {
                    // What follows a random move says nothing of the position before it.
                    let trusts_sequel = best == ply.played && i32::from(score).abs() <= DECIDED;
                    let lambda = if trusts_sequel { self.lambda } else { 0.0 };
                    lambda * sequel + (1.0 - lambda) * (f32::from(score) / SCORE_UNIT).tanh()
                }
            };
            if let Some((best, score)) = ply.search {
                let mut squares = vec![model.landing(best).ok_or("a game has an illegal best move")?];
                model.sensible_moves(&mut squares);
                let best = squares[0];
                squares.extract_if(1.., |square| *square == best).for_each(drop);
                let is_blunder = ply.outcome.is_some_and(|outcome| sequel < f32::from(outcome));
                if i32::from(score) < -DECIDED || is_blunder {
                    squares.truncate(1);
                }
                let head = self.recorder.record(|sites| model.describe(sites));
                let mut example = self.recorder.example(head, &squares, target);
                if let Some(evaluation) = &mut self.checked {
                    example.outputs.push(model.value(evaluation));
                    evaluation.priors(&squares, &mut example.outputs);
                }
                examples.push(example);
            }
        }
        Ok(())
    }
}
