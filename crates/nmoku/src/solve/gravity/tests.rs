//! Every pruning rule against plain minimax, on each kernel, with tiny tables and several threads.

use std::collections::{HashMap, HashSet};

use rand::RngExt;
use rand::seq::IndexedRandom;

use super::children::Children;
use super::claimeven::Claimeven;
use super::dominance::Dominance;
use super::handicap::{self, Handicap};
use super::keys::Keys;
use super::prover::GravityProver;
use super::{pairing, split};
use crate::board::bitboard::{Bitboard, Masks};
use crate::game::win_score;
use crate::search::Budget;
use crate::search::Cpu;
use crate::search::transposition::{BoundsTable, UNKNOWN};
use crate::search::{Bits, Ones};
use crate::search::{Bounds, Dispatch, Goal};
use crate::solve::prover::{Prover, Question};
use crate::testing::{minimax, position, random_position, rng, rules};
use crate::{Controls, Move, Position};

const ONE_WORD: [&str; 21] = [
    "7x6",
    "4x4",
    "5x4",
    "6x5",
    "4x7",
    "9x5",
    "7x7",
    "7x8",
    "8x8",
    "9x7",
    "16x2",
    "2x9",
    "4x4x4",
    "4x3x5",
    "2x4x2x4",
    "4x4,k=3",
    "5x3,k=3",
    "3x2,k=2",
    "3x3x3,k=3",
    "6x5,k=5",
    "8x6,k=5",
];
const TWO_WORDS: [&str; 6] = ["7x10", "12x6", "4x4x6", "16x7", "9x8,k=5", "3x3x8,k=3"];

/// The exact score, and the nodes that it took.
fn solve<B: Dispatch>(prover: &mut GravityProver<B>, position: &Position, threads: usize) -> (i32, u64) {
    let (hero, budget) = (position.next_player(), Budget::start(&Controls::new().threads(threads)));
    let question = Question::new(position, hero, Goal::Score);
    let bounds = prover.narrow(question, &budget).meet(question.known);
    assert_eq!(bounds.low, bounds.high, "{position:?}");
    (bounds.low, budget.nodes())
}

/// Positions with this many empty cells, reached without leaving a win in one, which would make them trivial.
fn tense_positions(game: &str, empty: std::ops::RangeInclusive<usize>, count: usize) -> Vec<Position> {
    let (rules, mut rng) = (rules(&format!("{game},gravity")), rng(3));
    let grid = Masks::<u128>::new(&rules).unwrap();
    let mut found = Vec::new();
    for _ in 0..50 * count {
        let (mut position, wanted) = (Position::new(&rules), rng.random_range(empty.clone()));
        let mut node = grid.node(&position);
        while position.empty_count() > wanted {
            let moves: Vec<usize> = Ones(grid.safe_moves(&node)).collect();
            let has_reply = |cell: &usize| grid.safe_moves(&grid.play::<u128, 0>(&node, 1 << cell)).any();
            let Some(&cell) = moves.into_iter().filter(has_reply).collect::<Vec<_>>().choose(&mut rng) else {
                break;
            };
            position.play(Move::new(cell % grid.width)).unwrap();
            node = grid.play::<u128, 0>(&node, 1 << cell);
        }
        if position.empty_count() <= wanted && found.len() < count {
            found.push(position);
        }
    }
    found.extend((0..3).map(|_| random_position(&mut rng, &rules, *empty.start())));
    found.retain(|position| position.empty_count() <= *empty.end());
    found
}

fn assert_matches_minimax<B: Dispatch>(game: &str) {
    let positions = tense_positions(game, 5..=12, 30);
    let rules = rules(&format!("{game},gravity"));
    let new = |cpu| {
        let mut provers = [0, 64 << 20, 64 << 20, 256 << 20]
            .map(|memory| GravityProver::<B>::new(&rules, cpu, memory).unwrap());
        provers[2..].iter_mut().for_each(Prover::use_first_layout);
        provers
    };
    let mut provers: Vec<_> = Cpu::all().into_iter().flat_map(new).collect();
    for position in &positions {
        let expected = minimax(position, position.next_player());
        for prover in &mut provers {
            assert_eq!(solve(prover, position, 1).0, expected, "{position:?}");
        }
    }
}

