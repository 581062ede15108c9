//! What a player may expect of the computer's moves.

use std::collections::HashSet;
use std::sync::Mutex;

use rand::seq::IteratorRandom;

use super::{controls, engine};
use crate::engine::playout::builders;
use crate::engine::ranking::Scope;
use crate::engine::{Engine, Estimate, Level};
use crate::search::Budget;
use crate::testing::{
    calm_position, minimax, position, random_position, random_rules, random_variant, rng, rules,
};
use crate::{Cancel, Controls, ErrorKind, Move, Position};

fn choice(game: &str, moves: &str, level: Level, seed: u64) -> String {
    let position = position(game, moves);
    position.rules().format_move(engine(position.rules(), 20_000, seed).best_move(&position, level).unwrap())
}

/// Positions with one winning move, and the same a move earlier, where the next player threatens it.
const THREATS: [(&str, &str, &str, &str); 8] = [
    ("connect4", "1 2 1 2 1", "2", "1"),
    ("score4", "1,1 1,2 2,1 2,2 3,1", "3,3", "4,1"),
    ("gomoku", "a1 h8 b2 h9 c3 j8 d4", "j9", "5,5"),
    ("12x12,exact,wrap", "11,1 10,1 12,1 5,5 1,1 7,9 3,1", "9,3", "2,1"),
    ("9x7,gravity,players=3", "1 3 5 1 4 7 1 9", "9", "1"),
    ("1024x1024", "1,1 500,500 2,1 502,503 3,1 700,1 4,1", "9,9", "5,1"),
    ("1024x1024,gravity", "900 1 900 3 900", "5", "900"),
    (
        "3^9",
        "1,1,1,1,1,1,1,1,1 1,1,1,1,1,1,2,3,3 2,2,1,1,1,1,1,1,1",
        "3,1,2,3,3,3,3,3,3",
        "3,3,1,1,1,1,1,1,1",
    ),
];

#[test]
fn every_level_takes_a_win_in_one_and_all_but_the_first_block_one() {
    for (game, moves, idle, cell) in THREATS {
        for level in Level::all() {
            let seed = level.number() as u64;
            assert_eq!(choice(game, &format!("{moves} {idle}"), level, seed), cell, "{game} at {level}");
            assert!(level == Level::MIN || choice(game, moves, level, seed) == cell, "{game} at {level}");
        }
    }
}

#[test]
fn the_top_level_finds_the_winning_opening_of_three_in_a_row() {
    for seed in 0..6 {
        let start = position("3^5", "");
        let action = engine(start.rules(), 50_000, seed).best_move(&start, Level::MAX).unwrap();
        assert_eq!(start.rules().format_move(action), "2,2,2,2,2");
    }
}

#[test]
fn a_cancelled_search_still_wins_and_blocks() {
    let cancel = Cancel::new();
    cancel.cancel();
    for (game, moves, idle, cell) in THREATS {
        for moves in [moves, &format!("{moves} {idle}")] {
            let mut engine = Engine::new(&rules(game), controls(u64::MAX, 1).cancel(cancel.clone()));
            let action = engine.best_move(&position(game, moves), Level::MAX).unwrap();
            assert_eq!(rules(game).format_move(action), cell, "{game} {moves}");
        }
    }
}

#[test]
fn a_lost_game_is_still_defended() {
    for level in Level::all().skip(1) {
        assert!(["2", "6"].contains(&choice("connect4", "33445", level, 1).as_str()), "at {level}");
        assert!(
            ["7,8", "12,8"].contains(&choice("gomoku", "h8 a1 i8 a3 j8 a5 k8", level, 1).as_str()),
            "at {level}"
        );
    }
}

#[test]
fn a_won_game_is_finished_by_the_shortest_way() {
    for (seed, level) in (0..).zip(Level::all().skip(4)) {
        assert!(["3", "6"].contains(&choice("connect4", "4455", level, seed).as_str()), "at {level}");
        assert!(
            ["7,8", "11,8"].contains(&choice("gomoku", "h8 a1 i8 a3 j8 a5", level, seed).as_str()),
            "at {level}"
        );
    }
}

