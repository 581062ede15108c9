//! `nmoku best`.

use std::time::Instant;

use nmoku::engine::{Engine, Level};
use serde::Serialize;

use crate::failure::Result;
use crate::positions::Source;
use crate::{flags, output, progress};

/// Give the computer's move
#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    source: Source,

    /// How well to play, from 1 to 8. Level 8 thinks for 2 seconds unless --time is given
    #[arg(long, value_name = "1..8", default_value = "8", value_parser = flags::level, allow_negative_numbers = true)]
    level: Level,

    #[command(flatten)]
    search: flags::Search,
}

#[derive(Serialize)]
struct Answer {
    position: String,
    r#move: String,
    seconds: f64,
}

pub fn run(args: Args) -> Result {
    args.source.answer_each(
        |rules| Ok(Engine::new(rules, args.search.controls().on_progress(progress::of_work))),
        |engine, query| {
            let (position, started) = (&query.position, Instant::now());
            let action = engine.best_move(position, args.level)?;
            let text = query.notation.format_move(position.rules(), action);
            if args.source.json {
                let (r#move, seconds) =
                    (position.rules().format_move(action), started.elapsed().as_secs_f64());
                output::print_json(&Answer { position: position.to_string(), r#move, seconds })
            } else if query.line.is_some() {
                output::print(format!("{}\t{text}", query.notation.format_position(position)))
            } else {
                output::print(text)
            }
        },
    )
}
