use serde_json::{Value, json};

use crate::client::Server;
use crate::friends::seated;

fn position(game: &str, moves: &str) -> Value {
    json!({ "game": game, "moves": moves })
}

#[test]
fn a_position_comes_with_its_landing_cells_lines_and_threats() {
    let server = Server::start();
    let mut client = server.visitor();
    assert_eq!(client.ok("position", position("3x2,gravity", "112"))["board"], "11+2+.");
    assert_eq!(
        client.ok("position", position("connect4", "112244553"))["winning_lines"],
        json!([[0, 1, 2, 3, 4]])
    );
    let lines = client.ok("lines", json!({ "game": "score4", "cell": 0 }));
    assert_eq!(lines["lines"].as_array().unwrap().len(), 7);
    let threats = json!([{ "cell": 3, "players": [1] }, { "cell": 10, "players": [2] }]);
    assert_eq!(client.ok("threats", position("connect4", "112233"))["threats"], threats);
}

#[test]
fn analysis_lists_the_best_move_first_and_review_finds_the_mistake() {
    let server = Server::start();
    let mut client = server.visitor();
    let analysis = client.ok("analyze", position("tictactoe", "1,1 1,2 2,1 2,2"));
    let best =
        json!({ "move": "3,1", "cell": 2, "best": true, "outcome": "win", "plies": 1, "estimate": null });
    let outcomes: Vec<_> =
        analysis["moves"].as_array().unwrap().iter().map(|each| &each["outcome"]).collect();
    assert_eq!(analysis["moves"][0], best);
    assert_eq!(outcomes, ["win", "draw", "loss", "loss", "loss"]);

    let review = client.ok("review", json!({ "game": "tictactoe", "moves": "2,2 2,1", "last": 1 }));
    let [verdict] = review["moves"].as_array().unwrap().as_slice() else { panic!("{review}") };
    assert_eq!((&verdict["number"], &verdict["mistake"]), (&json!(2), &json!(true)));
}

#[test]
fn analysis_is_off_for_a_players_own_game_until_it_ends() {
    let server = Server::start();
    let ([mut first, mut second], _) = seated(&server, "tictactoe");
    first.play("2,2");
    for kind in ["analyze", "review", "threats"] {
        assert!(second.refusal(kind, position("3x3", "board:.../.x./...")).contains("analysis is off"));
    }
    second.ok("analyze", position("tictactoe", "1,1"));
    first.ok("resign", json!({}));
    second.ok("analyze", position("tictactoe", "2,2"));
}

#[test]
fn searches_stream_are_bounded_and_can_be_cancelled() {
    let server = Server::start();
    let mut client = server.visitor();
    let endless = || position("gomoku", "h8");
    let ids = [(); 3].map(|()| client.send("analyze", endless()));
    assert!(client.refusal("analyze", endless()).contains("the limit is 3"));
    let update = std::iter::from_fn(|| client.receive()).find_map(|message| message.get("update").cloned());
    assert_eq!(update.unwrap()["moves"].as_array().unwrap().len(), 224);
    for id in ids {
        client.ok("cancel", json!({ "request": id }));
    }
    assert_eq!(client.ok("analyze", position("tictactoe", ""))["moves"][0]["outcome"], "draw");
}

#[test]
fn records_are_exported_and_imported() {
    let server = Server::start();
    let mut client = server.visitor();
    for format in ["json", "sgf", "psq"] {
        let file = client.ok("export", json!({ "game": "gomoku", "moves": "h8 a2", "format": format }));
        for name in [file["name"].as_str().unwrap(), "renamed.txt"] {
            let answer = server.http(
                &format!("POST /api/import?name={name}"),
                "",
                file["text"].as_str().unwrap().as_bytes(),
            );
            assert!(answer.contains(r#""moves":["8,8","1,2"]"#), "{format}: {answer}");
        }
    }
    assert!(client.refusal("export", json!({ "game": "score4", "format": "sgf" })).starts_with("invalid"));
    assert!(server.http("POST /api/import", "", b"{").starts_with("HTTP/1.1 400"));
    let huge = br#"{"format":"nmoku","version":1,"game":"3^12","moves":[]}"#;
    assert!(server.http("POST /api/import", "", huge).contains("limit is 16384"));
}
