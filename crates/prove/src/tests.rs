use std::collections::HashSet;
use std::path::{Path, PathBuf};

use nmoku::engine::{Engine, Level};
use nmoku::proving::{Check, Claim, Examiner, Leaves, Proof};
use nmoku::{Book, Controls, Outcome, Position, Solver};
use rand::seq::IteratorRandom;
use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus as Rng;

use crate::{Growth, add_parts, estimate, prove};

const TINY: Leaves = Leaves { nodes: 8, are_fresh: false };
const GAMES: &str = "tictactoe 4x3,k=3 4x4,k=3,gravity 4x4,gravity 3x3,wrap 3x3,misere 4x3,k=3,gravity,misere \
    5x3,k=3,exact 5x3,k=3,caro 4x3,k=3,players=3 4x4,k=4,stones=1:2 4x3,k=3,players=3,stones=2 2x2x3,k=2,gravity \
    5x4,k=3,gravity,wrap 6x6,k=5,renju 9,k=3";

fn controls() -> Controls {
    Controls::new().threads(1).memory_mib(4).seed(1)
}

fn position(game: &str, moves: &str) -> Position {
    Position::parse(&game.parse().unwrap(), moves).unwrap()
}

/// A random position with at most so many empty cells, unless the game ends before.
fn late_position(rng: &mut Rng, game: &str, empty: usize) -> Position {
    let mut position = position(game, "-");
    for _ in 0..200 {
        if position.empty_count() > empty {
            position.play(position.legal_moves().choose(rng).unwrap()).unwrap();
        }
        if position.is_over() {
            position.undo();
        }
    }
    position
}

/// The proof in a file, once it has passed the whole check and agrees with a plain solve.
fn verified(path: &Path) -> Proof {
    let proof = Proof::from_bytes(&std::fs::read(path).unwrap()).unwrap();
    let found = proof.verify(Check { sample: None, uses_shortcuts: false }, &controls(), &mut |_| ());
    assert_eq!((found.failure, Some(found.checked)), (None, found.counts.map(|counts| counts.leaves)));
    let mut solver = Solver::new(proof.position.rules(), controls());
    solver.set_weak(true);
    assert_eq!(
        solver.solve(&proof.position).unwrap().value().outcome(),
        proof.outcome,
        "{:?}",
        proof.position
    );
    proof
}

fn proved(position: &Position, leaves: Leaves) -> Proof {
    let file = tempfile::NamedTempFile::new().unwrap();
    prove(file.path(), position, leaves, &controls(), &mut |_| ()).unwrap();
    verified(file.path())
}

#[test]
fn proofs_under_every_rule_verify_and_hold_as_books() {
    let (rng, mut outcomes) = (&mut Rng::seed_from_u64(1), HashSet::new());
    for game in GAMES.split_whitespace().flat_map(|game| [game; 3]) {
        let empty = rng.random_range(8..=12);
        let proof = proved(&late_position(rng, game, empty), TINY);
        outcomes.insert(proof.outcome);
        let with_book = controls().book(Book::from_bytes(&proof.to_bytes()).unwrap());
        let mut solver = Solver::new(proof.position.rules(), with_book.clone());
        solver.set_weak(true);
        let solution = solver.solve(&proof.position).unwrap();
        assert_eq!(
            (solution.value().outcome(), solution.nodes()),
            (proof.outcome, 0),
            "{:?}",
            proof.position
        );

        let mut engine = Engine::new(proof.position.rules(), with_book.nodes(20_000));
        let is_for_one_player = |claim: &Claim| claim.wins || proof.outcome == Outcome::Draw;
        for claim in Claim::of(proof.outcome, &proof.position).into_iter().filter(is_for_one_player) {
            let mut game = proof.position.clone();
            while let Some(mover) = game.to_move() {
                let action = match claim.chooses_for(mover) {
                    true => engine.best_move(&game, Level::MAX).unwrap(),
                    false => game.legal_moves().choose(rng).unwrap(),
                };
                game.play(action).unwrap();
            }
            assert_eq!(game.winner() == Some(claim.player), claim.wins, "{game:?}");
        }
    }
    assert_eq!(outcomes.len(), 4);
}

#[test]
fn a_finished_game_and_a_set_up_board_have_proofs() {
    assert_eq!(proved(&position("connect4", "1212121"), TINY).outcome, Outcome::Loss);
    assert_eq!(proved(&position("tictactoe", "board:.o./.x./..."), TINY).outcome, Outcome::Win);
}

