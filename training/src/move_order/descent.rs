//! What fitting a network and fitting a linear policy share: the loss, and Adam.

use nmoku::internals::gravity::LANES;

pub(super) const BATCH: usize = 2048;
const DECAY: f32 = 0.05;

/// The slope of the loss at each move's score. The loss is minus the logarithm of the expected merit, so
/// any one good move will do.
pub(super) fn slopes(scores: &[f32], merits: impl Iterator<Item = f32> + Clone) -> [f32; LANES] {
    let highest = scores.iter().copied().fold(f32::MIN, f32::max);
    let mut odds = [0.0; LANES];
    odds.iter_mut().zip(scores).for_each(|(odds, score)| *odds = (score - highest).max(-30.0).exp());
    let total: f32 = odds.iter().sum();
    let expected: f32 = odds.iter().zip(merits.clone()).map(|(odds, merit)| odds * merit).sum();
    odds.iter_mut().zip(merits).for_each(|(odds, merit)| *odds = *odds / total - *odds * merit / expected);
    odds
}

/// The share of the full learning rate at a step, counted from 1: it warms up, then falls to nothing.
pub(super) fn pace(step: f32, steps: f32) -> f32 {
    (step / 50.0).min(1.0 - step / steps)
}

/// Parameters with the running moments that Adam keeps of their gradients.
pub(super) struct Adam {
    pub values: Vec<f32>,
    moments: Vec<(f32, f32)>,
}

impl Adam {
    pub fn new(values: Vec<f32>) -> Self {
        Self { moments: vec![(0.0, 0.0); values.len()], values }
    }

    pub fn step(&mut self, gradient: &[f32], rate: f32) {
        let kept = 1.0 - rate * DECAY;
        for ((value, (mean, square)), slope) in self.values.iter_mut().zip(&mut self.moments).zip(gradient) {
            // The tiny constants keep unused moments from decaying into slow subnormal numbers.
            *mean = 0.9 * *mean + 0.1 * slope + 1e-20;
            *square = 0.99 * *square + 0.01 * slope * slope + 1e-20;
            *value = *value * kept - rate * *mean / (square.sqrt() + 1.0);
        }
    }
}