#[test]
fn scores_match_minimax() {
    ONE_WORD.iter().for_each(|game| assert_matches_minimax::<u64>(game));
    TWO_WORDS.iter().for_each(|game| assert_matches_minimax::<u128>(game));
}

#[test]
fn claimeven_never_promises_too_much() {
    let mut proofs = [0; 2];
    for game in ["7x6", "6x5", "5x7", "4x4x4", "4x3x5", "5x4,k=3"] {
        for mut position in tense_positions(game, 8..=13, 60) {
            let grid = Masks::<u128>::new(position.rules()).unwrap();
            let (node, mut children, follower) =
                (grid.node(&position), Children::new(), position.next_player());
            let can_win = (node.own_threats & grid.playable(node.empty)).any();
            if can_win
                || !children.survey::<u128, 0>(&grid, &node, grid.safe_moves(&node), &mut Default::default())
            {
                continue;
            }
            for column in Ones(u64::from(children.can_follow)) {
                let plan = Claimeven::after(&grid, &node, children.cells[column], children.threats[column]);
                let score = plan.score::<u128, 0>(&grid, -60).unwrap();
                position.play(Move::new(column)).unwrap();
                assert!(score <= minimax(&position, follower), "{position:?}");
                proofs[position.empty_count() % 2] += usize::from(score >= 0);
                position.undo();
            }
        }
    }
    assert!(proofs.iter().all(|&count| count > 20), "too few proofs were tested: {proofs:?}");
}

/// Plain alpha-beta with no table and no knowledge, which reaches deeper positions than minimax does.
fn reaches(grid: &Masks<u128>, own: u128, empty: u128, target: i32) -> bool {
    let (playable, fastest) = (grid.playable(empty), win_score(empty.count() as i32 - 1));
    if empty == 0 || fastest < target || grid.threats::<u128, 0>(own) & playable != 0 {
        return fastest >= target;
    }
    Ones(playable).any(|cell| !reaches(grid, grid.all ^ own ^ empty, empty ^ 1 << cell, 1 - target))
}

#[test]
fn static_bounds_hold_against_plain_alpha_beta() {
    let (mut stalls, mut early_wins) = (0, 0);
    for game in ["7x6", "6x5", "4x8", "9x4", "4x4x4", "4x3x5", "5x4,k=3", "3x3x3,k=3", "7x5,k=5"] {
        for position in tense_positions(game, 7..=14, 150) {
            let grid = Masks::<u128>::new(position.rules()).unwrap();
            let (node, mut children) = (grid.node(&position), Children::new());
            if (node.own_threats & grid.playable(node.empty)).any() {
                continue;
            }
            if let Some(bound) =
                (1..6).find_map(|target| pairing::bound::<u128, u128, 0>(&grid, &node, target))
            {
                assert!(!reaches(&grid, node.own, node.empty, bound + 1), "{position:?}");
                stalls += usize::from(reaches(&grid, node.own, node.empty, bound.max(1)));
            }
            if children.survey::<u128, 0>(&grid, &node, grid.safe_moves(&node), &mut Default::default()) {
                let plan = |column: usize| {
                    Claimeven::after(&grid, &node, children.cells[column], children.threats[column])
                };
                let plans = Ones(u64::from(children.can_follow)).map(plan);
                if let Some(score) = plans.filter_map(|plan| plan.score::<u128, 0>(&grid, 2)).max() {
                    assert!(reaches(&grid, node.own, node.empty, score), "{position:?}");
                    early_wins += 1;
                }
            }
        }
    }
    assert!(stalls > 20 && early_wins > 20, "too few tight bounds were tested: {stalls}, {early_wins}");
}

