//! The programs that make the engine's weights and measure it from inside. `examples/train.rs` runs them.

mod fit;
mod policy;
mod selfplay;
mod uct;

use std::error::Error;
use std::fs;
use std::time::Duration;

use super::models::Cube;
use super::models::Five;
use super::models::Model;
use crate::board::region::{LineCounts, Region};
use crate::nn::value::{HEADS, HIDDEN, LANES, ValueNetwork};
use crate::nn::{Linear, Row, tensor, to_bytes};
use crate::search::Budget;
use crate::{Controls, Position};

type Outcome<T = ()> = Result<T, Box<dyn Error>>;

const USAGE: &str = "\
train play MODEL WEIGHTS GAMES NODES SEED       print games of self-play
train fit MODEL WEIGHTS EPOCHS FILE...          write weights fitted to those games
train duel MODEL WEIGHTS WEIGHTS PAIRS NODES    score the first weights against the second
train uct GAME GAMES SECONDS                    play level 8 against plain UCT in every other seat
train move-order ...                            the solver's networks
train strategy GAME FILE                        write the first player's winning strategy
MODEL is cube, five or lines. To play, WEIGHTS may be `blank`.";

/// A model, and the games that it learns from.
trait Course {
    type Model<'a>: Model;
    const GAMES: &[&str];

    fn with_model<T>(position: &Position, work: impl FnOnce(Self::Model<'_>) -> T) -> T;
}

impl Course for Cube {
    type Model<'a> = Self;
    const GAMES: &[&str] = &["score4"];

    fn with_model<T>(position: &Position, work: impl FnOnce(Self) -> T) -> T {
        work(Self::new(position))
    }
}

impl Course for Five {
    type Model<'a> = Self;
    const GAMES: &[&str] = &["gomoku"];

    fn with_model<T>(position: &Position, work: impl FnOnce(Self) -> T) -> T {
        work(Self::new(position))
    }
}

impl Course for LineCounts<'_> {
    type Model<'a> = LineCounts<'a>;
    const GAMES: &'static [&'static str] = &[
        "connect4",
        "10x7,gravity",
        "8x8,gravity",
        "9x6,gravity",
        "7x7,gravity,wrap",
        "10x9,k=5,gravity",
        "score4",
        "5x5x4,gravity",
        "5x5x5,k=5,gravity",
        "4^4,gravity",
        "qubic",
        "4^4",
        "5^3",
        "7x7x7,k=5",
        "6x6x6,k=6",
        "6x6,k=4",
        "11x11,k=5",
        "9x9,k=5,wrap",
        "12x12,k=6",
        "6x5,k=4,gravity,misere",
        "5x5,k=3,misere",
        "4^3,misere",
    ];

    fn with_model<T>(position: &Position, work: impl FnOnce(LineCounts<'_>) -> T) -> T {
        work(LineCounts::new(&Region::new(position, |_| false, &Budget::start(&Controls::new()))))
    }
}

/// Runs one command line.
pub(crate) fn run(arguments: &[&str]) -> Outcome {
    match arguments {
        ["uct", game, games, seconds] => {
            uct::measure(&game.parse()?, games.parse()?, Duration::try_from_secs_f64(seconds.parse()?)?)
        }
        [command, "cube", rest @ ..] => run_for::<Cube>(command, rest),
        [command, "five", rest @ ..] => run_for::<Five>(command, rest),
        [command, "lines", rest @ ..] => run_for::<LineCounts<'_>>(command, rest),
        _ => Err(USAGE.into()),
    }
}

fn run_for<C: Course>(command: &str, arguments: &[&str]) -> Outcome {
    let load = |path: &str| -> Outcome<ValueNetwork> {
        match path {
            "blank" => Ok(ValueNetwork {
                rows: vec![Row::ZERO; C::Model::VALUE_ROWS],
                heads: vec![fit::BLANK_HEAD; HEADS],
                policy: Linear(vec![0; C::Model::POLICY_WEIGHTS]),
            }),
            _ => Ok(C::Model::read_network(&fs::read(path)?).map_err(|misfit| format!("{path}: {misfit}"))?),
        }
    };
    match (command, arguments) {
        ("play", [weights, games, nodes, seed]) => {
            selfplay::play::<C>(&load(weights)?, games.parse()?, nodes.parse()?, seed.parse()?)
        }
        ("duel", [first, second, pairs, nodes]) => {
            selfplay::duel::<C>([&load(first)?, &load(second)?], pairs.parse()?, nodes.parse()?)
        }
        ("fit", [weights, epochs, files @ ..]) => {
            let games = files.iter().map(fs::read_to_string).collect::<Result<String, _>>()?;
            Ok(fs::write(weights, encode(&fit::fit::<C>(&games, epochs.parse()?)?))?)
        }
        _ => Err(USAGE.into()),
    }
}

/// The inverse of [`ValueNetwork::read`].
fn encode(network: &ValueNetwork) -> Vec<u8> {
    let rows: Vec<i16> = network.rows.iter().flat_map(|row| row.0).collect();
    let heads: Vec<f32> = network.heads.iter().flat_map(|head| head.0).flatten().collect();
    to_bytes(&[
        ("rows", tensor(&[network.rows.len(), LANES], &rows)),
        ("heads", tensor(&[HEADS, LANES + 2, HIDDEN], &heads)),
        ("policy", tensor(&[network.policy.0.len()], &network.policy.0)),
    ])
}
