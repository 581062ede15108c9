//! The guided search's wins and zones, against searches that use no rings.

use rand::RngExt;
use rand::seq::{IndexedRandom, IteratorRandom};

use super::{Guided, Prospect, RINGS};
use crate::board::bit_set::BitSet;
use crate::board::line_sets::{DEFENDER, LineSets};
use crate::search::{Budget, Goal, Round};
use crate::solve::general::tests::{narrow, scale};
use crate::solve::placement::proof::Search;
use crate::solve::placement::prover::{Placement, prover};
use crate::solve::placement::verdicts::{FOREVER, Verdict};
use crate::solve::placement::zones::Zones;
use crate::solve::prover::{Prover, Question};
use crate::testing::{TestRng, calm_position, position, rng, rules};
use crate::{Controls, Player, Position};

/// Small enough for the full search to refute a false win.
type Small = Placement<1, 2>;

fn round(budget: &Budget, nodes: u64) -> Round<'_> {
    Round { budget, nodes, updates: u64::MAX, batch: 64 }
}

fn guided(
    placement: &mut Small,
    position: &Position,
    attacker: Player,
    threads: usize,
) -> Option<Zones<1, RINGS>> {
    let budget = &Budget::start(&Controls::new());
    placement.clear();
    placement.verdicts.table.make_room(2000, budget);
    let question = Question::new(position, position.next_player(), Goal::Outcome);
    round(budget, 5000).run(0..threads, |_, worker| {
        match Guided::new(&placement.grid, &placement.verdicts.table, worker, question, attacker).prove() {
            Prospect::Won(zones) => Some(zones),
            Prospect::Open(_) => None,
        }
    })
}

fn full(placement: &mut Small, state: LineSets<1, 2>) -> Option<bool> {
    let budget = &Budget::start(&Controls::new());
    placement.clear();
    placement.verdicts.table.make_room(2000, budget);
    round(budget, 30_000).run(0..1, |_, worker| {
        match Search::new(&placement.grid, &placement.verdicts, worker, true).prove(state, FOREVER) {
            Verdict::Won { .. } => Some(true),
            Verdict::Safe { .. } => Some(false),
            Verdict::Assessed | Verdict::Open(_) => None,
        }
    })
}

/// As many stones as the zones allow, and in one line where that can be, since lines are what could spoil the win.
fn allowed_stones(
    rng: &mut TestRng,
    placement: &Small,
    state: &LineSets<1, 2>,
    zones: Zones<1, RINGS>,
) -> BitSet<1> {
    let line =
        state.live[DEFENDER].into_iter().choose(rng).map_or(BitSet::NONE, |it| placement.grid.cells_of[it]);
    zones.0.iter().fold(BitSet::NONE, |given, &zone| {
        let free = state.empty & !zone & !given;
        let cell = (free & line).into_iter().choose(rng).or_else(|| free.into_iter().choose(rng));
        given | cell.into_iter().collect()
    })
}

#[test]
fn wins_stand_with_the_stones_that_their_zones_allow() {
    let (rng, mut by_depth) = (&mut rng(4), [0; RINGS + 1]);
    for _ in 0..1500 * scale() {
        let rules = rules(["8x8,k=5", "8x7,k=5", "9x7,k=5"].choose(rng).unwrap());
        let placement = &mut Small::new(&rules, *[1 << 12, 1 << 20].choose(rng).unwrap()).unwrap();
        let empty = rng.random_range(34..48);
        let position = calm_position(rng, &rules, empty);
        let (attacker, threads) = (rules.player_at(rng.random_range(0..2)), rng.random_range(1..3));
        let Some(zones) = guided(placement, &position, attacker, threads) else { continue };
        let state = placement.grid.state(&position, attacker);
        for _ in 0..4 {
            let (given, mut changed) = (allowed_stones(rng, placement, &state, zones), state);
            for cell in given {
                changed.mover = DEFENDER;
                changed.play(&placement.grid, cell);
            }
            changed.mover = state.mover;
            assert!(changed.lacking(DEFENDER, 0).is_empty(), "{position:?} {given:?}");
            let wins = full(placement, changed);
            assert_ne!(wins, Some(false), "{position:?} {given:?}");
            by_depth[zones.depth(state.empty)] += usize::from(wins.is_some());
        }
    }
    assert!(by_depth[1..].iter().all(|&confirmed| confirmed >= 30), "{by_depth:?}");
}

#[test]
fn wins_a_gomoku_opening_by_quiet_moves() {
    for (moves, threads, is_winners_turn) in [("h8 h10 i9 e11", 1, true), ("h8 h9 i9 e10 g7", 2, false)] {
        let position = position("gomoku", moves);
        let (mut prover, hero) = (prover(position.rules(), 1 << 24).unwrap(), position.next_player());
        let controls = Controls::new().threads(threads).nodes(2_000_000);
        let bounds = narrow(&mut *prover, &position, hero, Goal::Outcome, &controls);
        assert!(if is_winners_turn { bounds.low > 0 } else { bounds.high < 0 }, "{moves}: {bounds:?}");
    }
}