/// [`reaches`] on a board with closed cells and spare moves.
fn reaches_with_spares(grid: &Masks<u128>, [own, other, empty]: [u128; 3], spare: u8, target: i32) -> bool {
    let (playable, left) = (grid.playable(empty), empty.count() as i32 + i32::from(spare));
    if left == 0 || win_score(left - 1) < target || grid.threats::<u128, 0>(own) & playable != 0 {
        return win_score(left - 1) >= target;
    }
    let fails =
        |cell: u128, spare| !reaches_with_spares(grid, [other, own | cell, empty ^ cell], spare, 1 - target);
    Ones(playable).any(|cell| fails(1 << cell, spare)) || spare > 0 && fails(0, spare - 1)
}

fn score_of(grid: &Masks<u128>, node: &Bitboard<u128>) -> i32 {
    let planes = [node.own, node.other, node.empty];
    (-8..=8).rfind(|&target| reaches_with_spares(grid, planes, node.spare, target)).unwrap()
}

#[test]
fn a_handicap_never_promises_too_much() {
    let mut tight = [0; 3];
    for game in ["7x6", "5x7", "12x4", "4x4x4", "4x4x3", "3x3x5", "5x4,k=3", "3x3x3,k=3"] {
        for position in tense_positions(game, 7..=12, 80) {
            let grid = Masks::<u128>::new(position.rules()).unwrap();
            let mut node = grid.node(&position);
            if (node.own_threats | node.other_threats) & grid.playable(node.empty) != 0 {
                continue;
            }
            let score = score_of(&grid, &node);
            grid.close_idle(&mut node);
            assert_eq!(score_of(&grid, &node), score, "{position:?}");
            for base in Ones(handicap::candidates(&grid, &node)) {
                let Some(handicap) = Handicap::new::<u128, 0>(&grid, &node, 1 << base) else { continue };
                let smaller = score_of(&grid, &handicap.node);
                assert!(score <= handicap.bound(smaller), "{position:?} without {base}");
                assert!(
                    (-6..=6)
                        .all(|target| smaller >= handicap.target(target) || handicap.bound(smaller) < target)
                );
                tight[(score.signum() + 1) as usize] += usize::from(score == handicap.bound(smaller));
            }
        }
    }
    assert!(tight.iter().all(|&count| count > 20), "too few tight bounds were tested: {tight:?}");
}

#[test]
fn deeper_scores_match_plain_alpha_beta() {
    let fours = [("7x6", 14..=18), ("6x7", 14..=18), ("8x5", 13..=17), ("13x4", 12..=15), ("4x4x4", 12..=14)];
    for (game, empty) in fours.into_iter().chain([("5x5,k=3", 13..=17), ("7x5,k=5", 12..=15)]) {
        for position in tense_positions(game, empty, 25) {
            let grid = Masks::<u128>::new(position.rules()).unwrap();
            let mut prover = GravityProver::<u64>::new(position.rules(), Cpu::all()[0], 1 << 20).unwrap();
            let (node, (score, _)) = (grid.node(&position), solve(&mut prover, &position, 1));
            let reached = [score, score + 1].map(|target| reaches(&grid, node.own, node.empty, target));
            assert_eq!(reached, [true, false], "{position:?}");
        }
    }
}

#[test]
fn a_split_never_promises_too_much() {
    let mut refuted = [[0; 2]; 2];
    for game in ["13x4", "11x4", "10x5", "16x3", "10x6,k=5"] {
        for position in tense_positions(game, 16..=24, 150) {
            let grid = Masks::<u64>::new(position.rules()).unwrap();
            let mut node = grid.node(&position);
            if (node.own_threats | node.other_threats) & grid.playable(node.empty) != 0 {
                continue;
            }
            let mut prover = GravityProver::<u64>::new(position.rules(), Cpu::best(), 1 << 20).unwrap();
            let score = plain_score(&mut prover, &position);
            grid.close_idle(&mut node);
            let budget = Budget::start(&Controls::new());
            prover = GravityProver::new(position.rules(), Cpu::best(), 1 << 20).unwrap();
            for target in (-2..=3).filter(|&target| split::patience(node.left(), target).is_some()) {
                let misses =
                    |part, target| Ok(prover.ask(&part, target, u64::MAX, 1, &budget).0.unwrap() < target);
                if split::refutes::<u64, u64, 0>(&grid, &node, target, misses).unwrap() {
                    assert!(score < target, "{position:?}");
                    refuted[target as usize][usize::from(node.spare % 2)] += 1;
                }
            }
        }
    }
    assert!(refuted.as_flattened().iter().all(|&count| count > 0), "too few splits were tested: {refuted:?}");
}

