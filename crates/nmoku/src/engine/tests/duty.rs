//! Forced blocks and forced wins among three players or more.

use rand::seq::IndexedRandom;

use super::models::region;
use super::{controls, engine};
use crate::board::region::LineCounts;
use crate::engine::Level;
use crate::engine::duty::{Attacker, duties};
use crate::search::{Budget, Forcing, LONGEST_SEQUENCE, Meter};
use crate::testing::{calm_position, position, rng, rules};
use crate::{Move, Position};

fn blocks(position: &Position) -> Vec<Move> {
    let (region, mut squares) = (region(position), Vec::new());
    let board = LineCounts::new(&region);
    duties(&board, &mut squares);
    let mut moves = Vec::from_iter(squares.into_iter().map(|square| board.move_at(square)));
    moves.sort_unstable();
    moves
}

fn forced_win(position: &Position) -> Option<Move> {
    let (region, budget) = (region(position), Budget::start(&controls(100_000, 1)));
    let (mut board, mut forcing) = (LineCounts::new(&region), Forcing::new(0));
    forcing.restart(10_000);
    let win = forcing.find(&mut Attacker::new(&mut board), LONGEST_SEQUENCE, &mut Meter::new(&budget, 16));
    assert_eq!((board.key, board.stone_count()), (region.key, position.stone_count()));
    win.map(|square| board.move_at(square))
}

#[test]
fn a_player_must_block_when_those_who_follow_are_too_few() {
    for (game, moves, expected) in [
        ("9x9,k=3,players=3", "1,1 9,9 5,1 2,1 9,5 1,9 5,8 5,5", "3,1"),
        ("9x9,k=3,players=3", "1,1 9,9 5,1 2,1", ""),
        ("9x9,k=3,players=3", "4,5 9,9 1,1 5,5", "3,5 6,5"),
        ("9x9,k=3,players=4", "4,5 9,9 1,1 1,9 5,5", ""),
        ("9x9,k=3,players=4", "4,5 9,9 1,1 1,9 5,5 9,1", "3,5 6,5"),
    ] {
        let position = position(game, moves);
        let names = blocks(&position).into_iter().map(|action| position.rules().format_move(action));
        assert_eq!(Vec::from_iter(names).join(" "), expected, "{game} {moves}");
    }
}

#[test]
fn a_forced_win_holds_whichever_blocks_are_chosen() {
    let (rng, mut long_wins) = (&mut rng(1), 0);
    for (game, empty) in [("5x5x5,k=4,players=3", 85), ("6x6,k=3,players=3", 28), ("4^4,players=3", 210)] {
        for _ in 0..150 {
            let start = calm_position(rng, &rules(game), empty);
            if forced_win(&start).is_none() {
                continue;
            }
            let mut position = start.clone();
            while let Some(mover) = position.to_move() {
                let is_attacker = mover == start.next_player();
                let action =
                    if is_attacker { forced_win(&position) } else { blocks(&position).choose(rng).copied() };
                position.play(action.unwrap_or_else(|| panic!("{position:?}"))).unwrap();
            }
            assert_eq!(position.winner(), start.to_move(), "{start:?}");
            long_wins += usize::from(position.stone_count() > start.stone_count() + 4);
        }
    }
    assert!(long_wins >= 5, "{long_wins}");
}

#[test]
fn the_top_level_allows_no_forced_win_that_the_priors_leave_out() {
    let moves = "3,3,5 1,1,3 4,1,5 4,1,4 3,1,4 2,1,4 2,2,5 3,1,3 4,4,5 4,2,5 \
                 3,1,2 3,1,5 3,1,1 5,1,2 2,4,5 3,4,5 2,1,5 3,3,3 4,1,3 5,1,4";
    let game = "5x5x5,k=4,players=3";
    assert!(forced_win(&position(game, &format!("{moves} 4,3,3"))).is_some());
    let mut position = position(game, moves);
    position.play(engine(position.rules(), 20_000, 1).best_move(&position, Level::MAX).unwrap()).unwrap();
    assert_eq!(forced_win(&position), None);
}
