//! Forcing sequences on sets of lines, each with the zone that it depends on.

use std::cell::Cell;
use std::ops::ControlFlow;

use super::draws::guarded;
use super::zones::Zones;
use crate::board::bit_set::BitSet;
use crate::board::line_sets::{ATTACKER, LineSets, LineTable};
use crate::search::{Attack, Forcing, Meter, mix};

/// Where threats are sorted, how many are tried after the first move.
const SORTED_WIDTH: usize = 4;

/// A win for the side to move.
#[derive(Clone, Copy)]
pub(super) struct Sequence<const C: usize, const Z: usize> {
    pub first: usize,
    /// The winner's moves, the one that completes the line included.
    pub moves: usize,
    /// For the attacker, as [`Zones`] says. For the defender, no number of the attacker's stones outside the first
    /// would stop the sequence.
    pub zones: Zones<C, Z>,
}

/// How hard to look.
#[derive(Clone, Copy)]
pub(super) struct Effort {
    pub moves: usize,
    pub nodes: u64,
}

/// The positions along a sequence. The mover of the last cannot win at once.
struct Line<'a, const C: usize, const L: usize, const Z: usize> {
    grid: &'a LineTable<C, L>,
    states: Vec<LineSets<C, L>>,
    /// For each threat of the position that was last listed, the other empty cell of its line.
    replies: [[u16; 64]; C],
    /// If threats are sorted, the cells of the last win.
    killers: Option<BitSet<C>>,
    /// The cells of the win that is being put together.
    winners: Cell<BitSet<C>>,
}

#[derive(Clone, Copy)]
struct Threat {
    cell: u16,
    reply: u16,
    appeal: i32,
}

/// What a threat and a reply add to a hash, by cell of the largest grid. Most threats are only hashed, and found known.
static TERMS: [[u64; 2]; 512] = {
    let (mut terms, mut cell) = ([[0; 2]; 512], 0);
    while cell < terms.len() {
        terms[cell] = [mix(2 * cell as u64 + 1), mix(2 * cell as u64 + 2)];
        cell += 1;
    }
    terms
};

pub(super) struct Sequences<'a, const C: usize, const L: usize, const Z: usize = 1> {
    grid: &'a LineTable<C, L>,
    forcing: Forcing<Threat>,
    spare: Vec<LineSets<C, L>>,
    killers: Option<BitSet<C>>,
}

impl<'a, const C: usize, const L: usize, const Z: usize> Sequences<'a, C, L, Z> {
    /// A searcher for efforts of about this many nodes.
    pub fn new(grid: &'a LineTable<C, L>, nodes: u64) -> Self {
        Self { grid, forcing: Forcing::new(nodes), spare: Vec::new(), killers: None }
    }

    /// Tries only the best threats of each position, which pays where there are many and the wins are long.
    pub fn sorted(self) -> Self {
        Self { killers: Some(BitSet::NONE), ..self }
    }

    /// Whether the last search ran out of nodes or time.
    pub fn was_cut_short(&self) -> bool {
        self.forcing.nodes_left == 0
    }

    /// The first sequence found. A win in one or two moves is found whatever the limit on nodes.
    #[inline(always)]
    pub fn find(
        &mut self,
        state: &LineSets<C, L>,
        effort: Effort,
        meter: &mut Meter<'_>,
    ) -> Option<Sequence<C, Z>> {
        self.forcing.restart(effort.nodes);
        match state.winning_cells(self.grid, state.mover).first() {
            Some(first) if effort.moves >= 1 => {
                let zone = BitSet::single(first) | state.winning_cells(self.grid, 1 - state.mover);
                let zone = if state.mover == ATTACKER { zone } else { guarded(self.grid, state, zone) };
                let mut zones = Zones::ALL;
                zones.0[0] = zone;
                Some(Sequence { first, moves: 1, zones })
            }
            _ if effort.moves >= 2 => {
                self.forcing.nodes_left =
                    if meter.tick().is_ok() { effort.nodes.saturating_sub(1) } else { 0 };
                let states = std::mem::take(&mut self.spare);
                let (killers, winners) = (self.killers, Cell::new(BitSet::NONE));
                let mut line = Line { grid: self.grid, states, replies: [[0; 64]; C], killers, winners };
                line.states.clear();
                line.states.push(*state);
                let found = self.forcing.find(&mut line, effort.moves - 2, meter);
                self.spare = line.states;
                if found.is_some() && state.mover == ATTACKER {
                    self.killers = killers.and(Some(line.winners.get()));
                }
                found
            }
            _ => None,
        }
    }

