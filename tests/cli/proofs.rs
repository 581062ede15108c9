//! `prove`, `verify` and `--book`.

use std::fs;
use std::path::Path;
use std::process::Stdio;
use std::time::Duration;

use nmoku::proving::{Proof, Step};
use nmoku::{Move, Outcome, Position};
use serde_json::{Value, json};

use crate::{command, json, run, run_in, run_with};

/// `6x4,gravity`, which the second player wins. It has every kind of step.
const FIXTURE: &str = "tests/fixtures/v2/finished.proof";

fn json_in(folder: &Path, arguments: &str) -> (i32, Value) {
    let run = run_in(folder, &format!("{arguments} --threads 1 --memory 4 --json"), "");
    (run.code, run.objects().pop().unwrap_or_else(|| panic!("{arguments}: {}", run.err)))
}

#[test]
fn a_proof_is_written_verified_and_not_written_again() {
    let folder = &tempfile::tempdir().unwrap();
    let (code, grown) = json_in(folder.path(), "prove 5x4,gravity 3 --out p --leaf-nodes 300");
    assert_eq!(
        (code, &grown["outcome"], &grown["complete"], &grown["open"]),
        (0, &json!("draw"), &json!(true), &json!(0))
    );
    let (code, checked) = json_in(folder.path(), "verify p --no-shortcuts");
    assert_eq!((code, &checked["valid"], &checked["positions"]), (0, &json!(true), &grown["positions"]));
    assert_eq!((&checked["game"], &checked["position"]), (&json!("5x4,k=4,gravity"), &json!("3")));
    assert!(checked["checked"] == checked["leaves"] && checked["leaves"].as_u64() > Some(5));
    assert_eq!(json_in(folder.path(), "verify p --sample 5").1["checked"], 5);
    assert!(run_in(folder.path(), "verify p --sample 5", "").last_line().contains("taken on trust"));
    assert_eq!(json_in(folder.path(), "verify p --time 0").0, 1);
    assert_eq!(json_in(folder.path(), "prove 5x4,gravity 3 --out p --time 0").1["nodes"], grown["nodes"]);

    let (_, estimate) = json_in(folder.path(), "prove 5x4,gravity --estimate --out never");
    assert!(estimate["estimated_range"][0].as_f64() < estimate["estimated_nodes"].as_f64());
    assert_eq!(fs::read_dir(folder).unwrap().count(), 1);
}

#[test]
fn parts_make_a_whole_proof_and_a_missing_one_is_named() {
    let folder = &tempfile::tempdir().unwrap();
    let cost = |arguments: &str| {
        let (code, grown) =
            json_in(folder.path(), &format!("prove 6x4,gravity {arguments} --leaf-nodes 300"));
        assert_eq!((code, &grown["complete"]), (0, &json!(true)));
        grown["nodes"].as_u64().unwrap()
    };
    let parts: u64 = (1..=3).map(|first| cost(&format!("{first} --out part{first}"))).sum();
    let refused = run_in(folder.path(), "prove 6x4,gravity --out whole --parts part1 absent", "");
    assert!(refused.code != 0 && refused.err.contains("absent") && !folder.path().join("whole").exists());
    assert!((parts..parts + 2000).contains(&cost("--out whole --parts part1 part2 part3")));
    let checked = json_in(folder.path(), "verify whole --no-shortcuts").1;
    assert_eq!((&checked["valid"], &checked["outcome"]), (&json!(true), &json!("loss")));
}

