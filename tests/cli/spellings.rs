//! The ways in which people and other programs write games and moves.

use super::*;

fn positions(arguments: &str, lines: &str) -> Vec<String> {
    let run = run_with(&format!("show {arguments} --json --file -"), lines);
    let answer = |answer: &Value| answer["position"].as_str().unwrap_or("error").to_owned();
    run.objects().iter().map(answer).collect()
}

#[test]
fn every_name_on_a_screen_is_a_game() {
    for (names, game) in [
        ("三目並べ Tic-tac-toe", "3x3,k=3"),
        ("四目並べ 重力四目並べ", "7x6,k=4,gravity"),
        ("立体四目並べ", "4x4x4,k=4,gravity"),
        ("五目並べ、exact", "15x15,k=5,exact"),
        ("キュービック ｷｭｰﾋﾞｯｸ", "4x4x4,k=4"),
        ("一列並べ 一列三目並べ 一列12マス,k=3", "12,k=3"),
        ("Tesseract 四次元四目並べ", "4x4x4x4,k=4"),
        ("Three’s-a-Crowd 三つ巴", "9x7,k=4,gravity,players=3"),
    ] {
        for name in names.split(' ') {
            assert_eq!(json(&format!("info {name}"))["game"], game);
        }
    }
}

#[test]
fn moves_are_read_with_numbers_dashes_and_letters() {
    let lines = "1. h8 i9 2. h9\n1.h8 2.i9 3.h9\nh8-i9-h9\nh8_i9_h9\n8,8, 9,9, 8,9\n1. 8,8 9,9 2. 8,9\n8,8-9,9-8,9\n\
                 (;GM[4];B[hh];W[ig]C[#1];B[hg])\nhttp://localhost/analysis?game=gomoku&moves=8,8+9%2C9+8,9+1,1&ply=3";
    assert_eq!(positions("gomoku", lines), ["8,8 9,9 8,9"; 9]);
    let lines = "d d e c\nDDEC\n1. d d 2. e c\n4-4-5-3\nhttps://connect4.gamesolver.org/en/?pos=4453\n\
                 {\"format\":\"nmoku\",\"version\":1,\"game\":\"connect4\",\"moves\":[4,4,5,3]}\nddec 1";
    assert_eq!(positions("connect4", lines), ["4 4 5 3"; 7]);
    assert_eq!(positions("connect4", "d1\ndh\n4 d\n4.\n/?game=qubic\nhttp://localhost/g/abc"), ["error"; 6]);
    assert_eq!(json("show connect4.gamesolver.org/?pos=4453")["position"], "4 4 5 3");
}

#[test]
fn zero_based_works_wherever_moves_are_read() {
    assert_eq!(positions("connect4 --zero-based", "3342\n/?pos=4453"), ["4 4 5 3"; 2]);
    assert_eq!(run_with("solve connect4 --zero-based --memory 4 --file -", "3344 18").out, "3344 18\n");
    assert_eq!(run("best connect4 010101 --level 3 --zero-based").out, "0\n");
    assert_eq!(json("best connect4 010101 --level 3 --zero-based")["move"], "1");
    assert_eq!(run("perft connect4 1 000000 --zero-based").out, "6\n");
    for command in ["info", "simulate --games 1", "analyze", "match --seat random --seat random --games 1"] {
        assert_eq!(run(&format!("{command} 3x3 0,0 --zero-based")).code, 0, "{command}");
    }
}

#[test]
fn letters_are_for_reading_and_json_keeps_numbers() {
    let won = "tictactoe a1 a2 b1 b2 --notation letters";
    assert!(run(&format!("show {won}")).out.contains("a  b  c"));
    assert!(run(&format!("analyze {won}")).out.contains(" c1 "));
    assert_eq!(run(&format!("best {won} --level 3")).out, "c1\n");
    assert_eq!(json(&format!("best {won} --level 3"))["move"], "3,1");

    let folder = tempfile::tempdir().unwrap();
    let play = "play --seat human --seat human --save a.json --notation letters";
    assert!(run_in(folder.path(), play, "d\nE\n").out.contains("plays e"));
    assert_eq!(run_in(folder.path(), "show --load a.json --json", "").objects()[0]["position"], "4 5");
    let review = run_in(folder.path(), "review a.json --notation letters --time 0.01", "");
    assert!(review.out.lines().next().unwrap().contains(" d "), "{}", review.out);
}

#[test]
fn a_failed_spreadsheet_cell_is_a_bad_row() {
    let rows = "#N/A,18\n4455,#REF!\n\"#DIV/0!\"\n#NOTE\n4 # N/A";
    assert_eq!(positions("connect4", rows), ["error", "error", "error", "4"]);
    assert_eq!(positions("connect4", "4455.0,18.0"), ["4 4 5 5"]);
    assert!(run_with("show connect4 --file -", "4.45E+17,18").err.contains("spreadsheet has rounded"));
}

#[test]
fn uci_rows_list_columns_from_the_bottom_and_their_outcome_is_checked() {
    let columns = "xxxbbb ooobbb bbbbbb bbbbbb bbbbbb xbbbbb obbbbb".replace(' ', "");
    let cells: String = columns.chars().flat_map(|cell| [cell, ',']).collect();
    let board = "board:12...12/12...../12...../......./......./.......";
    assert_eq!(positions("connect4", &format!("{cells}win\n{cells}\n{cells}win,note")), [board; 3]);
    assert!(run_with("show connect4 --file -", format!("win,{cells}")).err.contains("42 of b, x and o"));
    let solve = |outcome| run_with("solve connect4 --memory 4 --file -", format!("{cells}{outcome}")).code;
    assert_eq!(["win", "draw", "loss", "maybe"].map(solve), [0, 1, 1, 2]);
}
