//! The models against the plain position.

use std::collections::BTreeMap;

use rand::seq::{IndexedRandom, IteratorRandom};

use crate::board::region::{LineCounts, Region};
use crate::engine::models::{Cube, Five, Model, Party, Situation, Turns};
use crate::engine::ranker::{
    CARO, CUBE, FIVE, LINES, LONG_TURNS, PARTY, RENJU, SHALLOW, SPACE, STACKS, lines_network,
};
use crate::nn::value::{Evaluation, HEADS, Sites, ValueNetwork};
use crate::search::Budget;
use crate::testing::{
    TestRng, calm_position, minimax, position, random_position, random_rules, random_variant, rng, rules,
};
use crate::{Cell, Controls, Move, Player, Position};

pub(super) fn region(position: &Position) -> Region {
    Region::new(position, |_| false, &Budget::start(&Controls::new()))
}

/// Each site's rows.
impl Sites for BTreeMap<usize, Vec<usize>> {
    fn open<const N: usize>(&mut self, square: usize, rows: [usize; N]) {
        assert!(self.insert(square, rows.into()).is_none());
    }

    fn add(&mut self, square: usize, row: usize) {
        self.get_mut(&square).unwrap().push(row);
    }

    fn pool<const N: usize>(&mut self, rows: [usize; N]) {
        self.open(usize::MAX - self.len(), rows);
    }
}

/// The head and the sites, without their squares and in order.
fn features(model: &impl Model) -> (usize, Vec<Vec<usize>>) {
    sorted_sites(|sites| model.describe(sites))
}

fn sorted_sites(
    describe: impl FnOnce(&mut BTreeMap<usize, Vec<usize>>) -> usize,
) -> (usize, Vec<Vec<usize>>) {
    let mut sites = BTreeMap::new();
    let head = describe(&mut sites);
    let mut sites = Vec::from_iter(sites.into_values());
    sites.iter_mut().for_each(|rows| rows.sort_unstable());
    sites.sort_unstable();
    (head, sites)
}

fn description<M: Model>(model: &M) -> (u64, Situation, Vec<Vec<usize>>) {
    let (head, sites) = features(model);
    let rows: usize = M::TABLES.iter().map(|radices| radices.iter().product::<usize>()).sum();
    assert!(head < HEADS && sites.iter().flatten().all(|&row| row < rows));
    (model.key(), model.situation(), sites)
}

/// No other move has a better outcome than the best of these.
fn assert_best_among(position: &Position, moves: &[Move]) {
    let mover = position.next_player();
    let after = |&action: &Move| {
        let mut child = position.clone();
        child.play(action).unwrap();
        minimax(&child, mover).signum()
    };
    assert_eq!(
        moves.iter().map(after).max(),
        Some(minimax(position, mover).signum()),
        "{position:?} {moves:?}"
    );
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
                Situation::Forced(one) => assert_best_among(&position, &[model.action(one)]),
                Situation::Either(one, other) => {
                    assert_best_among(&position, &[one, other].map(|at| model.action(at)))
                }
                _ => (),
            }
        }
        let quiet = position.legal_moves().filter(|&action| !makes_line(action, position.next_player()));
        let Some(action) = quiet.choose(rng).filter(|_| position.empty_count() > 1) else { break };
        if position.play(action).is_ok_and(|_| (position.is_over(), position.undo()).0) {
            break;
        }
        earlier.push(description(&model));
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
fn the_general_models_know_closed_ends_and_long_turns() {
    let rng = &mut rng(4);
    for _ in 0..400 {
        let rules = random_variant(rng, 48);
        let empty = *[rules.cell_count(), rules.cell_count() / 2].choose(rng).unwrap();
        let position = random_position(rng, &rules, empty);
        let region = region(&position);
        match rules.schedule().has_long_turns() {
            _ if rules.player_count() > 2 || rules.is_renju() => (),
            true => check_game(Turns::new(LineCounts::new(&region)), position, rng),
            false => check_game(LineCounts::new(&region), position, rng),
        }
    }
}

