//! A UGI bot for any game, to start from. Change `choose`, then measure it:
//!
//! ```text
//! cargo build --release --bins --examples
//! target/release/nmoku match score4 --seat ugi:target/release/examples/bot --seat level3
//! ```

use std::error::Error;

use nmoku::simulation::simulate;
use nmoku::{Controls, Move, Position, Rules};

/// The move after which random games most often end in a win for us.
fn choose(position: &Position) -> Option<Move> {
    let us = position.to_move()?;
    let games = (20_000 / position.rules().move_count() as u64).max(1);
    position.legal_moves().max_by_key(|&action| {
        let mut next = position.clone();
        next.play(action).expect("the move is legal");
        simulate(&next, games, &Controls::new().threads(1)).wins()[us.index()].count()
    })
}

/// Answers the commands that `nmoku match` sends.
pub fn main() -> Result<(), Box<dyn Error>> {
    let mut rules: Rules = "connect4".parse()?;
    let mut position = Position::new(&rules);
    for line in std::io::stdin().lines() {
        match line?.split_whitespace().collect::<Vec<_>>()[..] {
            ["ugi"] => println!("id name bot\noption name Game type string default {rules}\nugiok"),
            ["isready"] => println!("readyok"),
            ["setoption", "name", "Game", "value", game] => rules = game.parse()?,
            ["position", "startpos" | "fen", ref words @ ..] => {
                position = Position::parse(&rules, &words.join(" ").replace("moves", ""))?;
            }
            ["go", ..] => {
                println!("bestmove {}", rules.format_move(choose(&position).ok_or("the game is over")?))
            }
            ["quit"] => break,
            _ => {}
        }
    }
    Ok(())
}
