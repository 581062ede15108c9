//! `nmoku engine`.

use crate::failure::{Failure, Result};

/// Act as a UGI or Gomocup engine on standard input
#[derive(clap::Args)]
pub struct Args {}

pub fn run(_args: Args) -> Result {
    Err(Failure::Other("engine is not built yet".to_owned()))
}
