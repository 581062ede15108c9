//! A proportion measured on a sample.

/// How often something happened in a number of trials.
///
/// ```
/// let position = nmoku::Position::new(&"tictactoe".parse()?);
/// let draws = nmoku::simulation::simulate(&position, 1000, &nmoku::Controls::new()).draws();
/// assert!(draws.interval().0 <= draws.fraction() && draws.fraction() <= draws.interval().1);
/// # Ok::<(), nmoku::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Share {
    count: u64,
    trials: u64,
}

impl Share {
    pub(super) fn new(count: u64, trials: u64) -> Self {
        Self { count, trials }
    }

    /// How many times it happened.
    pub fn count(self) -> u64 {
        self.count
    }

    /// The count as a fraction of the trials, or 0 if there were none.
    pub fn fraction(self) -> f64 {
        self.count as f64 / self.trials.max(1) as f64
    }

    /// The 95% confidence interval of the fraction, by Wilson's method, which also holds near 0 and 1.
    pub fn interval(self) -> (f64, f64) {
        const Z: f64 = 1.959_963_984_540_054;
        let (count, trials) = (self.count as f64, self.trials as f64);
        let centre = (count + Z * Z / 2.0) / (trials + Z * Z);
        let margin = Z * (count * (1.0 - self.fraction()) + Z * Z / 4.0).sqrt() / (trials + Z * Z);
        let low = if self.count == 0 { 0.0 } else { centre - margin };
        let high = if self.count == self.trials { 1.0 } else { centre + margin };
        (low, high)
    }
}
