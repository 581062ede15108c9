//! `nmoku completions`.

use clap_complete::Shell;

use crate::failure::Result;
use crate::output;

/// Print a script that makes a shell complete commands and flags
#[derive(clap::Args)]
pub struct Args {
    /// The shell that will read the script
    #[arg(ignore_case = true)]
    shell: Shell,
}

pub fn run(args: Args, mut program: clap::Command) -> Result {
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut program, "nmoku", &mut script);
    output::print_unended(&String::from_utf8_lossy(&script))
}
