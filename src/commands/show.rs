//! `nmoku show`.

use nmoku::{Player, Position};
use serde::Serialize;

use crate::failure::Result;
use crate::locale::words;
use crate::positions::Source;
use crate::{diagram, output};

/// Draw a position
#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    source: Source,
}

#[derive(Serialize)]
struct Answer {
    position: String,
    status: &'static str,
    winner: Option<usize>,
    to_move: Option<usize>,
    legal: Vec<String>,
    winning_lines: Vec<Vec<Vec<usize>>>,
}

pub fn run(args: Args) -> Result {
    args.source.answer_each(
        |_| Ok(()),
        |(), query| {
            let position = &query.position;
            if args.source.json {
                return output::print_json(&describe(position));
            }
            let gap = if query.line.is_some() { "\n" } else { "" };
            let board = diagram::draw(position, query.notation);
            output::print(format_args!("{board}\n{}{gap}", words().status(position)))
        },
    )
}

fn describe(position: &Position) -> Answer {
    let rules = position.rules();
    let from_one = |cell| rules.coordinates(cell).into_iter().map(|at| at + 1).collect();
    Answer {
        position: position.to_string(),
        status: position.status().as_str(),
        winner: position.winner().map(Player::number),
        to_move: position.to_move().map(Player::number),
        legal: position.legal_moves().map(|action| rules.format_move(action)).collect(),
        winning_lines: position
            .winning_lines()
            .into_iter()
            .map(|line| line.into_iter().map(from_one).collect())
            .collect(),
    }
}
