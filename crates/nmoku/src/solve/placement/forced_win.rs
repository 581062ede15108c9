//! Plays out a win by the shortest forced sequence that is found.

use super::prover::{PATH, on_smallest_grid};
use super::sequences::{Effort, Sequences};
use crate::board::line_sets::LineTable;
use crate::search::{Budget, LONGEST_SEQUENCE, Meter};
use crate::{Move, Position};

/// The nodes spent on looking for the shortest forced sequence, before settling for any.
const SHORTEST_NODES: u64 = 1 << 17;
/// The nodes spent on looking for any.
const MOST_NODES: u64 = 1 << 23;

/// The first move of a forced sequence for the player to move, if one is found within the budget.
pub(crate) fn forcing_move(position: &Position, budget: &Budget) -> Option<Move> {
    if position.is_over() || !PATH.suits(position.rules().traits()) {
        return None;
    }
    on_smallest_grid!(on_grid(position, budget))?
}

/// `None` if the game does not fit this size of grid.
fn on_grid<const C: usize, const L: usize>(position: &Position, budget: &Budget) -> Option<Option<Move>> {
    let grid = LineTable::<C, L>::new(position.rules())?;
    let state = grid.state(position, position.next_player());
    let effort = |nodes: u64| Effort { moves: LONGEST_SEQUENCE, nodes: nodes / (C * C) as u64 };
    let (mut sequences, meter) =
        (Sequences::<C, L>::new(&grid, SHORTEST_NODES), &mut Meter::new(budget, LineTable::<C, L>::BATCH));
    let mut found = sequences.find(&state, effort(MOST_NODES), meter);
    if found.is_some() || sequences.was_cut_short() {
        found = sequences.shortest(&state, effort(SHORTEST_NODES), meter).or(found);
    }
    Some(found.map(|sequence| Move::new(sequence.first)))
}
