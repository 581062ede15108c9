//! Scores, Elo and the sequential test. Games of one round share an opening, so the round is the unit of chance.

use std::collections::BTreeMap;

/// The normal quantile of a 95% interval.
const Z: f64 = 1.96;

/// A seat's share of the points, with its 95% confidence interval.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Score {
    /// From 0 to 1.
    pub share: f64,
    /// The interval's ends.
    pub interval: (f64, f64),
    players: usize,
}

impl Score {
    /// How much stronger the seat is than its opponents, if they are equals. Infinite at a share of 0 or 1.
    pub fn elo(self) -> f64 {
        self.elo_of(self.share)
    }

    /// The 95% confidence interval of the Elo difference.
    pub fn elo_interval(self) -> (f64, f64) {
        (self.elo_of(self.interval.0), self.elo_of(self.interval.1))
    }

    fn elo_of(self, share: f64) -> f64 {
        400.0 * ((self.players - 1) as f64 * share / (1.0 - share)).log10()
    }
}

/// The points and the games of each round.
#[derive(Clone, Debug, Default)]
pub(super) struct Sample(BTreeMap<u64, (f64, f64)>);

impl Sample {
    pub fn add(&mut self, round: u64, points: f64) {
        let entry = self.0.entry(round).or_default();
        *entry = (entry.0 + points, entry.1 + 1.0);
    }

    /// Wilson's interval, over as many independent games as would give the variance seen between rounds.
    pub fn score(&self, players: usize) -> Option<Score> {
        let games: f64 = self.0.values().map(|round| round.1).sum();
        let share = self.0.values().map(|round| round.0).reduce(|a, b| a + b)? / games;
        let spread = share * (1.0 - share);
        let deviations: f64 = self.0.values().map(|(points, games)| (points - games * share).powi(2)).sum();
        // One imagined round that went all one way keeps a run of split pairs from looking certain.
        let variance = (deviations + (players * players) as f64 * spread) / (games * games);
        let trials = if spread > 0.0 { spread / variance } else { games };
        let centre = (share * trials + Z * Z / 2.0) / (trials + Z * Z);
        let margin = Z * (spread * trials + Z * Z / 4.0).sqrt() / (trials + Z * Z);
        let low = if share > 0.0 { centre - margin } else { 0.0 };
        let high = if share < 1.0 { centre + margin } else { 1.0 };
        Some(Score { share, interval: (low, high), players })
    }
}

/// A sequential probability ratio test between two Elo differences, wrong at most about one time in twenty.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sprt {
    /// The lower hypothesis.
    pub elo0: f64,
    /// The higher hypothesis.
    pub elo1: f64,
}

/// Which hypothesis a test accepted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// The lower.
    H0,
    /// The higher.
    H1,
}

impl Sprt {
    /// The log-likelihood ratio at which the test ends, in either direction: ln(0.95 / 0.05).
    pub const BOUND: f64 = 2.944_438_979_166_44;

    /// The normal approximation, from how many pairs of games scored 0 to 4 half points.
    pub(super) fn test(self, pairs: [u64; 5]) -> (f64, Option<Verdict>) {
        // Half an imagined pair of each kind keeps the first few from having no variance.
        let weighted = || (0..5).map(|kind| (kind as f64 / 4.0, pairs[kind] as f64 + 0.5));
        let total: f64 = weighted().map(|(_, weight)| weight).sum();
        let mean = weighted().map(|(score, weight)| score * weight).sum::<f64>() / total;
        let variance = weighted().map(|(score, weight)| (score - mean).powi(2) * weight).sum::<f64>() / total;
        let [low, high] = [self.elo0, self.elo1].map(|elo| 1.0 / (1.0 + 10f64.powf(-elo / 400.0)));
        let played = pairs.iter().sum::<u64>() as f64;
        let ratio = played * (high - low) * (2.0 * mean - low - high) / (2.0 * variance);
        (ratio, (ratio.abs() >= Self::BOUND).then_some(if ratio > 0.0 { Verdict::H1 } else { Verdict::H0 }))
    }
}

#[cfg(test)]
mod tests {
    use rand::{RngExt, SeedableRng};
    use rand_xoshiro::Xoshiro256PlusPlus;

    use super::*;

    fn score(points: impl Iterator<Item = f64>, players: usize) -> Score {
        let mut sample = Sample::default();
        points.enumerate().for_each(|(game, points)| sample.add((game / players) as u64, points));
        sample.score(players).unwrap()
    }

    #[test]
    fn elo_follows_the_logistic_curve() {
        assert!((score([1.0, 1.0, 1.0, 0.0].into_iter(), 2).elo() - 190.85).abs() < 0.01);
        assert!(score([1.0, 0.0, 0.0].into_iter(), 3).elo().abs() < 1e-9);
        let sweep = score([1.0; 20].into_iter(), 2);
        assert_eq!((sweep.elo(), sweep.interval.1), (f64::INFINITY, 1.0));
        assert!((sweep.interval.0 - 0.839).abs() < 0.001);
        assert_eq!(Sample::default().score(2), None);
    }

    #[test]
    fn intervals_cover_the_truth_also_when_openings_decide_games() {
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
        for bias in [0.0, 0.35] {
            let covers = |_: &i32| {
                let chances = (0..200).map(|game| if game % 2 == 0 { 0.6 + bias } else { 0.6 - bias });
                let (low, high) = score(chances.map(|chance| f64::from(rng.random_bool(chance))), 2).interval;
                (low..high).contains(&0.6)
            };
            let covered = (0..1000).filter(covers).count();
            assert!((935..=975).contains(&covered), "{covered}");
        }
    }

    #[test]
    fn the_sequential_test_keeps_its_error_rates() {
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(2);
        let sprt = Sprt { elo0: 0.0, elo1: 70.44 };
        for (chance, right) in [(0.5, Verdict::H0), (0.6, Verdict::H1)] {
            let errs = |_: &i32| {
                let mut pairs = [0; 5];
                loop {
                    pairs[(0..2).filter(|_| rng.random_bool(chance)).count() * 2] += 1;
                    if let Some(verdict) = sprt.test(pairs).1 {
                        break verdict != right;
                    }
                }
            };
            let errors = (0..1000).filter(errs).count();
            assert!((20..=65).contains(&errors), "{errors}");
        }
    }
}