#[test]
fn findings_may_come_in_any_order_and_count_once() {
    let (rng, mut most_out) = (&mut Rng::seed_from_u64(2), 0);
    for game in ["5x4,gravity", "4x3,k=3,misere", "4x4,k=3,gravity,players=3"] {
        let (file, start) = (tempfile::NamedTempFile::new().unwrap(), position(game, "-"));
        let mut growth = Growth::open(file.path(), &start, Leaves { nodes: 100, ..TINY }).unwrap();
        assert!(
            Growth::open(file.path(), &start, TINY)
                .is_err_and(|error| error.to_string().contains("is using"))
        );
        let (mut examiner, mut out) = (Examiner::new(start.rules(), &controls()), Vec::new());
        while growth.report().unwrap().outcome == Outcome::Unknown {
            let room = 8 - out.len();
            out.extend(std::iter::from_fn(|| growth.next_job().unwrap()).take(room));
            most_out = most_out.max(out.len());
            let (ticket, job) = out.swap_remove(rng.random_range(0..out.len()));
            let finding = examiner.examine(&job).unwrap();
            assert!(growth.accept(ticket, &finding).unwrap() && !growth.accept(ticket, &finding).unwrap());
        }
        assert_eq!(growth.close().unwrap().nodes, examiner.nodes(), "{game}");
        verified(file.path());
    }
    assert_eq!(most_out, 8);
}

#[test]
fn parts_are_taken_in_whole_and_count_once() {
    let leaves = Leaves { nodes: 100, ..TINY };
    for (game, firsts) in
        [("6x4,gravity", "1 2 4"), ("5x4,gravity", "1 2 3"), ("4x3,k=3,misere", "a1 b1 a2 b2")]
    {
        let (folder, start) = (tempfile::tempdir().unwrap(), position(game, "-"));
        let (whole, parts) =
            (folder.path().join("whole"), firsts.split(' ').map(|it| folder.path().join(it)));
        let prove_part = |(first, file): (&str, PathBuf)| {
            (prove(&file, &position(game, first), leaves, &controls(), &mut |_| ()).unwrap().nodes, file)
        };
        let (costs, parts): (Vec<u64>, Vec<PathBuf>) = firsts.split(' ').zip(parts).map(prove_part).unzip();
        (0..2).for_each(|_| add_parts(&whole, &start, leaves, &parts).unwrap());
        let mut jobs = 0;
        let nodes = prove(&whole, &start, leaves, &controls(), &mut |_| jobs += 1).unwrap().nodes;
        let own = nodes - costs.iter().sum::<u64>();
        assert!(jobs <= 2 && own < 2000, "{game}: {jobs} jobs, {own} nodes");
        verified(&whole);
        let error =
            add_parts(&folder.path().join("other"), &position("3x3", "-"), leaves, &parts).unwrap_err();
        assert!(error.to_string().contains("3x3") && !folder.path().join("other").exists(), "{error}");
    }
}

#[test]
fn a_gomoku_proof_starts_in_the_centre_and_finds_quiet_wins() {
    let (file, leaves) = (tempfile::NamedTempFile::new().unwrap(), Leaves { nodes: 20_000, ..TINY });
    let start = position("gomoku", "-");
    let mut growth = Growth::open(file.path(), &start, leaves).unwrap();
    let (ticket, job) = growth.next_job().unwrap().unwrap();
    growth.accept(ticket, &Examiner::new(start.rules(), &controls()).examine(&job).unwrap()).unwrap();
    assert_eq!(growth.next_job().unwrap().unwrap().1.position, position("gomoku", "h8"));

    let (file, opening) = (tempfile::NamedTempFile::new().unwrap(), position("gomoku", "h8 h10 i9 e11"));
    let leaves = Leaves { nodes: 400_000, ..TINY };
    assert_eq!(prove(file.path(), &opening, leaves, &controls(), &mut |_| ()).unwrap().outcome, Outcome::Win);
}

#[test]
fn the_estimated_range_holds_the_cost() {
    for game in ["6x4,gravity", "4x4,k=3,misere", "4x4,k=3,gravity,players=3"] {
        let (start, leaves) = (position(game, "-"), Leaves { nodes: 5000, ..TINY });
        let [low, high] =
            estimate(&start, leaves, (100, 0), &controls(), &mut |_| ()).unwrap().unwrap().range;
        let file = tempfile::NamedTempFile::new().unwrap();
        let nodes = prove(file.path(), &start, leaves, &controls(), &mut |_| ()).unwrap().nodes as f64;
        assert!((low..=high).contains(&nodes) && high < 1000.0 * low, "{game}: {nodes}, not {low} to {high}");
    }
}
