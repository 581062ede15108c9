//! Wins by forced sequences: every move threatens a line, so every reply is known.
//!
//! A sequence that is found is a proof. Finding none proves nothing, so the search may stop at any point.

use super::bits::Bits;
use super::draws::guarded;
use super::grid::{ATTACKER, DEFENDER, Grid, State};
use crate::solve::general::{Pace, mix};

/// The most moves of its own that a side's sequence may take, which bounds the recursion.
pub(super) const LONGEST_SEQUENCE: usize = 48;

/// A win for the side to move.
#[derive(Clone, Copy)]
pub(super) struct Sequence<const C: usize> {
    pub first: usize,
    /// The winner's moves, the one that completes the line included.
    pub moves: usize,
    /// Outside these cells, neither one more stone of a losing defender's nor any number of a losing attacker's
    /// would stop the sequence.
    pub zone: Bits<C>,
}

/// How hard to look.
#[derive(Clone, Copy)]
pub(super) struct Effort {
    pub moves: usize,
    pub nodes: u64,
}

pub(super) struct Forcing<'a, const C: usize, const L: usize> {
    grid: &'a Grid<C, L>,
    /// Hashes of positions that led nowhere. Threats can be played in any order, so most recur.
    failures: Vec<u64>,
    searches: u64,
    nodes_left: u64,
    /// Whether the limit on moves has ended a sequence that could go on.
    was_too_short: bool,
}

impl<'a, const C: usize, const L: usize> Forcing<'a, C, L> {
    /// A searcher for efforts of about this many nodes.
    pub fn new(grid: &'a Grid<C, L>, nodes: u64) -> Self {
        let failures = vec![0; (nodes.min(1 << 16) as usize).next_power_of_two()];
        Self { grid, failures, searches: 0, nodes_left: 0, was_too_short: false }
    }

    /// Whether the last search ran out of nodes or time.
    pub fn was_cut_short(&self) -> bool {
        self.nodes_left == 0
    }

    /// The first sequence found. A win in one or two moves is found whatever the limit on nodes.
    pub fn find(&mut self, state: &State<C, L>, effort: Effort, pace: &mut Pace<'_>) -> Option<Sequence<C>> {
        self.searches += 1;
        self.nodes_left = effort.nodes;
        match state.winning_cells(self.grid, state.mover).first() {
            Some(first) if effort.moves >= 1 => {
                let zone = Bits::single(first) | state.winning_cells(self.grid, 1 - state.mover);
                let zone = if state.mover == ATTACKER { zone } else { guarded(self.grid, state, zone) };
                Some(Sequence { first, moves: 1, zone })
            }
            _ if effort.moves >= 2 => self.extend(state, effort.moves, Bits::NONE, mix(self.searches), pace),
            _ => None,
        }
    }

    /// The shortest sequence, if the effort is enough to find one.
    pub fn shortest(
        &mut self,
        state: &State<C, L>,
        effort: Effort,
        pace: &mut Pace<'_>,
    ) -> Option<Sequence<C>> {
        self.nodes_left = effort.nodes;
        for moves in 1..=effort.moves {
            self.was_too_short = moves <= 2;
            let found = self.find(state, Effort { moves, nodes: self.nodes_left }, pace);
            if found.is_some() || self.was_cut_short() || !self.was_too_short {
                return found;
            }
        }
        None
    }

    /// Searches a position whose mover cannot win at once. `touched` is the lines through its last threat.
    fn extend(
        &mut self,
        state: &State<C, L>,
        moves: usize,
        touched: Bits<L>,
        hash: u64,
        pace: &mut Pace<'_>,
    ) -> Option<Sequence<C>> {
        let (grid, side) = (self.grid, state.mover);
        self.nodes_left = if pace.tick().is_ok() { self.nodes_left.saturating_sub(1) } else { 0 };
        // A threat of the other side's must be blocked, and the block must itself be a threat.
        let blocks = state.winning_cells(grid, 1 - side);
        if blocks.has_several() {
            return None;
        }
        let allowed = if blocks.is_empty() { state.empty } else { blocks };
        let pairs = state.lacking(side, 2);
        let (mut threats, mut crossings) = (Bits::NONE, Bits::NONE);
        for line in pairs {
            crossings |= threats & grid.cells_of[line];
            threats |= grid.cells_of[line] & allowed;
        }
        let cells_with = |cell: usize| grid.cells_on(pairs & grid.lines_of[cell]) & state.empty;
        // The zone holds the cells played, and enough others that the loser can never win in place of a reply.
        let widen = |first: usize, zone: Bits<C>| {
            let mut after = *state;
            after.play(grid, first);
            let zone = zone | cells_with(first);
            if side == ATTACKER {
                zone | grid.cells_on(after.lacking(DEFENDER, 2)) & after.empty
            } else {
                guarded(grid, &after, zone)
            }
        };
        if let Some(first) = crossings.into_iter().find(|&cell| cells_with(cell).count() > 2) {
            return Some(Sequence { first, moves: 2, zone: widen(first, Bits::NONE) });
        }
        if moves <= 2 {
            self.was_too_short |= !threats.is_empty();
            return None;
        }

        // Threats that build on the last one come first.
        let building = threats & grid.cells_on(pairs & touched);
        for first in building.into_iter().chain(threats ^ building) {
            let reply = (cells_with(first) ^ Bits::single(first)).first()?;
            let hash = hash ^ mix(2 * first as u64 + 1) ^ mix(2 * reply as u64 + 2);
            let slot = hash as usize & (self.failures.len() - 1);
            if self.nodes_left == 0 || std::mem::replace(&mut self.failures[slot], hash) == hash {
                continue;
            }
            let mut next = *state;
            next.play(grid, first);
            next.play(grid, reply);
            if let Some(rest) = self.extend(&next, moves - 1, grid.lines_of[first], hash, pace) {
                return Some(Sequence { first, moves: rest.moves + 1, zone: widen(first, rest.zone) });
            }
        }
        None
    }
}
