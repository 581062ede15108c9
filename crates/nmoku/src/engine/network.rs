//! The small networks that judge positions and order moves.
//!
//! A position is a set of features. Each names a row of weights, the rows are added, and one hidden layer
//! turns the sum into a score. No step depends on the processor, so every machine gets the same score.

use super::models::{Model, Spot};

pub(super) const LANES: usize = 32;
pub(super) const HIDDEN: usize = 16;
pub(super) const HEADS: usize = 2;
/// What 1.0 is in a row, in a policy weight and in a score.
pub(super) const ROW_UNIT: f32 = 1024.0;
pub(super) const POLICY_UNIT: i32 = 64;
pub(super) const SCORE_UNIT: f32 = 256.0;
/// No score of a network is further from zero.
pub(super) const MAX_SCORE: i32 = 2000;

#[derive(Clone, Copy, PartialEq)]
#[repr(align(64))]
pub(super) struct Row(pub [i16; LANES]);

/// The layers after the sum: a row of weights for each lane, then the biases, then the output weights.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub(super) struct Head(pub [[f32; HIDDEN]; LANES + 2]);

impl Head {
    pub const BIASES: usize = LANES;
    pub const OUTPUT: usize = LANES + 1;
    pub const ZERO: Self = Self([[0.0; HIDDEN]; LANES + 2]);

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

pub(super) struct Network {
    pub rows: Vec<Row>,
    pub heads: [Head; HEADS],
    pub policy: Vec<i16>,
}

impl Network {
    pub const MAGIC: &[u8] = b"nmoku weights 1\n";

    /// A network that knows nothing.
    pub fn blank<M: Model>() -> Self {
        Self {
            rows: vec![Row([0; LANES]); M::VALUE_ROWS],
            heads: [Head::ZERO; HEADS],
            policy: vec![0; M::POLICY_WEIGHTS],
        }
    }

    /// Reads the heads, the policy, and then each row that is not zero after its index, all little-endian.
    pub fn read<M: Model>(bytes: &[u8]) -> Option<Self> {
        let mut network = Self::blank::<M>();
        let (heads, rest) = bytes.strip_prefix(Self::MAGIC)?.split_at_checked(HEADS * size_of::<Head>())?;
        let (policy, rows) = rest.split_at_checked(2 * M::POLICY_WEIGHTS)?;
        let weights = network.heads.iter_mut().flat_map(|head| head.0.as_flattened_mut());
        weights.zip(heads.as_chunks().0).for_each(|(weight, &bytes)| *weight = f32::from_le_bytes(bytes));
        let fill = |weights: &mut [i16], bytes: &[u8]| {
            weights
                .iter_mut()
                .zip(bytes.as_chunks().0)
                .for_each(|(weight, &bytes)| *weight = i16::from_le_bytes(bytes));
        };
        fill(&mut network.policy, policy);
        let (rows, []) = rows.as_chunks::<{ 2 + 2 * LANES }>() else { return None };
        for [low, high, row @ ..] in rows {
            fill(&mut network.rows.get_mut(usize::from(u16::from_le_bytes([*low, *high])))?.0, row);
        }
        Some(network)
    }

    /// The score of a position for the player to move.
    #[inline]
    pub fn value(&self, model: &impl Model) -> i32 {
        accelerated(
            #[inline(always)]
            || {
                let mut sums = [0i16; LANES];
                let head = model.value_features(
                    #[inline(always)]
                    |row| {
                        let row = &self.rows[row].0;
                        for lane in 0..LANES {
                            sums[lane] = sums[lane].saturating_add(row[lane]);
                        }
                    },
                );
                let output = self.heads[head].forward(&sums.map(|sum| f32::from(sum) / ROW_UNIT)).1;
                ((output * SCORE_UNIT) as i32).clamp(-MAX_SCORE, MAX_SCORE)
            },
        )
    }

    /// How likely a move is to be the best, as a logarithm.
    #[inline(always)]
    pub fn promise(&self, model: &impl Model, spot: Spot) -> i32 {
        model.move_features(spot).iter().map(|&feature| i32::from(self.policy[feature])).sum()
    }
}

/// Runs code that is inlined into it with AVX2 and POPCNT, if the processor has them.
#[inline(always)]
pub(super) fn accelerated<T>(work: impl FnOnce() -> T) -> T {
    #[cfg(target_arch = "x86_64")]
    if is_x86_feature_detected!("avx2")
        && is_x86_feature_detected!("popcnt")
        && is_x86_feature_detected!("bmi1")
    {
        #[target_feature(enable = "avx2,popcnt,bmi1")]
        fn run<T>(work: impl FnOnce() -> T) -> T {
            work()
        }
        // SAFETY: the processor has just been seen to have these features.
        return unsafe { run(work) };
    }
    work()
}
