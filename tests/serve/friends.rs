use serde_json::{Value, json};

use crate::client::{Client, Server};

/// A game with a visitor in each seat, and its id.
pub fn seated<const PLAYERS: usize>(server: &Server, game: &str) -> ([Client; PLAYERS], Value) {
    let mut players: [Client; PLAYERS] = std::array::from_fn(|_| server.visitor());
    let id = players[0].create(game, "", &format!("human{}", " open".repeat(PLAYERS - 1)));
    for (index, friend) in players.iter_mut().enumerate().skip(1) {
        friend.ok("watch", id.clone());
        friend.ok("sit", json!({ "player": index + 1, "name": format!("friend {index}") }));
    }
    (players, id)
}

#[test]
fn the_server_decides_whose_turn_it_is_and_what_is_legal() {
    let server = Server::start();
    let ([mut first, mut second], _) = seated(&server, "tictactoe");
    let play = |text: &str, ply: usize| json!({ "move": text, "ply": ply });
    assert_eq!(second.refusal("play", play("1,1", 0)), "forbidden: it is not your turn");
    first.play("b2");
    assert!(first.refusal("play", play("2,2", 0)).starts_with("stale"));
    assert_eq!(second.refusal("play", play("2,2", 1)), "illegal: cell 2,2 is taken");
    assert!(second.refusal("play", play("middle", 1)).starts_with("invalid"));
    assert_eq!(second.moves(), ["2,2"]);
    assert_eq!(second.game["position"]["board"], "++++1++++");
}

#[test]
fn sixteen_friends_move_in_turn() {
    let server = Server::start();
    let (mut players, _) = seated::<16>(&server, "17,k=2,players=16");
    for cell in 1..=17 {
        players[(cell - 1) % 16].play(&cell.to_string());
    }
    assert_eq!(players[0].game["position"]["board"], "123456789abcdefg1");
    assert_eq!(players[0].game["status"], "drawn");
}

#[test]
fn a_spectator_can_only_watch_and_hears_no_token() {
    let server = Server::start();
    let ([mut first, second], id) = seated(&server, "connect4");
    let mut spectator = server.visitor();
    spectator.ok("watch", id.clone());
    first.play("4");
    assert_eq!((spectator.moves(), &spectator.game["spectators"]), (vec!["4".into()], &json!(1)));
    for kind in ["play", "undo", "answer_takeback", "resign", "rematch"] {
        let fields = json!({ "move": "4", "ply": 1, "accept": true });
        assert_eq!(spectator.refusal(kind, fields), "forbidden: you have no seat in this game");
    }
    assert_eq!(spectator.refusal("sit", json!({ "player": 2 })), "stale: that seat is not open");
    assert!(spectator.refusal("forget", id).starts_with("not-found"));
    assert_eq!(spectator.ok("games", json!({}))["games"], json!([]));
    let seat = json!({ "kind": "human", "name": "friend 1", "level": null, "yours": false, "online": true });
    assert_eq!(spectator.game["seats"][1], seat);
    for player in [first, second] {
        assert!(!spectator.heard.contains(player.cookie.split('=').nth(1).unwrap()));
    }
}

#[test]
fn a_takeback_needs_every_friend_and_lapses_with_a_move() {
    let server = Server::start();
    let ([mut first, mut second, mut third], _) = seated(&server, "connect4,players=3");
    let answer = |accept: bool| json!({ "accept": accept });
    assert_eq!(first.refusal("undo", json!({})), "stale: there is no move to take back");
    first.play("1");
    first.ok("undo", json!({}));
    second.play("2");
    assert_eq!(third.refusal("answer_takeback", answer(true)), "stale: nobody is asking for a takeback");
    for (last_answer, moves_left) in [(false, 2), (true, 0)] {
        first.ok("undo", json!({}));
        first.ok("answer_takeback", answer(true));
        second.ok("answer_takeback", answer(true));
        assert_eq!(second.game["takeback"], json!({ "by": 1, "waiting": [3] }));
        third.ok("answer_takeback", answer(last_answer));
        assert_eq!((first.moves().len(), &first.game["takeback"]), (moves_left, &Value::Null));
    }
}

#[test]
fn a_rematch_is_one_game_with_the_seats_turned() {
    let server = Server::start();
    let ([mut first, mut second], _) = seated(&server, "score4");
    assert!(first.refusal("rematch", json!({})).starts_with("stale"));
    first.play("1,1");
    first.ok("resign", json!({}));
    assert_eq!((&first.game["winner"], &first.game["can_undo"]), (&json!(2), &json!(false)));
    let rematch = second.ok("rematch", json!({}));
    assert_eq!(first.ok("rematch", json!({})), rematch);
    second.ok("watch", rematch);
    second.play("2,2");
    let listed = first.ok("games", json!({}));
    let column = |key: &str| {
        listed["games"].as_array().unwrap().iter().map(|game| game[key].clone()).collect::<Value>()
    };
    assert_eq!((column("status"), column("to_move")), (json!(["playing", "won"]), json!([2, null])));
}

#[test]
fn the_computer_opens_replies_and_can_be_undone() {
    let server = Server::start();
    let mut human = server.visitor();
    human.create("connect4", "", "1 human");
    human.wait_until(|game| game["to_move"] == 2);
    let opening = human.moves();
    assert_eq!((opening.len(), &human.game["can_undo"]), (1, &json!(false)));
    for waits in [false, true] {
        human.play("1");
        human.wait_until(|game| !waits || game["to_move"] == 2);
        human.ok("undo", json!({}));
        assert_eq!(human.moves(), opening);
    }
}
