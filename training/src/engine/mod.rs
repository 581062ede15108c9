//! The programs that make the engine's weights from its own games.

mod course;
mod fit;
mod policy;
mod selfplay;

use nmoku::internals::{
    Cube, Five, HEADS, HIDDEN, LANES, LineCounts, Linear, Model, Row, Turns, ValueNetwork,
};
use std::fs;

use crate::files::{Outcome, tensor, to_bytes};
use course::{Course, Renju};

/// Runs one command line, unless it names no model.
pub fn run(arguments: &[&str]) -> Option<Outcome> {
    match arguments {
        [command, "cube", rest @ ..] => Some(run_for::<Cube>(command, rest)),
        [command, "five", rest @ ..] => Some(run_for::<Five>(command, rest)),
        [command, "renju", rest @ ..] => Some(run_for::<Renju>(command, rest)),
        [command, "lines", rest @ ..] => Some(run_for::<LineCounts<'_>>(command, rest)),
        [command, "turns", rest @ ..] => Some(run_for::<Turns<'_>>(command, rest)),
        _ => None,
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
    let fit = |base, weights: &str, epochs: &str, files: &[&str]| -> Outcome {
        let games = files.iter().map(fs::read_to_string).collect::<Result<String, _>>()?;
        Ok(fs::write(weights, encode(&fit::fit::<C>(base, &games, epochs.parse()?)?))?)
    };
    match (command, arguments) {
        ("play", [weights, games, nodes, seed]) => {
            selfplay::play::<C>(&load(weights)?, games.parse()?, nodes.parse()?, seed.parse()?)
        }
        ("duel", [first, second, pairs, nodes]) => {
            selfplay::duel::<C>([&load(first)?, &load(second)?], pairs.parse()?, nodes.parse()?)
        }
        ("fit", [weights, epochs, files @ ..]) => fit(None, weights, epochs, files),
        ("refit", [base, weights, epochs, files @ ..]) => fit(Some(load(base)?), weights, epochs, files),
        _ => Err("usage: play | fit | refit | duel, with the arguments that `train` alone lists".into()),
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
