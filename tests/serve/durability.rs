use std::sync::mpsc;

use serde_json::json;

use crate::client::{Client, Server, serve};

/// Filled row by row, this board has no line until its last row.
const LONG_GAME: &str = "60x60,k=60";

fn nth_move(ply: usize) -> String {
    format!("{},{}", ply % 60 + 1, ply / 60 + 1)
}

/// Plays until the server dies, and returns how many moves the game had at the last acknowledgement.
fn play_on(client: &mut Client, progress: &mpsc::Sender<()>) -> usize {
    let mut acknowledged = client.known_moves().len();
    while let Some(reply) = client.ask("play", json!({ "move": nth_move(acknowledged), "ply": acknowledged }))
    {
        if reply["error"]["code"] != "busy" {
            assert_eq!(reply["result"], json!({}), "{reply}");
            acknowledged += 1;
            let _ = progress.send(());
        }
    }
    acknowledged
}

#[test]
fn every_acknowledged_move_survives_sigkill() {
    let mut server = Server::start();
    let mut clients: Vec<_> = (0..6).map(|_| server.visitor()).collect();
    let ids: Vec<_> = clients.iter_mut().map(|client| client.create(LONG_GAME, "", "human human")).collect();
    for moves_before_kill in [1, 37, 90] {
        let (progress, acknowledgements) = mpsc::channel();
        let acknowledged: Vec<usize> = std::thread::scope(|scope| {
            let start = |client| (progress.clone(), client);
            let players: Vec<_> = clients
                .iter_mut()
                .map(start)
                .map(|(progress, client)| scope.spawn(move || play_on(client, &progress)))
                .collect();
            drop(progress);
            assert_eq!(acknowledgements.iter().take(moves_before_kill).count(), moves_before_kill);
            server.kill();
            players.into_iter().map(|player| player.join().unwrap()).collect()
        });
        server.restart();
        for ((client, id), acknowledged) in clients.iter_mut().zip(&ids).zip(acknowledged) {
            *client = server.reconnect(&client.cookie);
            client.ok("watch", id.clone());
            let moves = client.moves();
            // The move that was on its way may have been saved too.
            assert!((acknowledged..=acknowledged + 1).contains(&moves.len()), "{acknowledged}: {moves:?}");
            assert_eq!(moves, (0..moves.len()).map(nth_move).collect::<Vec<_>>());
        }
    }
}

#[test]
fn a_restart_keeps_seats_set_up_boards_undone_moves_and_resignations() {
    let mut server = Server::start();
    let mut host = server.visitor();
    let id = host.create("tictactoe", "board:x../.o./... 3,3", "human human");
    host.play("2,1");
    host.ok("undo", json!({}));
    host.play("3,1");
    host.ok("resign", json!({}));
    server.restart();
    let mut again = server.reconnect(&host.cookie);
    again.ok("watch", id);
    assert_eq!(again.game, host.game);
    assert_eq!((again.moves().join(" "), &again.game["winner"]), ("3,3 3,1".into(), &json!(2)));
}

#[test]
fn a_taken_port_and_a_damaged_database_are_named() {
    let server = Server::start();
    let damaged = tempfile::tempdir().unwrap();
    std::fs::write(damaged.path().join("games.sqlite"), "my notes, not a database").unwrap();
    let port = server.address.rsplit(':').next().unwrap();
    for (mut command, cause) in
        [(serve(server.data.path(), port), port), (serve(damaged.path(), "0"), "games.sqlite")]
    {
        let output = command.output().unwrap();
        assert_eq!(output.status.code(), Some(1));
        assert!(String::from_utf8_lossy(&output.stderr).contains(cause), "{output:?}");
    }
    assert_eq!(std::fs::read(damaged.path().join("games.sqlite")).unwrap(), b"my notes, not a database");
}
