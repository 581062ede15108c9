//! How each player's stones look in plain text: a letter, so that colour is never the only difference.

use clap::builder::styling::{AnsiColor, Style};
use nmoku::Player;
use nmoku_session::letter;

const COLOURS: [AnsiColor; 6] = [
    AnsiColor::Red,
    AnsiColor::Yellow,
    AnsiColor::Cyan,
    AnsiColor::Green,
    AnsiColor::Magenta,
    AnsiColor::Blue,
];

pub fn style(player: Player) -> Style {
    COLOURS[player.index() % COLOURS.len()].on_default().bold()
}

/// The letter in its colour.
pub fn painted(player: Player) -> String {
    format!("{0}{1}{0:#}", style(player), letter(player))
}