#[test]
fn the_top_level_is_perfect_where_it_can_solve() {
    let rng = &mut rng(4);
    for seed in 0..300 {
        let rules = if seed < 150 { random_rules(rng, 30) } else { random_variant(rng, 30) };
        let mut position = random_position(rng, &rules, 7);
        if rules.player_count() == 2 && position.empty_count() <= 7 {
            let (mover, best) = (position.next_player(), minimax(&position, position.next_player()));
            position.play(engine(&rules, 1_000_000, seed).best_move(&position, Level::MAX).unwrap()).unwrap();
            assert_eq!(minimax(&position, mover), best, "{position:?}");
        }
    }
}

#[test]
fn every_level_plays_any_game_to_its_end() {
    let rng = &mut rng(5);
    for (seed, level) in (0..320).zip(Level::all().cycle()) {
        let rules = if seed < 160 { random_rules(rng, 60) } else { random_variant(rng, 60) };
        let mut engine = Engine::new(&rules, controls(300, seed));
        let mut position = Position::new(&rules);
        while !position.is_over() {
            position.play(engine.best_move(&position, level).unwrap()).unwrap();
        }
        assert_eq!(engine.best_move(&position, level).unwrap_err().kind(), ErrorKind::IllegalMove);
        assert!(seed % 5 > 0 || engine.review(&position).unwrap().is_complete());
    }
}

#[test]
fn the_largest_games_get_legal_moves() {
    for game in [
        "3^12",
        "1024x1024,players=16,exact,wrap",
        "1048576,k=1048576",
        "2x524288,gravity,k=9000",
        "100x100,misere",
        "16^5,gravity",
    ] {
        let mut position = Position::new(&rules(game));
        for level in [Level::MIN, Level::MAX] {
            position.play(engine(position.rules(), 200, 1).best_move(&position, level).unwrap()).unwrap();
        }
    }
}

#[test]
fn a_player_counts_as_a_builder_until_they_pass_up_their_fullest_line() {
    for (game, moves, expected) in [
        ("9x7,gravity,players=3", "", 0b110),
        ("9x7,gravity,players=3", "1 5 9 1 5 9", 0b110),
        ("9x7,gravity,players=3", "1 5 9 1 5 1", 0b010),
        ("9x7,gravity,players=3", "1 5 9 9 5 1 2", 0b000),
        ("15x15,k=6,players=3", "a1 h8 o15 a2 h9 c8", 0b010),
    ] {
        let budget = Budget::start(&Controls::new());
        assert_eq!(builders(&position(game, moves), &budget), expected, "{game} {moves}");
    }
}

#[test]
fn an_explanation_has_the_estimate_of_the_search_that_chose_the_move() {
    let (opening, limits) = (position("score4", "1,1 4,4 1,4 4,1"), controls(60_000, 1));
    let [mut player, mut judge] = [(); 2].map(|()| Engine::new(opening.rules(), limits.clone()));
    let request = judge.request(&opening, Scope::Best, Level::MAX);
    let (action, opinion) = judge.rank(request, &Budget::start(&limits), 1.0, None).best();
    assert_eq!(player.best_move(&opening, Level::MAX).unwrap(), action);
    let mut explained = |position| player.explain(position, action).unwrap().moves[0];
    let entry = explained(&opening);
    assert_eq!(entry.estimate, Estimate::unless_proven(entry.value, opinion));
    assert_ne!(explained(&position("score4", "2,2 1,1 2,2 4,4")).estimate, entry.estimate);
}

#[test]
fn threads_share_a_search() {
    for (game, moves) in [("score4", "1,1 4,4"), ("5x5x5,k=4,players=3", "3,3,3")] {
        // Whichever thread is searching reports progress, so the search goes on until two of them have.
        let (mut position, cancel, seen) = (position(game, moves), Cancel::new(), Mutex::new(HashSet::new()));
        let stop = cancel.clone();
        let controls = controls(20_000_000, 1).threads(3).cancel(cancel.clone()).on_progress(move |_| {
            let mut seen = seen.lock().unwrap();
            if seen.insert(std::thread::current().id()) && seen.len() == 2 {
                stop.cancel();
            }
        });
        position
            .play(Engine::new(position.rules(), controls).best_move(&position, Level::MAX).unwrap())
            .unwrap();
        assert!(cancel.is_cancelled(), "{game}: one thread did all the work");
    }
}

