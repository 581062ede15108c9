//! `nmoku engine`.

use nmoku::engine::Level;
use nmoku_arena::speak::{self, Settings};

use crate::failure::Result;
use crate::flags;

/// Act as a UGI or Gomocup engine on standard input
#[derive(clap::Args)]
pub struct Args {
    /// The game, until the manager names another
    #[arg(default_value = "connect4")]
    game: String,

    /// The strength, from 1 to 8
    #[arg(long, value_name = "N", default_value_t = 8, value_parser = clap::value_parser!(u8).range(1..=8))]
    level: u8,

    #[command(flatten)]
    search: flags::Search,
}

pub fn run(args: Args) -> Result {
    let settings = Settings {
        rules: args.game.parse()?,
        level: Level::new(args.level.into()).unwrap_or(Level::MAX),
        time: args.search.time,
        threads: args.search.threads.map(usize::from),
        memory_mib: args.search.memory.map(|mib| mib as usize),
        seed: args.search.seed,
    };
    speak::run(std::io::stdin().lock(), std::io::stdout(), settings);
    Ok(())
}
