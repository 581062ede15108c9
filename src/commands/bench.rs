//! `nmoku bench`.

use crate::failure::{Failure, Result};

/// Run a fixed workload, whose node count changes only when the search does
#[derive(clap::Args)]
pub struct Args {}

pub fn run(_args: Args) -> Result {
    Err(Failure::Other("bench is not built yet".to_owned()))
}