#[test]
fn threads_that_divide_the_moves_leave_none_out() {
    let (rng, rules) = (&mut rng(12), rules("5x4,k=3,gravity"));
    for seed in 0..40 {
        let position = calm_position(rng, &rules, 9);
        let mut engine = Engine::new(&rules, controls(1_000_000, seed).threads(4));
        let request = engine.request(&position, Scope::All, Level::MAX);
        let ranking = engine.rank(request, &Budget::start(&engine.controls), 1.0, None);
        assert_eq!(ranking.moves.len(), position.legal_moves().count());
        for (action, estimate) in ranking.moves {
            let mut after = position.clone();
            after.play(action).unwrap();
            let outcome = minimax(&after, position.next_player()).signum();
            assert_eq!(estimate.round() as i32, outcome, "{position:?} {action:?}");
        }
    }
}

#[test]
fn a_limit_on_depth_is_obeyed() {
    // The centre is the only first move that wins, which the solver knows and a shallow search may miss.
    let start = position("3^5", "");
    let moves =
        |seed| Engine::new(start.rules(), controls(u64::MAX, seed).depth(1)).best_move(&start, Level::MAX);
    assert!((0..6).any(|seed| start.rules().format_move(moves(seed).unwrap()) != "2,2,2,2,2"));
}

#[test]
fn a_seed_repeats_a_game_and_other_seeds_vary_it() {
    for game in ["connect4", "score4", "gomoku", "7x6,gravity,players=3"] {
        let rules = rules(game);
        for level in [1, 4, 6].map(|number| Level::new(number).unwrap()) {
            // One engine for all the games: what it saw before must not matter.
            let mut engine = engine(&rules, 0, 0);
            let mut opening = |seed| {
                engine.set_controls(controls(u64::MAX, seed));
                let mut position = Position::new(&rules);
                for _ in 0..6 {
                    position.play(engine.best_move(&position, level).unwrap()).unwrap();
                }
                position.to_string()
            };
            let openings: Vec<String> = (0..6).map(&mut opening).collect();
            assert_eq!(opening(0), openings[0], "{game} at {level}");
            assert!(openings.iter().collect::<HashSet<_>>().len() > 1, "{game} at {level}");
        }
    }
}

#[test]
fn the_top_level_chooses_among_equal_moves_at_random() {
    for (game, moves) in [("tictactoe", "2,2"), ("connect4", "4455"), ("score4", "-"), ("gomoku", "h8")] {
        assert!(
            (0..8).map(|seed| choice(game, moves, Level::MAX, seed)).collect::<HashSet<_>>().len() > 1,
            "{game}"
        );
    }
}

/// The share of games that level 1 loses to a player who wins if it can, else blocks, else moves at random.
fn losses_to_a_blocker(game: &str, games: u64) -> f64 {
    let (rules, rng) = (rules(game), &mut rng(6));
    let is_lost = |&seed: &u64| {
        let (mut position, mut engine) = (Position::new(&rules), engine(&rules, u64::MAX, seed));
        while let Some(mover) = position.to_move() {
            let line_of = |player| {
                position
                    .legal_moves()
                    .find(|&action: &Move| position.completes_line(position.landing(action).unwrap(), player))
            };
            let action = match mover.index() as u64 == seed % 2 {
                true => engine.best_move(&position, Level::MIN).unwrap(),
                false => line_of(mover)
                    .or_else(|| rules.players().find_map(line_of))
                    .or_else(|| position.legal_moves().choose(rng))
                    .unwrap(),
            };
            position.play(action).unwrap();
        }
        position.winner().is_some_and(|winner| winner.index() as u64 != seed % 2)
    };
    (0..games).filter(is_lost).count() as f64 / games as f64
}

#[test]
fn level_one_mostly_loses_to_a_player_who_only_wins_and_blocks() {
    for game in ["connect4", "score4", "tictactoe"] {
        let share = losses_to_a_blocker(game, 200);
        assert!(share > 0.5, "{game}: {share}");
    }
}

#[test]
fn level_one_plays_near_the_stones() {
    for seed in 0..20 {
        let (column, row) = choice("gomoku", "h8 i9 h9", Level::MIN, seed)
            .split_once(',')
            .map(|(column, row)| (column.parse::<i32>().unwrap(), row.parse::<i32>().unwrap()))
            .unwrap();
        assert!((6..=11).contains(&column) && (7..=11).contains(&row), "{column},{row}");
    }
}

#[test]
fn a_position_of_another_game_is_refused() {
    let error =
        engine(&rules("connect4"), 100, 1).best_move(&position("score4", "-"), Level::MAX).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Game);
}
