//! Finds the moves of a game that changed its value.

use std::time::Duration;

use super::analysis::advantage;
use super::proof::Proofs;
use super::ranking::Scope;
use super::{Engine, Estimate, Level};
use crate::search::{Bounds, Goal};
use crate::{Error, Move, Player, Position, Value};

/// How much of the range from -1 to 1 an unproven move must give up to be called a mistake.
const MISTAKE: f64 = 0.4;

/// The verdict on one move of a game. Values are for the player who made it.
///
/// ```
/// # use nmoku::{Controls, Position, engine::Engine};
/// let game = Position::parse(&"tictactoe".parse()?, "2,2 2,1 1,1 3,3 1,2 1,3 3,2")?;
/// let review = Engine::new(game.rules(), Controls::new()).review(&game)?;
/// assert!(review.moves()[1].is_mistake() && review.moves()[1].is_proven());
/// # Ok::<(), nmoku::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ReviewedMove {
    number: usize,
    player: Player,
    action: Move,
    value: Value,
    estimate: Option<Estimate>,
    best: Move,
    best_value: Value,
    best_estimate: Option<Estimate>,
    is_mistake: bool,
    is_proven: bool,
}

impl ReviewedMove {
    /// The move's place in the game, from 1.
    pub fn number(&self) -> usize {
        self.number
    }

    /// Who made the move.
    pub fn player(&self) -> Player {
        self.player
    }

    /// The move that was played.
    pub fn action(&self) -> Move {
        self.action
    }

    /// What is proven of the move that was played.
    pub fn value(&self) -> Value {
        self.value
    }

    /// The engine's opinion of the move that was played, unless it is a proven win, draw or loss.
    pub fn estimate(&self) -> Option<Estimate> {
        self.estimate
    }

    /// The best move found, which is the one played unless another is better.
    pub fn best(&self) -> Move {
        self.best
    }

    /// What is proven of the position before the move.
    pub fn best_value(&self) -> Value {
        self.best_value
    }

    /// The engine's opinion of the best move, unless the position is a proven win, draw or loss.
    pub fn best_estimate(&self) -> Option<Estimate> {
        self.best_estimate
    }

    /// Whether the move made the outcome worse or, where that is unproven, the estimate much worse.
    pub fn is_mistake(&self) -> bool {
        self.is_mistake
    }

    /// Whether the answer of [`ReviewedMove::is_mistake`] is proven.
    pub fn is_proven(&self) -> bool {
        self.is_proven
    }

    /// For a chart: from -1 to 1, how the game stands for the player who has just made this move.
    pub fn advantage(&self) -> f64 {
        advantage(self.value, self.estimate)
    }
}

/// Where the stones of the turn that these moves begin with lose too much between them, blames the worst.
fn judge_turn(moves: &mut [ReviewedMove]) {
    let loss = |entry: &ReviewedMove| match entry.is_proven || entry.best == entry.action {
        true => 0.0,
        false => advantage(entry.best_value, entry.best_estimate) - entry.advantage(),
    };
    let Some(turn) = moves.chunk_by_mut(|one, next| one.player == next.player).next() else { return };
    if !turn.iter().any(ReviewedMove::is_mistake)
        && turn.iter().map(loss).sum::<f64>() >= MISTAKE
        && let Some(worst) = turn.iter_mut().max_by(|one, other| loss(one).total_cmp(&loss(other)))
    {
        worst.is_mistake = true;
    }
}

/// The verdicts on a game's moves.
///
/// ```
/// # use nmoku::{Controls, Position, engine::Engine};
/// let game = Position::parse(&"tictactoe".parse()?, "2,2 2,1 1,1 3,3 1,2 1,3 3,2")?;
/// let review = Engine::new(game.rules(), Controls::new()).review(&game)?;
/// assert_eq!(review.turning_point().map(|mistake| mistake.number()), Some(2));
/// # Ok::<(), nmoku::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Review {
    /// Filled from the back, so the first `pending` hold nothing yet.
    moves: Vec<ReviewedMove>,
    pending: usize,
    winner: Option<Player>,
}

impl Review {
    /// The moves reviewed, in the order played. A review works backwards, so an unfinished one lacks the first.
    pub fn moves(&self) -> &[ReviewedMove] {
        self.moves.get(self.pending..).unwrap_or_default()
    }

    /// Whether every move has been reviewed.
    pub fn is_complete(&self) -> bool {
        self.pending == 0
    }

    /// The move that threw the game away: the last mistake by anyone but the winner.
    pub fn turning_point(&self) -> Option<&ReviewedMove> {
        self.moves().iter().rfind(|entry| entry.is_mistake && Some(entry.player) != self.winner)
    }
}

impl Engine {
    /// The time that a review gives each move when the controls limit neither time nor nodes.
    pub const REVIEW_TIME: Duration = Duration::from_millis(500);

