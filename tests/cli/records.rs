//! Record files of other programs: a file means what its writer meant.

use std::fs;

use serde_json::json;

use super::*;

/// Player 1 has six in a row, and player 2 needs one more stone.
const OVERLINE: &str = "Piskvorky 15x15, 11:11, 0\n3,8,0\n3,2,0\n4,8,0\n4,2,0\n5,8,0\n5,2,0\n7,8,0\n6,2,0\n\
                        8,8,0\n12,12,0\n6,8,0\n";

pub fn show(name: &str, text: &(impl AsRef<[u8]> + ?Sized), game: &str) -> Run {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join(name), text).unwrap();
    run_in(folder.path(), &format!("show {game} --load {name}"), "")
}

/// The record that `play` makes of a file, and its notes.
pub fn converted(name: &str, text: &(impl AsRef<[u8]> + ?Sized), game: &str) -> (Value, String) {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join(name), text).unwrap();
    let run = run_in(folder.path(), &format!("play {game} --load {name} --save out.json {HUMANS}"), "");
    assert_eq!(run.code, 0, "{}", run.err);
    (serde_json::from_slice(&fs::read(folder.path().join("out.json")).unwrap()).unwrap(), run.err)
}

const HUMANS: &str = "--seat human --seat human";

pub fn refusal(name: &str, text: &(impl AsRef<[u8]> + ?Sized), game: &str) -> String {
    let run = show(name, text, game);
    assert_eq!((run.code, &*run.out), (2, ""), "{}", String::from_utf8_lossy(text.as_ref()));
    run.err
}

#[test]
fn gomocups_trailer_gives_the_rules_the_names_and_the_result() {
    let (open, notes) = converted("a.psq", &format!("{OVERLINE}A.zip\nB.zip\n-1\n0,Standard1\n"), "");
    assert_eq!([&open["game"], &open["result"]], [&json!("15x15,k=5,exact"), &json!(null)]);
    assert_eq!((&open["seats"], &*notes), (&json!(["A.zip", "B.zip"]), ""));
    for (rest, result) in [
        ("7,2,0\nA.zip\nB.zip\n-1\n2,Standard1", json!({"winner": 2, "reason": "line"})),
        ("A.zip\nB.zip\n-1\n1,Standard15_2", json!({"winner": 1, "reason": "forfeit", "player": 2})),
        ("A.zip\nB.zip\n-1\n1,Fastgame", json!({"winner": 1, "reason": "line"})),
    ] {
        assert_eq!(converted("a.psq", &format!("{OVERLINE}{rest}"), "").0["result"], result, "{rest}");
    }
    assert!(show("a.psq", &format!("{OVERLINE}-1\n2,Freestyle"), "").err.contains("stated result"));
}

#[test]
fn a_psq_file_keeps_exact_and_a_forfeit() {
    let folder = tempfile::tempdir().unwrap();
    run_in(folder.path(), &format!("play gomoku,exact h8 --save a.psq {HUMANS}"), "resign\n");
    let (record, _) = converted("a.psq", &fs::read_to_string(folder.path().join("a.psq")).unwrap(), "");
    assert_eq!([&record["game"], &record["result"]["winner"]], [&json!("15x15,k=5,exact"), &json!(1)]);
}

#[test]
fn a_file_has_the_rules_that_it_names_or_is_refused_by_name() {
    for (names, game) in [
        ("4 Renju Taraguchi-10 Soosõrv-8 Soosyrv-8 連珠", "15x15,k=5,renju"),
        ("8", "15x15,k=5,caro"),
        ("9 Caro", "15x15,k=5,exact,caro"),
        ("Connect6", "15x15,k=6,stones=1:2"),
    ] {
        for name in names.split(' ') {
            let text = format!("(;GM[4]RU[{name}];B[hh])");
            assert_eq!(converted("a.sgf", &text, "").0["game"], game);
            assert!(refusal("a.sgf", &text, "gomoku").contains(game));
        }
    }
    for (league, game) in [("Renju2", "15x15,k=5,renju"), ("Caro1", "15x15,k=5,exact,caro")] {
        assert_eq!(
            converted("a.psq", &format!("Piskvorky 15x15\n8,8,0\n-1\n0,{league}"), "").0["game"],
            game
        );
    }
    for name in ["64", "2", "Pente"] {
        assert!(refusal("a.sgf", &format!("(;GM[4]RU[{name}];B[hh])"), "").contains(&format!("RU[{name}]")));
    }
}

