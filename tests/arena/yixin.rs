//! `nmoku engine`, as Yixin-Board sees it.

use crate::protocols::{first_words, gomocup};

/// 7,7 makes two threes for the first player, who is to move.
const THREES: &str = "yxboard;7,5,1;0,0,2;7,6,1;0,2,2;5,7,1;0,4,2;6,7,1;0,6,2;done";
/// We win at 3,4, and they at 9,4.
const FOURS: &str = "3,0,1;9,0,2;3,1,1;9,1,2;3,2,1;9,2,2;3,3,1;9,3,2;done";

/// The answers after Yixin-Board's greeting.
fn yixin(input: &str) -> Vec<String> {
    let mut lines = gomocup(&format!("yxshowinfo;START 15 15;INFO max_node -1;INFO hash_size 1024;{input}"));
    assert_eq!(lines[..3], ["MESSAGE INFO MAX_THREAD_NUM 1024", "MESSAGE INFO MAX_HASH_SIZE 24", "OK"]);
    lines.split_off(3)
}

#[test]
fn forbidden_points_are_listed_for_the_first_player_in_renju() {
    assert_eq!(yixin(&format!("INFO rule 2;{THREES};yxshowforbid")), ["FORBID 0707."]);
    assert_eq!(yixin(&format!("INFO rule 1;{THREES};yxshowforbid")), ["FORBID ."]);
    // It also asks straight after our move as the second player.
    let before = "yxboard;7,5,2;0,0,1;7,6,2;0,2,1;5,7,2;0,4,1;6,7,2;done";
    let found = yixin(&format!("INFO rule 2;{before};yxshowforbid;play 0,6;yxshowforbid"));
    assert_eq!(found, ["FORBID .", "0,6", "FORBID 0707."]);
}

#[test]
fn start_gives_the_width_first_and_points_the_row_first() {
    assert_eq!(first_words(yixin("start 20 10;play 9,19;play 19,9")), ["OK", "move", "ERROR"]);
}

#[test]
fn yxnbest_lists_moves_as_the_board_labels_them_and_plays_the_first() {
    let lines = yixin(&format!("INFO timeout_turn 600000;INFO max_node 9000;yxboard;{FOURS};yxnbest 2"));
    let [first, _, second, _, best, value, answer] = lines.last_chunk().unwrap();
    assert!(first.starts_with("MESSAGE 1. E12 ") && second.starts_with("MESSAGE 2. E6 "), "{lines:?}");
    assert_eq!([best, value, answer], ["MESSAGE REALTIME BEST 3,4", "MESSAGE REALTIME VAL 10000", "3,4"]);
}

#[test]
fn a_blocked_point_is_never_played_until_it_is_freed() {
    let ask = format!("start 15 15;board;{FOURS}");
    let block = "yxblock;3,4;done";
    let input = format!(
        "INFO timeout_turn 600000;INFO max_node 9000;{block};{ask};yxblockundo;3,4;done;{ask};{block};yxblockreset;yxhashclear;{ask}"
    );
    assert_eq!(yixin(&input), ["OK", "9,4", "OK", "3,4", "OK", "3,4"]);
}

#[test]
fn yxstop_ends_a_search_whatever_came_between() {
    for search in ["board;7,7,2;done", "yxboard;7,7,2;done;yxnbest 3"] {
        let input = format!(
            "INFO timeout_turn 86400000;info show_detail 1;{search};start 15 15;yxquerydatabaseall;7,7;done;yxstop;yxstop;yxdraw"
        );
        let mut words = first_words(yixin(&input));
        words.dedup();
        assert_eq!(words, ["MESSAGE", "move", "OK", "UNKNOWN"]);
    }
}

#[test]
fn swap2_is_played_in_messages() {
    let limits = "INFO timeout_turn 600000;INFO max_node 20000";
    let offer = yixin(&format!("{limits};yxswap2step1"));
    assert!(
        offer.iter().map(|line| &line[..19]).eq(["1", "2", "3"].map(|n| format!("MESSAGE SWAP2 MOVE{n}")))
    );
    let input = "yxboard;7,7,2;0,0,1;8,7,2;done;yxswap2step2;yxboard;0,0,2;7,7,1;14,14,2;8,7,1;0,14,2;done;yxswap2step3";
    assert_eq!(yixin(&format!("{limits};{input}")), ["MESSAGE SWAP2 SWAP1 YES", "MESSAGE SWAP2 SWAP2 NO"]);
}
