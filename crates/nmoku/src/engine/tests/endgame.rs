//! The search to the end for many players, against one that takes no shortcut.

use super::models::region;
use super::{controls, engine};
use crate::board::region::LineCounts;
use crate::engine::Level;
use crate::engine::endgame::shares_of_moves;
use crate::search::Budget;
use crate::testing::{calm_position, position, rng, rules};
use crate::{Move, Player, Position};

/// The winner when all play for themselves, or `None` for a draw, unless it hangs on a choice between two winners.
fn ending(position: &Position) -> Result<Option<Player>, ()> {
    let Some(mover) = position.to_move() else { return Ok(position.winner()) };
    let endings = Vec::from_iter(position.legal_moves().map(|action| ending_after(position, action)));
    match endings[0] {
        _ if endings.contains(&Ok(Some(mover))) => Ok(Some(mover)),
        _ if endings.contains(&Err(())) => Err(()),
        _ if endings.contains(&Ok(None)) => Ok(None),
        first if endings.iter().all(|&other| other == first) => first,
        _ => Err(()),
    }
}

fn ending_after(position: &Position, action: Move) -> Result<Option<Player>, ()> {
    let mut after = position.clone();
    after.play(action).unwrap();
    ending(&after)
}

#[test]
fn shares_are_those_of_the_plain_search() {
    let (rng, mut seen) = (&mut rng(1), [0; 3]);
    for (game, empty) in [
        ("5x4,k=3,gravity,players=3", 9),
        ("4x5,k=3,gravity,wrap,players=4", 9),
        ("3x2x4,k=3,gravity,players=3", 8),
        ("4x4,k=3,players=3", 6),
    ] {
        for _ in 0..60 {
            let position = calm_position(rng, &rules(game), empty);
            let (region, budget) = (region(&position), Budget::start(&controls(10_000, 1)));
            let board = LineCounts::new(&region);
            let moves = shares_of_moves(&board, &budget).filter(|_| position.empty_count() == empty);
            for (square, share) in moves.into_iter().flatten() {
                let (kind, expected) = match ending_after(&position, board.move_at(square)) {
                    Ok(None) => (0, 1.0 / board.players() as f32),
                    Ok(winner) if winner == position.to_move() => (1, 1.0),
                    Ok(_) => (2, 0.0),
                    Err(()) => continue,
                };
                assert!((share - expected).abs() < 1e-3, "{position:?} {square}: {share}");
                seen[kind] += 1;
            }
        }
    }
    assert!(seen.iter().all(|&count| count >= 10), "{seen:?}");
}

#[test]
fn the_top_level_keeps_a_won_ending() {
    let (rng, rules, mut won) = (&mut rng(2), rules("6x5,k=3,gravity,players=3"), 0);
    for seed in 0..100 {
        let position = calm_position(rng, &rules, 16);
        let (region, budget) = (region(&position), Budget::start(&controls(10_000, seed)));
        let board = LineCounts::new(&region);
        let moves = shares_of_moves(&board, &budget).unwrap_or_default();
        if moves.iter().any(|entry| entry.1 == 1.0) {
            let action = engine(&rules, 15_000, seed).best_move(&position, Level::MAX).unwrap();
            let is_kept = |&(square, share): &(_, f32)| board.move_at(square) == action && share > 0.9;
            assert!(moves.iter().any(is_kept), "{position:?}");
            assert!(engine(&rules, 15_000, seed).estimate(&position).unwrap() > 0.0, "{position:?}");
            won += 1;
        }
    }
    assert!(won >= 5, "{won}");
}

#[test]
fn a_game_with_much_left_or_with_ends_that_matter_is_not_tried() {
    for (game, moves) in [("9x7,gravity,players=3", "5"), ("4x2,k=3,exact,players=3", "1,1")] {
        let (region, budget) = (region(&position(game, moves)), Budget::start(&controls(10_000, 1)));
        assert_eq!(shares_of_moves(&LineCounts::new(&region), &budget), None);
        assert_eq!(budget.nodes(), 0);
    }
}
