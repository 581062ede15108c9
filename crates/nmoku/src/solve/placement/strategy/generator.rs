//! Writes the strategy books from our own proofs, the same on every run:
//!
//! ```text
//! cargo test --lib write_qubic_strategy -- --ignored
//! ```

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;

use super::super::Placement;
use super::super::forcing::{Effort, Forcing, LONGEST_SEQUENCE};
use super::super::proof::Search;
use super::book::{Book, HEADING};
use crate::search::Budget;
use crate::solve::general::{Pace, Round};
use crate::{Controls, Move, Position, Rules};

/// A position whose forced sequence takes more nodes than this to find gets an entry, so play stays quick.
const SEQUENCE_NODES: u64 = 50_000;

/// The book of a game that the first player wins.
fn generate(rules: &Rules) -> Vec<u8> {
    let budget = Budget::start(&Controls::new().threads(1));
    let mut prover = Placement::<1, 2>::new(rules, 1 << 30).unwrap();
    let (orienter, mut entries) = (Book::new(rules.clone(), &[]), BTreeMap::new());
    let mut waiting = vec![Position::new(rules)];
    while let Some(mut position) = waiting.pop() {
        let (stones, map) = orienter.canonical(&position);
        let Entry::Vacant(entry) = entries.entry(stones) else { continue };
        let entry = entry.insert(None);
        let state = prover.grid.state(&position, position.next_player());
        let effort = Effort { moves: LONGEST_SEQUENCE, nodes: SEQUENCE_NODES };
        if Pace::alone(&budget, u64::MAX, |pace| {
            Forcing::new(&prover.grid, 1 << 12).find(&state, effort, pace)
        })
        .is_some()
        {
            continue;
        }
        let cell = loop {
            let updates = prover.verdicts.table.make_room(0);
            let round = Round { budget: &budget, nodes: u64::MAX, updates, batch: u64::MAX, most_threads: 1 };
            let found = round.run(|pace| {
                let cell = Search::new(&prover.grid, &prover.verdicts, pace).winning_move(state);
                assert!(cell.is_some() || pace.is_over(), "{position:?} is not won");
                cell
            });
            if let Some(cell) = found {
                break cell;
            }
        };
        *entry = Some(map[cell] as u8);
        position.play(Move::new(cell)).unwrap();
        for reply in position.legal_moves() {
            let mut next = position.clone();
            next.play(reply).unwrap();
            waiting.push(next);
        }
    }
    let entries = entries.into_iter().filter_map(|(stones, cell)| Some(stones.into_iter().chain([cell?])));
    format!("{HEADING}{rules}\n").bytes().chain(entries.flatten()).collect()
}

#[test]
#[ignore = "rewrites the embedded book"]
fn write_qubic_strategy() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/src/solve/placement/strategy/qubic.bin");
    std::fs::write(path, generate(&"qubic".parse().unwrap())).unwrap();
}
