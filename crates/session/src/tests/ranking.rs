use nmoku::record::Format;
use nmoku::{Move, Outcome, Solver};

use super::*;
use crate::{Evaluation, Ranking, formats_for};

#[test]
fn the_solver_and_the_engine_rank_a_proven_position_alike() {
    let game = position("tictactoe", "1,1 1,2 2,1 2,2");
    let solution =
        Solver::new(game.rules(), Controls::new().threads(1).memory_mib(1)).analyze(&game).unwrap();
    let ranking = Ranking::of_solution(&solution, None);
    let values: Vec<_> =
        ranking.moves().iter().map(|entry| english().move_value(entry.evaluation())).collect();
    assert_eq!(values, ["wins in 1", "draws", "loses in 2", "loses in 2", "loses in 2"]);
    assert_eq!(
        ranking.moves(),
        Ranking::of_analysis(&engine(&game, 1 << 24).analyze(&game).unwrap()).moves()
    );
    assert!(ranking.in_board_order().map(|entry| entry.action).eq(game.legal_moves()));
    assert_eq!(
        ranking.top_with(2, Move::new(8)).iter().map(|entry| entry.action.index()).collect::<Vec<_>>(),
        [2, 8]
    );
}

#[test]
fn exact_ties_are_all_best_and_estimates_fall_from_the_engines_choice() {
    let game = position("tictactoe", "2,2");
    let ranking = Ranking::of_analysis(&engine(&game, 1 << 24).analyze(&game).unwrap());
    assert!(ranking.is_proven());
    assert_eq!(ranking.moves().iter().take_while(|entry| entry.is_best).count(), 4);

    let game = position("gomoku", "h8 i9");
    let analysis = engine(&game, 5000).analyze(&game).unwrap();
    let ranking = Ranking::of_analysis(&analysis);
    assert_eq!(ranking.best().unwrap().action, analysis.best().unwrap().action());
    assert!(
        ranking.moves().iter().filter_map(|entry| entry.evaluation().estimate).is_sorted_by(|a, b| a >= b)
    );
    assert!(!ranking.is_proven() && ranking.shown().len() == 223);
}

#[test]
fn an_estimate_never_reads_as_a_proof_or_as_minus_zero() {
    let say = |estimate| {
        let value = Evaluation { outcome: Outcome::Unknown, plies: None, estimate: Some(estimate) };
        [english().move_value(value), english().badge(value)]
    };
    assert_eq!(
        [say(0.999), say(-0.004), say(-0.25)],
        [["estimate +0.99", "+.99"], ["estimate +0.00", "+.00"], ["estimate -0.25", "-.25"]]
    );
}

#[test]
fn the_formats_offered_are_those_that_save_the_game() {
    for (game, moves, count) in [
        ("gomoku", "h8", 3),
        ("15x15,wrap", "h8", 1),
        ("9x9,players=3", "", 1),
        ("connect4", "4", 1),
        ("3x3", "board:x../.o./...", 2),
    ] {
        let record = Record::new(position(game, moves));
        let saving =
            [Format::Json, Format::Sgf, Format::Psq].into_iter().filter(|&each| record.to_text(each).is_ok());
        assert_eq!(formats_for(record.position()), saving.collect::<Vec<_>>(), "{game}");
        assert_eq!(formats_for(record.position()).len(), count, "{game}");
    }
}
