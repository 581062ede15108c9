//! Rounds, reports, files and resuming.

use std::collections::HashSet;
use std::fs;

use serde_json::{Value, json};

use crate::mocks::seat;
use crate::{NMOKU, match_arguments, nmoku, play, refusal, saved_games, tally, text};

const RANDOM: [&str; 2] = ["random", "random"];

fn moves(games: &[Value]) -> Vec<String> {
    games.iter().map(|game| game["moves"].to_string()).collect()
}

#[test]
fn deterministic_engines_play_varied_openings_from_every_seat() {
    let folder = tempfile::tempdir().unwrap();
    let out = folder.path().join("games.jsonl");
    let seats = ["a", "b", "c"].map(|name| seat("ugi", name));
    let flags = ["--games", "12", "--threads", "2", "--out", text(&out)];
    let (report, _) = play("9x7,gravity,players=3", &[&seats[0], &seats[1], &seats[2]], &flags);
    let games = saved_games(&out);
    assert_eq!(moves(&games).iter().collect::<HashSet<_>>().len(), 4);
    for round in games.chunks(3) {
        assert_eq!(moves(round).iter().collect::<HashSet<_>>().len(), 1);
        for player in 0..3 {
            assert_eq!(
                round.iter().map(|game| game["seats"][player].to_string()).collect::<HashSet<_>>().len(),
                3
            );
        }
    }
    assert_eq!(report["seats"][2]["name"], seats[2]);
    assert_eq!([tally(&report, 1), tally(&report, 2)], [tally(&report, 0); 2]);
    assert_eq!(
        report["seats"][0]["as_player"][0]["wins"].as_u64().unwrap() * 3,
        report["players"][0]["wins"]
    );
}

#[test]
fn a_resumed_match_is_the_match_that_one_run_plays() {
    let folder = tempfile::tempdir().unwrap();
    let (whole, parts) = (folder.path().join("whole.jsonl"), folder.path().join("parts.jsonl"));
    let seats = ["level1", "random"];
    let run = |flags: &[&str]| play("connect4", &seats, &[flags, &["--time", "500"]].concat());
    let (expected, _) = run(&["--games", "20", "--seed", "5", "--threads", "3", "--out", text(&whole)]);
    run(&["--games", "8", "--seed", "5", "--out", text(&parts)]);
    let bytes = fs::read(&parts).unwrap();
    fs::write(&parts, &bytes[..bytes.len() - 30]).unwrap();
    let (report, errors) = run(&["--games", "20", "--out", text(&parts)]);
    assert!(errors.contains("7 saved games"), "{errors}");
    assert_eq!((tally(&report, 0), &report["seed"]), (tally(&expected, 0), &json!(5)));
    assert_eq!(moves(&saved_games(&parts)), moves(&saved_games(&whole)));

    let edited = format!("\u{feff}{}", fs::read_to_string(&parts).unwrap().trim_end().replace('\n', "\r\n"));
    fs::write(&parts, edited).unwrap();
    assert_eq!(run(&["--games", "22", "--out", text(&parts)]).0["games"], 22);
    assert_eq!(run(&["--games", "4", "--out", text(&parts)]).0["games"], 4);
}

