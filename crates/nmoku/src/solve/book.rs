//! Exact scores of openings on flat gravity boards, as `nmoku book` wrote them.
//!
//! A book's first line ends in its game. Each other line is a packed word, its score, and its cost.

use std::collections::HashMap;
use std::sync::OnceLock;

use crate::{Position, Rules};

const TEXTS: [&str; 1] = [include_str!("books/7x6.txt")];

/// The score of a position for the player to move, if a book has it or its mirror image.
pub(super) fn score(position: &Position) -> Option<i32> {
    static BOOKS: [OnceLock<HashMap<u128, i32>>; TEXTS.len()] = [const { OnceLock::new() }; TEXTS.len()];
    let rules = position.rules();
    let game = (rules.has_gravity() && rules.is_packable()).then(|| rules.to_string())?;
    let place = TEXTS
        .iter()
        .position(|text| text.lines().next().and_then(|line| line.rsplit(' ').next()) == Some(&game))?;
    let stones = position.stones().iter().enumerate();
    let key = key(
        rules,
        stones.filter_map(|(cell, stone)| Some((cell % rules.move_count(), stone.as_ref()?.index()))),
    );
    BOOKS[place].get_or_init(|| parse(rules, TEXTS[place])).get(&key).copied()
}

fn parse(rules: &Rules, text: &str) -> HashMap<u128, i32> {
    let entry = |line: &str| {
        let mut words = line.split(' ');
        let (moves, score) = (words.next()?, words.next()?.parse().ok()?);
        let columns = moves.bytes().filter_map(|digit| digit.checked_sub(b'1')).map(usize::from);
        Some((key(rules, columns.zip([0, 1].into_iter().cycle())), score))
    };
    text.lines().skip(1).filter_map(entry).collect()
}

/// A number that only a position and its mirror image share, from each stone's column and player, bottom first.
fn key(rules: &Rules, stones: impl Iterator<Item = (usize, usize)>) -> u128 {
    let mut columns = [1; 9];
    stones.for_each(|(column, player)| columns[column] = columns[column] << 1 | player as u128);
    let (columns, bits) = (&columns[..rules.move_count()], rules.size()[1] + 1);
    let append = |key: u128, column: &u128| key << bits | column;
    columns.iter().fold(0, append).min(columns.iter().rfold(0, append))
}
