//! Every limit that the server sets. `docs/server.md` states them.

use std::time::{Duration, Instant};

use nmoku::Rules;
use nmoku_messages::message;

use crate::refusal::{Code, Refusal};

pub const CELLS: usize = crate::refusal::CELL_LIMIT;
pub const LINES: u64 = 1_000_000;
pub const NAME_CHARACTERS: usize = 40;
pub const MESSAGE_KIB: usize = 512;
pub const RECORD_MIB: usize = 2;
pub const STUDY_KIB: usize = 384;

pub const CONNECTIONS: usize = 4096;
pub const WATCHERS_OF_A_GAME: usize = 200;
pub const TIMED_ROOMS: usize = 4096;
pub const GAMES_OF_A_VISITOR: usize = 1000;
pub const GAMES: usize = 100_000;
pub const MESSAGES_OF_A_SOCKET: Rate = Rate { a_second: 50, burst: 300 };
pub const REQUESTS_OF_AN_ADDRESS: Rate = Rate { a_second: 200, burst: 3000 };

pub const SEARCHES_OF_A_SOCKET: usize = 3;
pub const WAITING_ANALYSES: usize = 32;
pub const SEARCH_MIB: usize = 64;
pub const MOVE_TIME: Duration = Duration::from_secs(2);
pub const ANALYSIS_TIME: Duration = Duration::from_secs(15);
pub const REVIEW_TIME: Duration = Duration::from_secs(30);

/// Reads a game, and refuses one that is too large for a page.
pub fn playable_rules(game: &str) -> Result<Rules, Refusal> {
    let rules = game.parse()?;
    check_size(&rules)?;
    Ok(rules)
}

pub fn check_size(rules: &Rules) -> Result<(), Refusal> {
    if rules.cell_count() > CELLS {
        return Err(Code::Limit.because(message!(
            "too-many-cells",
            found = rules.cell_count(),
            limit = CELLS
        )));
    }
    match rules.line_count() {
        ..=LINES => Ok(()),
        found => Err(Code::Limit.because(message!("too-many-lines", found = found, limit = LINES))),
    }
}

#[derive(Clone, Copy)]
pub struct Rate {
    a_second: u32,
    burst: u32,
}

/// What is left of a [`Rate`] for one sender.
pub struct Allowance {
    rate: Rate,
    /// When the whole burst will be available again.
    restored: Instant,
}

impl Allowance {
    pub fn new(rate: Rate, now: Instant) -> Self {
        Self { rate, restored: now }
    }

    pub fn spend(&mut self, now: Instant) -> Result<(), Refusal> {
        let cost = Duration::from_secs(1) / self.rate.a_second;
        let restored = self.restored.max(now) + cost;
        if restored > now + cost * self.rate.burst {
            return Err(Code::Busy.because(message!("too-fast", limit = self.rate.a_second)));
        }
        self.restored = restored;
        Ok(())
    }

    pub fn is_whole(&self, now: Instant) -> bool {
        self.restored <= now
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_allowance_gives_its_burst_and_then_its_rate() {
        let start = Instant::now();
        let mut allowance = Allowance::new(Rate { a_second: 10, burst: 25 }, start);
        let mut granted = |seconds| {
            (0..100).filter(|_| allowance.spend(start + Duration::from_secs(seconds)).is_ok()).count()
        };
        assert_eq!([granted(0), granted(0), granted(1), granted(60)], [25, 0, 10, 25]);
    }
}
