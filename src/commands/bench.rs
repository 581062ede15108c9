//! `nmoku bench`.

use nmoku::{Controls, Position, Solver};
use serde::Serialize;

use crate::failure::Result;
use crate::{interrupt, output};

/// Positions for each of the exact searches, with and without a trained network.
const WORKLOAD: [(&str, &str); 8] = [
    ("connect4", "44444353"),
    ("connect4", "43452676"),
    ("6x5,gravity", "-"),
    ("9x7,k=5,gravity", "555555544444446666666337733772288"),
    (
        "score4",
        "1,1 1,4 4,1 2,1 3,4 2,1 4,1 1,1 1,4 4,4 2,1 1,3 1,3 1,3 1,3 3,4 1,2 4,1 \
         2,1 4,1 2,4 1,2 4,2 2,2 2,2 2,2 2,2 3,4 3,2 3,3 3,3 3,3 1,1 1,1 3,4",
    ),
    ("5x5,k=4", "-"),
    ("4x4,k=3,misere", "-"),
    ("4x4,k=3,gravity,players=3", "-"),
];

/// Run a fixed workload, whose node count changes only when the search does
#[derive(clap::Args)]
pub struct Args {
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
}

#[derive(Default, Serialize)]
struct Total {
    nodes: u64,
    seconds: f64,
}

pub fn run(args: Args) -> Result {
    let (cancel, mut total) = (interrupt::handle(), Total::default());
    for (game, moves) in WORKLOAD {
        let rules = game.parse()?;
        let mut solver =
            Solver::new(&rules, Controls::new().threads(1).memory_mib(64).cancel(cancel.clone()));
        solver.set_book(false);
        let solution = solver.solve(&Position::parse(&rules, moves)?)?;
        if cancel.is_cancelled() {
            return Ok(());
        }
        let (nodes, seconds) = (solution.nodes(), solution.elapsed().as_secs_f64());
        total = Total { nodes: total.nodes + nodes, seconds: total.seconds + seconds };
        if !args.json {
            output::print(format!("{game:<26} {}", work(nodes, seconds)))?;
        }
    }
    if args.json {
        return output::print_json(&total);
    }
    output::print(say!("bench-total", work = work(total.nodes, total.seconds)))
}

fn work(nodes: u64, seconds: f64) -> String {
    say!("solve-work", nodes = output::count(nodes), seconds = format!("{seconds:.3}"))
}
