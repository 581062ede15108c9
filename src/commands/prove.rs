//! `nmoku prove`.

use std::path::{Path, PathBuf};
use std::time::Instant;

use nmoku::proving::Leaves;
use nmoku::{Outcome, Position};
use nmoku_prove::Report;
use serde::Serialize;

use super::verify::claim_in_words;
use crate::failure::{Failure, Result};
use crate::output::count;
use crate::{flags, output, progress};

/// Write a proof of a position's outcome to a file, resuming if it exists
#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    game: flags::Game,

    /// The proof to write or continue
    #[arg(long, value_name = "FILE", required_unless_present = "estimate")]
    out: Option<PathBuf>,

    /// Sample what the proof would cost, and write nothing
    #[arg(long)]
    estimate: bool,

    /// With --estimate, sample this many paths
    #[arg(long, value_name = "N", default_value_t = 100, value_parser = clap::value_parser!(u64).range(1..))]
    paths: u64,

    /// Leave a position to the solver if it takes at most this many nodes
    #[arg(long, value_name = "N", default_value_t = Leaves::USUAL_NODES)]
    #[arg(value_parser = clap::value_parser!(u64).range(1..1 << 50))]
    leaf_nodes: u64,

    /// Count a leaf's nodes from an empty table: a larger proof, and a book that needs less time a move
    #[arg(long)]
    fresh: bool,

    /// Take in these finished proofs of later positions
    #[arg(long, value_name = "FILE", num_args = 1.., conflicts_with = "estimate")]
    parts: Vec<PathBuf>,

    /// Print one JSON object
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    search: flags::Search,
}

#[derive(Serialize)]
struct Answer<Rest> {
    game: String,
    position: String,
    #[serde(flatten)]
    rest: Rest,
    nodes: u64,
    seconds: f64,
}

#[derive(Serialize)]
struct Grown {
    outcome: &'static str,
    complete: bool,
    positions: u64,
    open: u64,
}

#[derive(Serialize)]
struct Estimated {
    estimated_nodes: f64,
    estimated_range: [f64; 2],
    estimated_tree_nodes: f64,
    estimated_seconds: f64,
    paths: u64,
    refuted: u64,
}

pub fn run(args: Args) -> Result {
    let position = args.game.position()?;
    match &args.out {
        Some(path) if !args.estimate => args.prove(&position, path),
        _ => args.estimate(&position),
    }
}

impl Args {
    fn leaves(&self) -> Leaves {
        Leaves { nodes: self.leaf_nodes, are_fresh: self.fresh }
    }

    fn prove(&self, position: &Position, path: &Path) -> Result {
        let in_words = |key, Report { positions, open, nodes, .. }| {
            say!(key, positions = count(positions), open = count(open), nodes = count(nodes))
        };
        let (started, controls) = (Instant::now(), self.search.controls());
        let update = &mut |report| progress::show_since(started, in_words("prove-progress", report));
        nmoku_prove::add_parts(path, position, self.leaves(), &self.parts).map_err(Failure::of_saving)?;
        let report = nmoku_prove::prove(path, position, self.leaves(), &controls, update)
            .map_err(Failure::of_saving)?;
        let Report { outcome, positions, open, nodes } = report;
        let complete = outcome != Outcome::Unknown;
        if self.json {
            return print_json(
                position,
                Grown { outcome: outcome.as_str(), complete, positions, open },
                nodes,
                started,
            );
        }
        if complete {
            output::print(claim_in_words(position, outcome))?;
        }
        output::print(in_words(if complete { "prove-complete" } else { "prove-stopped" }, report))
    }

    fn estimate(&self, position: &Position) -> Result {
        let (started, sampling) = (Instant::now(), (self.paths, self.search.seed.unwrap_or(0)));
        let update = &mut |paths| {
            progress::show_since(started, say!("prove-sampling", paths = paths, total = self.paths))
        };
        let estimate =
            nmoku_prove::estimate(position, self.leaves(), sampling, &self.search.controls(), update)?
                .ok_or_else(|| Failure::Other(say!("prove-no-path")))?;
        let (paths, refuted) = (estimate.paths, estimate.refuted);
        let estimated_seconds =
            started.elapsed().as_secs_f64() * estimate.nodes / estimate.spent.max(1) as f64;
        if self.json {
            let rest = Estimated {
                estimated_nodes: estimate.nodes.round(),
                estimated_range: estimate.range.map(f64::round),
                estimated_tree_nodes: estimate.tree_nodes.round(),
                estimated_seconds,
                paths,
                refuted,
            };
            return print_json(position, rest, estimate.spent, started);
        }
        let [nodes, low, high, seconds] =
            [estimate.nodes, estimate.range[0], estimate.range[1], estimated_seconds].map(roughly);
        output::print(say!("prove-estimate", nodes = nodes, low = low, high = high, seconds = seconds))?;
        output::print(say!("prove-paths", paths = paths, refuted = refuted))
    }
}

fn print_json(position: &Position, rest: impl Serialize, nodes: u64, started: Instant) -> Result {
    let (game, seconds) = (position.rules().to_string(), started.elapsed().as_secs_f64());
    output::print_json(&Answer { game, position: position.to_string(), rest, nodes, seconds })
}

fn roughly(number: f64) -> String {
    if number < 1e4 { count(number.ceil() as u64) } else { format!("{number:.1e}") }
}