#[test]
fn the_model_for_five_knows_renju_and_caro() {
    let rng = &mut rng(5);
    let (mut fouls, mut closings) = (0, 0);
    for round in 0..240 {
        let rules = rules(["9x9,renju", "8x7,caro", "9x8,exact,caro"][round % 3]);
        let mut position = calm_position(rng, &rules, 25 + round % 16);
        let attacker = position.next_player();
        let threat = position.clone().legal_moves().find(|&action| {
            position.play(action).unwrap();
            (fives(&position, attacker) > 0, position.undo()).0
        });
        if let Some(action) = threat.filter(|_| round % 5 > 0) {
            position.play(action).unwrap();
        }
        let (five, mover) = (Five::new(&position), position.next_player());
        let mut listed = Vec::new();
        five.candidates(&mut listed);
        five.forcing_moves(None, &mut listed);
        assert!(listed.iter().all(|&square| position.landing(five.action(square)).is_some()), "{position:?}");
        fouls += position.forbidden().len();

        let opponent = rules.schedule().opponent(mover).unwrap();
        if fives(&position, mover) == 0 && fives(&position, opponent) > 0 {
            let legal: Vec<Move> = position.legal_moves().collect();
            let holds = |&action: &Move| {
                position.play(action).unwrap();
                (fives(&position, opponent) == 0, position.undo()).0
            };
            let answers: Vec<Move> = legal.into_iter().filter(holds).collect();
            let found = match five.situation() {
                Situation::Forced(one) => vec![one],
                Situation::Either(one, other) => vec![one.min(other), one.max(other)],
                _ => Vec::new(),
            };
            assert_eq!(
                Vec::from_iter(found.into_iter().map(|square| five.action(square))),
                answers,
                "{position:?}"
            );
            closings += usize::from(answers.len() == 2);
        }
        if round < 30 {
            check_game(five, position, rng);
        }
    }
    assert!(fouls > 20 && closings > 2, "{fouls} fouls, and {closings} threats with two answers");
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
    assert!(Cube::read_network(five).err().unwrap().starts_with("`rows` is I16 [13942, 32], not I16 ["));
    assert!(Five::read_network(&five[..five.len() - 2]).err().unwrap().starts_with("not a file of weights"));
}

#[test]
fn a_network_sees_the_same_under_every_symmetry() {
    let rng = &mut rng(6);
    for game in ["score4", "9x9", "9x9,renju", "9x9,caro", "8x6,gravity", "4^3", "7x7,k=5,stones=1:2"] {
        let seen = |position: &Position| match position.rules() {
            rules if Cube::suits(rules) => features(&Cube::new(position)),
            rules if Five::suits(rules) => features(&Five::new(position)),
            rules if rules.schedule().has_long_turns() => {
                features(&Turns::new(LineCounts::new(&region(position))))
            }
            _ => features(&LineCounts::new(&region(position))),
        };
        let rules = rules(game);
        let position = calm_position(rng, &rules, rules.cell_count() - 14);
        for map in rules.symmetries(8) {
            let mut image = Position::new(&rules);
            for cell in position.played_cells() {
                image.play(rules.move_at(Cell::new(map[cell.index()] as usize))).unwrap();
            }
            assert_eq!(seen(&image), seen(&position), "{position:?}");
        }
    }
}

#[test]
fn kept_sites_give_the_score_and_priors_of_a_fresh_evaluation() {
    let rng = &mut rng(9);
    for (game, network) in
        [("gomoku", &FIVE), ("renju", &RENJU), ("9x9,k=5,caro", &CARO), ("30x7,k=5,exact", &FIVE)]
    {
        let mut model = Five::new(&calm_position(rng, &rules(game), rules(game).cell_count() * 2 / 3));
        let (squares, mut depth) = (model.square_count(), 0);
        let mut kept = Evaluation::new(network, squares);
        for _ in 0..400 {
            let (mut moves, mut priors) = (Vec::new(), [Vec::new(), Vec::new()]);
            model.candidates(&mut moves);
            let mut fresh = Evaluation::new(network, squares);
            let head = fresh.pool(|sums| model.describe(&mut OneByOne(sums)));
            assert_eq!(model.priors(&mut kept, &moves, &mut priors[0]), fresh.judge(head), "{game}");
            fresh.priors(&moves, &mut priors[1]);
            assert_eq!(priors[0], priors[1], "{game}");
            moves.retain(|&square| !model.completes(square, model.mover()));
            let back = (0..=depth).choose(rng).filter(|&back| back < 3 || depth > 12).unwrap_or(0);
            (0..back).for_each(|_| model.undo());
            depth -= back;
            if let Some(&square) = moves.choose(rng).filter(|_| back == 0) {
                model.play(square);
                depth += 1;
            }
        }
    }
}

/// Passes sites on in the way that keeps none.
struct OneByOne<'a, S>(&'a mut S);

