//! `nmoku best`.

use crate::failure::{Failure, Result};

/// Give the computer's move
#[derive(clap::Args)]
pub struct Args {}

pub fn run(_args: Args) -> Result {
    Err(Failure::Other("best is not built yet".to_owned()))
}
