//! One conformance suite: every board against [`Position`], on random rules.

use rand::RngExt;

use super::general::Ending;
use super::*;
use crate::search::Budget;
use crate::testing::{TestRng, position, random_position, random_rules, random_variant, rng, rules};
use crate::{Cell, Controls, Move, Player, Rules};

/// Runs a task on every board that can hold the position, with and without the processor's extensions.
fn on_every_board<T: BoardTask + Copy>(position: &Position, task: T) -> Vec<T::Output> {
    let layout = || Layout::new(position.rules()).unwrap();
    let mut outputs = vec![task.run(Scan::board(position))];
    for cpu in Cpu::all() {
        outputs.push(task.run(Counters::<Sparse>::board(position, layout(), cpu)));
        if layout().words <= DENSE_WORDS {
            outputs.push(task.run(Counters::<Dense>::board(position, layout(), cpu)));
        }
    }
    outputs
}

fn listed_moves(board: &impl Board) -> Vec<Move> {
    (0..board.legal_count()).map(|index| board.legal_move(index)).collect()
}

fn assert_agrees(board: &impl Board, position: &Position) {
    assert_eq!((board.status(), board.mover()), (position.status(), position.next_player()), "{position:?}");
    let cells = (0..position.rules().cell_count()).map(Cell::new);
    assert!(cells.map(|cell| board.stone(cell)).eq(position.stones().iter().copied()), "{position:?}");
    let mut moves = listed_moves(board);
    moves.sort();
    assert_eq!(moves, position.legal_moves().collect::<Vec<_>>(), "{position:?}");
    if position.is_over() {
        return;
    }
    for action in (0..position.rules().move_count()).map(Move::new) {
        let landing = board.landing(action).filter(|&cell| board.allows(cell));
        assert_eq!(landing, position.landing(action), "{position:?}");
    }
    for player in position.rules().players().take(3) {
        let mut winning = Vec::new();
        for action in moves.iter().copied().chain(position.forbidden().into_iter().map(|(action, _)| action))
        {
            let cell = board.landing(action).unwrap();
            let completes = position.completes_line(cell, player);
            assert_eq!(board.completes_line(cell, player), completes, "{position:?} {cell:?} {player}");
            winning.extend(completes.then_some(action));
        }
        let found = board.line_move(player);
        assert!(
            found.map_or(winning.is_empty(), |action| winning.contains(&action)),
            "{position:?} {player}"
        );
    }
}

/// Plays and undoes at random, and returns what playouts along the way gave.
#[derive(Clone, Copy)]
struct Walk<'a> {
    start: &'a Position,
    seed: u64,
}

impl BoardTask for Walk<'_> {
    type Output = Vec<Ending>;

    fn run<B: Board>(self, mut board: B) -> Vec<Ending> {
        let (mut position, mut rng) = (self.start.clone(), rng(self.seed));
        let budget = Budget::start(&Controls::new());
        let (mut orders, mut endings) = (Vec::new(), Vec::new());
        for _ in 0..40 {
            endings.push(board.playout(&mut rng, &budget).unwrap());
            assert_agrees(&board, &position);
            if board.legal_count() > 0 && rng.random_bool(0.75) {
                orders.push(listed_moves(&board));
                let action = board.legal_move(rng.random_range(0..board.legal_count()));
                position.play(action).unwrap();
                assert_eq!(board.play(action), position.status());
            } else if let Some(order) = orders.pop() {
                board.undo();
                position.undo();
                assert_eq!(listed_moves(&board), order);
            }
        }
        board.rewind(0);
        assert_agrees(&board, self.start);
        endings
    }
}

fn check(rules: &Rules, rng: &mut TestRng) {
    let empty = rng.random_range(1..=rules.cell_count() * 3 / 2);
    let start = random_position(rng, rules, empty);
    let outputs = on_every_board(&start, Walk { start: &start, seed: rng.random() });
    assert!(outputs.iter().all(|endings| *endings == outputs[0]), "{start:?}");
}

#[test]
fn every_board_agrees_with_the_position_on_random_rules() {
    let mut rng = rng(1);
    for max_cells in [12, 40, 40, 120].repeat(60) {
        check(&random_rules(&mut rng, max_cells), &mut rng);
    }
    for _ in 0..150 {
        check(&random_variant(&mut rng, 40), &mut rng);
    }
}

#[test]
fn every_board_agrees_on_presets_and_wide_fields() {
    let mut rng = rng(2);
    for game in ["connect4", "score4", "qubic", "gomoku,exact", "90,k=3,wrap", "9x2,k=8", "40x2,k=33", "4^4"]
    {
        check(&rules(game), &mut rng);
    }
}

#[test]
fn a_finished_position_has_no_moves() {
    let start = position("connect4", "1212121");
    for endings in on_every_board(&start, Walk { start: &start, seed: 0 }) {
        assert_eq!(endings[0], Ending { winner: Player::new(1), plies: 0 });
    }
}

#[test]
fn the_board_is_chosen_by_the_size_of_the_game() {
    struct Name;
    impl BoardTask for Name {
        type Output = &'static str;

        fn run<B: Board>(self, _: B) -> &'static str {
            std::any::type_name::<B>()
        }
    }
    for (game, name) in [("connect4", "Dense"), ("qubic", "Dense"), ("gomoku", "Sparse"), ("3^12", "Scan")] {
        assert!(with_board(&position(game, "-"), Name).contains(name), "{game}");
    }
}
