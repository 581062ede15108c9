//! Writes the weights in `../weights` from the solver's own searches. `docs/solver.md` gives the commands.

mod descent;
mod fit_linear;
mod fit_network;
mod label;
mod sample;

use std::error::Error;
use std::fs;

use nmoku::Rules;
use nmoku::internals::Cpu;
use nmoku::internals::gravity::{GravityProver, Order};

use self::sample::Sample;

const USAGE: &str =
    "usage: label GAME WEIGHTS|- SEED MILLION_NODES HARDEST SAMPLES | fit GAME WEIGHTS EPOCHS SAMPLES...";

/// Runs one step of training.
pub fn run(arguments: &[&str]) -> Result<(), Box<dyn Error>> {
    let [step, game, weights, rest @ ..] = arguments else { return Err(USAGE.into()) };
    let rules: Rules = game.parse()?;
    let prover = GravityProver::<u64>::new(&rules, Cpu::best(), 256 << 20);
    let mut prover = prover.ok_or("weights are for four in a row with gravity, on up to 64 cells")?;
    match (*step, rest) {
        ("label", [seed, millions, hardest, samples]) => {
            prover.set_order(if *weights == "-" {
                Order::Threats
            } else {
                Order::read(&rules, &fs::read(weights)?)?
            });
            let found = label::collect(
                &mut prover,
                seed.parse()?,
                millions.parse::<u64>()? * 1_000_000,
                hardest.parse()?,
            );
            eprintln!("{} samples", found.len());
            fs::write(samples, found.into_iter().flat_map(Sample::to_bytes).collect::<Vec<u8>>())?;
        }
        ("fit", [epochs, paths @ ..]) => {
            let mut samples = Vec::new();
            for path in paths {
                samples.extend(fs::read(path)?.as_chunks().0.iter().map(Sample::from_bytes));
            }
            let fitted = match prover.grid.is_solid() {
                true => fit_linear::fit(&prover.grid, samples, epochs.parse()?),
                false => fit_network::fit(&prover.grid, &samples, epochs.parse()?),
            };
            fs::write(weights, fitted)?;
        }
        _ => return Err(USAGE.into()),
    }
    Ok(())
}