    /// The shortest sequence, if the effort is enough to find one.
    pub fn shortest(
        &mut self,
        state: &LineSets<C, L>,
        effort: Effort,
        meter: &mut Meter<'_>,
    ) -> Option<Sequence<C, Z>> {
        self.forcing.nodes_left = effort.nodes;
        for moves in 1..=effort.moves {
            self.forcing.was_too_short = moves <= 2;
            let found = self.find(state, Effort { moves, nodes: self.forcing.nodes_left }, meter);
            if found.is_some() || self.was_cut_short() || !self.forcing.was_too_short {
                return found;
            }
        }
        None
    }
}

impl<const C: usize, const L: usize, const Z: usize> Line<'_, C, L, Z> {
    #[inline(always)]
    fn state(&self) -> &LineSets<C, L> {
        &self.states[self.states.len() - 1]
    }

    /// A cell, and the other empty cells of the lines in which a stone there makes a threat.
    #[inline(always)]
    fn cells_with(&self, cell: usize) -> BitSet<C> {
        let state = self.state();
        self.grid.cells_on(state.lacking(state.mover, 2) & self.grid.lines_of[cell]) & state.empty
    }
}

impl<const C: usize, const L: usize, const Z: usize> Attack for Line<'_, C, L, Z> {
    type Move = Threat;
    type Win = Sequence<C, Z>;

    #[inline(always)]
    fn threats(&mut self, last: Option<Threat>, list: &mut Vec<Threat>) -> Option<Sequence<C, Z>> {
        let (grid, state) = (self.grid, &self.states[self.states.len() - 1]);
        // A threat of the other side's must be blocked, and the block must itself be a threat.
        let blocks = state.winning_cells(grid, 1 - state.mover);
        if blocks.has_several() {
            return None;
        }
        let allowed = if blocks.is_empty() { state.empty } else { blocks };
        let pairs = state.lacking(state.mover, 2);
        let (mut threats, mut crossings) = (BitSet::NONE, BitSet::NONE);
        let replies = self.replies.as_flattened_mut();
        for line in pairs {
            let gaps = grid.cells_of[line] & state.empty;
            crossings |= threats & gaps;
            threats |= gaps & allowed;
            let (low, high) = gaps.ends();
            (replies[low % (64 * C)], replies[high % (64 * C)]) = (high as u16, low as u16);
        }
        for first in crossings {
            if self.cells_with(first).count() > 2 {
                let threat = Threat { cell: first as u16, reply: 0, appeal: 0 };
                return Some(self.prepend(threat, Sequence { first, moves: 1, zones: Zones::NONE }));
            }
        }
        // Threats that build on the last one come first.
        let touched = last.map_or(BitSet::NONE, |last| grid.lines_of[usize::from(last.cell)]);
        let building = threats & grid.cells_on(pairs & touched);
        let first = list.len();
        for cells in [building, threats ^ building] {
            for cell in cells {
                list.push(Threat { cell: cell as u16, reply: self.replies.as_flattened()[cell], appeal: 0 });
            }
        }
        if let Some(killers) = self.killers {
            // A threat is worth the lines that it turns into further threats, less those that its reply spoils.
            let triples = state.lacking(state.mover, 3);
            let count = |cell: u16| (grid.lines_of[usize::from(cell)] & triples).count() as i32;
            for Threat { cell, reply, appeal } in &mut list[first..] {
                let is_in = |cells: BitSet<C>| i32::from(cells.contains(usize::from(*cell)));
                *appeal = 4 * count(*cell) - 2 * count(*reply) + 3 * is_in(building) + 6 * is_in(killers);
            }
            list[first..].sort_by_key(|threat| -threat.appeal);
            list.truncate(if last.is_some() { first + SORTED_WIDTH } else { list.len() });
        }
        None
    }

    #[inline(always)]
    fn hash(&self, threat: Threat) -> u64 {
        TERMS[usize::from(threat.cell)][0] ^ TERMS[usize::from(threat.reply)][1]
    }

    #[inline(always)]
    fn play(&mut self, threat: Threat) -> ControlFlow<Option<Sequence<C, Z>>> {
        self.states.push(self.state().after_both(self.grid, threat.cell.into(), threat.reply.into()));
        ControlFlow::Continue(())
    }

    #[inline(always)]
    fn undo(&mut self) {
        self.states.pop();
    }

    /// The zone holds the cells played, and enough others that the loser can never win in place of a reply.
    #[inline(always)]
    fn prepend(&self, threat: Threat, rest: Sequence<C, Z>) -> Sequence<C, Z> {
        let (grid, first, mut after) = (self.grid, usize::from(threat.cell), *self.state());
        after.play(grid, first);
        self.winners.set(self.winners.get() | BitSet::single(first));
        let zones = rest.zones.with(self.cells_with(first));
        let zones = match self.state().mover {
            ATTACKER => zones.guarding(grid, &after),
            _ => zones.with(guarded(grid, &after, zones.0[0])),
        };
        Sequence { first, moves: rest.moves + 1, zones }
    }
}