#[test]
fn verify_rejects_each_kind_of_fault() {
    let (folder, bytes) = (tempfile::tempdir().unwrap(), fs::read(FIXTURE).unwrap());
    let rejects = |bytes: &[u8], cause: &str| {
        fs::write(folder.path().join("p"), bytes).unwrap();
        let (code, answer) = json_in(folder.path(), "verify p");
        assert_eq!((code, &answer["valid"]), (1, &json!(false)), "{cause}");
        assert!(answer["error"].as_str().unwrap().contains(cause), "{cause}: {answer}");
    };
    // The checksum is made anew, so that only the content can give it away.
    let rejects_change = |change: &dyn Fn(&mut Proof), cause: &str| {
        let mut proof = Proof::from_bytes(&bytes).unwrap();
        change(&mut proof);
        rejects(&proof.to_bytes(), cause);
    };
    let rejects_step = |change: fn(Step) -> Option<Step>, cause: &str| {
        let change_first = |proof: &mut Proof| {
            let (step, new) =
                proof.strategies[0].iter_mut().find_map(|step| change(*step).map(|new| (step, new))).unwrap();
            *step = new;
        };
        rejects_change(&change_first, cause);
    };
    rejects_step(
        |step| if let Step::Replies(count) = step { Some(Step::Replies(count - 1)) } else { None },
        "legal moves",
    );
    rejects_step(|step| matches!(step, Step::Replies(_)).then_some(Step::Move(Move::new(0))), "legal moves");
    rejects_step(|step| matches!(step, Step::Move(_)).then_some(Step::Move(Move::new(6))), "illegal");
    rejects_step(
        |step| matches!(step, Step::Same { .. }).then_some(Step::Same { earlier: 0, symmetry: 0 }),
        "no image",
    );
    rejects_change(&|proof| proof.symmetries[0].swap(0, 1), "symmetry 0");
    rejects_change(&|proof| proof.symmetries[0].reverse(), "symmetry 0");
    rejects_change(&|proof| _ = proof.strategies[0].pop(), "no step left");
    rejects_change(&|proof| proof.strategies[0].push(Step::Leaves(1)), "left over");
    let false_leaf = vec![vec![Step::Move(Move::new(1)), Step::Leaves(1)]];
    rejects_change(
        &|proof| (proof.outcome, proof.strategies) = (Outcome::Win, false_leaf.clone()),
        "claim is false",
    );
    for game in ["6x4,k=5,gravity", "6x4,gravity,misere"] {
        rejects_change(
            &|proof| proof.position = Position::parse(&game.parse().unwrap(), "-").unwrap(),
            "at position",
        );
    }
    let ending = Position::parse(&"3,k=3".parse().unwrap(), "1 2").unwrap();
    let draws = vec![vec![Step::Move(Move::new(2)), Step::Leaves(1)]];
    let claims_win = |proof: &mut Proof| {
        (proof.position, proof.outcome) = (ending.clone(), Outcome::Win);
        (proof.symmetries, proof.strategies) = (Vec::new(), draws.clone());
    };
    rejects_change(&claims_win, "against the claim");
    for length in [20, bytes.len() / 2, bytes.len() - 1] {
        rejects(&bytes[..length], "damaged");
    }
    rejects(&[b"nmoku proof 2", &bytes[13..]].concat(), "version 2");
    rejects(b"", "not an nmoku proof");
    assert_eq!(run("verify no-such-file").code, 2);
}

#[test]
fn prove_leaves_alone_a_file_that_is_not_its_own() {
    let folder = tempfile::tempdir().unwrap();
    let others =
        [FIXTURE, "tests/fixtures/v2/unfinished.proof", "tests/fixtures/v1/results.sqlite", "LICENSE"];
    for bytes in others.map(|path| fs::read(path).unwrap()).into_iter().chain([b"x".to_vec()]) {
        fs::write(folder.path().join("p"), &bytes).unwrap();
        let run = run_in(folder.path(), "prove tictactoe --out p", "");
        assert!(run.code == 2 && run.err.contains("proof"), "{}", run.err);
        assert!(fs::read(folder.path().join("p")).unwrap() == bytes);
    }
}

