//! The provers against plain minimax and published values, and on the largest boards.

use std::time::Duration;

use rand::RngExt;
use rand::seq::IteratorRandom;

use super::General;
use crate::search::{Bounds, Budget, Goal};
use crate::solve::prover::{Prover, Question};
use crate::solve::solver::prover_for;
use crate::testing::{TestRng, minimax, position, random_position, random_rules, random_variant, rng, rules};
use crate::{Controls, Move, Outcome, Player, Position, Solver};

pub fn narrow(
    prover: &mut dyn Prover,
    position: &Position,
    hero: Player,
    goal: Goal,
    controls: &Controls,
) -> Bounds {
    prover.narrow(Question::new(position, hero, goal), &Budget::start(controls))
}

/// Checks a solve that is cut short, a weak one and an exact one, on one thread or three.
pub fn check(rng: &mut TestRng, prover: &mut dyn Prover, position: &Position, hero: Player, score: i32) {
    // The limit is far more than any case needs, and turns a search that never ends into a failure.
    let controls = Controls::new().threads(if rng.random_bool(0.25) { 3 } else { 1 }).nodes(20_000_000);
    let brief = controls.clone().nodes(rng.random_range(1..300));
    for (goal, controls) in [(Goal::Score, &brief), (Goal::Outcome, &controls), (Goal::Score, &controls)] {
        if rng.random_bool(0.3) {
            prover.clear();
        }
        let bounds = narrow(prover, position, hero, goal, controls);
        assert!(
            (bounds.low..=bounds.high).contains(&score),
            "{position:?} for {hero}: {bounds:?}, not {score}"
        );
        assert!(goal.is_met(bounds) || controls.nodes == brief.nodes, "{position:?} for {hero}: {bounds:?}");
    }
}

/// The smallest table, or one that never fills.
pub fn random_memory(rng: &mut TestRng) -> usize {
    if rng.random_bool(0.5) { 0 } else { 1 << 20 }
}

/// How many times more cases to run, from `NMOKU_TEST_SCALE`.
pub fn scale() -> usize {
    std::env::var("NMOKU_TEST_SCALE").map_or(1, |scale| scale.parse().unwrap())
}

#[test]
fn agrees_with_minimax() {
    let rng = &mut rng(1);
    for round in 0..500 * scale() {
        let most_cells = if rng.random_bool(0.8) { 24 } else { 100 };
        let rules =
            if round % 2 == 0 { random_rules(rng, most_cells) } else { random_variant(rng, most_cells) };
        let mut prover = General::new(&rules, random_memory(rng));
        if rng.random_bool(0.4) {
            (prover.shunned, prover.counted) = (None, None);
        }
        let most_empty = if rules.move_count() <= 5 { 13 } else { 8 };
        for _ in 0..3 {
            let empty = rng.random_range(most_empty - 3..=most_empty);
            let position = random_position(rng, &rules, empty);
            let turn = if rules.player_count() > 2 { rng.random_range(0..2) } else { 0 };
            let hero = rules.player_at(position.stone_count() + turn * (rules.player_count() - 1));
            if position.empty_count() <= most_empty {
                check(rng, &mut prover, &position, hero, minimax(&position, hero));
            }
        }
    }
}

#[test]
fn reserves_agree_with_minimax() {
    let rng = &mut rng(2);
    for game in ["4x4,k=3", "5x5,k=4", "5x4,k=4,wrap", "3x3x2,k=3", "5x4,k=3,stones=1:2", "5x5,k=4,stones=3"]
    {
        let rules = rules(&format!("{game},misere"));
        let mut provers = [(); 2].map(|()| General::new(&rules, 1 << 20));
        assert!(provers[1].shunned.take().is_some(), "{game}");
        let late_position = |rng: &mut TestRng| {
            let mut position = Position::new(&rules);
            while position.empty_count() > 7 {
                let mover = position.next_player();
                let is_safe =
                    |&action: &Move| !position.completes_line(position.landing(action).unwrap(), mover);
                position.play(position.legal_moves().filter(is_safe).choose(rng)?).unwrap();
            }
            Some(position)
        };
        for _ in 0..30 * scale() {
            let position = (0..1000).find_map(|_| late_position(rng)).unwrap();
            let (hero, score) = (position.next_player(), minimax(&position, position.next_player()));
            provers.iter_mut().for_each(|prover| check(rng, prover, &position, hero, score));
        }
    }
}

