//! Plays out proven wins: by the shortest forced sequence, and until there is one, by a strategy book.

mod book;
#[cfg(feature = "training")]
pub(crate) mod generator;

use book::Book;

use super::prover::{PATH, on_smallest_grid};
use super::sequences::{Effort, Sequences};
use crate::board::line_sets::LineTable;
use crate::search::Budget;
use crate::search::LONGEST_SEQUENCE;
use crate::search::Meter;
use crate::{Move, Position};

/// The nodes spent on looking for the shortest forced sequence, before settling for any.
const SHORTEST_NODES: u64 = 1 << 17;
/// The nodes spent on looking for any: far more than a position left out of a book needs, as the books' test shows.
const MOST_NODES: u64 = 1 << 23;

/// Whether a strategy book has this position, which the player to move then wins.
pub(crate) fn is_book_win(position: &Position) -> bool {
    Book::embedded(position.rules()).is_some_and(|book| book.reply(position).is_some())
}

/// A move that keeps a proven win for the player to move. Whatever the reply, there is such a move again.
///
/// `None` means that no win is known, or that the budget ran out. A book makes the first player's win in Qubic certain.
pub(crate) fn winning_move(position: &Position, uses_book: bool, budget: &Budget) -> Option<Move> {
    if position.is_over() || !PATH.suits(position.rules().traits()) {
        return None;
    }
    let book = Book::embedded(position.rules()).filter(|_| uses_book);
    book.and_then(|book| book.reply(position)).or_else(|| on_smallest_grid!(forcing_move(position, budget))?)
}

/// `None` if the game does not fit this size of grid.
fn forcing_move<const C: usize, const L: usize>(
    position: &Position,
    budget: &Budget,
) -> Option<Option<Move>> {
    let grid = LineTable::<C, L>::new(position.rules())?;
    let state = grid.state(position, position.next_player());
    let effort = |nodes: u64| Effort { moves: LONGEST_SEQUENCE, nodes: nodes / (C * C) as u64 };
    let (mut sequences, meter) =
        (Sequences::new(&grid, SHORTEST_NODES), &mut Meter::new(budget, LineTable::<C, L>::BATCH));
    let mut found = sequences.find(&state, effort(MOST_NODES), meter);
    if found.is_some() || sequences.was_cut_short() {
        found = sequences.shortest(&state, effort(SHORTEST_NODES), meter).or(found);
    }
    Some(found.map(|sequence| Move::new(sequence.first)))
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use rand::seq::IteratorRandom;

    use super::*;
    use crate::Controls;
    use crate::board::line_sets::ATTACKER;
    use crate::testing::{position, rng, rules};

    /// Plays out a forced sequence on the plain position, against the one reply that delays it at each turn.
    fn play_out(
        mut game: Position,
        grid: &LineTable<1, 2>,
        forcing: &mut Sequences<'_, 1, 2>,
        meter: &mut Meter<'_>,
    ) {
        let (attacker, effort) =
            (game.next_player(), Effort { moves: LONGEST_SEQUENCE, nodes: MOST_NODES / 16 });
        let mut state = grid.state(&game, attacker);
        while !game.is_over() {
            let cell = if state.mover == ATTACKER {
                forcing.find(&state, effort, meter).map(|win| win.first)
            } else {
                assert!(state.winning_cells(grid, state.mover).is_empty(), "{game:?}");
                state.winning_cells(grid, ATTACKER).first()
            };
            let cell = cell.unwrap_or_else(|| panic!("{game:?}"));
            game.play(Move::new(cell)).unwrap();
            state.play(grid, cell);
        }
        assert_eq!(game.winner(), Some(attacker), "{game:?}");
    }

    /// Tries every reply at every turn, with none of the pruning of the search that wrote the book.
    #[test]
    fn the_qubic_strategy_is_complete() {
        let rules = rules("qubic");
        let (book, grid) = (Book::embedded(&rules).unwrap(), LineTable::<1, 2>::new(&rules).unwrap());
        let (budget, mut forcing) = (Budget::start(&Controls::new()), Sequences::new(&grid, SHORTEST_NODES));
        let (mut seen, mut waiting) = (HashSet::new(), vec![Position::new(&rules)]);
        while let Some(mut position) = waiting.pop() {
            position.play(book.reply(&position).unwrap()).unwrap();
            for reply in position.legal_moves() {
                let mut next = position.clone();
                next.play(reply).unwrap();
                assert!(!next.is_over(), "{next:?}");
                if book.reply(&next).is_none() {
                    play_out(next, &grid, &mut forcing, &mut Meter::new(&budget, u64::MAX));
                } else if seen.insert(book.canonical(&next).0) {
                    waiting.push(next);
                }
            }
        }
        assert_eq!(seen.len() + 1, book.len());
    }

    #[test]
    fn the_first_player_wins_qubic_in_any_orientation() {
        let (rng, budget) = (&mut rng(1), Budget::start(&Controls::new()));
        for _ in 0..50 {
            let mut game = position("qubic", "-");
            while let Some(action) = winning_move(&game, true, &budget) {
                game.play(action).unwrap();
                let blocks = |action: &Move| {
                    game.completes_line(game.landing(*action).unwrap(), game.rules().player_at(0))
                };
                let reply = game.legal_moves().find(blocks).or_else(|| game.legal_moves().choose(rng));
                reply.map(|reply| game.play(reply).unwrap());
            }
            assert_eq!(game.winner().map(|player| player.number()), Some(1), "{game:?}");
        }
    }

    #[test]
    fn a_book_serves_only_its_rules_and_only_when_wanted() {
        let budget = Budget::start(&Controls::new());
        assert!(is_book_win(&position("qubic", "-")));
        assert_eq!(winning_move(&position("qubic", "-"), false, &budget), None);
        for game in ["qubic,misere", "qubic,wrap", "qubic,players=3", "score4", "8x8,k=4"] {
            assert_eq!(winning_move(&position(game, "-"), true, &budget), None, "{game}");
        }
    }
}