#[test]
fn stored_proofs_open() {
    assert_eq!(json(&format!("verify {FIXTURE}"))["outcome"], "loss");
    let folder = tempfile::tempdir().unwrap();
    fs::copy("tests/fixtures/v2/unfinished.proof", folder.path().join("p")).unwrap();
    let (code, unfinished) = json_in(folder.path(), "verify p");
    assert!(code == 1 && unfinished["error"].as_str().unwrap().contains("not finished"));
    let (_, before) = json_in(folder.path(), "prove 5x4,gravity --out p --time 0");
    assert!(before["complete"] == false && before["positions"].as_u64() > Some(10) && before["open"] != 0);
    assert_eq!(json_in(folder.path(), "prove 5x4,gravity --out p").1["outcome"], "draw");
    assert_eq!(json_in(folder.path(), "verify p").0, 0);
}

#[test]
fn a_proof_that_is_killed_twenty_times_finishes_and_verifies() {
    let folder = tempfile::tempdir().unwrap();
    let stored = || json_in(folder.path(), "prove 6x5,gravity --out p --time 0").1["nodes"].as_u64().unwrap();
    let mut before = 0;
    for round in 0..20_u64 {
        // Leaves this small make it far too long to finish here.
        let mut prover = command("prove 6x5,gravity --out p --leaf-nodes 1 --threads 1 --memory 4");
        let mut prover = prover.current_dir(&folder).stdout(Stdio::null()).spawn().unwrap();
        std::thread::sleep(Duration::from_millis(round * round * 7919 % 400));
        prover.kill().and_then(|()| prover.wait()).unwrap();
        assert!(stored() >= std::mem::replace(&mut before, stored()));
    }
    assert_eq!(json_in(folder.path(), "prove 6x5,gravity --out p").1["outcome"], "draw");
    assert_eq!(json_in(folder.path(), "verify p").0, 0);
}

#[test]
fn a_book_answers_at_once_and_only_in_its_own_game() {
    let quick = |arguments: &str| json(&format!("{arguments} --book {FIXTURE} --nodes 1 --threads 1"));
    assert_eq!(json("solve 6x4,gravity 1 --weak --nodes 1")["outcome"], "unknown");
    for column in ["1", "6"] {
        assert_eq!(quick(&format!("solve 6x4,gravity {column} --weak"))["nodes"], 0);
    }
    let analysis = quick("analyze 6x4,gravity 1");
    assert_eq!(analysis["outcome"], "win");
    let best = quick("best 6x4,gravity 1")["move"].as_str().unwrap().to_owned();
    assert_eq!(json(&format!("solve 6x4,gravity 1 {best}"))["outcome"], "loss");
    let ugi = run_with(
        &format!("engine 6x4,gravity --book {FIXTURE}"),
        "ugi\nposition startpos moves 1\ngo nodes 1\n",
    );
    assert!(ugi.out.contains(&format!("bestmove {best}")), "{}", ugi.out);

    for command in ["solve", "analyze", "best", "play"] {
        let other = run(&format!("{command} tictactoe --book {FIXTURE}"));
        assert!(other.code == 2 && other.err.contains("is for 6x4,k=4,gravity"), "{}", other.err);
    }
    assert!(run("solve tictactoe --book LICENSE").err.contains("LICENSE: this is neither"));
    assert!(run("solve 5x4,gravity --book tests/fixtures/v2/unfinished.proof").err.contains("not finished"));
}

#[test]
fn level_8_wins_qubic_from_the_built_in_proof() {
    assert_eq!(json("solve qubic --weak")["nodes"], 0);
    assert_eq!(json("solve qubic --weak --no-book --nodes 1000")["outcome"], "unknown");
    for seed in 1..=3 {
        let game =
            run(&format!("play qubic --seat level8 --seat level7 --nodes 400000 --threads 1 --seed {seed}"));
        assert!(game.last_line().starts_with("Player 1 wins"), "{}", game.out);
    }
}

#[test]
fn a_sample_of_each_committed_proof_holds() {
    let results = fs::read_dir("proofs").unwrap().map(|file| file.unwrap().path());
    for path in results.chain(["crates/nmoku/src/book/data/4x4x4.proof".into()]) {
        let sample = if path.starts_with("proofs") { 1 } else { 300 };
        assert_eq!(json(&format!("verify {} --sample {sample} --seed 1", path.display()))["valid"], true);
    }
}
