//! What a manager says to outside engines about rules, openings and clocks.

use std::time::Duration;

use nmoku::table::{Opening, Seat, Step, Table};
use nmoku::{Cancel, Position};
use nmoku_arena::outside::{Forfeit, Halt, Log, Outside, Terms};

use crate::mocks::seat;

fn table(game: &str, moves: &str) -> Table {
    Table::new(Position::parse(&game.parse().unwrap(), moves).unwrap(), vec![Seat::Random; 2]).unwrap()
}

/// Takes an engine's turns for either seat. Gives its steps or its forfeit, and all that it was sent.
fn ask(protocol: &str, habit: &str, table: &mut Table, turns: usize) -> (String, String) {
    let (file, cancel) = (tempfile::NamedTempFile::new().unwrap(), Cancel::new());
    let terms = Terms { log: Some(Log::open(file.path()).unwrap()), ..Terms::new(Duration::from_secs(600)) };
    let mut engine =
        Outside::start(&seat(protocol, habit).parse().unwrap(), table.rules(), terms, &cancel).unwrap();
    assert_eq!(
        [Opening::Swap, Opening::Swap2].map(|rule| engine.knows(rule)),
        [false, protocol == "gomocup"]
    );
    let mut words = Vec::new();
    for _ in 0..turns {
        let steps = engine.steps(table, &cancel);
        if let Err(Halt::Forfeit(forfeit)) = &steps {
            words.push(Forfeit::reason(forfeit).to_owned());
        }
        for step in steps.unwrap_or_default() {
            table.take(step).unwrap();
            words.push(match step {
                Step::Move(action) => table.rules().format_move(action),
                Step::Choice(choice) => choice.to_string(),
            });
        }
    }
    let log = std::fs::read_to_string(file.path()).unwrap();
    let sent: Vec<_> = log.lines().filter_map(|line| Some(line.split_once(" > ")?.1)).collect();
    (words.join(" "), sent.join(";"))
}

#[test]
fn each_answer_to_swap2board_is_a_turn() {
    for (answers, steps) in [
        ("SWAP", "player1"),
        ("3,0", "player2 4,15"),
        ("3,0_4,0/swap", "place-two 4,15 5,15 player1"),
        ("3,0_4,0/5,0", "place-two 4,15 5,15 player2 6,15"),
        ("3,0_4,0/5,0_6,0", "place-two 4,15 5,15 illegal-move"),
        ("3,0_3,0", "illegal-move"),
    ] {
        let (mut table, answers) = (table("gomoku", ""), format!("says-0,0_1,0_2,0/{answers}"));
        table.set_opening(Some(Opening::Swap2)).unwrap();
        let (found, sent) = ask("gomocup", &answers, &mut table, answers.split('/').count());
        assert_eq!(found, format!("1,15 2,15 3,15 {steps}"));
        assert!(sent.contains("SWAP2BOARD;DONE;") && sent.contains("SWAP2BOARD;0,0;1,0;2,0;DONE"), "{sent}");
    }
}

#[test]
fn an_engine_that_refuses_swap2board_is_asked_once_more_with_owners() {
    for (habit, steps) in [("says-owners/SWAP", "player1"), ("says-UNKNOWN", "refusal")] {
        let mut table = table("gomoku", "a15 b15 c15");
        table.set_opening(Some(Opening::Swap2)).unwrap();
        let (found, sent) = ask("gomocup", habit, &mut table, 1);
        assert_eq!(
            (&*found, sent.matches("SWAP2BOARD;0,0,2;1,0,1;2,0,2;DONE").count()),
            (steps, 1),
            "{sent}"
        );
    }
}

#[test]
fn renju_is_sent_in_turns_and_a_forbidden_answer_forfeits() {
    let board = table("renju", "f8 a1 g8 c1 h6 e1 h7 g1").position().board_text();
    let (found, sent) = ask("gomocup", "says-7,7", &mut table("renju", &board), 1);
    assert_eq!(found, "illegal-move");
    assert!(sent.contains("INFO rule 4;") && sent.contains("BOARD;7,9,1;0,14,2;7,8,1;2,14,2;"), "{sent}");
    for (game, rule) in [("gomoku,caro", 8), ("caro", 9)] {
        assert!(ask("gomocup", "plain", &mut table(game, ""), 1).1.contains(&format!("INFO rule {rule};")));
    }
}

#[test]
fn both_protocols_are_told_the_clock() {
    for (protocol, told) in [
        ("ugi", "go p1time 290000 p2time 300000 p1inc 3000 p2inc 3000"),
        ("gomocup", "INFO timeout_match 300000;INFO time_increment 3000;INFO time_left 290000;BEGIN"),
    ] {
        let mut table = table("gomoku", "");
        table.set_time_control(Some("5m+3".parse().unwrap()));
        table.spend(Duration::from_secs(10));
        let (_, sent) = ask(protocol, "plain", &mut table, 1);
        assert!(sent.ends_with(told), "{sent}");
    }
}
