//! The value of every move: proven where the solver can, and estimated elsewhere.

use std::cmp::Ordering;
use std::time::Duration;

use super::proof::Proofs;
use super::ranking::{Ranking, Scope};
use super::{Engine, Level};
use crate::search::Budget;
use crate::search::{Bounds, Goal};
use crate::{Error, Move, Outcome, Position, Value};

/// The engine's opinion of a player's prospects. Unlike a [`Value`], it may be wrong.
///
/// ```
/// # use nmoku::{Controls, Position, engine::Engine};
/// let position = Position::parse(&"connect4".parse()?, "44")?;
/// let analysis = Engine::new(position.rules(), Controls::new().nodes(1000)).analyze(&position)?;
/// assert!(analysis.estimate().is_none_or(|estimate| estimate.get().abs() <= 1.0));
/// # Ok::<(), nmoku::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub struct Estimate(f32);

impl Estimate {
    /// An opinion where the outcome is open, held to what is proven about it.
    pub(super) fn unless_proven(value: Value, opinion: f32) -> Option<Self> {
        let (low, high) = value.bounds();
        match value.outcome() {
            Outcome::Unknown if low < 0 => Some(Self(opinion.min(high.signum() as f32))),
            Outcome::Unknown | Outcome::NoForcedWin => Some(Self(opinion)),
            _ => None,
        }
    }

    /// From -1, surely lost, through 0, even, to 1, surely won.
    pub fn get(self) -> f64 {
        // Three digits are more than it knows, and they print cleanly. Adding zero turns -0 into 0.
        (f64::from(self.0) * 1000.0).round() / 1000.0 + 0.0
    }
}

/// A proven outcome or an estimate, as one number from -1 to 1.
pub(super) fn advantage(value: Value, estimate: Option<Estimate>) -> f64 {
    let (low, high) = value.bounds();
    estimate.map_or(f64::from((low + high).signum()), Estimate::get)
}

/// What is known of one move, for the player who makes it.
///
/// ```
/// # use nmoku::{Controls, Position, engine::Engine};
/// let position = Position::parse(&"connect4".parse()?, "121212")?;
/// let analysis = Engine::new(position.rules(), Controls::new().nodes(100_000)).analyze(&position)?;
/// assert_eq!(analysis.moves()[0].value().plies(), Some(1));
/// # Ok::<(), nmoku::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct MoveAnalysis {
    action: Move,
    value: Value,
    estimate: Option<Estimate>,
}

impl MoveAnalysis {
    /// The move.
    pub fn action(&self) -> Move {
        self.action
    }

    /// What is proven.
    pub fn value(&self) -> Value {
        self.value
    }

    /// The engine's opinion, unless the move is a proven win, draw or loss.
    pub fn estimate(&self) -> Option<Estimate> {
        self.estimate
    }

    fn compare(&self, other: &Self) -> Ordering {
        let key = |entry: &Self| {
            let Bounds { low, high } = entry.value.bounds;
            match entry.estimate {
                Some(estimate) => (estimate.0, 0),
                None => (2.0 * (low + high).signum() as f32, low),
            }
        };
        key(self).partial_cmp(&key(other)).unwrap_or(Ordering::Equal)
    }
}

/// What is known of a position and of each legal move.
///
/// ```
/// # use nmoku::{Controls, Position, engine::Engine};
/// let position = Position::parse(&"connect4".parse()?, "121212")?;
/// let analysis = Engine::new(position.rules(), Controls::new().nodes(100_000)).analyze(&position)?;
/// assert_eq!(analysis.best().map(|best| best.action().index()), Some(0));
/// # Ok::<(), nmoku::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Analysis {
    value: Value,
    moves: Vec<MoveAnalysis>,
    best: Option<MoveAnalysis>,
    nodes: u64,
    elapsed: Duration,
}

impl Analysis {
    fn new(position: &Position, moves: &[(Move, Bounds)], ranking: &Ranking, clock: &Budget) -> Self {
        let hero = position.next_player();
        let mut opinions = vec![ranking.rest; position.rules().move_count()];
        for &(action, opinion) in &ranking.moves {
            opinions[action.index()] = opinion;
        }
        let whole = moves.iter().fold(Bounds::exactly(i32::MIN), |whole, &(_, bounds)| whole.max(bounds));
        let describe = |&(action, bounds): &(Move, Bounds)| {
            let value = Value::new(position, hero, bounds);
            MoveAnalysis { action, value, estimate: Estimate::unless_proven(value, opinions[action.index()]) }
        };
        let moves: Vec<MoveAnalysis> = moves.iter().map(describe).collect();
        let is_favourite = |entry: &MoveAnalysis| entry.action == ranking.best().0;
        let best =
            moves.iter().copied().max_by(|a, b| a.compare(b).then(is_favourite(a).cmp(&is_favourite(b))));
        let value = Value::new(position, hero, whole);
        Self { value, moves, best, nodes: clock.nodes(), elapsed: clock.elapsed() }
    }

