//! `nmoku match`.

use crate::failure::{Failure, Result};

/// Play a match between engines
#[derive(clap::Args)]
pub struct Args {}

pub fn run(_args: Args) -> Result {
    Err(Failure::Other("match is not built yet".to_owned()))
}
