use std::fs;
use std::time::Duration;

use rand::RngExt;

use super::*;
use crate::testing::{position, random_position, random_rules, rng};
use crate::{Player, Position};

fn player(number: usize) -> Player {
    Player::new(number).unwrap()
}

fn moves(text: &str, format: Format) -> String {
    let record = Record::from_text(text, format).unwrap();
    format!("{} {}", record.position().rules(), record.position())
}

fn refusal(text: &str, format: Format) -> String {
    Record::from_text(text, format).unwrap_err().to_string()
}

#[test]
fn json_is_written_as_documented() {
    let record = Record::new(position("connect4", "445"));
    assert_eq!(
        record.to_text(Format::Json).unwrap(),
        "{\"format\":\"nmoku\",\"version\":1,\"game\":\"7x6,k=4,gravity\",\"moves\":[\"4\",\"4\",\"5\"]}\n"
    );
}

#[test]
fn any_game_survives_json() {
    let mut rng = rng(1);
    for _ in 0..200 {
        let rules = random_rules(&mut rng, 80);
        let empty = rng.random_range(0..=rules.cell_count());
        let played = random_position(&mut rng, &rules, empty);
        let mut set_up = Position::from_stones(&rules, played.stones()).unwrap();
        set_up.play(played.legal_moves().next().unwrap()).unwrap();
        for position in [played, set_up] {
            let text = Record::new(position.clone()).to_text(Format::Json).unwrap();
            assert_eq!(moves(&text, Format::Json), format!("{rules} {position}"));
        }
    }
}

#[test]
fn notes_survive_the_formats_that_hold_them() {
    let times = vec![Duration::from_millis(1500), Duration::from_millis(20)];
    let record = Record::new(position("20x15", "1,1 20,15"))
        .with_seats(["a]b\\", "花子"])
        .with_ending(Ending::Resigned(player(1)))
        .with_times(times.clone())
        .with_seed(u64::MAX);
    let [json, psq, sgf] = [Format::Json, Format::Psq, Format::Sgf].map(|format| {
        let text = record.to_text(format).unwrap();
        assert_eq!(Format::of_text(&text), format);
        assert_eq!(moves(&text, format), "20x15,k=5 1,1 20,15");
        Record::from_text(&text, format).unwrap()
    });
    assert_eq!((json.times(), psq.times(), json.seed()), (&*times, &*times, Some(u64::MAX)));
    for read in [json, sgf] {
        assert_eq!((read.seats(), read.ending()), (record.seats(), Some(Ending::Resigned(player(1)))));
    }
}

/// Variations of the line from move `start` to `line`, in the order of their forks.
fn random_variations(
    rng: &mut impl rand::Rng,
    line: &Position,
    start: usize,
    depth: usize,
) -> Vec<Variation> {
    let mut variations = Vec::new();
    for from in (start..=line.moves().len()).flat_map(|from| [from; 2]) {
        let mut branch = line.clone();
        variation::rewind(&mut branch, from);
        let moves: Vec<_> = branch.legal_moves().skip(rng.random_range(0..9)).take(2).collect();
        if depth > 0
            && rng.random_bool(0.3)
            && !moves.is_empty()
            && moves.iter().all(|&action| branch.play(action).is_ok())
        {
            variations.push(Variation::new(from, moves).with_variations(random_variations(
                rng,
                &branch,
                from,
                depth - 1,
            )));
        }
    }
    variations
}

#[test]
fn variations_survive_json_and_sgf() {
    let mut rng = rng(2);
    for empty in (12..=16).cycle().take(100) {
        let game = random_position(&mut rng, &"4x4".parse().unwrap(), empty);
        let variations = random_variations(&mut rng, &game, 0, 3);
        let record = Record::new(game.clone()).with_variations(variations.clone()).unwrap();
        for format in [Format::Json, Format::Sgf] {
            let read = Record::from_text(&record.to_text(format).unwrap(), format).unwrap();
            assert_eq!((read.position(), read.variations(), read.warnings()), (&game, &*variations, &[][..]));
        }
    }
}

#[test]
fn variations_are_legal_and_limited() {
    let with = |variations| Record::new(position("gomoku", "a1")).with_variations(variations);
    let one = |from, cell| Variation::new(from, vec![crate::Move::new(cell)]);
    let nest =
        |depth| (1..=depth).rfold(vec![], |inner, from| vec![one(from, 3 * from).with_variations(inner)]);
    for format in [Format::Json, Format::Sgf] {
        let text = with(nest(Variation::MAX_DEPTH)).unwrap().to_text(format).unwrap();
        assert_eq!(Record::from_text(&text, format).unwrap().variations(), nest(Variation::MAX_DEPTH));
    }
    let too_many = vec![one(0, 0); Variation::MAX_MOVES + 1];
    for bad in [vec![one(1, 0)], vec![one(2, 5)], nest(Variation::MAX_DEPTH + 1), too_many] {
        assert!(with(bad).is_err());
    }
}

#[test]
fn named_rule_sets_survive_psq_and_sgf() {
    let mut rng = rng(3);
    for game in ["renju", "caro", "9x7,caro", "connect6", "9x9,exact,stones=2", "9x9,k=6,stones=3:2"] {
        let rules: Rules = game.parse().unwrap();
        let played = random_position(&mut rng, &rules, rules.cell_count() - 20);
        for format in [Format::Psq, Format::Sgf] {
            let text = Record::new(played.clone()).to_text(format).unwrap();
            assert_eq!(moves(&text, format), format!("{rules} {played}"));
        }
    }
}

