//! The data of the solver's move order: labels from its own searches, and batches made of them.

mod batches;
mod label;
mod sample;

use std::io::Write;
use std::path::PathBuf;

use clap::Subcommand;
use nmoku::Rules;
use nmoku::internals::Cpu;
use nmoku::internals::gravity::{GravityProver, Order};

use self::sample::Sample;
use crate::tensors::{Outcome, read_file};

#[derive(Subcommand)]
pub enum Command {
    /// Write samples of the cost of proofs to standard output
    Label {
        game: Rules,
        /// The order that the proofs use, which is otherwise by threats
        #[arg(long)]
        weights: Option<PathBuf>,
        /// The nodes to spend
        #[arg(long)]
        nodes: u64,
        /// The most that one root may take to solve
        #[arg(long)]
        hardest: u64,
        #[arg(long, default_value_t = 0)]
        seed: u64,
    },
    /// Write the layout of the weights, and then batches of samples
    Batches(batches::Batches),
}

pub fn run(command: Command) -> Outcome {
    let prover = |rules: &Rules| {
        GravityProver::<u64>::new(rules, Cpu::best(), 256 << 20)
            .ok_or("weights are for two players with gravity, on up to 64 cells")
    };
    match command {
        Command::Label { game, weights, nodes, hardest, seed } => {
            let mut prover = prover(&game)?;
            prover.set_order(match weights {
                Some(path) => Order::read(&game, &read_file(&path)?)?,
                None => Order::Threats,
            });
            let samples = label::collect(&mut prover, seed, nodes, hardest);
            Ok(std::io::stdout()
                .write_all(&Vec::from_iter(samples.into_iter().flat_map(Sample::to_bytes)))?)
        }
        Command::Batches(batches) => batches.run(&prover(&batches.game)?.grid),
    }
}
