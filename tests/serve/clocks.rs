//! The server keeps the time.

use serde_json::{Value, json};

use crate::client::{Client, Server};

const HOUR: f64 = 3600.0;

fn left(client: &Client, player: usize) -> f64 {
    client.game["clock"]["left"][player - 1].as_f64().unwrap()
}

fn running(client: &mut Client) -> Value {
    client.moves();
    client.game["clock"]["running"].clone()
}

#[test]
fn a_clock_starts_when_the_seats_are_full_and_a_whole_turn_earns_the_increment() {
    let server = Server::start();
    let (mut host, mut friend) = (server.visitor(), server.visitor());
    let id = host.create_with(json!({ "game": "connect6", "moves": "j10", "clock": "1h+1h" }), "open human");
    assert_eq!(
        host.game["clock"],
        json!({ "base": HOUR, "increment": HOUR, "left": [HOUR, HOUR], "running": null })
    );
    friend.ok("watch", id);
    friend.ok("sit", json!({ "player": 1 }));
    assert_eq!(running(&mut friend), 2);
    host.play("a1");
    assert!(left(&host, 2) < HOUR && left(&host, 1) == HOUR && running(&mut host) == 2);
    host.play("a2");
    assert!((HOUR..2.0 * HOUR).contains(&left(&host, 2)) && running(&mut host) == 1);
    assert_eq!(host.ok("games", json!({}))["games"][0]["clock"], json!({ "base": HOUR, "increment": HOUR }));
}

#[test]
fn running_out_ends_the_game_for_good_though_nobody_watches() {
    let mut server = Server::start();
    let mut host = server.visitor();
    for (game, seats, result) in
        [("line", "human 1", json!(["won", 2])), ("line,players=3", "human 1 1", json!(["abandoned", null]))]
    {
        let id = host.create_with(json!({ "game": game, "clock": "0.2" }), seats);
        host.ok("leave", json!({}));
        while host.ok("games", json!({}))["games"][0]["timed_out"] != 1 {
            std::thread::sleep(std::time::Duration::from_millis(50));
        }
        server.restart();
        host = server.reconnect(&host.cookie);
        host.ok("watch", id);
        let game = host.game.clone();
        assert_eq!(json!([game["status"], game["winner"]]), result);
        assert_eq!(
            json!([game["timed_out"], game["resigned"], game["can_undo"], left(&host, 1)]),
            json!([1, null, false, 0.0])
        );
        assert!(host.refusal("play", json!({ "move": "1", "ply": 0 })).contains("over"));
        assert!(
            host.ok("record", json!({ "format": "json" }))["text"]
                .as_str()
                .unwrap()
                .contains(r#""reason":"time""#)
        );
    }
}

#[test]
fn a_restart_costs_no_time_and_a_clock_waits_for_its_player() {
    let mut server = Server::start();
    let (mut host, mut friend) = (server.visitor(), server.visitor());
    let id = host.create_with(json!({ "game": "renju", "clock": "1h+2" }), "human open");
    friend.ok("watch", id.clone());
    friend.ok("sit", json!({ "player": 2 }));
    host.play("h8");
    friend.play("h9");
    let hosts = left(&friend, 1);
    host.play("i9");
    let times = |client: &mut Client| {
        let file = client.ok("record", json!({ "format": "json" }));
        let record: Value = serde_json::from_str(file["text"].as_str().unwrap()).unwrap();
        json!([record["clock"], record["time_left"], record["times"]])
    };
    let (before, shown) = (times(&mut host), [left(&host, 1), left(&host, 2)]);
    assert!(shown[0] > hosts && before[0] == "3600+2", "{before}");

    server.restart();
    let (mut host, mut friend) = (server.reconnect(&host.cookie), server.reconnect(&friend.cookie));
    host.ok("watch", id.clone());
    assert_eq!((running(&mut host), times(&mut host)), (Value::Null, before));
    assert!(left(&host, 1) == shown[0] && left(&host, 2) >= shown[1]);
    friend.ok("watch", id);
    assert_eq!(running(&mut friend), 2);
}

#[test]
fn bad_terms_name_their_field() {
    let server = Server::start();
    for language in ["en", "ja"] {
        let mut client = server.connect(&server.visitor().cookie, language);
        for (mut keys, field, words) in [
            (json!({ "game": "line", "clock": "soon" }), "clock", "5m+3"),
            (json!({ "game": "line", "clock": "0+3" }), "clock", "5m+3"),
            (json!({ "game": "line", "clock": "101h" }), "clock", "100"),
            (json!({ "game": "line,players=3", "opening": "swap" }), "opening", ""),
            (json!({ "game": "line", "moves": "1 2", "opening": "swap" }), "opening", "2"),
        ] {
            keys["seats"] = json!([{ "kind": "human" }, { "kind": "human" }]);
            let error = &client.ask("create", keys).unwrap()["error"];
            assert_eq!(error["field"]["name"], field, "{error}");
            assert!(error["field"]["message"].as_str().unwrap().contains(words), "{error}");
        }
    }
}
