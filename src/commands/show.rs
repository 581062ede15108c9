//! `nmoku show`.

use nmoku::record::Ending;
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
    forbidden: Vec<String>,
    winning_lines: Vec<Vec<Vec<usize>>>,
    /// Only where a loaded game ended off the board.
    #[serde(skip_serializing_if = "Option::is_none")]
    result: Option<Verdict>,
}

#[derive(Serialize)]
struct Verdict {
    winner: Option<usize>,
    reason: &'static str,
    player: usize,
}

pub fn run(args: Args) -> Result {
    args.source.answer_each(
        |_| Ok(()),
        |(), query| {
            let position = &query.position;
            if args.source.json {
                return output::print_json(&describe(position, query.ending));
            }
            let gap = if query.line.is_some() { "\n" } else { "" };
            let board = diagram::draw(position, query.notation);
            let ended = query.ending.map(|ending| words().ending(ending, position.rules()));
            output::print(format_args!("{board}\n{}{gap}", ended.unwrap_or_else(|| words().status(position))))
        },
    )
}

fn describe(position: &Position, ending: Option<Ending>) -> Answer {
    let rules = position.rules();
    let from_one = |cell| rules.coordinates(cell).into_iter().map(|at| at + 1).collect();
    Answer {
        position: position.to_string(),
        status: position.status().as_str(),
        winner: position.winner().map(Player::number),
        to_move: position.to_move().map(Player::number),
        legal: position.legal_moves().map(|action| rules.format_move(action)).collect(),
        forbidden: position.forbidden().into_iter().map(|(action, _)| rules.format_move(action)).collect(),
        result: ending.and_then(|ending| {
            let winner = ending.winner(rules).map(Player::number);
            Some(Verdict { winner, reason: ending.reason(), player: ending.quitter()?.number() })
        }),
        winning_lines: position
            .winning_lines()
            .into_iter()
            .map(|line| line.into_iter().map(from_one).collect())
            .collect(),
    }
}
