//! A position file in any encoding. The first byte chooses the game and how the bytes arrive.

#![no_main]

#[path = "../../src/positions/entry.rs"]
mod entry;
#[path = "../../src/lines.rs"]
mod lines;

use std::io::BufReader;

use entry::{BadEntry, ScoreColumn};
use lines::{Line, Lines};

fn read(bytes: &[u8], buffer: usize) -> Vec<Line> {
    let mut lines = Lines::new(BufReader::with_capacity(buffer, bytes));
    std::iter::from_fn(|| lines.next_line().unwrap()).collect()
}

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let Some((&choice, bytes)) = data.split_first() else { return };
    let game = ["connect4", "tictactoe", "score4", "line"][usize::from(choice % 4)];
    let mut column = ScoreColumn::new(&game.parse().unwrap(), choice & 4 != 0);
    let lines = read(bytes, usize::from(choice / 8) + 1);
    assert_eq!(lines, read(bytes, 8192));
    for line in lines {
        if let Line::Text(text) = line
            && let Some(Err(BadEntry { cause, seems_scored })) = column.read(&text)
        {
            std::hint::black_box((cause.to_string(), seems_scored));
        }
    }
});
