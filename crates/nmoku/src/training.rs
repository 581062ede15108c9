//! The programs that make the weights of the engine and the solver. Not part of the stable interface.

use std::error::Error;

/// Runs one command line of `examples/train.rs`.
pub fn run(arguments: &[&str]) -> Result<(), Box<dyn Error>> {
    match arguments {
        ["move-order", rest @ ..] => crate::solve::gravity::train::run(rest),
        ["strategy", game, path] => Ok(std::fs::write(
            path,
            crate::solve::placement::strategy::generator::strategy_book(&game.parse()?)?,
        )?),
        _ => crate::engine::training::run(arguments),
    }
}
