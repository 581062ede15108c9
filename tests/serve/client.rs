//! A server to test, and visitors to it.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::{Child, Command, Stdio};

use serde_json::{Value, json};
use tempfile::TempDir;
use tungstenite::client::IntoClientRequest;
use tungstenite::{Message, WebSocket};

pub fn serve(data: &std::path::Path, port: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_nmoku"));
    command.args(["serve", "--lang", "en", "--port", port, "--data"]).arg(data);
    command
}

pub struct Server {
    process: Child,
    pub address: String,
    pub data: TempDir,
}

impl Server {
    pub fn start() -> Self {
        Self::start_in(TempDir::new().unwrap())
    }

    pub fn start_in(data: TempDir) -> Self {
        let (process, address) = Self::spawn(&data);
        Self { process, address, data }
    }

    fn spawn(data: &TempDir) -> (Child, String) {
        let mut process = serve(data.path(), "0").stdout(Stdio::piped()).spawn().unwrap();
        let url = BufReader::new(process.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        assert!(url.starts_with("http://127.0.0.1:"), "{url}");
        (process, url["http://".len()..].to_owned())
    }

    /// SIGKILL, or its like on Windows.
    pub fn kill(&mut self) {
        self.process.kill().unwrap();
        self.process.wait().unwrap();
    }

    pub fn restart(&mut self) {
        self.kill();
        (self.process, self.address) = Self::spawn(&self.data);
    }

    /// The whole response to a request, which has our own `Host` unless the headers give one.
    pub fn http(&self, request: &str, headers: &str, body: &[u8]) -> String {
        let mut stream = TcpStream::connect(&self.address).unwrap();
        let host =
            if headers.contains("Host:") { String::new() } else { format!("Host: {}\r\n", self.address) };
        let length = body.len();
        write!(
            stream,
            "{request} HTTP/1.1\r\n{host}{headers}Content-Length: {length}\r\nConnection: close\r\n\r\n"
        )
        .unwrap();
        // A server that refuses a body may close before it has all been sent.
        let mut response = Vec::new();
        let _ = stream.write_all(body);
        let _ = stream.read_to_end(&mut response);
        String::from_utf8_lossy(&response).into_owned()
    }

    /// A browser that has not been here before.
    pub fn visitor(&self) -> Client {
        let page = self.http("GET /", "", b"");
        self.reconnect(page.split("set-cookie: ").nth(1).unwrap().split(';').next().unwrap())
    }

    pub fn reconnect(&self, cookie: &str) -> Client {
        self.connect(cookie, "en")
    }

    pub fn connect(&self, cookie: &str, language: &str) -> Client {
        let mut request = format!("ws://{}/ws?lang={language}", self.address).into_client_request().unwrap();
        request.headers_mut().insert("cookie", cookie.parse().unwrap());
        let stream = TcpStream::connect(&self.address).unwrap();
        stream.set_nodelay(true).unwrap();
        let socket = tungstenite::client(request, stream).unwrap().0;
        Client { socket, cookie: cookie.to_owned(), game: Value::Null, heard: String::new(), last_id: 0 }
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.kill();
    }
}

pub struct Client {
    pub socket: WebSocket<TcpStream>,
    pub cookie: String,
    /// The newest state of the watched game.
    pub game: Value,
    /// Everything that the server has said.
    pub heard: String,
    last_id: u64,
}

impl Client {
    /// The next message, unless the connection has ended.
    pub fn receive(&mut self) -> Option<Value> {
        loop {
            let Message::Text(text) = self.socket.read().ok()? else { continue };
            self.heard += &text;
            let message: Value = serde_json::from_str(&text).unwrap();
            if let Some(game) = message.get("game") {
                self.game = game.clone();
            }
            return Some(message);
        }
    }

    pub fn send(&mut self, kind: &str, mut fields: Value) -> u64 {
        self.last_id += 1;
        (fields["id"], fields["type"]) = (self.last_id.into(), kind.into());
        let _ = self.socket.send(Message::text(fields.to_string()));
        self.last_id
    }

    /// The reply to a request, unless the connection ends first.
    pub fn ask(&mut self, kind: &str, fields: Value) -> Option<Value> {
        let id = self.send(kind, fields);
        std::iter::from_fn(|| self.receive())
            .find(|message| message["id"] == id && message.get("update").is_none())
    }

    #[track_caller]
    pub fn ok(&mut self, kind: &str, fields: Value) -> Value {
        let reply = self.ask(kind, fields).unwrap();
        reply.get("result").unwrap_or_else(|| panic!("{kind}: {reply}")).clone()
    }

    /// A refusal as `code: message`.
    #[track_caller]
    pub fn refusal(&mut self, kind: &str, fields: Value) -> String {
        let reply = self.ask(kind, fields).unwrap();
        let part = |name| reply["error"][name].as_str().unwrap_or_else(|| panic!("{kind}: {reply}"));
        format!("{}: {}", part("code"), part("message"))
    }

    /// Starts a game and watches it. A seat is `human`, `open` or a level.
    pub fn create(&mut self, game: &str, moves: &str, seats: &str) -> Value {
        self.create_with(json!({ "game": game, "moves": moves }), seats)
    }

    /// The same, from the other keys of the request.
    pub fn create_with(&mut self, mut keys: Value, seats: &str) -> Value {
        let seat = |word: &str| match word.parse::<u8>() {
            Ok(level) => json!({ "kind": "computer", "level": level }),
            Err(_) => json!({ "kind": word }),
        };
        keys["seats"] = seats.split(' ').map(seat).collect();
        let id = self.ok("create", keys);
        self.ok("watch", id.clone());
        id
    }

    /// The moves of the watched game, as they stand now.
    pub fn moves(&mut self) -> Vec<String> {
        self.ok("hello", json!({}));
        self.known_moves()
    }

    pub fn known_moves(&self) -> Vec<String> {
        serde_json::from_value(self.game["position"]["moves"].clone()).unwrap()
    }

    #[track_caller]
    pub fn play(&mut self, text: &str) {
        let ply = self.moves().len();
        self.ok("play", json!({ "move": text, "ply": ply }));
    }

    pub fn wait_until(&mut self, holds: impl Fn(&Value) -> bool) {
        while !holds(&self.game) {
            self.receive().unwrap();
        }
    }
}
