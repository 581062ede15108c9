//! The load benchmark: 500 games between friends on a server that it starts on loopback.
//!
//! `benchmarks/server/run.sh` builds and runs it. It ends by killing the server, and looks for every
//! acknowledged move in a new one.

use std::error::Error;
use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Duration;

use futures_util::future::try_join_all;
use futures_util::{SinkExt, StreamExt};
use rand::SeedableRng;
use rand::seq::IteratorRandom;
use rand_xoshiro::Xoshiro256PlusPlus;
use serde_json::{Value, json};
use tokio::net::TcpStream;
use tokio::time::{Instant, sleep_until};
use tokio_tungstenite::WebSocketStream;
use tokio_tungstenite::tungstenite::Message;
use tokio_tungstenite::tungstenite::client::IntoClientRequest;
use tokio_tungstenite::tungstenite::protocol::WebSocketConfig;

type Result<T> = std::result::Result<T, Box<dyn Error + Send + Sync>>;

const GAMES: u32 = 500;
const MOVE_INTERVAL: Duration = Duration::from_secs(1);
const MOVES_A_PHASE: u32 = 15;
const ANALYSTS: u32 = 8;

struct Server {
    process: Child,
    address: String,
}

impl Server {
    fn start(program: &str, data: &Path) -> Result<Self> {
        let mut command = Command::new(program);
        let mut process =
            command.args(["serve", "--port", "0", "--data"]).arg(data).stdout(Stdio::piped()).spawn()?;
        let mut url = String::new();
        BufReader::new(process.stdout.take().ok_or("no output")?).read_line(&mut url)?;
        Ok(Self { process, address: url.trim().trim_start_matches("http://").to_owned() })
    }

    async fn connect(&self, visitor: u32) -> Result<Client> {
        let mut request = format!("ws://{}/ws", self.address).into_client_request()?;
        request.headers_mut().insert("cookie", format!("nmoku_visitor={visitor:032}").parse()?);
        let stream = TcpStream::connect(&self.address).await?;
        stream.set_nodelay(true)?;
        let small = WebSocketConfig::default().read_buffer_size(4096);
        let (socket, _) = tokio_tungstenite::client_async_with_config(request, stream, Some(small)).await?;
        Ok(Client { socket, game: Value::Null })
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        let _ = self.process.kill().and_then(|()| self.process.wait());
    }
}

struct Client {
    socket: WebSocketStream<TcpStream>,
    game: Value,
}

impl Client {
    async fn receive(&mut self) -> Result<Value> {
        loop {
            if let Message::Text(text) = self.socket.next().await.ok_or("the server hung up")?? {
                let mut message: Value = serde_json::from_str(&text)?;
                if let Some(game) = message.get_mut("game") {
                    self.game = game.take();
                }
                return message
                    .get("error")
                    .map(Value::to_string)
                    .map_or(Ok(message), |error| Err(error.into()));
            }
        }
    }

    async fn ask(&mut self, request: Value) -> Result<Value> {
        self.socket.send(Message::text(request.to_string())).await?;
        loop {
            if let Some(result) = self.receive().await?.get_mut("result") {
                return Ok(result.take());
            }
        }
    }

    async fn watch(&mut self, id: &Value) -> Result<()> {
        self.ask(json!({ "type": "watch", "game_id": id })).await.map(drop)
    }
}

/// Two friends who play Score Four at random, and a rematch whenever a game ends.
struct Pair {
    players: [Client; 2],
    rng: Xoshiro256PlusPlus,
    /// Each game's id and its acknowledged moves.
    games: Vec<(Value, Vec<String>)>,
}

impl Pair {
    async fn seat(server: &Server, number: u32) -> Result<Self> {
        let mut players = [server.connect(2 * number).await?, server.connect(2 * number + 1).await?];
        let seats = json!([{ "kind": "human" }, { "kind": "open" }]);
        let id =
            players[0].ask(json!({ "type": "create", "game": "score4", "seats": seats })).await?["game_id"]
                .take();
        for player in &mut players {
            player.watch(&id).await?;
        }
        players[1].ask(json!({ "type": "sit", "player": 2 })).await?;
        Ok(Self {
            players,
            rng: Xoshiro256PlusPlus::seed_from_u64(number.into()),
            games: vec![(id, Vec::new())],
        })
    }