    /// What is proven of the position, for the player to move.
    pub fn value(&self) -> Value {
        self.value
    }

    /// The engine's opinion of the position, unless it is a proven win, draw or loss.
    pub fn estimate(&self) -> Option<Estimate> {
        let best = self.best?;
        Estimate::unless_proven(self.value, advantage(best.value, best.estimate) as f32)
    }

    /// Every legal move, in the order of [`Position::legal_moves`].
    pub fn moves(&self) -> &[MoveAnalysis] {
        &self.moves
    }

    /// The move to recommend, unless the game is over.
    pub fn best(&self) -> Option<MoveAnalysis> {
        self.best
    }

    /// How many positions were searched.
    pub fn nodes(&self) -> u64 {
        self.nodes
    }

    /// How long the search took.
    pub fn elapsed(&self) -> Duration {
        self.elapsed
    }
}

impl Engine {
    /// Analyses every legal move until all have exact scores, or a limit comes.
    ///
    /// Like a solve it has no limit by default, so set a time or a cancel handle for large games.
    pub fn analyze(&mut self, position: &Position) -> Result<Analysis, Error> {
        self.analyze_with(position, |_| ())
    }

    /// Like [`Engine::analyze`], and shows `update` what is known each time the search deepens.
    pub fn analyze_with(
        &mut self,
        position: &Position,
        mut update: impl FnMut(&Analysis),
    ) -> Result<Analysis, Error> {
        /// Past this much work a round only proves: estimates have little more to gain.
        const MOST_ESTIMATING: u64 = 1 << 26;
        position.check_game(self.rules())?;
        let clock = self.start_clock(None);
        let known = Bounds::initial(position, position.next_player());
        if position.is_over() {
            let value = Value::new(position, position.next_player(), known);
            return Ok(Analysis { value, moves: Vec::new(), best: None, nodes: 0, elapsed: clock.elapsed() });
        }
        let request = self.request(position, Scope::All, Level::MAX);
        let mut moves: Vec<(Move, Bounds)> = position.legal_moves().map(|action| (action, known)).collect();
        let mut work: u64 = 1 << 13;
        let mut ranking = self.rank(request, &clock, 0.5, Some(work));
        // The estimates get most of the time, unless the proofs may finish.
        let is_within_reach = Proofs::is_within_reach(position, &clock);
        loop {
            let is_time_to_prove = is_within_reach || ranking.is_settled || work > MOST_ESTIMATING;
            let proving = if is_time_to_prove { work.saturating_mul(8) } else { (work / 16).max(1 << 12) };
            for goal in [Goal::Outcome, Goal::Score] {
                self.prove_moves(position, &mut moves, &ranking, goal, proving, &clock);
            }
            let analysis = Analysis::new(position, &moves, &ranking, &clock);
            if clock.is_out() || moves.iter().all(|entry| Goal::Score.is_met(entry.1)) {
                return Ok(analysis);
            }
            update(&analysis);
            work = work.saturating_mul(3);
            let is_open = moves.iter().any(|entry| !Goal::Outcome.is_met(entry.1));
            if is_open && !ranking.is_settled && work <= MOST_ESTIMATING {
                let share = if is_within_reach { 0.1 } else { 0.8 };
                let before = clock.nodes();
                let deeper = self.rank(request, &clock, share, Some(work));
                // A search that the clock cut short may know less than the round before.
                if deeper.is_settled || clock.nodes() - before >= work / 3 {
                    ranking = deeper;
                }
            }
        }
    }

    /// Shares about `work` nodes among the moves that are one step short of a goal, the likeliest first.
    fn prove_moves(
        &mut self,
        position: &Position,
        moves: &mut [(Move, Bounds)],
        ranking: &Ranking,
        goal: Goal,
        work: u64,
        clock: &Budget,
    ) {
        const LEAST_WORK: u64 = 256;
        let is_due = |bounds| !goal.is_met(bounds) && (goal == Goal::Outcome || Goal::Outcome.is_met(bounds));
        let mut places = vec![usize::MAX; position.rules().move_count()];
        for (place, (action, _)) in ranking.moves.iter().enumerate() {
            places[action.index()] = place;
        }
        let (mut due, unranked): (Vec<_>, Vec<_>) = moves
            .iter_mut()
            .filter(|entry| is_due(entry.1))
            .partition(|entry| places[entry.0.index()] < usize::MAX);
        due.sort_by_key(|entry| places[entry.0.index()]);
        due.extend(unranked);
        let each = (work / due.len().max(1) as u64).max(LEAST_WORK);
        let (mut position, before) = (position.clone(), clock.nodes());
        for (action, bounds) in due {
            if clock.is_out() || clock.nodes() - before >= work {
                break;
            }
            let found = clock
                .share(1.0, Some(each), |budget| self.proofs.after(&mut position, *action, goal, budget));
            *bounds = bounds.meet(found);
        }
    }
}
