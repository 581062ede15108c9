//! How games between friends are left, cancelled, removed and taken up again.

use serde_json::{Value, json};

use crate::client::{Client, Server};
use crate::friends::seated;

fn listed(client: &mut Client) -> Vec<Value> {
    client.ok("games", json!({}))["games"].as_array().unwrap().clone()
}

#[test]
fn a_game_is_deleted_when_the_last_player_removes_it() {
    let mut server = Server::start();
    let ([mut first, mut second], id) = seated(&server, "line");
    first.ok("forget", id.clone());
    assert_eq!(first.ok("games", json!({}))["games"], json!([]));
    second.ok("forget", id.clone());
    assert!(second.refusal("play", json!({ "move": "2", "ply": 0 })).contains("removed"));
    first.wait_until(|game| game["removed"] == true);
    assert!(server.visitor().refusal("watch", id.clone()).starts_with("not-found"));
    server.restart();
    assert!(server.visitor().refusal("watch", id).starts_with("not-found"));
}

#[test]
fn a_friend_hears_that_someone_left_and_playing_on_lists_the_game_again() {
    let mut server = Server::start();
    let ([mut first, mut second], id) = seated(&server, "line");
    first.ok("leave", json!({}));
    first.ok("forget", id.clone());
    second.wait_until(|game| game["left"] == json!([1]));
    assert_eq!(listed(&mut second)[0]["left"], json!([1]));
    first.ok("watch", id.clone());
    first.play("1");
    second.wait_until(|game| game["left"] == json!([]));
    second.ok("forget", id.clone());
    server.restart();
    let mut first = server.reconnect(&first.cookie);
    first.ok("watch", id);
    assert_eq!(
        (listed(&mut first).len(), first.moves(), &first.game["left"]),
        (1, vec!["1".into()], &json!([2]))
    );
}

#[test]
fn resigning_before_the_seats_are_full_cancels_the_game() {
    let server = Server::start();
    let (mut host, mut late) = (server.visitor(), server.visitor());
    let id = host.create("connect4", "4", "human open");
    host.ok("resign", json!({}));
    for game in [listed(&mut host)[0].clone(), host.game.clone()] {
        assert_eq!(
            json!([game["status"], game["winner"], game["cancelled"]]),
            json!(["abandoned", null, true])
        );
    }
    let file = host.ok("record", json!({ "format": "json" }));
    assert!(!file["text"].as_str().unwrap().contains("resign"), "{file}");
    late.ok("watch", id);
    assert_eq!(late.game["offered_seat"], Value::Null);
    assert!(late.refusal("sit", json!({ "player": 2 })).starts_with("stale"));
}

#[test]
fn a_removed_invitation_offers_no_seat() {
    let server = Server::start();
    let [mut host, mut friend, mut late] = [(); 3].map(|()| server.visitor());
    for (game, seats, refusal) in
        [("line", "human open", "not-found"), ("line,players=3", "human open open", "stale")]
    {
        let id = host.create(game, "", seats);
        for guest in [&mut friend, &mut late] {
            guest.ok("watch", id.clone());
        }
        if game.contains("players") {
            friend.ok("sit", json!({ "player": 3 }));
        }
        assert_eq!(late.game["offered_seat"], 2);
        host.ok("forget", id);
        late.wait_until(|game| game["offered_seat"].is_null());
        assert!(late.refusal("sit", json!({ "player": 2 })).starts_with(refusal), "{game}");
    }
}

#[test]
fn a_removed_rematch_is_no_longer_offered_and_another_can_be_made() {
    let server = Server::start();
    let ([mut first, mut second], _) = seated(&server, "line");
    first.ok("resign", json!({}));
    let removed = first.ok("rematch", json!({}));
    second.wait_until(|game| game["rematch"] == removed["game_id"]);
    assert!(server.visitor().refusal("forget", removed.clone()).starts_with("not-found"));
    assert_eq!(second.ok("rematch", json!({})), removed);
    first.ok("forget", removed.clone());
    second.wait_until(|game| game["rematch"].is_null());
    let another = second.ok("rematch", json!({}));
    assert_ne!(another, removed);
    assert_eq!(first.ok("rematch", json!({})), another);
}

#[test]
fn a_takeback_names_its_moves_and_its_outcome() {
    let server = Server::start();
    let ([mut first, mut second, mut third], _) = seated(&server, "connect4,players=3");
    let ended = |outcome: &str, ended_by: usize, moves: &[&str]| json!({ "outcome": outcome, "by": 1, "ended_by": ended_by, "moves": moves });
    first.play("1");
    second.play("2");
    for (accept, outcome, ended_by) in [(false, "withdrawn", 1), (false, "declined", 2)] {
        first.ok("undo", json!({}));
        assert_eq!(first.game["takeback_moves"], json!(["1", "2"]));
        let answerer = if ended_by == 1 { &mut first } else { &mut second };
        answerer.ok("answer_takeback", json!({ "accept": accept }));
        assert_eq!(answerer.game["last_takeback"], ended(outcome, ended_by, &["1", "2"]));
    }
    first.ok("undo", json!({}));
    third.play("3");
    assert_eq!(third.game["last_takeback"], ended("lapsed", 3, &["1", "2"]));
    first.ok("undo", json!({}));
    for friend in [&mut second, &mut third] {
        friend.ok("answer_takeback", json!({ "accept": true }));
    }
    assert_eq!(third.game["last_takeback"], ended("allowed", 3, &["1", "2", "3"]));
    first.play("4");
    assert_eq!(first.game["last_takeback"], Value::Null);
}
