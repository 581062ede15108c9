//! Proven ranges of scores.

use crate::{Player, Position, Status};

/// A proven range of scores, both ends included. With three players or more, 0 is "no forced win".
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Bounds {
    pub low: i32,
    pub high: i32,
}

impl Bounds {
    pub const fn exactly(score: i32) -> Self {
        Self { low: score, high: score }
    }

    /// What holds for a player without any search: nobody wins before their next turn or their kth stone.
    pub fn initial(position: &Position, hero: Player) -> Self {
        let (rules, ply) = (position.rules(), position.stone_count());
        let schedule = rules.schedule();
        let best_for = |winner: Player| match position.status() {
            Status::Won(player) if player == winner => schedule.win_score(position.empty_count() as i32),
            Status::Won(_) | Status::Drawn => 0,
            Status::Playing => {
                let maker = schedule.winner(winner);
                schedule.score_in(maker, ply, rules.k().saturating_sub(schedule.stones_of(maker, ply)).max(1))
            }
        };
        let (low, high) = (schedule.opponent(hero).map_or(0, |opponent| -best_for(opponent)), best_for(hero));
        if position.is_over() { Self::exactly(low + high) } else { Self { low, high } }
    }

    /// The same range as the opponent sees it.
    pub const fn negated(self) -> Self {
        Self { low: -self.high, high: -self.low }
    }

    /// The range of the better of two choices.
    pub fn max(self, other: Self) -> Self {
        Self { low: self.low.max(other.low), high: self.high.max(other.high) }
    }

    /// The bound that tells whether the score reaches a target, if either does.
    #[inline(always)]
    pub fn settles(self, target: i32) -> Option<i32> {
        if self.low >= target { Some(self.low) } else { (self.high < target).then_some(self.high) }
    }

    /// What follows from two ranges that are both proven.
    pub fn meet(self, other: Self) -> Self {
        Self { low: self.low.max(other.low), high: self.high.min(other.high) }
    }
}

/// How much of a value a search must prove.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Goal {
    /// Win, draw or loss.
    Outcome,
    /// The exact score.
    Score,
}

impl Goal {
    pub fn is_met(self, bounds: Bounds) -> bool {
        bounds.low >= bounds.high || self == Self::Outcome && (bounds.low > 0 || bounds.high < 0)
    }
}
