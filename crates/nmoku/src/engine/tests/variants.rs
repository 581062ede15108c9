//! The computer under Renju, Caro and long turns, in openings and on a clock.

use std::time::Duration;

use super::engine;
use crate::engine::{Engine, Level, usual_time};
use crate::testing::{position, rules};
use crate::{Controls, Position};

/// The position after the engine has played out the turn.
fn after_turn(game: &str, moves: &str, level: Level) -> Position {
    let mut position = position(game, moves);
    let (mut engine, mover) = (engine(position.rules(), 20_000, 1), position.to_move());
    while position.to_move() == mover {
        position.play(engine.best_move(&position, level).unwrap()).unwrap();
    }
    position
}

#[test]
fn the_second_player_forces_a_forbidden_point() {
    let moves = "f8 l12 g8 k11 h6 j10 h7 a1 m13";
    assert_eq!(after_turn("renju", moves, Level::MAX).to_string().rsplit(' ').next(), Some("9,9"));
    assert!(engine(&rules("renju"), 5_000, 1).estimate(&position("renju", moves)).unwrap() > 0.98);
}

#[test]
fn an_open_four_that_one_stone_stops_is_no_win_in_caro() {
    let moves = "f8 d8 g8 a1 h8 a3 i8";
    for level in Level::all().skip(1) {
        assert_eq!(
            after_turn("caro", moves, level).to_string().rsplit(' ').next(),
            Some("10,8"),
            "at {level}"
        );
    }
}

#[test]
fn every_level_finishes_six_and_all_but_the_first_spend_two_stones_on_an_open_four() {
    let four = "j10 a1 a3 k10 l10 a5 a7 m10 s19";
    for level in Level::all() {
        assert!(after_turn("connect6", &format!("{four} s1 s3"), level).is_over(), "at {level}");
        let defended = after_turn("connect6", four, level);
        let reply = after_turn("connect6", &defended.to_string(), Level::MAX);
        assert!(level == Level::MIN || !reply.is_over(), "at {level}: {reply:?}");
    }
}

#[test]
fn a_win_within_the_turn_is_taken_among_three_players_and_with_gravity() {
    let cases = [
        ("connect6,players=3", "a1 a19 c19 j10 k11 a2 a3 e19 g17 l12 m13 a4 a5 s19 s17"),
        ("6x5,k=4,stones=1:2,players=3,gravity", "634562331631454"),
        ("7x6,gravity,stones=1:2", "4322631347177"),
    ];
    for (game, moves) in cases {
        for level in Level::all() {
            assert_eq!(
                after_turn(game, moves, level).winner(),
                position(game, moves).to_move(),
                "{game} at {level}"
            );
        }
    }
}

#[test]
fn the_next_of_three_players_is_kept_from_six() {
    let (game, moves) = ("connect6,players=3", "a1 a19 c19 j10 k11 s1 s3 e19 g17 l12 m13 q1 o3");
    for level in Level::all().skip(3) {
        let defended = after_turn(game, moves, level);
        assert!(!after_turn(game, &defended.to_string(), Level::MIN).is_over(), "at {level}: {defended:?}");
    }
}

#[test]
fn an_even_opening_is_judged_even_and_follows_the_seed() {
    for (game, stones) in [("gomoku", 3), ("renju", 5), ("connect6", 3), ("score4", 4)] {
        let start = position(game, "-");
        let offer = |seed| engine(start.rules(), 150_000, seed).even_opening(&start, stones).unwrap();
        let opening = offer(1);
        assert_eq!((opening.stone_count(), opening.is_over()), (stones, false));
        assert!(engine(start.rules(), 30_000, 1).estimate(&opening).unwrap().abs() < 0.3, "{opening:?}");
        assert!(game != "gomoku" || opening == offer(1) && opening != offer(2));
    }
    let nearly_full = position("tictactoe", "1,1 2,2 3,3 1,2 3,2 3,1 1,3");
    assert_eq!(engine(nearly_full.rules(), 1000, 1).even_opening(&nearly_full, 3).unwrap().stone_count(), 8);
}

#[test]
fn a_turn_never_plans_on_more_than_half_the_clock() {
    let second = Duration::from_secs(1);
    for (game, moves, turn) in [("gomoku", "h8", 1), ("connect6", "j10", 2), ("tictactoe", "2,2", 1)] {
        let position = position(game, moves);
        for (left, increment) in [(300, 3), (1, 30), (0, 1)] {
            assert!(usual_time(&position, left * second, increment * second) * turn <= left * second / 2);
        }
        assert!(usual_time(&position, 300 * second, Duration::ZERO) > 5 * second);
        let mut engine = Engine::new(position.rules(), Controls::new().nodes(2000));
        let action = engine.best_move_on_clock(&position, Level::MAX, Duration::MAX, Duration::MAX).unwrap();
        assert!(position.landing(action).is_some());
    }
}
