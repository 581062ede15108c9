//! `best` and `review`.

use super::{json, run, run_in, run_with};

#[test]
fn best_prints_a_move_at_any_level() {
    for level in 1..=8 {
        assert_eq!(run(&format!("best connect4 121212 --level {level}")).out, "1\n");
    }
    assert_eq!(json("best score4 1,1 1,2 2,1 2,2 3,1 --time 0")["move"], "4,1");
}

#[test]
fn best_repeats_with_a_seed() {
    let choice = |seed: usize| run(&format!("best gomoku h8 i9 --level 3 --seed {seed}")).out;
    assert_eq!(choice(1), choice(1));
    assert!((2..12).any(|seed| choice(seed) != choice(1)));
}

#[test]
fn best_refuses_a_finished_game_and_a_level_that_does_not_exist() {
    for (arguments, cause) in [("1212121", "over"), ("--level 9", "1 to 8"), ("--level 0", "1 to 8")] {
        let run = run(&format!("best connect4 {arguments}"));
        assert!(run.code == 2 && run.err.contains(cause), "{}", run.err);
    }
}

#[test]
fn best_answers_a_file_past_its_bad_lines() {
    let run = run_with("best connect4 --file - --level 2 --json", "121212\n1212121\n434343\n");
    let answers = run.objects();
    assert_eq!(
        (run.code, &answers[0]["move"], &answers[1]["line"], &answers[2]["move"]),
        (2, &"1".into(), &2.into(), &"4".into())
    );
}

#[test]
fn review_names_the_move_that_lost_the_game() {
    let folder = tempfile::tempdir().unwrap();
    let record =
        r#"{"format":"nmoku","version":1,"game":"3x3","moves":["2,2","2,1","1,1","3,3","1,3","1,2","3,1"]}"#;
    std::fs::write(folder.path().join("game.json"), record).unwrap();

    let review = run_in(folder.path(), "review game.json --time 600 --json", "").objects().remove(0);
    let moves = review["moves"].as_array().unwrap();
    assert!(moves.len() == 7 && moves.iter().all(|entry| entry["proven"] == true));
    assert!(moves.iter().all(|entry| entry["mistake"] == (entry["number"] == 2)));
    assert!(["1,1", "3,1", "1,3", "3,3"].contains(&moves[1]["best"].as_str().unwrap()));

    let words = run_in(folder.path(), "review --load game.json --time 600", "");
    assert!(
        words.last_line().starts_with("The game turned at move 2: Player 2 (O) played 2,1"),
        "{}",
        words.out
    );
    assert_eq!(run_in(folder.path(), "review missing.json", "").code, 2);
}
