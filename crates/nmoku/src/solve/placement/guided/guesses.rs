//! Guesses at what a proof will take, from the network's opinions. They steer the search, and only its speed rests on them.
//!
//! The constants were fitted to random positions of four stones, most of them by SPSA.

use crate::board::line_sets::{ATTACKER, DEFENDER};

/// The logarithm of the cost for each unit by which the attacker's advantage is short of a plain win's.
const PER_ADVANTAGE: f32 = 1.55;
/// A plain win's advantage, by the side to move.
const PLAIN_WIN: [f32; 2] = [3.3, 4.0];
/// How many times a pass's cost all the replies take, until its zone is known.
pub const REPLIES: f32 = 70.0;

#[derive(Clone, Copy, Debug)]
pub struct Guess {
    /// The work that is left in the proof: a sum over the defender's moves.
    pub cost: f32,
    /// The cost of its most doubtful open position.
    pub risk: f32,
}

/// A move, and a guess at the position after it.
#[derive(Clone, Copy)]
pub struct Branch {
    pub cell: usize,
    pub guess: Guess,
    /// A factor on the attacker's cost that keeps the search from dwelling on moves that look poor.
    pub handicap: f32,
}

impl Guess {
    /// The search has given up here. That proves nothing.
    pub const HOPELESS: Self = Self { cost: f32::INFINITY, risk: f32::INFINITY };
    /// As limits, these never end a search.
    pub const NO_LIMITS: Self = Self { cost: f32::MAX, risk: 0.0 };

    pub fn new(advantage: f32, mover: usize) -> Self {
        let cost = |side: usize| 1.0 + (PER_ADVANTAGE * (PLAIN_WIN[side] - advantage)).exp();
        Self { cost: cost(mover), risk: cost(ATTACKER) }
    }

    /// Whether a search should go on: it ends when a position has grown too dear, or when another is more in doubt.
    pub fn is_within(self, limits: Self) -> bool {
        self.cost < limits.cost && self.risk > limits.risk
    }

    /// An untried move from here that lacks so much of the best one's prior. The attacker never tries the unlikely.
    pub fn branch(self, mover: usize, cell: usize, lack: f32) -> Option<Branch> {
        if mover == DEFENDER {
            let cost = 1.0 + 0.6 * self.cost * (-0.65 * lack).exp();
            let risk = 1.0 + 2.0 * self.risk * (-0.5 * lack).exp();
            return Some(Branch { cell, guess: Self { cost, risk }, handicap: 1.0 });
        }
        (lack < 4.3).then(|| {
            let cost = 4.0 * self.cost * (0.6 * lack).exp();
            Branch { cell, guess: Self { cost, risk: cost }, handicap: (0.25 * lack).exp() }
        })
    }
}

impl Branch {
    /// A reply that the network thinks senseless.
    pub fn senseless(cell: usize) -> Self {
        Self { cell, guess: Guess { cost: 1.0, risk: 1.0 }, handicap: 1.0 }
    }
}