fn outcome(game: &str, moves: &str, controls: Controls) -> Outcome {
    let position = position(game, moves);
    let mut solver = Solver::new(position.rules(), controls.memory_mib(64));
    solver.set_weak(true);
    solver.set_book(false);
    solver.solve(&position).unwrap().value().outcome()
}

#[test]
fn known_values() {
    let draws =
        "line tictactoe 4x4,k=4 5x4,k=4 4x4,k=4,wrap 3x3,misere 4x4,k=4,misere 5x5,k=4 6x6,k=5 7x7,k=5";
    let wins = "3,k=2 4x3,k=3 4x4,k=3 3x3,wrap 3^3 3^3,gravity 6x5,k=4";
    let losses = "4x3,k=3,misere 4x4,k=3,misere";
    for (games, known) in [(draws, Outcome::Draw), (wins, Outcome::Win), (losses, Outcome::Loss)] {
        for game in games.split(' ') {
            assert_eq!(outcome(game, "-", Controls::new().threads(1)), known, "{game}");
        }
    }
}

#[test]
fn the_second_player_wins_by_forcing_a_forbidden_point() {
    // White's four on the diagonal can only be blocked at h8, where Black would make two threes.
    let moves = "f8 l12 g8 k11 h6 j10 h7 a1 m13";
    let position = position("renju", moves);
    let value = Solver::new(position.rules(), Controls::new().threads(1).nodes(200_000)).solve(&position);
    assert_eq!(value.unwrap().value().plies(), Some(3));
    assert_ne!(outcome("gomoku", moves, Controls::new().threads(1).nodes(20_000)), Outcome::Win);
}

#[test]
fn with_long_turns_one_score_has_two_lengths() {
    for (moves, plies) in [("1,1 5,5 5,2 3,4 2,4 1,5 4,1", 1), ("1,1 5,5 5,2 3,4 4,2 1,5 4,1", 2)] {
        let position = position("5x5,k=3,stones=1:2", moves);
        let value =
            Solver::new(position.rules(), Controls::new().threads(1)).solve(&position).unwrap().value();
        assert_eq!((value.score(), value.plies()), (Some(9), Some(plies)));
    }
}

#[test]
fn a_game_far_deeper_than_the_call_stack() {
    assert_eq!(outcome("1x200000,k=2,gravity", "-", Controls::new().threads(1)), Outcome::Draw);
}

#[test]
fn short_wins_on_large_boards() {
    let open_three = "500,500 1,1 501,500 1,9 502,500 9,1";
    let forced_sequence = "h8 g8 i8 a1 j8 a3 k9 k12 k10 a5 l9 a7";
    for (game, moves) in
        [("1024x1024", open_three), ("gomoku,exact", forced_sequence), ("40x40", forced_sequence)]
    {
        assert_eq!(outcome(game, moves, Controls::new().threads(1).nodes(100_000)), Outcome::Win, "{game}");
    }
}

#[test]
fn limits_stop_the_largest_games() {
    for game in
        ["3^12,misere", "1024x1024", "1024x1024,gravity,players=16", "1048576,k=1000,wrap,exact", "20x20"]
    {
        for controls in [Controls::new().nodes(20), Controls::new().time(Duration::from_millis(20))] {
            assert_eq!(outcome(game, "-", controls.threads(2)), Outcome::Unknown, "{game}");
        }
    }
}

/// A checkpoint is the block of memory and nothing else.
#[test]
fn a_copy_of_the_memory_carries_the_proof() {
    for game in ["5x5,k=4", "4x4,k=3,misere"] {
        let position = position(game, "1,1 2,2");
        let make = || prover_for(position.rules(), 1 << 22);
        let solve = |prover: &mut dyn Prover| {
            let (hero, budget) = (position.next_player(), Budget::start(&Controls::new().threads(1)));
            (prover.narrow(Question::new(&position, hero, Goal::Outcome), &budget), budget.nodes())
        };
        let (mut first, mut second) = (make(), make());
        let (bounds, nodes) = solve(&mut *first);
        second.memory().bytes_mut().copy_from_slice(first.memory().bytes_mut());
        let (again, fewer) = solve(&mut *second);
        assert_eq!(
            (again.low.signum(), again.high.signum()),
            (bounds.low.signum(), bounds.high.signum()),
            "{game}"
        );
        assert!(fewer < nodes / 2, "{game}: {fewer} of {nodes}");
        first.clear();
        assert_eq!(solve(&mut *first), (bounds, nodes), "{game}");
    }
}
