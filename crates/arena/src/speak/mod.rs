//! nmoku as the engine of another program.

mod gomocup;
mod stones;
mod ugi;

use std::io::{BufRead, Write};
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use nmoku::engine::{Engine, Level};
use nmoku::record::Record;
use nmoku::{Controls, Rules};

use crate::error::quote;
use crate::lines::{read_line, split_word};

/// How the engine plays until its manager says otherwise.
#[derive(Clone, Debug)]
pub struct Settings {
    /// The game under UGI. Under Gomocup the manager gives the board, and only `exact` is kept.
    pub rules: Rules,
    /// The strength.
    pub level: Level,
    /// The time for a move when the manager sets none.
    pub time: Option<Duration>,
    /// The default is every core.
    pub threads: Option<usize>,
    /// The default is what the game needs.
    pub memory_mib: Option<usize>,
    /// The default is a new one for each game.
    pub seed: Option<u64>,
}

impl Settings {
    /// All but the limits of one move.
    fn controls(&self) -> Controls {
        let controls = self.threads.into_iter().fold(Controls::new(), Controls::threads);
        let controls = self.memory_mib.into_iter().fold(controls, Controls::memory_mib);
        self.seed.into_iter().fold(controls, Controls::seed)
    }

    fn engine(&self, rules: &Rules) -> Engine {
        Engine::new(rules, self.controls())
    }
}

/// Answers UGI or Gomocup, whichever the first command belongs to, until told to end or the input does.
pub fn run(mut input: impl BufRead, output: impl Write + Send + 'static, settings: Settings) {
    let output = Output(Mutex::new(Box::new(output)));
    let mut lines = std::iter::from_fn(|| read_line(&mut input, Record::MAX_BYTES)).peekable();
    while let Some(line) = lines.peek() {
        match split_word(line).0.as_str() {
            word if ugi::COMMANDS.contains(&word) => return ugi::run(lines, &output, settings),
            word if gomocup::COMMANDS.contains(&word) => return gomocup::run(lines, &output, settings),
            _ => output.say(format!("UNKNOWN '{}': begin with 'ugi' or 'START 15'", quote(line))),
        }
        lines.next();
    }
}

struct Output(Mutex<Box<dyn Write + Send>>);

impl Output {
    fn say(&self, line: impl Into<String>) {
        let mut output = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        // A manager that has gone also closes our input, which ends the session.
        let _ = output.write_all((line.into() + "\n").as_bytes()).and_then(|()| output.flush());
    }
}

/// A manager's number of milliseconds. Negative means that the time is up.
fn milliseconds(text: &str) -> Option<Duration> {
    text.parse::<f64>().ok().filter(|ms| !ms.is_nan()).map(|ms| Duration::from_millis(ms as u64))
}

/// How long to think, given a limit on this move and what is left on the clock with its increment.
fn thinking_time(limit: Option<Duration>, clock: Option<(Duration, Duration)>) -> Option<Duration> {
    let share = clock.map(|(left, increment)| (left / 20 + increment / 4 * 3).min(left / 2));
    let allowed = limit.into_iter().chain(share).min()?;
    // The manager's clock also runs while the answer travels.
    let reserve = (allowed / 16 + Duration::from_millis(2)).min(Duration::from_millis(250));
    Some(allowed.saturating_sub(reserve).max(Duration::from_millis(1)))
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
