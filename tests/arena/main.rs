//! `nmoku match` against mock engines, and `nmoku engine` under both protocols.

#[path = "../../examples/bot.rs"]
mod bot;
mod faults;
mod matches;
mod mocks;
mod outside;
mod protocols;
mod yixin;

use std::path::Path;
use std::process::Output;
use std::time::Duration;

use serde_json::Value;

const NMOKU: &str = env!("CARGO_BIN_EXE_nmoku");

fn nmoku(arguments: &[&str], input: &str) -> Output {
    let mut command = assert_cmd::Command::new(NMOKU);
    command
        .args(arguments)
        .args(["--lang", "en"])
        .write_stdin(input)
        .timeout(Duration::from_secs(600))
        .output()
        .unwrap()
}

/// The arguments of a match. The margin is so wide that a slow machine forfeits nothing.
fn match_arguments<'a>(game: &'a str, seats: &[&'a str], flags: &[&'a str]) -> Vec<&'a str> {
    let mut arguments = vec!["match", game];
    arguments.extend(seats.iter().flat_map(|seat| ["--seat", seat]));
    for default in [["--games", "2"], ["--margin", "500"], ["--time", "0.01"], ["--threads", "1"]] {
        arguments.extend(default.iter().filter(|_| !flags.contains(&default[0])));
    }
    [arguments, flags.to_vec()].concat()
}

/// The report of a match that must succeed, and its standard error.
fn play(game: &str, seats: &[&str], flags: &[&str]) -> (Value, String) {
    let output = nmoku(&match_arguments(game, seats, &[flags, &["--json"]].concat()), "");
    let errors = String::from_utf8_lossy(&output.stderr).into_owned();
    assert_eq!(output.status.code(), Some(0), "{errors}");
    (serde_json::from_slice(&output.stdout).unwrap(), errors)
}

/// The message of a match that must be refused with this exit code, with no report.
fn refusal(code: i32, game: &str, seats: &[&str], flags: &[&str]) -> String {
    let output = nmoku(&match_arguments(game, seats, flags), "");
    let errors = String::from_utf8_lossy(&output.stderr).into_owned();
    assert_eq!((output.status.code(), &output.stdout[..]), (Some(code), &[][..]), "{errors}");
    errors
}

/// A seat's wins, draws, losses and forfeits.
fn tally(report: &Value, seat: usize) -> [u64; 4] {
    ["wins", "draws", "losses", "forfeits"].map(|key| report["seats"][seat][key].as_u64().unwrap())
}

fn saved_games(path: &Path) -> Vec<Value> {
    let text = std::fs::read_to_string(path).unwrap();
    let mut games: Vec<Value> = text.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    games.sort_by_key(|game| game["match"]["number"].as_u64());
    games
}

fn text(path: &Path) -> &str {
    path.to_str().unwrap()
}
