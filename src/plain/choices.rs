//! An opening's choice as it is asked for and typed.

use nmoku::table::{Choice, Table};
use nmoku_session::{Words, letter};

use crate::failure::{Failure, Result};

/// The options, numbered from 1.
pub fn list(table: &Table, words: Words) -> String {
    let line = |(choice, number)| match choice {
        Choice::Side(side) => format!("  {number}  {} ({})", words.choice(choice), letter(side)),
        Choice::PlaceTwo => format!("  {number}  {}", words.choice(choice)),
    };
    table.options().into_iter().zip(1usize..).map(line).collect::<Vec<_>>().join("\n")
}

/// Reads an option's number, or a word for it. `text` is in lower case.
pub fn read(table: &Table, text: &str) -> Result<Choice> {
    const WORDS: [&[&str]; 3] = [
        &["1", "x", "first", "black", "先手", "黒"],
        &["2", "o", "second", "white", "後手", "白"],
        &["3", "more", "place"],
    ];
    let options = table.options();
    let is_meant = |(&choice, words): (&Choice, &[&str])| {
        (words.contains(&text) || text.parse() == Ok(choice)).then_some(choice)
    };
    let meant = options.iter().zip(WORDS).find_map(is_meant);
    meant.ok_or_else(|| Failure::Input(say!("play-choose-number", last = options.len())))
}
