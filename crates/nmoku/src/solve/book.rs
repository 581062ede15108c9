//! Exact scores of openings on flat gravity boards of up to 64 cells, as `nmoku book` wrote them.
//!
//! A book's first line ends in its game. Each other line is a packed word, its score, and its cost.

use std::collections::HashMap;
use std::sync::OnceLock;

use crate::game::{Permutation, least_image};
use crate::{Position, Rules};

const TEXTS: [&str; 1] = [include_str!("books/7x6.txt")];

/// The game's symmetries, and scores by each position's least image.
type Book = (Vec<Permutation>, HashMap<u128, i32>);

/// The score of a position for the player to move, if a book has it or its mirror image.
pub(super) fn score(position: &Position) -> Option<i32> {
    static BOOKS: [OnceLock<Book>; TEXTS.len()] = [const { OnceLock::new() }; TEXTS.len()];
    let rules = position.rules();
    let game = (rules.has_gravity() && rules.is_packable()).then(|| rules.to_string())?;
    let place = TEXTS
        .iter()
        .position(|text| text.lines().next().and_then(|line| line.rsplit(' ').next()) == Some(&game))?;
    let (group, scores) = BOOKS[place].get_or_init(|| parse(rules, TEXTS[place]));
    scores.get(&least_image(group, position.indexed_stones()).0).copied()
}

fn parse(rules: &Rules, text: &str) -> Book {
    let (group, movers) = (rules.symmetries(2), rules.schedule().movers(0..rules.cell_count()));
    let mut stones = Vec::new();
    let entry = |line: &str| {
        let mut words = line.split(' ');
        let (moves, score) = (words.next()?, words.next()?.parse().ok()?);
        let mut landings: [usize; 9] = std::array::from_fn(|column| column);
        stones.clear();
        for (column, mover) in moves.bytes().filter_map(|digit| digit.checked_sub(b'1')).zip(&movers[..]) {
            stones.push((landings[usize::from(column)], mover.index()));
            landings[usize::from(column)] += rules.move_count();
        }
        Some((least_image(&group, stones.iter().copied()).0, score))
    };
    let scores = text.lines().skip(1).filter_map(entry).collect();
    (group, scores)
}
