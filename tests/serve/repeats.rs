//! A request that names its game and its moment acts once, and on nothing else.

use serde_json::{Value, json};

use crate::client::{Client, Server};
use crate::friends::seated;

/// The fields of a request that is made for the watched game as it stands.
fn now(client: &mut Client, mut fields: Value) -> Value {
    fields["ply"] = client.moves().len().into();
    (fields["game_id"], fields["undos"]) = (client.game["id"].clone(), client.game["undos"].clone());
    fields
}

#[test]
fn no_copy_of_an_earlier_request_changes_the_game_even_after_a_restart() {
    let mut server = Server::start();
    let mut client = server.visitor();
    let id = client.create("connect4", "4 4 5", "human human");
    let mut sent: Vec<(&str, Value)> = Vec::new();
    for (kind, text, moves) in [
        ("play", "1", "4 4 5 1"),
        ("undo", "", "4 4 5"),
        ("resign", "", "4 4 5"),
        ("undo", "", "4 4 5"),
        ("undo", "", "4 4"),
        ("redo", "", "4 4 5"),
        ("redo", "", "4 4 5 1"),
        ("undo", "", "4 4 5"),
        ("play", "2", "4 4 5 2"),
    ] {
        let fields = now(&mut client, json!({ "move": text }));
        client.ok(kind, fields.clone());
        sent.push((kind, fields));
        let after = client.game.clone();
        server.restart();
        client = server.reconnect(&client.cookie);
        client.ok("watch", id.clone());
        for (kind, fields) in &sent {
            client.refusal(kind, fields.clone());
        }
        assert_eq!((client.moves().join(" "), &client.game), (moves.to_owned(), &after));
    }
    assert_eq!(client.refusal("redo", json!({})), "stale: there is no move to redo");
}

#[test]
fn a_request_goes_to_the_game_that_it_names_and_resigns_whom_it_names() {
    let server = Server::start();
    let mut client = server.visitor();
    let first = client.create("line", "", "human human");
    let resign = now(&mut client, json!({ "player": 2 }));
    client.create("line", "", "human 1");
    assert_eq!(client.refusal("resign", json!({ "player": 2 })), "forbidden: that seat is not yours");
    client.ok("resign", resign);
    assert_eq!(client.game["status"], "playing");
    client.ok("watch", first);
    assert_eq!(client.game["resigned"], 2);
}

#[test]
fn a_friends_move_makes_a_request_stale_and_the_computers_does_not() {
    let server = Server::start();
    let ([mut first, mut second], _) = seated(&server, "connect4");
    first.play("1");
    let late = now(&mut first, json!({}));
    second.play("2");
    for kind in ["undo", "resign"] {
        assert_eq!(first.refusal(kind, late.clone()), "stale: the game has changed, so nothing was done");
    }
    first.ok("undo", json!({}));
    assert!(second.refusal("answer_takeback", json!({ "accept": true, "by": 2 })).starts_with("stale"));
    assert!(second.refusal("redo", json!({})).starts_with("stale"));

    first.create("connect4", "", "human 1");
    first.play("1");
    first.wait_until(|game| game["to_move"] == 1);
    let played = first.moves();
    first.ok("undo", json!({ "ply": 1, "undos": 0 }));
    assert_eq!(first.moves(), [""; 0]);
    first.ok("redo", json!({ "ply": 0, "undos": 1 }));
    assert_eq!(first.moves(), played);
}

#[test]
fn a_token_starts_one_game_however_often_it_is_sent() {
    let server = Server::start();
    let (mut client, mut other) = (server.visitor(), server.visitor());
    let create = json!({ "game": "line", "seats": [{ "kind": "human" }, { "kind": "human" }], "token": "a" });
    let id = client.ok("create", create.clone());
    client.ok("watch", id.clone());
    client.ok("resign", json!({}));
    assert_eq!(client.ok("create", create.clone()), id);
    assert_ne!(other.ok("create", create), id);
    let [once, twice] = [(); 2].map(|()| client.ok("rematch", json!({ "token": "b" })));
    assert_eq!(once, twice);
    let games = client.ok("games", json!({}));
    let statuses: Vec<_> = games["games"].as_array().unwrap().iter().map(|game| &game["status"]).collect();
    assert_eq!(statuses, ["playing", "won"]);
}
