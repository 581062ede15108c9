//! Seeded random games and plain minimax, for the tests of every module.

use std::collections::HashMap;

use rand::seq::{IndexedRandom, IteratorRandom};
use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

use crate::{Move, Player, Position, Rules};

pub(crate) type TestRng = Xoshiro256PlusPlus;

pub(crate) fn rng(seed: u64) -> TestRng {
    TestRng::seed_from_u64(seed)
}

pub(crate) fn rules(game: &str) -> Rules {
    game.parse().unwrap()
}

pub(crate) fn position(game: &str, moves: &str) -> Position {
    Position::parse(&rules(game), moves).unwrap()
}

/// A valid game of at most `max_cells` cells, with any mix of options.
pub(crate) fn random_rules(rng: &mut TestRng, max_cells: usize) -> Rules {
    loop {
        let axes = *[1, 2, 2, 2, 2, 3, 3, 4, 5].choose(rng).unwrap();
        let longest = (max_cells as f64).powf(1.0 / f64::from(axes)) as usize + 2;
        let size: Vec<String> = (0..axes).map(|_| rng.random_range(1..=longest).to_string()).collect();
        let wrapped: Vec<String> =
            (1..=axes).filter(|_| rng.random_bool(0.6)).map(|axis| axis.to_string()).collect();
        let mut game = format!("{},k={}", size.join("x"), [2, 3, 3, 3, 4, 4, 4, 5, 6].choose(rng).unwrap());
        let players = format!("players={}", [3, 3, 4, 16].choose(rng).unwrap());
        let wrap = format!("wrap={}", wrapped.join(":"));
        for (option, chance) in
            [("gravity", 0.5), (&players, 0.2), (&wrap, 0.4), ("exact", 0.2), ("misere", 0.15)]
        {
            if rng.random_bool(chance) {
                game = format!("{game},{option}");
            }
        }
        if let Some(rules) = game.parse().ok().filter(|rules: &Rules| rules.cell_count() <= max_cells) {
            return rules;
        }
    }
}

/// The same with `caro` or `stones=`, or a small board for Renju.
pub(crate) fn random_variant(rng: &mut TestRng, max_cells: usize) -> Rules {
    let (base, turn) = (random_rules(rng, max_cells), rng.random_range(1..=3));
    rules(&match rng.random_range(0..5) {
        0 => format!("{}x{},renju", rng.random_range(5..=9), rng.random_range(3..=8)),
        1 | 2 => format!("{base},caro"),
        3 => format!("{base},stones={turn}:2"),
        _ => format!("{base},caro,stones=2:{turn}"),
    })
}

/// Plays random moves that do not end the game, until `empty` cells are left or no such move is.
pub(crate) fn random_position(rng: &mut TestRng, rules: &Rules, empty: usize) -> Position {
    let mut position = Position::new(rules);
    while position.empty_count() > empty.max(1) {
        let is_quiet = |&action: &Move| {
            !position.completes_line(position.landing(action).unwrap(), position.next_player())
        };
        let Some(action) = position.legal_moves().filter(is_quiet).choose(rng) else { break };
        position.play(action).unwrap();
        // Every move that is left may be forbidden.
        if position.is_over() {
            position.undo();
            break;
        }
    }
    position
}

/// A position in which neither side has a line to complete, so that there is something to search.
pub(crate) fn calm_position(rng: &mut TestRng, rules: &Rules, empty: usize) -> Position {
    let mut position = Position::new(rules);
    for _ in 0..8 * rules.cell_count() {
        let player = position.next_player();
        if position.empty_count() > empty
            && position.play(Move::new(rng.random_range(0..rules.move_count()))).is_ok()
        {
            let threatens = |action: Move| position.completes_line(position.landing(action).unwrap(), player);
            if position.is_over() || position.legal_moves().any(threatens) {
                position.undo();
            }
        }
    }
    position
}

/// The score for `hero`, as the searches count it, with no pruning at all.
/// With three players or more, 0 is "no forced win".
pub(crate) fn minimax(position: &Position, hero: Player) -> i32 {
    fn score(position: &mut Position, hero: Player, seen: &mut HashMap<Vec<Option<Player>>, i32>) -> i32 {
        if position.is_over() {
            let size = position.rules().schedule().win_score(position.empty_count() as i32);
            return match position.winner() {
                Some(winner) if winner == hero => size,
                Some(_) if position.rules().player_count() == 2 => -size,
                _ => 0,
            };
        }
        if let Some(&known) = seen.get(position.stones()) {
            return known;
        }
        let hero_moves = position.next_player() == hero;
        let scores = position.legal_moves().collect::<Vec<_>>().into_iter().map(|action| {
            position.play(action).unwrap();
            let child = score(position, hero, seen);
            position.undo();
            child
        });
        let best = if hero_moves { scores.max() } else { scores.min() }.unwrap();
        seen.insert(position.stones().to_vec(), best);
        best
    }
    score(&mut position.clone(), hero, &mut HashMap::new())
}
