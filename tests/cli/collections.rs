//! Files of many games: SGF collections, RenjuNet's databases, RenLib's trees and Piskvork's opening lists.

use std::fs;

use serde_json::json;

use super::records::{converted, refusal, show};
use super::*;

const RIF: &str = include_str!("../../fuzz/seeds/import/rif");
const OPENINGS: &str = "2,2, 1,1\r\n\r\n0,0, 1,0, -1,3\r\n";
const SGF: &str = "(;B[zz])(;B[hh])(;SZ[9];B[aa])";

fn library(nodes: &[u8]) -> Vec<u8> {
    [b"\xffRenLib\xff\x03\x04", &[0xff; 10][..], nodes].concat()
}

#[test]
fn game_picks_one_of_a_collection_whatever_the_others_hold() {
    for (number, position) in [(2, "8,8"), (3, "1,9")] {
        let run = show("a.sgf", SGF, &format!("--game {number} --json"));
        assert_eq!((&run.objects()[0]["position"], &*run.err), (&json!(position), ""));
    }
    assert!(refusal("a.sgf", SGF, "--game 4").contains("no game 4: the file holds 3"));
    assert!(refusal("a.psq", "Piskvorky 15x15", "--game 2").contains("the file holds 1"));
    assert_eq!(run("show gomoku --game 1").code, 2);

    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("a.sgf"), SGF).unwrap();
    assert_eq!(run_in(folder.path(), "perft --load a.sgf --game 3 1", "").out, "80\n");
    assert_eq!(
        run_in(folder.path(), "review a.sgf --game 3 --time 0 --json", "").objects()[0]["game"],
        "9x9,k=5"
    );
}

#[test]
fn play_never_saves_over_a_collection_or_another_programs_format() {
    let folder = tempfile::tempdir().unwrap();
    for (name, bytes, number) in
        [("a.sgf", SGF.into(), 3), ("a.rif", RIF.into(), 3), ("a.lib", library(&[0x78, 0x40]), 1)]
    {
        fs::write(folder.path().join(name), &bytes).unwrap();
        let run =
            run_in(folder.path(), &format!("play --load {name} --game {number} --save {name}"), "2,2\n");
        assert_eq!((run.code, fs::read(folder.path().join(name)).unwrap()), (2, bytes));
    }
}

#[test]
fn a_renjunet_game_has_its_rules_names_and_result() {
    let (first, notes) = converted("a.rif", RIF, "");
    assert_eq!(
        [&first["game"], &first["moves"]],
        [&json!("15x15,k=5,renju"), &json!(["8,8", "8,9", "15,1"])]
    );
    assert_eq!(first["result"], json!({"winner": 2, "reason": "resignation", "player": 1}));
    assert!(notes.contains("holds 3 games"), "{notes}");
    assert_eq!(converted("a.xml", RIF, "--game 2").0["game"], "15x15,k=5,exact");
    assert_eq!(converted("a.rif", RIF, "--game 3").0["moves"], json!([]));
    let record = nmoku_session::import::file("a.rif".as_ref(), RIF.as_bytes(), None).unwrap();
    assert_eq!(record.seats(), ["Aiko [A] Mori", "Tõnu O'Brien"]);

    assert!(refusal("a.rif", &RIF.replace("o1", "p1"), "").contains("move 3: 'p1'"));
    assert!(refusal("a.rif", &RIF[..RIF.find(" o1").unwrap()], "").contains("cut short"));
    assert!(refusal("a.rif", RIF, "--game 4").contains("the file holds 3"));

    let huge = tempfile::Builder::new().suffix(".rif").tempfile().unwrap();
    huge.as_file().set_len((256 << 20) + 1).unwrap();
    assert!(run(&format!("show --load {}", huge.path().display())).err.contains("256 MiB"));
}

#[test]
fn a_renlib_tree_is_a_main_line_with_variations() {
    // The root, h8 with a comment, a label at a15, i9 with a label, j10, and h9 with an old comment.
    let nodes = b"\0\0\x78\x08hi\0\0\x01\xc3\0\x01a\0\x69\x81\0\x01bc\0\0\x5a\x40\x68\x60ab\x80\0";
    for bytes in [library(nodes), nodes[2..].to_vec()] {
        let (record, notes) = converted("a.lib", &bytes, "");
        assert_eq!(
            [&record["game"], &record["moves"]],
            [&json!("15x15,k=5,renju"), &json!(["8,8", "9,9", "10,10"])]
        );
        assert_eq!((&record["variations"], &*notes), (&json!([{"from": 1, "moves": ["8,9"]}]), ""));
    }
    assert_eq!(converted("book", &library(nodes), "gomoku").0["game"], "15x15,k=5");
    for bytes in [library(&nodes[..nodes.len() - 6]), library(&[0x70, 0x40]), b"!<arch>\n".to_vec()] {
        assert!(refusal("a.lib", &bytes, "").contains("RenLib"));
    }
}

#[test]
fn a_library_past_the_limit_keeps_its_first_variations() {
    let nodes = [&[0x78, 0][..], &[0x69, 0xc0].repeat(150_000), &[0x68, 0x40]].concat();
    let record = nmoku_session::import::file("a.lib".as_ref(), &library(&nodes), None).unwrap();
    assert_eq!(record.variations().len(), nmoku::record::Variation::MAX_MOVES);
    assert!(record.warnings()[0].to_string().contains("cut short"));
}

#[test]
fn an_opening_list_counts_from_the_centre() {
    assert_eq!(
        converted("openings.txt", OPENINGS, "20x20 --game 2").0["moves"],
        json!(["11,10", "12,10", "10,7"])
    );
    assert!(refusal("openings.txt", OPENINGS, "").contains("GAME"));
    assert!(refusal("openings.txt", OPENINGS, "5x5 --game 2").contains("-1,3"));

    let folder = tempfile::tempdir().unwrap();
    for (text, positions) in
        [(OPENINGS, ["10,6 9,7", "8,8 9,8 7,5"]), ("2,2, 1,1\n3,3, 4,4", ["2,2 1,1", "3,3 4,4"])]
    {
        fs::write(folder.path().join("list"), text).unwrap();
        let run = run_in(folder.path(), "show gomoku --file list --json", "");
        assert!(run.objects().iter().map(|answer| &answer["position"]).eq(&positions), "{}", run.out);
        assert_eq!(run.err.contains("Piskvork"), text == OPENINGS);
    }
}
