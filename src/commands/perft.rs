//! `nmoku perft`.

use std::num::NonZeroUsize;
use std::path::PathBuf;

use nmoku::simulation::perft;
use serde::Serialize;

use crate::failure::{Failure, Result};
use crate::{flags, output, progress};

/// Count the move sequences of a given length
#[derive(clap::Args)]
#[command(
    override_usage = "nmoku perft [OPTIONS] <GAME> <DEPTH> [MOVES]...\n       nmoku perft [OPTIONS] --load <FILE> [GAME] <DEPTH>"
)]
pub struct Args {
    /// The game, the number of moves in a sequence, and any moves to start after
    #[arg(value_name = "GAME DEPTH [MOVES]", required = true, allow_negative_numbers = true)]
    words: Vec<String>,

    /// Take the game and its moves from a .json, .psq or .sgf record
    #[arg(long, value_name = "FILE")]
    load: Option<PathBuf>,

    /// Take this game of a file that holds several, counted from 1
    #[arg(long = "game", value_name = "N", requires = "load")]
    number: Option<NonZeroUsize>,

    #[command(flatten)]
    spelling: flags::Spelling,

    /// Print a JSON object
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    search: flags::Search,
}

#[derive(Serialize)]
struct Answer {
    nodes: u64,
    complete: bool,
    seconds: f64,
}

pub fn run(args: Args) -> Result {
    let usage = || Failure::Input(say!("perft-usage"));
    let (game, depth, moves) = match (&args.load, &*args.words) {
        (None, [game, depth, moves @ ..]) => (Some(game.clone()), depth, moves.to_vec()),
        (Some(_), [game @ .., depth]) if game.len() <= 1 => (game.first().cloned(), depth, Vec::new()),
        _ => return Err(usage()),
    };
    let position = flags::Game { game, moves, load: args.load, number: args.number, spelling: args.spelling }
        .position()?;
    let depth = depth.trim().parse().map_err(|_| usage())?;
    let count = perft(&position, depth, &args.search.controls().on_progress(progress::of_search));
    let (nodes, complete) = (count.nodes(), count.is_complete());
    match (args.json, complete) {
        (true, _) => output::print_json(&Answer { nodes, complete, seconds: count.elapsed().as_secs_f64() }),
        (false, true) => output::print(nodes),
        (false, false) => output::print(say!("perft-partial", nodes = nodes.to_string())),
    }
}
