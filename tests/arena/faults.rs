//! Engines that misbehave, and matches that are cut short.

use nmoku::{Cancel, Position};
use nmoku_arena::outside::{Outside, Terms};
use serde_json::json;

use crate::mocks::seat;
use crate::{play, refusal, saved_games, tally, text};

#[test]
fn a_broken_engine_forfeits_with_the_reason() {
    let folder = tempfile::tempdir().unwrap();
    for (protocol, habit, reason, words) in [
        ("ugi", "crash", "crash", "out of cheese"),
        ("ugi", "hang", "time", "no answer in 0.11 s"),
        ("ugi", "flood", "flood", "flooded"),
        ("ugi", "flood-one-line", "flood", "flooded"),
        ("ugi", "illegal", "illegal-move", "'99,99'"),
        ("gomocup", "crash", "crash", "out of cheese"),
        ("gomocup", "hang", "time", "no answer in 0.11 s"),
        ("gomocup", "flood", "flood", "flooded"),
        ("gomocup", "illegal", "illegal-move", "'99,99'"),
        ("gomocup", "error", "refusal", "no idea"),
    ] {
        let out = folder.path().join(format!("{protocol}-{habit}.jsonl"));
        let margin = if habit == "hang" { "0.1" } else { "500" };
        let (report, errors) =
            play("gomoku", &["random", &seat(protocol, habit)], &["--margin", margin, "--out", text(&out)]);
        assert_eq!(
            [tally(&report, 0), tally(&report, 1)],
            [[2, 0, 0, 0], [0, 0, 2, 2]],
            "{protocol} {habit}"
        );
        assert_eq!(report["seats"][1]["forfeit_reasons"], json!({ reason: 2 }), "{protocol} {habit}");
        assert_eq!(report["seats"][0]["played_out_score"], json!(null));
        assert!(errors.contains(words), "{errors}");
        let saved = &saved_games(&out)[1];
        assert_eq!(saved["result"], json!({"winner": 2, "reason": "forfeit", "player": 1}));
        assert_eq!(saved["match"]["forfeit"], reason);
    }
}

#[test]
fn a_forfeit_among_three_is_no_draw() {
    let (report, _) =
        play("9x7,gravity,players=3", &["random", &seat("ugi", "crash"), "random"], &["--games", "3"]);
    assert_eq!([0, 1, 2].map(|seat| tally(&report, seat)), [[3, 0, 0, 0], [0, 0, 3, 3], [3, 0, 0, 0]]);
    assert_eq!(report["seats"][0]["score"], 0.5);
}

#[test]
fn quirks_cost_an_engine_nothing() {
    for (protocol, habit) in
        [("gomocup", "plain"), ("gomocup", "suggest"), ("gomocup", "one-game"), ("ugi", "one-game")]
    {
        for plies in ["0", "3"] {
            let (report, errors) =
                play("gomoku", &[&seat(protocol, habit), "random"], &["--opening-plies", plies]);
            assert_eq!((&report["games"], tally(&report, 0)[3]), (&json!(2), 0), "{habit}: {errors}");
        }
    }
}

#[test]
fn a_gomocup_engine_gets_crlf_a_pause_after_its_move_and_32_bit_numbers() {
    let folder = tempfile::tempdir().unwrap();
    let log = folder.path().join("log");
    let flags = ["--opening-plies", "0", "--games", "4", "--memory", "9000", "--log", text(&log)];
    let (report, errors) = play("gomoku", &[&seat("gomocup", "deaf"), "random"], &flags);
    assert_eq!((&report["games"], tally(&report, 0)[3]), (&json!(4), 0), "{errors}");
    assert!(std::fs::read_to_string(log).unwrap().contains("> INFO max_memory 2147483647\n"));
}

#[test]
fn an_engine_within_the_margin_plays_on_and_its_time_is_reported() {
    let (report, _) = play("tictactoe", &[&seat("ugi", "slow"), "random"], &["--time", "0.001"]);
    assert_eq!(tally(&report, 0)[3], 0);
    assert!(report["seats"][0]["mean_seconds"].as_f64().unwrap() >= 0.03);
}

