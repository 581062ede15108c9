//! Fits the move ordering: a softmax over each position's moves, toward the one that the search chose.

use nmoku::internals::{Model, POLICY_UNIT, Rng, Square};
use rand::seq::SliceRandom;

/// More moves than this add time and memory, but little knowledge.
const MOST_MOVES: usize = 12_000_000;

/// The features of each position's moves, the chosen one first.
#[derive(Default)]
pub(super) struct Choices {
    moves: Vec<[u16; 6]>,
    positions: Vec<std::ops::Range<usize>>,
}

impl Choices {
    pub fn add(&mut self, model: &impl Model, best: Square) {
        if self.moves.len() > MOST_MOVES {
            return;
        }
        let (mut squares, first) = (Vec::new(), self.moves.len());
        model.sensible_moves(&mut squares);
        if let Some(place) = squares.iter().position(|&square| square == best) {
            squares.swap(0, place);
            self.moves.extend(
                squares.iter().map(|&square| model.move_features(square).map(|feature| feature as u16)),
            );
            self.positions.push(first..self.moves.len());
        }
    }

    /// Two passes of AdaGrad.
    pub fn fit(mut self, weight_count: usize, rng: &mut Rng) -> Vec<i16> {
        let (mut weights, mut squares) = (vec![0f32; weight_count], vec![1f32; weight_count]);
        let mut odds = Vec::new();
        for rate in [0.2, 0.07] {
            self.positions.shuffle(rng);
            let mut loss = 0.0;
            for range in &self.positions {
                let moves = &self.moves[range.clone()];
                odds.clear();
                odds.extend(
                    moves.iter().map(|features| {
                        features.iter().map(|&at| weights[usize::from(at)]).sum::<f32>().exp()
                    }),
                );
                let total: f32 = odds.iter().sum();
                loss -= f64::from((odds[0] / total).ln());
                for (place, features) in moves.iter().enumerate() {
                    let slope = odds[place] / total - f32::from(place == 0);
                    for at in features.map(usize::from) {
                        squares[at] += slope * slope;
                        weights[at] -= rate * slope / squares[at].sqrt();
                    }
                }
            }
            eprintln!(
                "policy: {} positions, loss {:.4}",
                self.positions.len(),
                loss / self.positions.len() as f64
            );
        }
        weights.iter().map(|weight| (weight * POLICY_UNIT as f32).round() as i16).collect()
    }
}