#[test]
fn a_record_that_ends_on_a_forbidden_move_is_a_forfeit() {
    let psq = |more| format!("{OVERLINE}{more}-1\n2,Renju");
    let sgf = |more| {
        format!("(;RU[Renju];B[ch];W[cb];B[dh];W[db];B[eh];W[eb];B[gh];W[fb];B[hh];W[ll];B[fh]{more})")
    };
    let moves = ["3,8", "3,14", "4,8", "4,14", "5,8", "5,14", "7,8", "6,14", "8,8", "12,4", "6,8", "1,1"];
    let own = |count| {
        json!({"format": "nmoku", "version": 1, "game": "renju", "moves": moves[..count]}).to_string()
    };
    for (name, text, played_on) in
        [("a.psq", psq(""), psq("1,1,0\n")), ("a.sgf", sgf(""), sgf(";W[aa]")), ("a.json", own(11), own(12))]
    {
        let (record, notes) = converted(name, &text, "");
        assert_eq!(record["result"], json!({"winner": 2, "reason": "forfeit", "player": 1}));
        assert!(record["moves"] == json!(moves[..10]) && notes.contains("forfeits"), "{notes}");
        let shown = &show(name, &text, "--json").objects()[0];
        assert_eq!([&shown["result"], &shown["forbidden"]], [&record["result"], &json!(["6,8"])]);
        assert!(show(name, &text, "").out.contains("Player 2 wins"));
        assert!(refusal(name, &played_on, "").contains("goes on after a forbidden move"));
    }
}

#[test]
fn colours_are_exchanged_only_where_that_keeps_the_game() {
    assert!(refusal("a.sgf", "(;RU[Renju];W[hh];B[aa])", "").contains("out of turn"));
    for text in ["(;RU[Connect6]AB[hh]AW[aa][ba];B[cc])", "(;RU[Connect6]AB[hh]AW[aa];W[cc])"] {
        assert_eq!(converted("a.sgf", text, "").1, "");
    }
}

#[test]
fn game_gives_the_rules_that_a_file_leaves_out() {
    assert_eq!(show("a.psq", OVERLINE, "--json").objects()[0]["winner"], 1);
    assert_eq!(show("a.psq", OVERLINE, "gomoku,exact --json").objects()[0]["status"], "playing");
    for number in [1, 5] {
        let text = format!("(;GM[{number}]SZ[15]RU[Japanese];B[hh])");
        assert!(refusal("a.sgf", &text, "").contains("name its GAME"));
        let (record, notes) = converted("a.sgf", &text, "gomoku");
        assert!(record["moves"] == json!(["8,8"]) && notes.contains("RU[Japanese]"), "{notes}");
    }
    for (name, text, game) in [
        ("a.psq", OVERLINE, "20x20"),
        ("a.sgf", "(;GM[4]RU[Standard];B[hh])", "gomoku"),
        ("a.json", r#"{"format":"nmoku","version":1,"game":"qubic","moves":[]}"#, "score4"),
    ] {
        assert!(refusal(name, text, game).contains("the record is of the game"), "{text}");
    }
    assert!(refusal("a.sgf", "(;GM[4];B[aa])", "connect4").contains("cannot come to rest"));

    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("a.sgf"), "(;GM[1];B[bb])").unwrap();
    assert_eq!(run_in(folder.path(), "perft 3x3 --load a.sgf 1", "").out, "8\n");
    assert_eq!(run_in(folder.path(), "review 3x3 --load a.sgf --json", "").objects()[0]["game"], "3x3,k=3");
}

#[test]
fn sgf_gives_long_names_resignations_and_forfeits() {
    for (text, result) in [
        ("(;FF[3]GaMe[4]SiZe[15];Black[hh];White[ih])", json!(null)),
        ("(;gm[4];b[hh];w[ih])", json!(null)),
        ("(;GM[4];B[hh];W[ih];B[resign])", json!({"winner": 2, "reason": "resignation", "player": 1})),
        ("(;GM[4]RE[W+1];B[hh];W[ih])", json!({"winner": 2, "reason": "forfeit", "player": 1})),
    ] {
        let (record, notes) = converted("a.sgf", text, "");
        assert_eq!((&record["moves"], &record["result"], &*notes), (&json!(["8,8", "9,8"]), &result, ""));
    }
}

