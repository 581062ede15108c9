//! The placement prover against plain minimax, and on larger positions against the general prover.

use rand::RngExt;
use rand::seq::IndexedRandom;

use super::proof::Search;
use super::prover::{Placement, prover};
use super::verdicts::{FOREVER, Verdict};
use crate::board::bit_set::BitSet;
use crate::board::line_sets::{ATTACKER, DEFENDER};
use crate::board::region::Region;
use crate::search::Budget;
use crate::search::{Goal, Round};
use crate::solve::general;
use crate::solve::general::tests::{check, narrow, random_memory, scale};
use crate::solve::prover::Prover;
use crate::testing::{TestRng, calm_position, minimax, position, random_position, random_rules, rng, rules};
use crate::{Controls, Rules};

const GAMES: [&str; 14] = [
    "4x4,k=3",
    "4x4,k=4",
    "5x4,k=4",
    "5x5,k=4",
    "6x5,k=4",
    "7x3,k=3",
    "8x4,k=4",
    "6x6,k=5",
    "4x4,k=4,wrap",
    "5x5,k=4,wrap=1",
    "3^3,exact",
    "4x4x2,k=4",
    "qubic",
    "16,k=3,wrap",
];

fn placement_rules(rng: &mut TestRng) -> Rules {
    if rng.random_bool(0.6) {
        return rules(GAMES.choose(rng).unwrap());
    }
    std::iter::repeat_with(|| random_rules(rng, 90)).find(|rules| prover(rules, 0).is_some()).unwrap()
}

#[test]
fn agrees_with_minimax() {
    let rng = &mut rng(1);
    for _ in 0..120 * scale() {
        let rules = placement_rules(rng);
        let mut prover: Box<dyn Prover> = match rng.random_bool(0.1) {
            true => Box::new(Placement::<8, 32>::new(&rules, random_memory(rng)).unwrap()),
            false => prover(&rules, random_memory(rng)).unwrap(),
        };
        for position in [calm_position(rng, &rules, 9), random_position(rng, &rules, 8)] {
            if position.empty_count() <= 9 {
                let hero = position.next_player();
                check(rng, &mut *prover, &position, hero, minimax(&position, hero));
            }
        }
    }
}

/// The general prover has no zones, dominance, pairing or dead cells, and is itself held against minimax.
#[test]
fn agrees_with_the_general_prover() {
    let (rng, mut compared) = (&mut rng(2), 0);
    for _ in 0..300 * scale() {
        let rules = placement_rules(rng);
        let (mut prover, mut general) =
            (prover(&rules, random_memory(rng)).unwrap(), general::prover(&rules, 1 << 22));
        for _ in 0..3 {
            let empty = rng.random_range(12..24);
            let position = calm_position(rng, &rules, empty);
            let hero = position.next_player();
            let bounds = narrow(
                &mut *general,
                &position,
                hero,
                Goal::Score,
                &Controls::new().threads(1).nodes(100_000),
            );
            if bounds.low == bounds.high {
                check(rng, &mut *prover, &position, hero, bounds.low);
                compared += 1;
            }
        }
    }
    assert!(compared > 600);
}

/// Gives the loser the stones that a zone says do not matter, and solves again with a fresh table.
#[test]
fn zones_hold() {
    let (rng, budget) = (&mut rng(3), Budget::start(&Controls::new()));
    for _ in 0..2000 * scale() {
        let rules = rules(GAMES.choose(rng).unwrap());
        let mut placement = Placement::<1, 2>::new(&rules, 1 << 18).unwrap();
        let empty = rng.random_range(10..20);
        let position = calm_position(rng, &rules, empty);
        let mut state = placement.grid.state(&position, rules.player_at(rng.random_range(0..2)));
        if rng.random_bool(0.3) {
            state.live[DEFENDER] = BitSet::NONE;
        }
        let mut prove = |loser: usize, given: BitSet<1>| {
            let mut changed = state;
            for cell in given {
                changed.mover = loser;
                changed.play(&placement.grid, cell);
            }
            changed.mover = state.mover;
            assert!(changed.lacking(loser, 0).is_empty(), "{position:?}");
            placement.clear();
            let round = Round { budget: &budget, nodes: u64::MAX, updates: u64::MAX, batch: u64::MAX };
            let Placement { grid, verdicts } = &placement;
            round
                .run(0..1, |_, worker| {
                    Some(Search::new(grid, verdicts, worker, true).prove(changed, FOREVER))
                })
                .unwrap()
        };
        match prove(ATTACKER, BitSet::NONE) {
            Verdict::Safe { zone } => {
                assert!(matches!(prove(ATTACKER, state.empty & !zone), Verdict::Safe { .. }), "{position:?}");
            }
            Verdict::Won { zone, .. } => {
                for cell in state.empty & !zone {
                    assert!(
                        matches!(prove(DEFENDER, BitSet::single(cell)), Verdict::Won { .. }),
                        "{position:?}"
                    );
                }
            }
            open => panic!("{position:?}: {open:?}"),
        }
    }
}

/// The positions are too early for minimax, and early enough for threats to have many replies.
#[test]
fn advice_changes_no_verdict() {
    let (rng, rules, budget) = (&mut rng(4), rules("qubic"), Budget::start(&Controls::new()));
    let (mut placement, mut seen) = (Placement::<1, 2>::new(&rules, 1 << 20).unwrap(), [0; 2]);
    for _ in 0..150 * scale() {
        let empty = rng.random_range(44..56);
        let position = calm_position(rng, &rules, empty);
        let state = placement.grid.state(&position, rules.player_at(rng.random_range(0..2)));
        let verdicts = [None, Some(Region::new(&position, |_| false, &budget))].map(|region| {
            placement.clear();
            let round = Round { budget: &budget, nodes: 30_000, updates: u64::MAX, batch: 1024 };
            round.run(0..1, |_, worker| {
                let search = Search::new(&placement.grid, &placement.verdicts, worker, true);
                region.iter().fold(search, Search::advised).prove(state, FOREVER).settled()
            })
        });
        if let [Some((plain, _)), Some((advised, _))] = verdicts {
            assert_eq!(plain, advised, "{position:?}");
            seen[plain] += 1;
        }
    }
    assert!(seen.iter().all(|&count| count >= 30), "{seen:?}");
}

#[test]
fn forced_sequences_win_on_large_boards() {
    for game in ["gomoku", "20x20"] {
        let position = position(game, "h8 g8 i8 a1 j8 a3 k9 k12 k10 a5 l9 a7");
        let (mut prover, hero) = (prover(position.rules(), 1 << 22).unwrap(), position.next_player());
        let bounds =
            narrow(&mut *prover, &position, hero, Goal::Outcome, &Controls::new().threads(1).nodes(100_000));
        assert!(bounds.low > 0, "{game}");
    }
}

#[test]
fn leaves_games_where_a_stone_can_harm_its_owner() {
    for game in ["connect4", "tictactoe,misere", "gomoku,exact", "3x3,wrap,exact", "4x4,players=3", "23x23"] {
        assert!(prover(&rules(game), 0).is_none(), "{game}");
    }
}