impl<S: Sites> Sites for OneByOne<'_, S> {
    fn open<const N: usize>(&mut self, square: usize, rows: [usize; N]) {
        self.0.open(square, rows);
    }

    fn add(&mut self, square: usize, row: usize) {
        self.0.add(square, row);
    }

    fn pool<const N: usize>(&mut self, rows: [usize; N]) {
        self.0.pool(rows);
    }
}

/// The network must think that the player to move is ahead.
fn assert_favours_mover(model: &impl Model, network: &ValueNetwork) {
    let score = model.value(&mut Evaluation::new(network, model.square_count()));
    assert!(score > 25, "{score}");
}

#[test]
fn the_built_in_networks_prefer_the_middle_to_the_rim() {
    assert_favours_mover(&Cube::new(&position("score4", "1,1 1,2 4,4 3,1 1,4 2,4")), &CUBE);
    for (game, network) in [("gomoku", &FIVE), ("renju", &RENJU), ("15x15,k=5,caro", &CARO)] {
        assert_favours_mover(&Five::new(&position(game, "h8 a1 i9 a15 j8 o1")), network);
    }
    assert_favours_mover(&LineCounts::new(&region(&position("9x7,gravity", "5 1 5 9 4 1"))), &LINES);
    assert_favours_mover(&LineCounts::new(&region(&position("12x4,gravity", "1"))), &SHALLOW);
    assert_favours_mover(&LineCounts::new(&region(&position("qubic", "1,1,1 2,1,1 2,2,2 1,4,3"))), &SPACE);
    let connect6 = region(&position("connect6", "10,10 1,1 1,19 11,11 11,10 19,1 19,19"));
    assert_favours_mover(&Turns::new(LineCounts::new(&connect6)), &LONG_TURNS);
}

#[test]
fn weights_for_one_kind_of_game_play_no_other() {
    for (network, games) in [
        (&SHALLOW, &["9x4,gravity", "13x4,gravity"][..]),
        (&SPACE, &["qubic", "4^4", "5x4x4,k=4"]),
        (&LINES, &["9x4", "8x4,gravity", "4x4x3,k=4", "5^3", "5x5x4,gravity", "4^3,misere", "4^3,wrap"]),
    ] {
        games
            .iter()
            .for_each(|game| assert!(std::ptr::eq(lines_network(&rules(game)), &**network), "{game}"));
    }
}

#[test]
fn a_game_for_many_with_gravity_is_described_alike_in_a_mirror() {
    let rng = &mut rng(11);
    for game in [
        "9x7,players=3",
        "8x9,players=4",
        "7x6,k=3,players=4",
        "7x7,wrap,players=3",
        "70x4,players=3",
        "9x7,k=5,caro,players=3",
    ] {
        let rules = rules(&format!("{game},gravity"));
        let rows: usize = Party::tables(true).iter().map(|radices| radices.iter().product::<usize>()).sum();
        let start = region(&Position::new(&rules));
        for round in 1..12 {
            let played = random_position(rng, &rules, rules.cell_count() * round / 12);
            let [own, image] = [0, rules.move_count() - 1].map(|edge| {
                let mut board = LineCounts::new(&start);
                for &cell in played.played_cells() {
                    board
                        .place(board.landing(Move::new(edge.abs_diff(rules.move_at(cell).index()))).unwrap());
                }
                sorted_sites(|sites| Party(&board).describe(sites))
            });
            assert!(own.0 < HEADS && own.1.iter().flatten().all(|&row| row < rows), "{played:?}");
            assert_eq!(own, image, "{played:?}");
        }
    }
}

#[test]
fn the_networks_for_many_give_the_largest_share_to_the_player_with_an_open_three() {
    for (game, network, moves, leader) in [
        ("9x7,gravity,players=3", &STACKS, "4 1 1 5 1 9 6 9", 0),
        ("9x7,gravity,players=3", &STACKS, "1 4 1 9 5 1 9 6", 1),
        ("9x9,k=4,players=3", &PARTY, "4,5 1,1 9,1 5,5 1,9 9,9 6,5 1,5", 0),
    ] {
        let region = region(&position(game, moves));
        let board = LineCounts::new(&region);
        let shares = Party(&board).shares(&mut Evaluation::new(network, board.square_count()));
        assert!((shares.iter().sum::<f32>() - 1.0).abs() < 1e-5 && shares[3] == 0.0);
        assert!(shares.iter().all(|&share| share <= shares[leader]), "{shares:?}");
    }
}