    /// The time from sending a move until it is acknowledged and the opponent has seen it.
    async fn play(&mut self) -> Result<Duration> {
        if self.players[0].game["status"] != "playing" {
            let id = self.players[0].ask(json!({ "type": "rematch" })).await?["game_id"].take();
            self.players.reverse();
            try_join_all(self.players.iter_mut().map(|player| player.watch(&id))).await?;
            self.games.push((id, Vec::new()));
        }
        let moves = &mut self.games.last_mut().ok_or("no game")?.1;
        let [first, second] = &mut self.players;
        let (mover, opponent) = if moves.len().is_multiple_of(2) { (first, second) } else { (second, first) };
        let board = mover.game["position"]["board"].as_str().ok_or("no board")?;
        let (cell, _) = board.match_indices('+').choose(&mut self.rng).ok_or("no legal move")?;
        let text = format!("{},{}", cell % 4 + 1, cell / 4 % 4 + 1);
        let sent = Instant::now();
        mover.ask(json!({ "type": "play", "move": text, "ply": moves.len() })).await?;
        moves.push(text);
        while opponent.game["position"] != mover.game["position"] {
            opponent.receive().await?;
        }
        Ok(sent.elapsed())
    }
}

/// Has every pair move once an interval, evenly spread, and prints the latencies.
async fn phase(name: &str, pairs: &mut [Pair]) -> Result<()> {
    let start = Instant::now();
    let runs = pairs.iter_mut().zip(0..).map(|(pair, number)| async move {
        let mut latencies = Vec::new();
        for round in 0..MOVES_A_PHASE {
            sleep_until(start + MOVE_INTERVAL * number / GAMES + MOVE_INTERVAL * round).await;
            latencies.push(pair.play().await?);
        }
        Result::Ok(latencies)
    });
    let mut latencies = try_join_all(runs).await?.concat();
    latencies.sort();
    let rate = latencies.len() as f64 / start.elapsed().as_secs_f64();
    let [median, high, longest] =
        [50, 99, 100].map(|percent| latencies[(latencies.len() - 1) * percent / 100]);
    println!(
        "{name}: {} moves, {rate:.0} a second; median {median:.1?}, 99% {high:.1?}, longest {longest:.1?}",
        latencies.len()
    );
    Ok(())
}

/// Keeps an analysis running or waiting, and counts its updates.
async fn analyse(mut client: Client, updates: Arc<AtomicUsize>) -> Result<()> {
    loop {
        let request = json!({ "type": "analyze", "game": "gomoku", "moves": "h8 h9" });
        client.socket.send(Message::text(request.to_string())).await?;
        while client.receive().await?.get("update").is_some() {
            updates.fetch_add(1, Ordering::Relaxed);
        }
    }
}

#[tokio::main(flavor = "current_thread")]
async fn main() -> Result<()> {
    let program = std::env::args().nth(1).ok_or("usage: load PATH_OF_NMOKU")?;
    rlimit::increase_nofile_limit((4 * GAMES).into())?;
    // Beside the program, because a temporary folder may be in memory, where a sync costs nothing.
    let data = tempfile::tempdir_in(Path::new(&program).parent().ok_or("no folder")?)?;
    let server = Server::start(&program, data.path())?;
    let mut pairs = Vec::new();
    for number in 0..GAMES {
        pairs.push(Pair::seat(&server, number).await?);
    }
    println!("{GAMES} live games on {} sockets", 2 * GAMES);
    phase("without analysis", &mut pairs).await?;

    let updates = Arc::new(AtomicUsize::new(0));
    let mut analysts = Vec::new();
    for number in 0..ANALYSTS {
        analysts.push(tokio::spawn(analyse(server.connect(2 * GAMES + number).await?, updates.clone())));
    }
    phase("with analysis", &mut pairs).await?;
    if updates.load(Ordering::Relaxed) == 0 || analysts.iter().any(|analyst| analyst.is_finished()) {
        return Err("the analyses did not keep running".into());
    }

    drop(server);
    let server = Server::start(&program, data.path())?;
    let (mut acknowledged, mut lost) = (0, 0);
    for pair in &pairs {
        let mut reader = server.connect(0).await?;
        for (id, moves) in &pair.games {
            reader.watch(id).await?;
            let found = &reader.game["position"]["moves"];
            acknowledged += moves.len();
            lost += moves.iter().enumerate().filter(|(ply, text)| found[ply] != **text).count();
        }
    }
    println!("after SIGKILL and a restart: {lost} of {acknowledged} acknowledged moves lost");
    if lost == 0 { Ok(()) } else { Err("moves were lost".into()) }
}