#[test]
fn the_colour_that_began_becomes_player_1() {
    for (text, position, to_move) in [
        ("(;SZ[3]AB[aa]AW[cc]PL[W])", "board:..1/.../2..", 1),
        ("(;SZ[3]AW[cc])", "board:..1/.../...", 2),
        ("(;SZ[3];W[cc];B[aa])", "3,1 1,3", 1),
    ] {
        let run = show("a.sgf", text, "--json");
        assert_eq!(
            [&run.objects()[0]["position"], &run.objects()[0]["to_move"]],
            [&json!(position), &json!(to_move)]
        );
        assert!(run.err.contains("colours are exchanged"), "{text}");
    }
    let (record, _) = converted("a.sgf", "(;PB[b]PW[w]RE[W+R];W[hh])", "");
    assert_eq!([&record["seats"], &record["result"]["winner"]], [&json!(["w", "b"]), &json!(1)]);
    assert!(refusal("a.sgf", "(;AB[aa]PL[B])", "").contains("PL[B]"));
    let typed = run("show tictactoe board:o../.o./x.. --json");
    assert!(typed.objects()[0]["position"] == "board:1../.1./2.." && typed.err.contains("exchanged"));
}

#[test]
fn a_bad_variation_costs_only_itself_and_is_never_saved_over() {
    let text = "(;SZ[3];B[aa](;W[bb])(;W[cc];B[](;W[ab])(;W[ba]))(;AB[ca];W[cb]))";
    let (record, notes) = converted("a.sgf", text, "");
    assert_eq!(record["moves"], json!(["1,3", "2,2"]));
    assert!(record["variations"] == json!([{"from": 1, "moves": ["3,1"]}]) && notes.contains("cut short"));

    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("a.sgf"), text).unwrap();
    assert_eq!(run_in(folder.path(), "play --load a.sgf --save a.sgf", "1,1\n").code, 2);
    assert_eq!(fs::read_to_string(folder.path().join("a.sgf")).unwrap(), text);

    let text = r#"{"format":"nmoku","version":1,"game":"line","moves":["1"],"variations":[{"from":1,"moves":["1"]}]}"#;
    let run = show("a.json", text, "--json");
    assert!(run.objects()[0]["position"] == "1" && run.err.contains("variations are left out"));
}

#[test]
fn kaggles_boards_and_episodes_list_rows_from_the_top() {
    let step = |board: [u8; 6], status: &str| json!([{"observation": {"board": board}, "status": status}, {"observation": {}, "status": "DONE"}]);
    let mut episode = json!({
        "configuration": {"columns": 3, "rows": 2, "inarow": 3},
        "info": {"TeamNames": ["a", "b"]},
        "steps": [
            step([0; 6], "ACTIVE"),
            step([0, 0, 0, 0, 0, 1], "INACTIVE"),
            step([0, 0, 2, 0, 0, 1], "ACTIVE"),
            step([0, 0, 2, 0, 0, 1], "INVALID"),
        ],
    });
    let (record, _) = converted("a.json", &episode.to_string(), "");
    assert_eq!([&record["game"], &record["moves"]], [&json!("3x2,k=3,gravity"), &json!(["3", "3"])]);
    assert_eq!([&record["seats"], &record["result"]["winner"]], [&json!(["a", "b"]), &json!(2)]);
    episode["steps"][2] = step([2, 0, 0, 0, 0, 1], "ACTIVE");
    assert!(refusal("a.json", &episode.to_string(), "").contains("step 2"));
    episode["configuration"]["rows"] = json!(null);
    assert!(refusal("a.json", &episode.to_string(), "").contains("not an episode"));

    for text in ["[0, 0, 2, 0, 0, 1]", r#"{"board": [0, 0, 2, 0, 0, 1], "mark": 1}"#] {
        assert_eq!(show("a.json", text, "3x2,gravity --json").objects()[0]["position"], "board:..1/..2");
        assert!(refusal("a.json", text, "").contains("GAME"));
    }
    assert_eq!(show("a.json", &json!(vec![0; 42]).to_string(), "--json").objects()[0]["legal"][6], "7");
}

#[test]
fn a_format_that_cannot_hold_the_clock_says_so_before_the_game() {
    let folder = tempfile::tempdir().unwrap();
    let play =
        |file| run_in(folder.path(), &format!("play gomoku --plain --clock 5m --save {file}"), "quit\n");
    assert!(play("a.sgf").err.contains("not the clock or the opening"));
    assert!(!play("a.json").err.contains("not the clock"));
}
