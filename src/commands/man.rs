//! `nmoku man`.

use std::path::PathBuf;

use clap_mangen::Man;

use crate::failure::{Failure, Result};
use crate::output;

/// Print the man page, or write one for each command
#[derive(clap::Args)]
pub struct Args {
    /// Write nmoku.1, nmoku-play.1 and the others into this folder
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
}

pub fn run(args: Args, program: clap::Command) -> Result {
    let program = program.disable_help_subcommand(true);
    let Some(folder) = args.out else {
        let mut page = Vec::new();
        Man::new(program).render(&mut page).map_err(Failure::Output)?;
        return output::print_unended(&String::from_utf8_lossy(&page));
    };
    std::fs::create_dir_all(&folder).and_then(|()| clap_mangen::generate_to(program, &folder)).map_err(
        |cause| {
            Failure::Other(say!(
                "folder-unwritable",
                path = folder.display().to_string(),
                cause = cause.to_string()
            ))
        },
    )
}
