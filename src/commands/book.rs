//! `nmoku book`.

use crate::failure::{Failure, Result};

/// Generate an opening book
#[derive(clap::Args)]
pub struct Args {}

pub fn run(_args: Args) -> Result {
    Err(Failure::Other("book is not built yet".to_owned()))
}
