//! Writes the weights in `../weights` from the solver's own searches. `docs/solver.md` gives the commands.

mod fit;
mod label;
mod sample;

use std::error::Error;
use std::fs;

use self::sample::Sample;
use super::cpu::Kernel;
use super::network::Network;
use super::prover::GravityProver;
use crate::Rules;

const USAGE: &str =
    "usage: label GAME WEIGHTS|- SEED MILLION_NODES HARDEST SAMPLES | fit GAME WEIGHTS EPOCHS SAMPLES...";

/// Runs one step of training.
pub(crate) fn run(arguments: &[&str]) -> Result<(), Box<dyn Error>> {
    let [step, game, weights, rest @ ..] = arguments else { return Err(USAGE.into()) };
    let rules: Rules = game.parse()?;
    let kernel = Kernel::four_in_a_row().pop().filter(|_| rules.k() == 4);
    let prover = kernel.and_then(|kernel| GravityProver::new(&rules, kernel, 256 << 20));
    let mut prover = prover.ok_or("networks are for four in a row with gravity, on up to 64 cells")?;
    match (*step, rest) {
        ("label", [seed, millions, hardest, samples]) => {
            prover.set_network(match *weights {
                "-" => None,
                path => {
                    let network = Network::from_bytes(&rules, &fs::read(path)?);
                    Some(Box::leak(Box::new(network.ok_or("the weights are for another board")?)))
                }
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
            fs::write(weights, fit::fit(&prover.grid, &samples, epochs.parse()?))?;
        }
        _ => return Err(USAGE.into()),
    }
    Ok(())
}
