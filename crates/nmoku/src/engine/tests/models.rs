//! The models against the plain position.

use rand::seq::{IndexedRandom, IteratorRandom};

use crate::board::region::{LineCounts, Region};
use crate::engine::models::Cube;
use crate::engine::models::Five;
use crate::engine::models::{Model, Situation};
use crate::engine::ranker::{CUBE, FIVE, LINES};
use crate::search::Budget;
use crate::testing::{TestRng, minimax, random_position, random_rules, rng, rules};
use crate::{Cell, Controls, Move, Player, Position};

fn region(position: &Position) -> Region {
    Region::new(position, |_| false, &Budget::start(&Controls::new()))
}

fn description(model: &impl Model) -> (u64, Situation, Vec<usize>) {
    let mut rows = Vec::new();
    model.value_features(|row| rows.push(row));
    rows.sort_unstable();
    (model.key(), model.situation(), rows)
}

/// Plays a random game on both, then takes it back.
fn check_game<M: Model>(mut model: M, mut position: Position, rng: &mut TestRng) {
    let mut earlier = Vec::new();
    loop {
        let makes_line =
            |action: Move, player| position.completes_line(position.landing(action).unwrap(), player);
        for action in position.legal_moves() {
            let square = model.landing(action).unwrap();
            assert_eq!(model.action(square), action);
            assert!(model.move_features(square).iter().all(|&feature| feature < M::POLICY_WEIGHTS));
            for player in position.rules().players() {
                assert_eq!(
                    model.completes(square, player.index()),
                    makes_line(action, player),
                    "{position:?} {action:?}"
                );
            }
        }
        if position.empty_count() <= 6 {
            let score = minimax(&position, position.next_player());
            match model.situation() {
                Situation::Won(_) => assert!(score > 0, "{position:?}"),
                Situation::Lost(_) => assert!(score < 0, "{position:?}"),
                Situation::Drawn => assert_eq!(score, 0, "{position:?}"),
                _ => (),
            }
        }
        let quiet = position.legal_moves().filter(|&action| !makes_line(action, position.next_player()));
        let Some(action) = quiet.choose(rng).filter(|_| position.empty_count() > 1) else { break };
        earlier.push(description(&model));
        assert!(earlier.last().unwrap().2.iter().all(|&row| row < M::VALUE_ROWS));
        model.play(model.landing(action).unwrap());
        position.play(action).unwrap();
    }
    for expected in earlier.into_iter().rev() {
        model.undo();
        assert_eq!(description(&model), expected);
    }
}

#[test]
fn the_general_model_knows_every_rule() {
    let rng = &mut rng(1);
    for _ in 0..300 {
        let rules = random_rules(rng, 48);
        let empty = *[rules.cell_count(), rules.cell_count() / 2].choose(rng).unwrap();
        let position = random_position(rng, &rules, empty);
        if rules.player_count() == 2 {
            check_game(LineCounts::new(&region(&position)), position, rng);
        }
    }
}

#[test]
fn the_special_models_know_their_rules() {
    let rng = &mut rng(2);
    for round in 0..40 {
        let position = random_position(rng, &rules("score4"), 64 - round);
        check_game(Cube::new(&position), position, rng);
        let rules = rules(["5x5,k=5", "9x6", "7x8,exact", "12x5,exact"][round % 4]);
        let position = random_position(rng, &rules, rules.cell_count() - round / 2);
        check_game(Five::new(&position), position, rng);
    }
}

#[test]
fn an_open_three_is_answered_by_every_move_that_holds_and_hardly_any_other() {
    let rng = &mut rng(3);
    let (mut checked, mut holding, mut surplus) = (0, 0, 0);
    while checked < 60 {
        let mut position = random_position(rng, &rules(["9x9", "9x9,exact"][checked % 2]), 56);
        let mut five = Five::new(&position);
        if five.situation() != Situation::Threatened {
            continue;
        }
        checked += 1;
        let mut answers = Vec::new();
        five.sensible_moves(&mut answers);
        let mover = position.next_player();
        for action in position.clone().legal_moves() {
            position.play(action).unwrap();
            let holds = fives(&position, mover) > 0 || !can_make_two_fives(&mut position);
            position.undo();
            let square = five.landing(action).unwrap();
            assert!(answers.contains(&square) || !holds, "{position:?} {action:?}");
            holding += usize::from(holds);
            surplus += usize::from(answers.contains(&square) && !holds);
            five.play(square);
            assert!(holds || five.situation() == Situation::Won(3), "{position:?} {action:?}");
            five.undo();
        }
    }
    assert!(20 * surplus < holding, "{surplus} answers fail, and {holding} hold");
}

fn fives(position: &Position, player: Player) -> usize {
    position.legal_moves().filter(|action| position.completes_line(Cell::new(action.index()), player)).count()
}

fn can_make_two_fives(position: &mut Position) -> bool {
    let mover = position.next_player();
    position.clone().legal_moves().any(|action| {
        position.play(action).unwrap();
        (fives(position, mover) > 1, position.undo()).0
    })
}

#[test]
fn weights_that_do_not_fit_are_an_error() {
    let five = include_bytes!("../weights/five.safetensors");
    assert_eq!(Cube::read_network(five).err().unwrap(), "`rows` is I16 [3642, 32], not I16 [27715, 32]");
    assert!(Five::read_network(&five[..five.len() - 2]).err().unwrap().starts_with("not a file of weights"));
}

#[test]
fn the_built_in_weights_fit_their_models() {
    for network in [&CUBE, &FIVE, &LINES] {
        assert!(
            network.rows.iter().any(|row| row.0 != [0; _])
                && network.policy.0.iter().any(|&weight| weight != 0)
        );
    }
}
