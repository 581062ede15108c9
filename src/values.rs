//! Results and proven values, in words and in JSON, the same on every screen.

use nmoku::engine::Estimate;
use nmoku::record::Ending;
use nmoku::table::Table;
use nmoku::{Outcome, Player, Position, Rules, Status, Value};
use serde::Serialize;

use crate::stones::letter;

/// The keys that describe a value. Flatten it into an answer.
#[derive(Serialize)]
pub struct ValueJson {
    outcome: &'static str,
    score: Option<i32>,
    plies: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    bounds: Option<(i32, i32)>,
}

impl From<Value> for ValueJson {
    fn from(value: Value) -> Self {
        let (low, high) = value.bounds();
        let bounds = (low < high).then_some((low, high));
        Self { outcome: value.outcome().as_str(), score: value.score(), plies: value.plies(), bounds }
    }
}

/// A player as "Player 1 (X)".
pub fn player_name(player: Player) -> String {
    say!("player", player = player.number(), stone = letter(player).to_string())
}

/// Whose turn it is, or how the game ended on the board.
pub fn status(position: &Position) -> String {
    match (position.status(), position.to_move()) {
        (Status::Won(winner), _) => ending(Ending::Won(winner), position.rules()),
        (_, Some(player)) => say!("to-move", player = player_name(player)),
        _ => ending(Ending::Drawn, position.rules()),
    }
}

/// Whose turn it is at a table, or how its game ended, on the board or off it.
pub fn standing(table: &Table) -> String {
    table.ending().map_or_else(|| status(table.position()), |ended| ending(ended, table.rules()))
}

/// How a game ended. In English it starts with "Player N wins" or "Draw".
pub fn ending(ending: Ending, rules: &Rules) -> String {
    let result = match ending.winner(rules) {
        Some(winner) => say!("result-win", player = winner.number(), stone = letter(winner).to_string()),
        None => say!("result-draw"),
    };
    match ending {
        Ending::Resigned(player) => say!("result-resigned", result = result, player = player_name(player)),
        Ending::Forfeited(player) => say!("result-forfeited", result = result, player = player_name(player)),
        Ending::Won(_) if rules.is_misere() => say!("result-misere", result = result),
        _ => result,
    }
}

/// The value of a position as a sentence: "X wins in 5".
pub fn of_position(position: &Position, value: Value) -> String {
    let Some(mover) = position.to_move() else { return status(position) };
    let stone = |player: Player| letter(player).to_string();
    let other = position.rules().players().find(|&player| player != mover).unwrap_or(mover);
    let winner = if value.outcome() == Outcome::Loss { other } else { mover };
    match (value.outcome(), value.plies()) {
        (Outcome::Win | Outcome::Loss, Some(plies)) => {
            say!("position-wins-in", stone = stone(winner), plies = plies)
        }
        (Outcome::Win | Outcome::Loss, None) => say!("position-wins", stone = stone(winner)),
        (Outcome::Draw, _) => say!("position-draw"),
        (Outcome::NoForcedWin, _) => say!("position-no-forced-win", stone = stone(mover)),
        _ => say!("position-unknown"),
    }
}

/// The value of a move for the player who makes it: "wins in 5", or an estimate where nothing is proven.
pub fn of_move(value: Value, estimate: Option<Estimate>) -> String {
    match (value.outcome(), value.plies(), estimate) {
        (Outcome::Win, Some(plies), _) => say!("move-wins-in", plies = plies),
        (Outcome::Win, None, _) => say!("move-wins"),
        (Outcome::Loss, Some(plies), _) => say!("move-loses-in", plies = plies),
        (Outcome::Loss, None, _) => say!("move-loses"),
        (Outcome::Draw, ..) => say!("move-draws"),
        (_, _, Some(estimate)) => say!("move-estimate", estimate = format!("{:+.2}", estimate.get())),
        (Outcome::NoForcedWin, ..) => say!("move-no-forced-win"),
        _ => say!("move-unknown"),
    }
}

/// The score, or the range that it is proven to lie in.
pub fn score(value: Value) -> Option<String> {
    match value.bounds() {
        (low, high) if low < high => Some(say!("score-range", low = low, high = high)),
        _ => value.score().map(|score| say!("score", score = score)),
    }
}

/// A key that sorts moves from best to worst: quick wins first, then estimates and draws, and quick losses last.
pub fn rank(value: Value, estimate: Option<Estimate>) -> impl Ord + use<> {
    let (low, high) = value.bounds();
    let prospect = estimate.map_or(2000 * (low + high).signum(), |estimate| (estimate.get() * 1e3) as i32);
    std::cmp::Reverse((prospect, low))
}