#[test]
fn json_ignores_what_it_does_not_know() {
    let text = r#"{"x": {"y": []}, "format": "nmoku", "version": 1, "game": "Score Four",
        "moves": ["2,3", [1, 1]], "result": "1-0", "seats": 3, "times": [1], "board": null}"#;
    assert_eq!(moves(text, Format::Json), "4x4x4,k=4,gravity 2,3 1,1");
}

#[test]
fn damaged_json_is_refused_with_the_cause() {
    let record = |rest: &str| format!(r#"{{"format": "nmoku", {rest}}}"#);
    for (text, cause) in [
        (record(r#""version": 2, "game": {}"#), "version 2"),
        (record(r#""version": 1, "moves": []"#), "no \"game\""),
        (record(r#""version": 1, "game": "line", "moves": 3"#), "\"moves\""),
        (record(r#""version": 1, "game": "line", "moves": ["1", "1"]"#), "move 2: cell 1 is taken"),
        (record(r#""version": 1, "game": "line", "moves": ["1 2"]"#), "more than one move"),
        ("{\"format\": \"nmo".to_owned(), "line 1 column"),
        ("[]".to_owned(), "not an nmoku record"),
        (" ".to_owned(), "empty"),
    ] {
        let found = refusal(&text, Format::Json);
        assert!(found.contains(cause), "{text}: {found}");
    }
}

#[test]
fn psq_counts_from_one_at_the_top() {
    for ending in ["\n", "\r\n", "\r"] {
        let text =
            ["Piskvorky 20x20, 11:11, 0", "1,1,50", "3,20,0", "pbrain-a.exe", "-1", "1,2"].join(ending);
        assert_eq!(moves(&text, Format::Psq), "20x20,k=5 1,20 3,1");
    }
    let header = "Piskvorky 15x15, 11:11, 0\n";
    assert_eq!(
        refusal(&format!("{header}16,1,0"), Format::Psq),
        "line 2: '16,1,0' is not a point of the board"
    );
    for damaged in ["8,8,0\n8;9\n7,7,0", "8,8,0\n8,x,0"] {
        assert!(refusal(&format!("{header}{damaged}"), Format::Psq).starts_with("line 3"));
    }
}

#[test]
fn sgf_gives_the_main_line_of_its_first_game() {
    let text = "(;GM[4]SZ[15]C[a \\] (;B[cc\\]) note];B[aa](;W[bo](;B[hh])(;B[ii]))(;W[dd]))\n(;GM[4];B[hh])";
    assert_eq!(moves(text, Format::Sgf), "15x15,k=5 1,15 2,1 8,8");
    assert_eq!(Record::from_text(text, Format::Sgf).unwrap().later_games(), 1);
    assert_eq!(
        moves("(;SZ[3]RU[1]AB[aa:ba]AW[cc];W[ca])", Format::Sgf),
        "3x3,k=3,exact board:..2/.../11. 3,3"
    );
    for (text, cause) in [
        ("(;GM[1];B[aa])", "GM[1]"),
        ("(;GM[4];B[aa];B[bb])", "move 2"),
        ("(;GM[4];B[zz])", "'zz'"),
        ("(;GM[4];B[aa]", "cut short"),
        ("(;GM[4]RU[Pente])", "Pente"),
    ] {
        assert!(refusal(text, Format::Sgf).contains(cause), "{text}");
    }
    assert!(refusal(&"(;".repeat(100_000), Format::Sgf).contains("cut short"));
}

#[test]
fn encodings_are_read_alike() {
    let text = "(;GM[4]CA[Shift_JIS]PB[表]PW[b];B[hh])";
    let utf16: Vec<u8> = format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [encoding_rs::SHIFT_JIS.encode(text).0.into_owned(), utf16] {
        assert_eq!(Record::from_bytes(&bytes, Format::Sgf).unwrap().seats(), ["表", "b"]);
    }
}

#[test]
fn a_refused_save_leaves_the_old_file() {
    let folder = tempfile::tempdir().unwrap();
    for name in ["game.psq", "game.SGF"] {
        let path = folder.path().join(name);
        Record::new(position("gomoku", "h8")).save(&path).unwrap();
        for game in ["connect4", "qubic", "line", "15x15,k=4", "gomoku,wrap", "gomoku,players=3"] {
            assert_eq!(Record::new(position(game, "")).save(&path).unwrap_err().kind(), ErrorKind::Format);
        }
        assert_eq!(Record::load(&path).unwrap().position().to_string(), "8,8");
    }
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 2);
}

#[cfg(unix)]
#[test]
fn saving_keeps_links_and_permissions() {
    use std::os::unix::fs::{PermissionsExt, symlink};

    let folder = tempfile::tempdir().unwrap();
    let (target, link) = (folder.path().join("target.json"), folder.path().join("link.json"));
    fs::write(&target, "old").unwrap();
    fs::set_permissions(&target, fs::Permissions::from_mode(0o640)).unwrap();
    symlink(&target, &link).unwrap();
    Record::new(position("line", "5")).save(&link).unwrap();
    assert_eq!(Record::load(&target).unwrap().position().to_string(), "5");
    assert_eq!(fs::metadata(&target).unwrap().permissions().mode() & 0o777, 0o640);
}

#[test]
fn a_file_past_the_limit_is_refused_unread() {
    let file = tempfile::NamedTempFile::new().unwrap();
    file.as_file().set_len(Record::MAX_BYTES as u64 + 1).unwrap();
    let error = Record::load(file.path()).unwrap_err();
    assert!(error.kind() == ErrorKind::Limit && error.to_string().contains("64 MiB"));
}
