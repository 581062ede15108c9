//! `nmoku info`.

use serde::Serialize;

use crate::failure::Result;
use crate::flags;
use crate::locale::words;
use crate::output::{self, count};

/// Describe a game
#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    game: flags::Game,

    /// Print a JSON object
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Answer<'a> {
    game: String,
    cells: usize,
    lines: u64,
    players: usize,
    size: &'a [usize],
    k: usize,
}

pub fn run(args: Args) -> Result {
    let position = args.game.position()?;
    let rules = position.rules();
    let (game, cells, lines, players) =
        (rules.to_string(), rules.cell_count(), rules.line_count(), rules.player_count());
    if args.json {
        return output::print_json(&Answer { game, cells, lines, players, size: rules.size(), k: rules.k() });
    }
    let name = rules.preset_name().map_or(game.clone(), |preset| format!("{game} ({preset})"));
    output::print(output::table(&[
        [say!("info-game"), name],
        [say!("info-rules"), words().rules(rules)],
        [say!("info-cells"), count(cells as u64)],
        [say!("info-lines"), count(lines)],
        [say!("info-players"), players.to_string()],
        [say!("info-move"), words().numbered(args.game.spelling.notation()).move_form(rules)],
    ]))
}