#[test]
fn each_seat_is_sent_its_own_positive_clock() {
    let folder = tempfile::tempdir().unwrap();
    let log = folder.path().join("log");
    let seats = [&*seat("ugi", "plain"), &seat("gomocup", "plain")];
    play("gomoku,exact", &seats, &["--time", "0", "--seat-time", "2=0.5", "--log", text(&log)]);
    let log = std::fs::read_to_string(log).unwrap();
    for sent in ["go movetime 1", "setoption name Threads value 1", "INFO timeout_turn 500", "INFO rule 1"] {
        assert!(log.contains(&format!("> {sent}\n")), "{sent}");
    }
    assert!(log.lines().filter(|line| line.contains(" > ")).all(|line| !line.contains('-')));
}

#[test]
fn a_command_that_cannot_start_fails_before_the_first_game() {
    assert!(refusal(2, "connect4", &["random", "ugi:./no-such-engine"], &[]).contains("cannot start"));
    assert!(refusal(2, "connect4", &["random", "ugi:'open"], &[]).contains("quote"));
    assert!(
        refusal(2, "connect4", &["random", &seat("gomocup", "plain")], &[]).contains("only five in a row")
    );
    assert!(
        refusal(1, "connect4", &["random", &seat("ugi", "stillborn")], &[])
            .contains("weights.bin is missing")
    );
}

#[test]
fn an_outside_engine_follows_undo_and_set_up_boards() {
    let (rules, cancel) = ("5x5".parse().unwrap(), Cancel::new());
    let terms = Terms::new(std::time::Duration::from_secs(500));
    let mut engine =
        Outside::start(&seat("gomocup", "plain").parse().unwrap(), &rules, terms, &cancel).unwrap();
    let set_up = "board:...../...../...../...../xo...";
    for (moves, answer) in [("-", "1,5"), ("1,5 2,5", "3,5"), ("3,3", "1,5"), (set_up, "3,5")] {
        let action = engine.best_move(&Position::parse(&rules, moves).unwrap(), &cancel).unwrap();
        assert_eq!(rules.format_move(action), answer);
    }
}

#[cfg(target_os = "linux")]
#[test]
fn ctrl_c_leaves_no_process_and_loses_no_game() {
    let output = stopped_by("INT");
    let report: serde_json::Value = serde_json::from_slice(&output.stdout).unwrap();
    assert_eq!((output.status.code(), &report["games"]), (Some(130), &json!(2)));
    assert_eq!(tally(&report, 1)[3], 0);
}

#[cfg(target_os = "linux")]
#[test]
fn an_engine_that_is_killed_with_the_match_forfeits_nothing() {
    use std::os::unix::process::ExitStatusExt;

    // The game's thread races with the exit.
    for _ in 0..10 {
        assert_eq!(stopped_by("TERM").status.signal(), Some(15));
    }
}

/// Stops a match in its third game, and checks that it leaves two games and no process.
#[cfg(target_os = "linux")]
fn stopped_by(signal: &str) -> std::process::Output {
    use std::process::{Command, Stdio};

    fn wait_for<T>(found: impl Fn() -> Option<T>) -> T {
        let look = |_| {
            std::thread::sleep(std::time::Duration::from_millis(10));
            found()
        };
        (0..30_000).find_map(look).expect("it never happened")
    }
    let folder = tempfile::tempdir().unwrap();
    let (out, log, mock) =
        (folder.path().join("games.jsonl"), folder.path().join("log"), seat("ugi", "breed-later"));
    let flags = ["--games", "10", "--out", text(&out), "--log", text(&log), "--json"];
    let arguments = crate::match_arguments("connect4", &["random", &mock], &flags);
    let child = Command::new(crate::NMOKU).args(arguments).stdout(Stdio::piped()).spawn().unwrap();
    let processes = wait_for(|| {
        let log = std::fs::read_to_string(&log).ok()?;
        let words: Vec<&str> = log.lines().find(|line| line.contains(" ! child "))?.split(' ').collect();
        Some([words[1].to_owned(), words[4].to_owned()])
    });
    assert!(
        Command::new("sh")
            .args(["-c", &format!("kill -{signal} {}", child.id())])
            .status()
            .unwrap()
            .success()
    );
    let output = child.wait_with_output().unwrap();
    assert_eq!(saved_games(&out).len(), 2);
    for id in processes {
        let is_alive =
            || std::fs::read_to_string(format!("/proc/{id}/stat")).is_ok_and(|stat| !stat.contains(") Z"));
        wait_for(|| (!is_alive()).then_some(()));
    }
    output
}
