//! How much of a manager's time a move may use.

use std::time::Duration;

use nmoku::engine::{Engine, Level};
use nmoku::{Controls, Move, Position};

/// Longer than anyone waits, and short enough to add to a clock.
pub(super) const FOREVER: Duration = Duration::from_secs(1 << 30);

/// A manager's number of milliseconds. Negative means that the time is up.
pub(super) fn milliseconds(text: &str) -> Option<Duration> {
    text.parse::<f64>().ok().filter(|ms| !ms.is_nan()).map(|ms| Duration::from_millis(ms as u64))
}

/// How long to think, given a limit on this move and what is left on the clock with its increment.
pub(super) fn thinking_time(
    limit: Option<Duration>,
    clock: Option<(Duration, Duration)>,
) -> Option<Duration> {
    let share = clock.map(|(left, increment)| (left / 20 + increment / 4 * 3).min(left / 2));
    let allowed = limit.into_iter().chain(share).min()?;
    // The manager's clock also runs while the answer travels.
    let reserve = (allowed / 16 + Duration::from_millis(2)).min(Duration::from_millis(250));
    Some(allowed.saturating_sub(reserve).max(Duration::from_millis(1)))
}

/// The engine's move under these controls. Where the clock and not the limit on a move decides its time, the engine
/// shares the clock out itself, and spends more on a hard position.
pub(super) fn timed_move(
    engine: &mut Engine,
    controls: Controls,
    (limit, clock): (Option<Duration>, Option<(Duration, Duration)>),
    position: &Position,
    level: Level,
) -> Result<Move, nmoku::Error> {
    let cap = thinking_time(limit, None).unwrap_or(FOREVER);
    match clock.filter(|_| thinking_time(None, clock) < Some(cap)) {
        Some((left, increment)) => {
            engine.set_controls(controls.time(cap.min(FOREVER)));
            let left = thinking_time(Some(left), None).unwrap_or(left);
            engine.best_move_on_clock(position, level, left, increment)
        }
        None => {
            engine.set_controls(controls);
            engine.best_move(position, level)
        }
    }
}

/// What a depth stands for in the searches that have none: the solver's, and that for three players or more.
pub(super) fn nodes_for_depth(depth: usize) -> u64 {
    1000 << depth.min(40)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn thinking_stays_within_every_limit() {
        let ms = Duration::from_millis;
        assert_eq!(thinking_time(None, None), None);
        assert_eq!(thinking_time(Some(ms(0)), None), Some(ms(1)));
        assert_eq!(thinking_time(Some(ms(160)), None), Some(ms(148)));
        assert_eq!(thinking_time(Some(ms(160)), Some((ms(2_147_483_647), ms(0)))), Some(ms(148)));
        assert_eq!(thinking_time(None, Some((ms(320), ms(5000)))), Some(ms(148)));
        assert_eq!(thinking_time(Some(ms(5000)), Some((milliseconds("-40").unwrap(), ms(0)))), Some(ms(1)));
        assert!(thinking_time(None, milliseconds("1e400").zip(milliseconds("1e400"))).is_some());
    }
}
