//! The engine's networks, which judge positions and order moves.
//!
//! A position is a set of features. Each names a row of weights, the rows are added, and one hidden layer
//! turns the sum into a score.

use super::layers::{Linear, Row};
use super::weights::{Misfit, Weights};

pub const LANES: usize = 32;
pub const HIDDEN: usize = 16;
pub const HEADS: usize = 2;
/// What 1.0 is in a row, in a policy weight and in a score.
pub const ROW_UNIT: f32 = 1024.0;
pub const POLICY_UNIT: i32 = 64;
pub const SCORE_UNIT: f32 = 256.0;
/// No score of a network is further from zero.
pub(crate) const MAX_SCORE: i32 = 2000;

/// The layers after the sum: a row of weights for each lane, then the biases, then the output weights.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub struct Head(pub [[f32; HIDDEN]; LANES + 2]);

impl Head {
    pub const BIASES: usize = LANES;
    pub const OUTPUT: usize = LANES + 1;

    #[inline(always)]
    pub fn activate(sum: f32) -> f32 {
        (sum + 0.5).clamp(0.0, 2.0)
    }

    /// The hidden layer, and the output, whose hyperbolic tangent is the expected result.
    #[inline(always)]
    pub fn forward(&self, sums: &[f32; LANES]) -> ([f32; HIDDEN], f32) {
        let active = sums.map(Self::activate);
        // Two chains of additions run side by side.
        let (mut hidden, mut odd) = (self.0[Self::BIASES], [0.0; HIDDEN]);
        for lane in (0..LANES).step_by(2) {
            for unit in 0..HIDDEN {
                hidden[unit] += active[lane] * self.0[lane][unit];
                odd[unit] += active[lane + 1] * self.0[lane + 1][unit];
            }
        }
        let mut output = [0.0; 4];
        for unit in 0..HIDDEN {
            hidden[unit] = (hidden[unit] + odd[unit]).max(0.0);
            output[unit % 4] += hidden[unit] * self.0[Self::OUTPUT][unit];
        }
        // The first lane also goes straight through, and still ranks positions that saturate the others.
        (hidden, (output[0] + output[1]) + (output[2] + output[3]) + sums[0])
    }
}

pub struct ValueNetwork {
    pub rows: Vec<Row<LANES>>,
    pub heads: Vec<Head>,
    /// How likely a move is to be the best, as a logarithm.
    pub policy: Linear,
}

impl ValueNetwork {
    pub fn read(bytes: &[u8], rows: usize, policy_weights: usize) -> Result<Self, Misfit> {
        let weights = Weights::parse(bytes)?;
        let heads = weights.read::<f32, _>("heads", &[HEADS, LANES + 2, HIDDEN])?.map(Head).collect();
        Ok(Self { rows: weights.rows(rows)?, heads, policy: weights.linear("policy", policy_weights)? })
    }

    /// The score of a position whose rows have this sum.
    #[inline(always)]
    pub fn score(&self, sum: &Row<LANES>, head: usize) -> i32 {
        let output = self.heads[head].forward(&sum.0.map(|sum| f32::from(sum) / ROW_UNIT)).1;
        ((output * SCORE_UNIT) as i32).clamp(-MAX_SCORE, MAX_SCORE)
    }
}