#[test]
fn a_file_of_anything_else_is_refused_and_kept() {
    let folder = tempfile::tempdir().unwrap();
    let out = folder.path().join("games.jsonl");
    play("connect4", &RANDOM, &["--out", text(&out), "--seed", "1"]);
    let saved = fs::read_to_string(&out).unwrap();
    let record = r#"{"format":"nmoku","version":1,"game":"connect4","moves":[]}"#;
    let newer = saved.replace(r#""match":{"version":1"#, r#""match":{"version":2"#);
    for (content, game, seed, words) in [
        (&*saved, "score4", "1", "another game"),
        (&saved, "connect4", "2", "another game"),
        ("my notes", "connect4", "1", "no game of a match"),
        (record, "connect4", "1", "no game of a match"),
        (&newer, "connect4", "1", "newer version"),
    ] {
        fs::write(&out, content).unwrap();
        assert!(
            refusal(2, game, &RANDOM, &["--out", text(&out), "--seed", seed]).contains(words),
            "{content}"
        );
        assert_eq!(fs::read_to_string(&out).unwrap(), content);
    }
}

#[test]
fn listed_openings_are_used_in_turn() {
    let folder = tempfile::tempdir().unwrap();
    let (list, out) = (folder.path().join("openings"), folder.path().join("games.jsonl"));
    fs::write(&list, "\u{feff}# two of them\r\n44\r\n\r\n1 7\r\n").unwrap();
    play("connect4", &RANDOM, &["--games", "6", "--openings", text(&list), "--out", text(&out)]);
    let firsts: Vec<Value> = saved_games(&out).iter().map(|game| game["moves"][1].clone()).collect();
    assert_eq!(firsts, ["4", "4", "7", "7", "4", "4"]);
    fs::write(&list, "44\n48\n").unwrap();
    assert!(refusal(2, "connect4", &RANDOM, &["--openings", text(&list)]).contains("line 2: move 2"));
}

#[test]
fn the_sequential_test_ends_a_clear_match_early() {
    for (seats, accepted) in [(["level2", "random"], "elo1"), (["random", "level2"], "elo0")] {
        let (report, _) = play("connect4", &seats, &["--games", "500", "--sprt", "-20,20", "--time", "500"]);
        assert_eq!(report["sprt"]["accepted"], accepted);
        assert!(report["games"].as_u64().unwrap() < 200);
    }
}

#[test]
fn the_report_reads_in_words() {
    let mock = seat("ugi", "crash");
    let output =
        nmoku(&match_arguments("connect4", &["random", &mock], &["--seed", "3", "--sprt", "0,5"]), "");
    let report = String::from_utf8(output.stdout).unwrap();
    for words in [
        "2 games of 7x6,k=4,gravity, seed 3",
        "100.0% (34.2% to 100.0%)",
        "2 by crashing",
        "undecided",
        "logistic Elo",
    ] {
        assert!(report.contains(words), "{report}");
    }
    assert!(report.starts_with("2 of 2 games were forfeited"), "{report}");
}

#[test]
fn bad_plans_are_refused_with_the_cause() {
    for (game, seats, flags, words) in [
        ("connect4", &["random"][..], &[][..], "needs 2 seats"),
        ("connect4", &["random", "human"], &[], "nmoku play"),
        ("connect4", &RANDOM, &["--seat-time", "3=1"], "seat 3"),
        ("connect4", &RANDOM, &["--sprt", "5,0"], "lower first"),
        ("connect4", &RANDOM, &["--opening-plies", "42"], "42 cells"),
        ("connect4", &RANDOM, &["1212121"], "finished game"),
        ("connect4", &RANDOM, &["--opening", "swap", "--opening-plies", "2"], "no more stones"),
        ("connect4,players=3", &["random"; 3], &["--opening", "swap2"], "two players"),
        ("gomoku", &RANDOM, &["--out", "games.sgf"], "JSON records"),
        ("connect4,players=3", &["random"; 3], &["--sprt", "0,5"], "two players"),
    ] {
        assert!(refusal(2, game, seats, flags).contains(words), "{words}");
    }
}

#[test]
fn our_own_engine_and_the_example_bot_take_seats() {
    let ours = |protocol| format!("{protocol}:'{NMOKU}' engine --level 1");
    for (game, first, second) in [
        ("9x7,k=5,exact", ours("ugi"), ours("gomocup")),
        ("3^3,gravity", ours("ugi"), seat("ugi", "example")),
    ] {
        let (report, errors) = play(game, &[&first, &second], &[]);
        assert_eq!((&report["games"], &*errors), (&json!(2), ""));
    }
}

#[test]
fn a_seat_keeps_its_results_when_it_changes_sides() {
    let folder = tempfile::tempdir().unwrap();
    let out = folder.path().join("games.jsonl");
    let flags = ["--opening", "swap2", "--clock", "9h+1", "--games", "8", "--seed", "2", "--out", text(&out)];
    let (report, _) = play("connect4", &["level5", "random"], &flags);
    let games = saved_games(&out);
    let is_won = |game: &&Value| {
        game["result"]["winner"].as_u64().is_some_and(|it| game["seats"][it as usize - 1] == "level5")
    };
    assert_eq!(tally(&report, 0)[0], games.iter().filter(is_won).count() as u64);
    let is_swapped = |game: &Value| {
        game["seats"][0] != ["random", "level5"][game["match"]["number"].as_u64().unwrap() as usize % 2]
    };
    assert!(games.iter().any(is_swapped) && games.iter().all(|game| game["clock"] == "32400+1"));

    assert_eq!(
        play("connect4", &["level5", "random"], &flags).0["seats"][0]["as_player"],
        report["seats"][0]["as_player"]
    );
    assert!(refusal(2, "connect4", &["level5", "random"], &flags[2..]).contains("another game"));
}

#[test]
fn outside_engines_play_openings_on_a_clock() {
    let [ugi, gomocup] = ["ugi", "gomocup"].map(|protocol| format!("{protocol}:'{NMOKU}' engine --level 1"));
    for opening in ["swap", "swap2"] {
        let (report, errors) = play("9x9,k=5", &[&ugi, &gomocup], &["--opening", opening, "--clock", "1h+1"]);
        assert_eq!((&report["games"], &*errors), (&json!(2), ""));
    }
}

#[test]
fn a_clock_that_runs_out_forfeits_the_game() {
    let folder = tempfile::tempdir().unwrap();
    let out = folder.path().join("games.jsonl");
    let flags = ["--clock", "0.05", "--margin", "0", "--time", "9", "--out", text(&out), "--games", "1", "-"];
    let (report, _) = play("connect4", &[&seat("ugi", "hang"), "random"], &flags);
    assert_eq!(report["seats"][0]["forfeit_reasons"], json!({"time": 1}));
    assert_eq!(saved_games(&out)[0]["result"], json!({"winner": 2, "reason": "time", "player": 1}));
}

#[test]
fn balanced_openings_are_even_and_shared_by_a_round() {
    let folder = tempfile::tempdir().unwrap();
    let out = folder.path().join("games.jsonl");
    play("tictactoe", &RANDOM, &["--balanced", "--games", "12", "--threads", "2", "--out", text(&out)]);
    let opening = |game: &Value| {
        let moves =
            &game["moves"].as_array().unwrap()[..game["match"]["opening_plies"].as_u64().unwrap() as usize];
        moves.iter().map(|action| action.as_str().unwrap()).collect::<Vec<_>>().join(" ")
    };
    for round in saved_games(&out).chunks(2) {
        let moves = opening(&round[0]);
        assert_eq!((moves.split(' ').count(), &moves), (3, &opening(&round[1])));
        let solved = nmoku(&["solve", "tictactoe", &moves, "--json"], "");
        assert_eq!(serde_json::from_slice::<Value>(&solved.stdout).unwrap()["outcome"], "draw");
    }
}
