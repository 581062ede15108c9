//! Fits a linear policy, so that it gives its highest score to a move with a cheap proof.

use std::collections::HashMap;

use nmoku::internals::Rng;
use nmoku::internals::gravity::{CARD, COUNTS, Goal, LineCounts, LinearPolicy, Masks, ONE_PLAYER, ROLES};

use crate::files::{tensor, to_bytes};
use rand::SeedableRng;
use rand::seq::SliceRandom;

use super::descent::{Adam, BATCH, pace, slopes};
use super::sample::Sample;

const RATE: f32 = 0.01;
/// A weight of 1 as an integer, which sets how far the weights are trusted against what a search learns.
const SCALE: f32 = 340.0;

/// Each weight is learned as a sum of parts that it shares with like weights, so that rare ones borrow from
/// common ones. Returns every weight's parts, and how many parts there are.
fn shared_parts(weights: usize) -> (Vec<[usize; 5]>, usize) {
    let mut numbers = HashMap::new();
    let parts_of = |place: usize| {
        let (kind, role, entry) = (place / CARD / ROLES, place / CARD % ROLES, place % CARD);
        let (table, line_counts) = (entry / COUNTS, entry % COUNTS);
        let halves =
            if table < 3 { [line_counts % ONE_PLAYER, line_counts / ONE_PLAYER] } else { [line_counts; 2] };
        let likenesses = [
            [kind, role, line_counts],
            [kind, role, halves[0]],
            [kind, role, halves[1]],
            [kind, role / 2, line_counts],
            [0, role, line_counts],
        ];
        std::array::from_fn(|which| {
            let next = numbers.len();
            *numbers.entry((which, table, likenesses[which])).or_insert(next)
        })
    };
    ((0..weights).map(parts_of).collect(), numbers.len())
}

/// Returns the weights as [`LinearPolicy::read`] reads them.
pub(super) fn fit(grid: &Masks<u64>, mut samples: Vec<Sample>, epochs: usize) -> Vec<u8> {
    let (card, mut rng) = (LinearPolicy::blank(grid), Rng::seed_from_u64(1));
    let (parts, part_count) = shared_parts(card.weights.0.len());
    let weights = |adam: &Adam| -> Vec<f32> {
        parts.iter().map(|parts| parts.iter().map(|&part| adam.values[part]).sum()).collect()
    };
    let mut adam = Adam::new(vec![0.0; part_count]);
    let (mut step, steps) = (0.0, (epochs * samples.len().div_ceil(BATCH)) as f32);
    for _ in 0..epochs {
        samples.shuffle(&mut rng);
        for batch in samples.chunks(BATCH) {
            let (weights, mut gradient) = (weights(&adam), vec![0.0; part_count]);
            for sample in batch {
                let (node, moves) = sample.survey(grid);
                let role = Goal::new(grid, &node, sample.target.into()).role;
                let line_counts = LineCounts::new::<u64, u64, 4>(grid, &node);
                let places: Vec<_> = moves
                    .iter()
                    .map(|&(candidate, _)| card.places(role, &line_counts, grid.width, candidate))
                    .collect();
                let scores: Vec<f32> =
                    places.iter().map(|places| places.iter().map(|&place| weights[place]).sum()).collect();
                for (places, slope) in places.iter().zip(slopes(&scores, moves.iter().map(|entry| entry.1))) {
                    let slope = slope * sample.weight();
                    places.iter().flat_map(|&place| parts[place]).for_each(|part| gradient[part] += slope);
                }
            }
            step += 1.0;
            adam.step(&gradient, RATE * pace(step, steps));
        }
    }
    let weights: Vec<i16> =
        weights(&adam).into_iter().map(|weight| (weight * SCALE).round() as i16).collect();
    to_bytes(&[("policy", tensor(&[weights.len()], &weights))])
}