/// The exact score without shortcuts.
fn plain_score(prover: &mut GravityProver<u64>, position: &Position) -> i32 {
    let question = Question::new(position, position.next_player(), Goal::Score);
    let question = Question { uses_shortcuts: false, ..question };
    prover.narrow(question, &Budget::start(&Controls::new())).meet(question.known).low
}

#[test]
fn wide_boards_have_the_same_scores_without_shortcuts() {
    for (game, empty) in [("13x4", 28..=34), ("10x4", 26..=34), ("11x5", 26..=32), ("16x4", 26..=32)] {
        for position in tense_positions(game, empty, 12) {
            let new = || GravityProver::<u64>::new(position.rules(), Cpu::best(), 64 << 20).unwrap();
            assert_eq!(solve(&mut new(), &position, 2).0, plain_score(&mut new(), &position), "{position:?}");
        }
    }
}

/// For each of some late positions, all nodes from there on in which no threat can be played, with their scores.
fn scored_endgames(mut check: impl FnMut(&Masks<u128>, &[(Bitboard<u128>, i32)])) {
    for game in ["7x6", "5x7", "4x4x4", "5x4,k=3", "3x3x4,k=3", "7x5,k=5"] {
        for position in tense_positions(game, 9..=11, 12) {
            let grid = Masks::<u128>::new(position.rules()).unwrap();
            let (mut seen, mut scored, mut waiting) =
                (HashSet::new(), Vec::new(), vec![grid.node(&position)]);
            while let Some(node) = waiting.pop() {
                if (node.own_threats & grid.playable(node.empty)).any()
                    || !seen.insert((node.own, node.empty))
                {
                    continue;
                }
                let afresh = grid.node_of(node.own, node.empty);
                assert_eq!((node.own_live, node.other_live), (afresh.own_live, afresh.other_live));
                waiting
                    .extend(Ones(grid.safe_moves(&node)).map(|cell| grid.play::<u128, 0>(&node, 1 << cell)));
                if !grid.is_forced(&node) {
                    let score = (-6..=6).rfind(|&target| reaches(&grid, node.own, node.empty, target));
                    scored.push((node, score.unwrap()));
                }
            }
            check(&grid, &scored);
        }
    }
}

#[test]
fn nodes_that_share_a_key_share_their_score() {
    let mut merged = 0;
    scored_endgames(|grid, nodes| {
        let mut scores = HashMap::new();
        for (node, score) in nodes {
            let known = scores.insert(Keys::Lines.of(grid, node, true), score);
            assert!(known.is_none_or(|known| known == score), "{node:?}");
            merged += usize::from(known.is_some());
        }
    });
    assert!(merged > 1000, "too few nodes shared a key: {merged}");
}

#[test]
fn a_node_is_settled_only_by_one_that_bounds_its_score() {
    let mut unlike = 0;
    scored_endgames(|grid, nodes| {
        let (mut dominance, mut keys) = (Dominance::new(), HashSet::new());
        for (searched, (node, score)) in (0..).zip(nodes) {
            let is_new = keys.insert(Keys::Lines.of(grid, node, false));
            for target in score - 1..=score + 2 {
                let bounds = dominance.probe::<u128>(grid, node, target);
                assert!((bounds.low..=bounds.high).contains(score), "{node:?}");
                unlike += usize::from(is_new && bounds.settles(target).is_some());
            }
            for target in [*score, score + 1] {
                dominance.store(grid, node, *score, target);
                dominance.make_room(searched, usize::MAX);
                assert!(dominance.probe::<u128>(grid, node, target).settles(target).is_some());
                let longer = Bitboard { spare: 1, ..*node };
                assert_eq!(dominance.probe::<u128>(grid, &longer, target), UNKNOWN);
            }
        }
    });
    assert!(unlike > 1000, "too few nodes were settled by unlike ones: {unlike}");
}

