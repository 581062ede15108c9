//! `nmoku play`.

use crate::failure::{Failure, Result};

/// Play a game
#[derive(Default, clap::Args)]
pub struct Args {}

pub fn run(_args: Args) -> Result {
    Err(Failure::Other("play is not built yet".to_owned()))
}
