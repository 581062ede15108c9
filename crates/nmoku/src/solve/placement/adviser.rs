//! Proof numbers for four in a row in space, from the engine's network. They steer a search, and no result rests on them.
//!
//! The constants were fitted by SPSA to random Qubic positions of four stones.

use std::cmp::Reverse;

use super::frame::Frame;
use crate::board::line_sets::{ATTACKER, DEFENDER};
use crate::board::region::{LineCounts, Region, Square};
use crate::engine::models::party::exp;
use crate::engine::models::{Model, Situation};
use crate::engine::ranker::SPACE;
use crate::nn::value::{Evaluation, POLICY_UNIT, SCORE_UNIT};

/// The logarithms of the two numbers, for each unit of the attacker's advantage.
const PROOF_SLOPE: f32 = -1.2;
const DISPROOF_SLOPE: f32 = 1.5;
const PLAIN_WIN: f32 = 3.0;
/// Factors on a side's number after a move of its own, and on the attacker's after a reply to no threat.
const ATTACK: f32 = 4.4;
const REPLY: f32 = 0.47;
const QUIET: f32 = 30.0;
/// The logarithm of a move's handicap for each unit of prior that it lacks, and what each place in the order adds.
const ATTACK_DOUBT: f32 = 0.13;
const REPLY_DOUBT: f32 = 0.15;
const BY_RANK: f32 = 0.05;
/// A factor on the attacker's number after a reply that no forced sequence refutes.
const HELD: f32 = 2.8;

/// Follows a search from move to move. This prover's boards are so small that a square is its cell.
pub(super) struct Adviser<'a> {
    board: LineCounts<'a>,
    evaluation: Evaluation<'static>,
    squares: Vec<Square>,
    priors: Vec<i32>,
    moves: Vec<Reverse<i32>>,
}

/// The proof numbers of a position, from the advantage of the side to move.
fn numbers(advantage: f32, mover: usize) -> [f32; 2] {
    let advantage = if mover == ATTACKER { advantage } else { -advantage }.clamp(-PLAIN_WIN, PLAIN_WIN);
    [exp(PROOF_SLOPE * advantage), exp(DISPROOF_SLOPE * advantage)]
}

impl<'a> Adviser<'a> {
    pub fn new(region: &'a Region) -> Self {
        let (board, evaluation) = (LineCounts::new(region), Evaluation::new(&SPACE, region.cells.len()));
        Self { board, evaluation, squares: Vec::new(), priors: Vec::new(), moves: Vec::new() }
    }

    pub fn play(&mut self, cell: usize) {
        self.board.place(cell as Square);
    }

    pub fn undo(&mut self) {
        self.board.take_back();
    }

    /// The mover's advantage once any forced moves are made: half the logarithm of their odds.
    pub fn advantage(&mut self) -> f32 {
        match self.board.situation() {
            Situation::Forced(block) => -self.after(block.into(), Self::advantage),
            Situation::Won(_) => PLAIN_WIN,
            Situation::Lost(_) => -PLAIN_WIN,
            Situation::Drawn => 0.0,
            _ => self.board.value(&mut self.evaluation) as f32 / SCORE_UNIT,
        }
    }

    fn after<T>(&mut self, cell: usize, look: impl FnOnce(&mut Self) -> T) -> T {
        self.play(cell);
        let seen = look(self);
        self.undo();
        seen
    }

    /// The numbers after a reply of the defender's that holds so far.
    pub fn reply_numbers(&mut self, cell: usize) -> [f32; 2] {
        let [proof, disproof] = numbers(self.after(cell, Self::advantage), ATTACKER);
        [HELD * proof, disproof]
    }

    /// Makes a child of each of the frame's moves that is not yet refuted, the likeliest first.
    pub fn add_children<const C: usize, const L: usize>(
        &mut self,
        frame: &mut Frame<C, L>,
        is_threatened: bool,
    ) {
        const CELLS: i32 = 1 << 10;
        let mover = frame.node.state.mover;
        let mut base = numbers(self.advantage(), mover);
        base[mover] *= if mover == ATTACKER { ATTACK } else { REPLY };
        if mover == DEFENDER && !is_threatened {
            base[ATTACKER] *= QUIET;
        }
        self.squares.clear();
        self.priors.clear();
        self.moves.clear();
        self.squares.extend(frame.unrefuted_moves().map(|cell| cell as Square));
        // After a forced move the evaluation holds another position, but then there is no order to get wrong.
        self.evaluation.priors(&self.squares, &mut self.priors);
        let pack = |(&square, &prior): (&Square, &i32)| Reverse(prior * CELLS + i32::from(square));
        self.moves.extend(self.squares.iter().zip(&self.priors).map(pack));
        self.moves.sort_unstable();
        let doubt = if mover == ATTACKER { ATTACK_DOUBT } else { REPLY_DOUBT } / POLICY_UNIT as f32;
        frame.children.reserve(self.moves.len());
        for (rank, &Reverse(packed)) in self.moves.iter().enumerate() {
            let handicap = exp(doubt * ((self.moves[0].0 - packed) / CELLS) as f32);
            let mut guess = base;
            guess[mover] *= handicap * (1.0 + BY_RANK * rank as f32);
            guess[DEFENDER] *= if mover == ATTACKER { 1.0 / handicap } else { handicap };
            frame.add_child(packed.rem_euclid(CELLS) as usize, guess, handicap);
        }
    }
}
