//! The programs that make the weights of the engine and the solver. Not part of the stable interface.

use std::error::Error;

/// Runs one command line of `examples/train.rs`.
pub fn run(arguments: &[&str]) -> Result<(), Box<dyn Error>> {
    match arguments {
        ["move-order", rest @ ..] => crate::solve::gravity::train::run(rest),
        _ => crate::engine::training::run(arguments),
    }
}
