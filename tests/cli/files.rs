//! Position files.

use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;

use super::*;

const SOLVE: &str = "solve connect4 --threads 1 --memory 4 --file -";

#[test]
fn every_encoding_and_line_ending_reads_alike() {
    for ending in ["\n", "\r\n", "\r"] {
        let text = ["# 定跡", "4455", "", "１ ２ １ ２ １ ２  # a comment", "9"].join(ending);
        let marked = format!("\u{feff}{text}");
        let utf16 = |order: fn(u16) -> [u8; 2]| marked.encode_utf16().flat_map(order).collect::<Vec<u8>>();
        for bytes in
            [text.clone().into(), marked.clone().into(), utf16(u16::to_le_bytes), utf16(u16::to_be_bytes)]
        {
            let run = run_with(SOLVE, bytes);
            assert_eq!((run.code, &*run.out), (2, "4455 18\n121212 18\n"));
            assert!(run.err.starts_with("error: line 5: move 1: there is no column 9"), "{}", run.err);
        }
    }
}

#[test]
fn a_bad_line_is_answered_in_its_place() {
    let run = run_with("show connect4 --json --file -", b"4\n4444444\n\xff\xfe\x00\n5\n");
    let answers = run.objects();
    assert_eq!((run.code, answers.len()), (2, 4));
    assert_eq!(answers[1], serde_json::json!({"error": "move 7: column 4 is full", "line": 2}));
    assert!(answers[2]["line"] == 3 && answers[3]["position"] == "5");
}

#[test]
fn scores_are_checked_after_any_separator() {
    let run = run_with(
        SOLVE,
        "4455 18\n4455\t18\n4455,18\n4455; 18.0\n\"4455\",\"+18\",\n,,\n4 4 5 5 18\n44553 −18\n4455\n",
    );
    assert_eq!((run.code, run.out.lines().count(), &*run.err), (0, 8, ""));
}

#[test]
fn a_wrong_score_fails_unless_a_line_is_bad_too() {
    let wrong = run_with(SOLVE, "4455 17\n4455 18\n");
    assert_eq!((wrong.code, &*wrong.out), (1, "4455 18\n4455 18\n"));
    assert_eq!(wrong.err, "error: line 1: expected score 17, but found score 18\n");
    assert_eq!(run_with(SOLVE, "4455 17\nx\n").code, 2);
    let weak = |input| run_with(&format!("{SOLVE} --weak"), input);
    assert_eq!((weak("4455 17").code, &*weak("4455 17").out, weak("4455 0").code), (0, "4455 1\n", 1));
}

#[test]
fn two_small_numbers_are_two_moves_until_scores_are_known() {
    let positions = |flags: &str, input| {
        let answers = run_with(&format!("show connect4 --json --file - {flags}"), input).objects();
        answers.iter().map(|answer| answer["position"].as_str().unwrap().to_owned()).collect::<Vec<_>>()
    };
    assert_eq!(positions("", "7 2\n44 1\n7 2\n"), ["7 2", "4 4", "7"]);
    assert_eq!(positions("--scored", "7 2\n- 1\n"), ["7", "-"]);
    assert_eq!(run_with("show connect4 --file -", ",11").code, 2);
    assert!(run_with("show connect4 --file -", "7 -2").err.contains("--scored"));
}

#[test]
fn the_output_of_solve_reads_back() {
    let first = run_with("solve tictactoe --file -", "-\nb2 a2\nboard:x../.o./...\n");
    assert_eq!(first.out, "-\t0\n2,2 1,2\t2\nboard:1../.2./...\t0\n");
    let again = run_with("solve tictactoe --file - --scored --fresh", &first.out);
    assert_eq!((again.code, again.out), (0, first.out));
}

#[test]
fn each_line_is_answered_before_the_next_is_read() {
    let mut child = command(SOLVE).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let mut answers = BufReader::new(child.stdout.take().unwrap()).lines();
    for ending in ["\n", "\r"] {
        write!(child.stdin.as_mut().unwrap(), "4455{ending}").unwrap();
        assert_eq!(answers.next().unwrap().unwrap(), "4455 18");
    }
    assert!(child.wait().unwrap().success());
}