    /// Reviews the moves that led to a position. The limits apply to each move, and cancelling ends it all.
    pub fn review(&mut self, game: &Position) -> Result<Review, Error> {
        self.review_with(game, |_| ())
    }

    /// Like [`Engine::review`], and shows `update` the review after each move that it adds.
    pub fn review_with(&mut self, game: &Position, mut update: impl FnMut(&Review)) -> Result<Review, Error> {
        game.check_game(self.rules())?;
        let mut review = Review { moves: Vec::new(), pending: game.moves().len(), winner: game.winner() };
        let mut position = game.clone();
        // Backwards, because what is found late in a game explains what went before.
        while let Some(action) = position.undo() {
            let later = review.moves().first().filter(|_| game.rules().player_count() == 2);
            let verdict = self.judge(&mut position, action, later);
            if self.controls.cancel.as_ref().is_some_and(crate::Cancel::is_cancelled) {
                break;
            }
            review.moves.resize(game.moves().len(), verdict);
            review.pending -= 1;
            review.moves[review.pending] = verdict;
            if position.played_cells().last().and_then(|&cell| position.stone(cell)) != Some(verdict.player) {
                judge_turn(&mut review.moves[review.pending..]);
            }
            update(&review);
        }
        Ok(review)
    }

    fn judge(&mut self, position: &mut Position, action: Move, reply: Option<&ReviewedMove>) -> ReviewedMove {
        let clock = self.start_clock(Some(Self::REVIEW_TIME));
        let player = position.next_player();
        let played = match reply.map(|reply| (reply.player, reply.best_value.bounds)) {
            Some((mover, bounds)) if mover == player => bounds,
            Some((_, bounds)) => bounds.negated(),
            None => {
                clock.share(0.3, None, |budget| self.proofs.after(position, action, Goal::Outcome, budget))
            }
        };
        let request = self.request(position, Scope::BestAnd(action), Level::MAX);
        let ranking = if Proofs::is_within_reach(position, &clock) {
            self.rank(request, &clock, 0.1, Some(200_000))
        } else {
            self.rank(request, &clock, 0.75, None)
        };
        let known = Bounds { low: played.low, high: Bounds::initial(position, player).high };
        let (whole, proven_best) = if played.low > 0 || position.legal_moves().nth(1).is_none() {
            (if played.low > 0 { known } else { played }, Some(action))
        } else {
            let proven =
                clock.share(1.0, None, |budget| self.proofs.best(request, &ranking, Goal::Outcome, budget));
            (proven.bounds.meet(known), proven.action)
        };
        let played = Bounds { high: played.high.min(whole.high), ..played };

        let (value, best_value) = (Value::new(position, player, played), Value::new(position, player, whole));
        let estimate = Estimate::unless_proven(value, ranking.estimate(action));
        // With three players or more, "no forced win" says nothing about which move is better.
        let has_two_players = position.rules().player_count() == 2;
        let rival = ranking.moves.iter().map(|entry| entry.0).find(|&other| other != action);
        let mut best = proven_best.filter(|_| has_two_players || whole.low > 0).unwrap_or(ranking.best().0);
        let is_proven_worse = whole.low.signum() > played.high.signum();
        let is_proven_equal = played.low.signum() >= whole.high.signum()
            && (has_two_players || played.low > 0)
            || position.legal_moves().nth(1).is_none();
        if is_proven_equal {
            best = action;
        } else if is_proven_worse && best == action {
            best = rival.unwrap_or(action);
        }
        let best_estimate = match best == action {
            true => Estimate::unless_proven(best_value, advantage(value, estimate) as f32),
            false => Estimate::unless_proven(best_value, ranking.estimate(best)),
        };
        let loss = advantage(best_value, best_estimate) - advantage(value, estimate);
        ReviewedMove {
            number: position.moves().len() + 1,
            player,
            action,
            value,
            estimate,
            best,
            best_value,
            best_estimate,
            is_mistake: is_proven_worse || best != action && loss >= MISTAKE,
            is_proven: is_proven_worse || is_proven_equal,
        }
    }
}

#[cfg(test)]
#[test]
fn small_losses_add_up_within_a_turn_and_not_across_turns() {
    let start = crate::testing::position("connect6", "");
    let value = Value::new(&start, start.next_player(), Bounds::initial(&start, start.next_player()));
    let entry = |(player, loss): (usize, f32)| ReviewedMove {
        number: 1,
        player: Player::from_index(player),
        action: Move::new(0),
        value,
        estimate: Estimate::unless_proven(value, -loss),
        best: Move::new(1),
        best_value: value,
        best_estimate: Estimate::unless_proven(value, 0.0),
        is_mistake: false,
        is_proven: false,
    };
    for (second, blamed) in [((0, 0.3), true), ((0, 0.1), false), ((1, 0.3), false)] {
        let mut moves = [(0, 0.2), second].map(entry);
        judge_turn(&mut moves);
        assert_eq!(moves.map(|entry| entry.is_mistake), [false, blamed]);
    }
}
