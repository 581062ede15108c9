//! Swap and swap2, and turns of several stones.

use serde_json::{Value, json};

use crate::client::{Client, Server};

fn own_player(client: &mut Client) -> usize {
    client.moves();
    client.game["seats"].as_array().unwrap().iter().position(|seat| seat["yours"] == true).unwrap() + 1
}

fn friends(server: &Server, keys: Value) -> (Client, Client, Value) {
    let (mut host, mut friend) = (server.visitor(), server.visitor());
    let id = host.create_with(keys, "human open");
    friend.ok("watch", id.clone());
    friend.ok("sit", json!({ "player": 2 }));
    (host, friend, id)
}

#[test]
fn friends_play_swap2_through_a_restart_a_takeback_and_a_rematch() {
    let mut server = Server::start();
    let (mut host, mut friend, id) =
        friends(&server, json!({ "game": "gomoku", "opening": "swap2", "clock": "1h" }));
    host.play("h8");
    assert!(friend.refusal("play", json!({ "move": "a1", "ply": 1 })).contains("not your turn"));
    host.play("h9");
    host.play("i9");
    assert_eq!(host.game["opening"]["options"], json!(["player1", "player2", "place-two"]));
    assert!(host.refusal("choose", json!({ "choice": "player1" })).contains("not your turn"));
    assert!(friend.refusal("play", json!({ "move": "a1", "ply": 3 })).contains("must be chosen"));
    let place_two = json!({ "choice": "place-two", "ply": 3, "undos": 0 });
    friend.ok("choose", place_two.clone());
    assert!(friend.refusal("choose", place_two).starts_with("stale"));
    friend.play("a1");
    friend.play("a2");
    host.ok("choose", json!({ "choice": "player2" }));
    let firsts = host.game["clock"]["left"][0].clone();

    server.restart();
    let (mut host, mut friend) = (server.reconnect(&host.cookie), server.reconnect(&friend.cookie));
    for client in [&mut host, &mut friend] {
        client.ok("watch", id.clone());
    }
    assert_eq!(
        json!([own_player(&mut host), host.game["to_move"], host.game["clock"]["left"][0]]),
        json!([2, 2, firsts])
    );
    host.ok("undo", json!({}));
    friend.ok("answer_takeback", json!({ "accept": true }));
    assert_eq!((own_player(&mut host), host.moves().len()), (1, 5));
    assert_eq!(
        host.game["last_takeback"],
        json!({ "outcome": "allowed", "by": 1, "ended_by": 2, "moves": [] })
    );

    host.ok("choose", json!({ "choice": "player2" }));
    host.ok("resign", json!({}));
    assert_eq!(host.game["winner"], 1);
    let rematch = host.ok("rematch", json!({}));
    friend.ok("watch", rematch);
    assert_eq!(
        json!([own_player(&mut friend), friend.game["opening"]["to_place"], friend.game["clock"]["base"]]),
        json!([1, 3, 3600.0])
    );
}

#[test]
fn the_computer_offers_an_opening_and_chooses_the_side_that_wins() {
    let server = Server::start();
    let mut client = server.visitor();
    client.create_with(json!({ "game": "tictactoe", "opening": "swap2" }), "8 human");
    client.wait_until(|game| game["to_move"] == 2);
    assert_eq!((client.moves().len(), client.game["opening"]["options"].as_array().unwrap().len()), (3, 3));

    client.create_with(json!({ "game": "tictactoe", "moves": "2,2 2,1", "opening": "swap2" }), "human 8");
    client.play("1,1");
    client.wait_until(|game| game["opening"]["choices"] == json!(["player1"]));
    assert_eq!((own_player(&mut client), client.game["to_move"].clone()), (2, json!(2)));
}

#[test]
fn undone_turns_and_choices_are_redone_after_a_restart() {
    let mut server = Server::start();
    let mut client = server.visitor();
    let id =
        client.create_with(json!({ "game": "connect6", "opening": "swap", "clock": "1h" }), "human human");
    client.play("j10");
    client.ok("choose", json!({ "choice": "player1" }));
    for text in ["a1", "a2", "b1"] {
        client.play(text);
    }
    let moment = |client: &mut Client| (client.moves().len(), client.game["opening"]["swapped"] == true);
    let path = [(4, true), (3, true), (1, true), (1, false), (0, false)];
    let undos = path[1..].iter().map(|moment| ("undo", moment));
    for (request, &wanted) in undos.chain(path[..4].iter().rev().map(|moment| ("redo", moment))) {
        client.ok(request, json!({}));
        let waiting = 2 - client.game["to_move"].as_u64().unwrap() as usize;
        let time = client.game["clock"]["left"][waiting].clone();
        server.restart();
        client = server.reconnect(&client.cookie);
        client.ok("watch", id.clone());
        assert_eq!(
            (moment(&mut client), &client.game["clock"]["left"][waiting]),
            (wanted, &time),
            "{request}"
        );
    }
}

#[test]
fn a_takeback_is_of_a_whole_turn() {
    let server = Server::start();
    let (mut host, mut friend, _) = friends(&server, json!({ "game": "connect6", "moves": "j10" }));
    friend.play("a1");
    friend.play("a2");
    host.play("b1");
    friend.ok("undo", json!({}));
    assert_eq!(friend.game["takeback_moves"], json!(["1,1", "1,2", "2,1"]));
    host.ok("answer_takeback", json!({ "accept": true }));
    assert_eq!(host.moves(), ["10,10"]);
}
