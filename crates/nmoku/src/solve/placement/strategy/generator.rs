//! Writes the strategy books from our own proofs, the same on every run.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;

use super::super::proof::Search;
use super::super::prover::Placement;
use super::super::sequences::{Effort, Sequences};
use super::book::{Book, HEADING};
use crate::search::Budget;
use crate::search::LONGEST_SEQUENCE;
use crate::search::{Meter, Round};
use crate::{Controls, Move, Position, Rules};

/// A position whose forced sequence takes more nodes than this to find gets an entry, so play stays quick.
const SEQUENCE_NODES: u64 = 50_000;

/// The book of a game that the first player wins.
pub fn strategy_book(rules: &Rules) -> Result<Vec<u8>, Box<dyn std::error::Error>> {
    let budget = Budget::start(&Controls::new().threads(1));
    let mut prover = Placement::<1, 2>::new(rules, 1 << 30)
        .ok_or("a strategy is for two players without gravity, on up to 64 cells and 128 lines")?;
    let (orienter, mut entries) = (Book::new(rules.clone(), &[]), BTreeMap::new());
    let mut waiting = vec![Position::new(rules)];
    while let Some(mut position) = waiting.pop() {
        let (stones, map) = orienter.canonical(&position);
        let Entry::Vacant(entry) = entries.entry(stones) else { continue };
        let entry = entry.insert(None);
        let state = prover.grid.state(&position, position.next_player());
        let effort = Effort { moves: LONGEST_SEQUENCE, nodes: SEQUENCE_NODES };
        if Sequences::new(&prover.grid, 1 << 12)
            .find(&state, effort, &mut Meter::new(&budget, u64::MAX))
            .is_some()
        {
            continue;
        }
        let cell = loop {
            let updates = prover.verdicts.table.make_room(0);
            let round = Round { budget: &budget, nodes: u64::MAX, updates, batch: u64::MAX };
            let found = round.run(0..1, |_, worker| {
                let mut search = Search::new(&prover.grid, &prover.verdicts, worker, true);
                Some(search.winning_move(state)).filter(|cell| cell.is_some() || !search.worker.is_over())
            });
            if let Some(cell) = found {
                break cell.ok_or("the first player has no forced win")?;
            }
        };
        *entry = Some(map[cell] as u8);
        position.play(Move::new(cell))?;
        for reply in position.legal_moves() {
            let mut next = position.clone();
            next.play(reply)?;
            waiting.push(next);
        }
    }
    let entries = entries.into_iter().filter_map(|(stones, cell)| Some(stones.into_iter().chain([cell?])));
    Ok(format!("{HEADING}{rules}\n").bytes().chain(entries.flatten()).collect())
}
