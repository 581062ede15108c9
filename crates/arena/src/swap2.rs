//! The answers to Gomocup's `SWAP2BOARD`: `SWAP` takes player 1, one point takes player 2 and plays it, and more
//! points make an offer.

use nmoku::table::{Choice, Step, Table};
use nmoku::{Move, Rules};

use crate::gomocup::{move_at, numbers, point};

pub(crate) fn write_answer(rules: &Rules, moves: &[Move]) -> String {
    let points: Vec<_> = moves.iter().map(|&action| point(rules, action)).collect();
    if points.is_empty() { "SWAP".to_owned() } else { points.join(" ") }
}

/// The steps that an answer stands for, if the table allows them and they are a whole turn.
pub(crate) fn read_answer(table: &Table, text: &str) -> Option<Vec<Step>> {
    let rules = table.rules();
    let side = |ply| Some(Choice::Side(rules.player_at(ply)));
    let (choice, points) = match table.position().stone_count() {
        0 => (None, numbers::<6>(text)?.to_vec()),
        _ if text.eq_ignore_ascii_case("swap") => (side(0), Vec::new()),
        _ if let Some(point) = numbers::<2>(text) => (side(1), point.to_vec()),
        _ => (Some(Choice::PlaceTwo), numbers::<4>(text)?.to_vec()),
    };
    let moves = points.as_chunks().0.iter().map(|&point| move_at(rules, point).map(Step::Move));
    let steps: Vec<_> =
        choice.map(|choice| Some(Step::Choice(choice))).into_iter().chain(moves).collect::<Option<_>>()?;
    let mut trial = table.clone();
    steps.iter().all(|&step| trial.take(step).is_ok()).then_some(steps)
}
