//! The same games under each version of the schema. No file is rewritten, and every later nmoku must open them.

use serde_json::{Value, json};

use crate::client::Server;

#[test]
fn a_first_version_database_opens_whole_and_plays_on() {
    open_and_play_on("v1");
}

#[test]
fn so_does_a_third_version_one() {
    open_and_play_on("v3");
}

fn open_and_play_on(version: &str) {
    let data = tempfile::tempdir().unwrap();
    let fixture = format!("{}/tests/fixtures/{version}/games.sqlite", env!("CARGO_MANIFEST_DIR"));
    std::fs::copy(fixture, data.path().join("games.sqlite")).unwrap();
    let server = Server::start_in(data);
    let mut host = server.reconnect(&format!("nmoku_visitor={}", "a".repeat(32)));
    let seats = |game: &Value| -> Value {
        let seats = game["seats"].as_array().unwrap().iter();
        seats.map(|seat| json!([seat["kind"], seat["name"], seat["level"], seat["yours"]])).collect()
    };
    assert_eq!(host.ok("games", json!({}))["games"].as_array().unwrap().len(), 3);

    host.ok("watch", json!({ "game_id": "uee6j886epc2yua2" }));
    assert_eq!(host.moves(), ["3,3", "2,1"]);
    let game = &host.game;
    assert_eq!(
        json!([game["position"]["start"], game["winner"], game["resigned"], game["rematch"]]),
        json!(["board:1../.2./...", 2, 1, "fkn2fvvvpv8q6ft6"])
    );
    assert_eq!(seats(game), json!([["human", "あおい", null, true], ["human", "Ren", null, false]]));

    host.ok("watch", json!({ "game_id": "8nbxfuu3swhd826e" }));
    host.play("4,4");
    assert_eq!(host.moves()[..4], ["1,1", "2,2", "1,1", "4,4"]);
    assert_eq!(
        seats(&host.game),
        json!([["human", "", null, true], ["computer", "", 3, false], ["open", "", null, false]])
    );
}
