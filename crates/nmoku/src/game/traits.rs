//! What a game asks of the code that plays it, and what each piece of code supports.
//!
//! A fast path names the traits that it supports, so a game with a new trait goes past it. A path that no game
//! can go past names them all, so a new trait stops it from compiling until someone has dealt with it.

use super::Schedule;
use super::options::Options;

bitflags::bitflags! {
    /// The ways in which a game departs from two players who alternate and win with k or more in a row.
    #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
    pub(crate) struct Traits: u16 {
        /// Stones fall. Every game has this or the next.
        const GRAVITY = 1;
        /// Any empty cell can be played.
        const PLACEMENT = 1 << 1;
        /// Some lines cross an edge.
        const WRAP = 1 << 2;
        /// A run can be too long to count.
        const OVERLINES = 1 << 3;
        /// A line loses.
        const MISERE = 1 << 4;
        /// There are three players or more.
        const MANY_PLAYERS = 1 << 5;
        /// A player may move twice in a row.
        const LONG_TURNS = 1 << 6;
        /// Some moves are forbidden to the first player, for whom alone a run can be too long.
        const FOULS = 1 << 7;
        /// A run does not count when other players' stones close both of its ends.
        const CLOSED_ENDS = 1 << 8;
    }
}

impl Traits {
    pub(super) fn new(options: &Options, schedule: Schedule) -> Self {
        // No `..` here: a new rule must not compile until it has a trait.
        let &Options { ref size, k, players, gravity, wrap, exact, misere, renju, caro, stones: _ } = options;
        let mut traits = if gravity { Self::GRAVITY } else { Self::PLACEMENT };
        traits.set(Self::WRAP, wrap != 0);
        let has_room_for = |run: usize| wrap != 0 || size.iter().any(|&side| side >= run);
        traits.set(Self::OVERLINES, (exact || renju) && has_room_for(k + 1));
        traits.set(Self::FOULS, renju);
        traits.set(Self::CLOSED_ENDS, caro && has_room_for(k + 2));
        traits.set(Self::MISERE, misere);
        traits.set(Self::MANY_PLAYERS, players > 2);
        traits.set(Self::LONG_TURNS, schedule.has_long_turns());
        traits
    }
}

/// A board, prover, pruning rule or model that only some games can use.
#[derive(Clone, Copy)]
pub(crate) struct FastPath {
    pub name: &'static str,
    pub supports: Traits,
}

impl FastPath {
    pub fn suits(self, traits: Traits) -> bool {
        // `benchmarks/fast_paths.py` measures what each path is worth by switching it off.
        let is_off =
            cfg!(feature = "ablation") && std::env::var("NMOKU_WITHOUT").is_ok_and(|name| name == self.name);
        self.supports.contains(traits) && !is_off
    }
}

/// A [`FastPath`], from its name and the traits that it supports.
macro_rules! fast_path {
    ($name:literal: $($supported:ident)|+) => {
        $crate::game::FastPath {
            name: $name,
            supports: $crate::game::Traits::empty()$(.union($crate::game::Traits::$supported))+,
        }
    };
}

/// Marks code that has no fallback, and so must support every trait.
macro_rules! general_path {
    ($($supported:ident)|+) => {
        const _: () = assert!(
            $crate::game::fast_path!("": $($supported)|+).supports.is_all(),
            "every game can come here: support the new trait, then name it"
        );
    };
}

pub(crate) use {fast_path, general_path};
