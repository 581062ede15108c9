//! A position file in any encoding. The first byte chooses the game and how the bytes arrive.

#![no_main]

#[path = "../../src/positions/entry.rs"]
mod entry;
#[path = "../../src/lines.rs"]
mod lines;

use std::io::BufReader;

use entry::{BadEntry, Entry, ScoreColumn};
use lines::{Line, Lines};
use nmoku::{Language, Numbering};

fn read(bytes: &[u8], buffer: usize) -> Vec<Line> {
    let mut lines = Lines::new(BufReader::with_capacity(buffer, bytes));
    std::iter::from_fn(|| lines.next_line().unwrap()).collect()
}

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let Some((&choice, bytes)) = data.split_first() else { return };
    let game = ["connect4", "tictactoe", "score4", "line"][usize::from(choice % 4)];
    let rules = game.parse().unwrap();
    let mut column = ScoreColumn::new(&rules, Numbering::FromOne, choice & 4 != 0);
    column.look_ahead(&String::from_utf8_lossy(bytes));
    let lines = read(bytes, usize::from(choice / 8) + 1);
    assert_eq!(lines, read(bytes, 8192));
    for line in lines {
        let Line::Text(text) = line else { continue };
        match column.read(&text) {
            Some(Ok(Entry { record, expected, expected_sign })) => {
                assert_eq!(record.position().rules(), &rules);
                std::hint::black_box((expected, expected_sign));
            }
            Some(Err(BadEntry { cause, seems_scored })) => {
                std::hint::black_box((cause.localized(Language::English), seems_scored));
            }
            None => {}
        }
    }
});
