//! `nmoku serve`.

use crate::failure::{Failure, Result};

/// Start the browser app
#[derive(clap::Args)]
pub struct Args {}

pub fn run(_args: Args) -> Result {
    Err(Failure::Other("serve is not built yet".to_owned()))
}
