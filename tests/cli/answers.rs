//! What the commands print.

use serde_json::json;

use super::*;

const LIGHT: &str = "--threads 1 --memory 4";

#[test]
fn info_gives_the_canonical_game() {
    let info = json("info Connect-Four,wrap,players=3");
    assert_eq!(info["game"], "7x6,k=4,gravity,players=3,wrap");
    assert_eq!([&info["cells"], &info["lines"], &info["players"]], [42, 105, 3]);
    assert!(run("info 3^12").out.contains("121,804,592"));
}

#[test]
fn show_lists_legal_moves_with_the_first_axis_fastest() {
    let shown = json("show 2x2x1,k=2,gravity 2 1");
    assert_eq!([&shown["legal"], &shown["to_move"]], [&json!(["1,1", "1,2", "2,2"]), &json!(2)]);
}

#[test]
fn boards_are_drawn_as_layers_and_slices() {
    assert_eq!(
        run("show 2x2x2 1,2,1 2,1,2").out,
        "   layer 1      layer 2\n2  X  .      2  .  .\n1  .  .      1  . (O)\n   1  2         1  2\nPlayer 1 (X) to move\n"
    );
    let slices = run("show 3^4 1,1,3,2").out;
    assert!(slices.contains("x,y,3,2") && slices.matches("x,y,").count() == 9);
}

#[test]
fn a_huge_board_is_drawn_around_its_last_move() {
    for (game, action) in
        [("3^12", "3,1,2,3,1,2,3,1,2,3,1,2"), ("1024x1024", "1000,3"), ("1048576", "777777")]
    {
        let out = run(&format!("show {game} {action}")).out;
        assert!(out.contains("(X)\n") || out.contains("(X) "), "{out}");
        assert!(out.len() < 10_000 && out.contains("Only the part"));
    }
}

#[test]
fn perft_counts_from_any_position() {
    assert_eq!(json("perft tictactoe 9")["nodes"], 127_872);
    assert_eq!(run("perft connect4 1 444444").out, "6\n");
    assert_eq!(json("perft gomoku 9 --time 0.01")["complete"], false);
}

#[test]
fn simulate_gives_the_same_counts_on_any_threads() {
    let [one, three] =
        [1, 3].map(|threads| json(&format!("simulate line --games 20000 --seed 7 --threads {threads}")));
    assert_eq!(
        [&one["wins"], &one["draws"], &one["mean_plies"]],
        [&three["wins"], &three["draws"], &three["mean_plies"]]
    );
    assert!((one["draws"].as_f64().unwrap() / 20000.0 - 0.22511).abs() < 0.015);
    assert!(run("simulate line --games 100").out.contains("95% interval"));
}

#[test]
fn solve_answers_in_words_and_in_json() {
    assert!(run(&format!("solve connect4 4455 {LIGHT}")).out.starts_with("X wins in 3\n"));
    let solved = json(&format!("solve connect4 4455 {LIGHT}"));
    assert_eq!(
        [&solved["outcome"], &solved["score"], &solved["plies"]],
        [&json!("win"), &json!(18), &json!(3)]
    );
    assert_eq!(json("solve tictactoe,players=3")["outcome"], "no-forced-win");
}

#[test]
fn a_limit_gives_bounds_and_estimates() {
    let solved = json(&format!("solve 9x9x9,k=6 --time 0.01 {LIGHT}"));
    assert!(
        solved["outcome"] == "unknown" && solved["score"].is_null() && solved["bounds"][1].as_i64() > Some(0)
    );
    let analysed = json(&format!("analyze 9x8,gravity --time 0.01 {LIGHT}"));
    let estimates: Vec<_> =
        analysed["moves"].as_array().unwrap().iter().map(|each| each["estimate"].as_f64().unwrap()).collect();
    assert!(estimates.len() == 9 && estimates.iter().all(|estimate| estimate.abs() <= 1.0));
}

#[test]
fn analyze_prints_only_the_best_of_very_many_moves() {
    let out = run(&format!("analyze 1100,k=2 700 1 --time 0.2 {LIGHT}")).out;
    assert!(out.lines().count() == 22 && out.contains("--json lists them all"), "{out}");
}

#[test]
fn analyze_is_exact_without_a_limit() {
    let moves = &json("analyze tictactoe 2,2")["moves"];
    assert_eq!(moves[0], json!({"move": "1,1", "outcome": "draw", "score": 0, "plies": 8}));
    assert_eq!(moves[1], json!({"move": "2,1", "outcome": "loss", "score": -2, "plies": 6}));
    assert!(run("analyze tictactoe 2,2").out.contains("2,1  loses in 6"));
}

#[test]
fn solve_names_the_game_in_its_canonical_form() {
    assert_eq!(json("solve connect4 4455")["game"], "7x6,k=4,gravity");
}