#[test]
fn every_kernel_searches_the_same_nodes() {
    fn assert_same<B: Dispatch>(game: &str, empty: usize) {
        for position in tense_positions(game, empty - 2..=empty, 4) {
            let new = |kernel| GravityProver::<B>::new(position.rules(), kernel, 8 << 20).unwrap();
            let results =
                Vec::from_iter(Cpu::all().into_iter().map(|cpu| solve(&mut new(cpu), &position, 1)));
            assert!(results.iter().all(|&result| result == results[0]), "{position:?}: {results:?}");
        }
    }
    for (game, empty) in [("7x6", 30), ("4x4x4", 24), ("9x6,k=5", 26)] {
        assert_same::<u64>(game, empty);
    }
    for (game, empty) in [("10x7", 28), ("4x4x5", 24), ("11x8,k=5", 26), ("5x16", 30)] {
        assert_same::<u128>(game, empty);
    }
}

#[test]
fn published_values_hold_on_any_table_and_threads() {
    let kernel = Cpu::best();
    // Each size with its score: 6x4 and 8x4 are lost on the last move.
    for (size, score) in
        [("4x4", 0), ("5x4", 0), ("6x4", -1), ("7x4", 0), ("8x4", -1), ("5x5", 0), ("4x6", 0), ("4x7", 0)]
    {
        let empty = position(&format!("{size},gravity"), "-");
        for (memory, threads) in [(64 << 20, 1), (256 << 20, 4), (100_000, 3)] {
            let mut prover = GravityProver::<u64>::new(empty.rules(), kernel, memory).unwrap();
            assert_eq!(solve(&mut prover, &empty, threads).0, score, "{size} on {threads} threads");
        }
    }
}

#[test]
fn threads_agree_on_wide_keys() {
    let kernel = Cpu::best();
    for position in tense_positions("4x4x4", 26..=28, 6) {
        let run = |memory, threads| {
            solve(
                &mut GravityProver::<u64>::new(position.rules(), kernel, memory).unwrap(),
                &position,
                threads,
            )
            .0
        };
        assert_eq!(run(64 << 20, 1), run(50_000, 4), "{position:?}");
    }
}

#[test]
fn a_growing_table_keeps_its_entries_and_has_no_false_hit() {
    for key_bits in [Some(30), Some(49), Some(56), None] {
        let (mut table, mut rng) = (BoundsTable::new(3_000_000), rng(4));
        assert!(key_bits.is_none_or(|bits| table.narrow(bits)));
        let mut new_key = || key_bits.map_or(rng.random(), |bits| [rng.random::<u64>() >> (64 - bits), 0]);
        let tag = if key_bits.is_some() { 0 } else { 200 };
        let keys: Vec<[u64; 2]> = (0..200).map(|_| new_key()).collect();
        for (score, &key) in (-60..60).cycle().zip(&keys) {
            let view = table.view();
            view.store(view.slot(key, tag), score, score, 9);
            view.store(view.slot(key, tag), score + 1, score + 2, 9);
        }
        assert_eq!(table.make_room(u64::MAX, std::time::Duration::MAX), u64::MAX);
        let view = table.view();
        for (score, &key) in (-60..60).cycle().zip(&keys) {
            assert_eq!(view.probe(view.slot(key, tag)), Bounds { low: score, high: score + 1 });
            assert!(key_bits.is_some() || (0..tag).all(|other| view.probe(view.slot(key, other)) == UNKNOWN));
            for bit in 0..key_bits.unwrap_or(64) {
                assert_eq!(view.probe(view.slot([key[0] ^ 1 << bit, key[1]], tag)), UNKNOWN);
            }
        }
    }
}
