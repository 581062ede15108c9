//! `nmoku review`.

use crate::failure::{Failure, Result};

/// Mark the moves of a saved game that changed its value
#[derive(clap::Args)]
pub struct Args {}

pub fn run(_args: Args) -> Result {
    Err(Failure::Other("review is not built yet".to_owned()))
}
