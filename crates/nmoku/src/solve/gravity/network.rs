//! The small network that orders moves on one board. It affects how long a search takes, and never its answer.
//!
//! Each cell is in one of 35 states, and each state of each cell has a row of weights. Their sum, with
//! rows for the goal, passes through a ReLU. A move's score is the product of that with the rows of its
//! cell and of the threats it makes, plus a few plain weights. It is all in integers, so every processor
//! searches the same nodes.

use super::children::Children;
use crate::board::bitboard::{Bitboard, LANES, Masks};
use crate::nn::{self, Linear, Misfit, Weights};
use crate::search::{Bits, Lanes, Ones};

pub const HIDDEN: usize = 128;
/// An empty cell: how near each player is to a line through it (4 by 4), and whether it is playable. Or a stone
/// in a live line of either player, or in none.
pub const STATES: usize = 35;
/// Who moves, and whether they seek a win or seek to avoid a loss.
pub const ROLES: usize = 4;
const GOAL_STEPS: usize = 16;
const SPARE_STEPS: usize = 4;
const GOAL_ROWS: usize = 2 * GOAL_STEPS + SPARE_STEPS;
pub(super) const EXPOSURE_STEPS: usize = 32;
pub(super) const BLOCKED_STEPS: usize = 16;

/// A weight of 1 in a row, which a file holds in a byte.
const ROW_UNIT: i32 = 64;
/// How far to trust the network against [`super::history`], in sixteenths.
const TRUST: i32 = 22;

/// Where each feature's weights are, on a board of some size.
#[derive(Clone, Copy)]
pub struct Index {
    pub cells: usize,
}

impl Index {
    #[inline(always)]
    pub fn state_row(self, cell: usize, state: u8) -> usize {
        cell * STATES + usize::from(state)
    }

    #[inline(always)]
    pub fn goal_rows(self, goal: Goal) -> [usize; 3] {
        let first = self.cells * STATES + usize::from(goal.role) * GOAL_ROWS;
        let [turns, score, spare] = [goal.turns, goal.score, goal.spare].map(usize::from);
        [first + turns, first + GOAL_STEPS + score, first + 2 * GOAL_STEPS + spare]
    }

    /// A spare move counts as one to the cell after the last.
    #[inline(always)]
    pub fn move_row(self, role: u8, cell: usize) -> usize {
        self.cells * STATES + ROLES * GOAL_ROWS + (usize::from(role) * (self.cells + 1) + cell) * 3
    }

    #[inline(always)]
    pub fn threat_row(self, role: u8, cell: usize, is_forcing: bool) -> usize {
        self.move_row(role, cell) + 1 + usize::from(is_forcing)
    }

    pub fn row_count(self) -> usize {
        self.move_row(ROLES as u8, 0)
    }

    /// The plain weights of a move to `cell`: by that cell's state, the state above it, and the candidate's counts.
    #[inline(always)]
    pub fn biases(self, role: u8, cell: usize, states: [u8; 2], candidate: Candidate) -> [usize; 4] {
        let first = usize::from(role) * (self.bias_count() / ROLES);
        let of_cell = first + EXPOSURE_STEPS + BLOCKED_STEPS + cell * 32;
        [
            first + usize::from(candidate.exposure),
            first + EXPOSURE_STEPS + usize::from(candidate.blocked),
            of_cell + usize::from(states[0] & 15),
            of_cell + 16 + usize::from(states[1] & 15),
        ]
    }

    #[inline(always)]
    pub fn bias_count(self) -> usize {
        ROLES * (EXPOSURE_STEPS + BLOCKED_STEPS + (self.cells + 1) * 32)
    }
}

/// What a search asks, as the network sees it.
#[derive(Clone, Copy)]
pub struct Goal {
    pub role: u8,
    /// How many turns the player who seeks a win has left for it.
    turns: u8,
    score: u8,
    /// The spare moves, or as many of them as keep their parity.
    spare: u8,
}

impl Goal {
    #[inline(always)]
    pub fn new<B: Bits>(grid: &Masks<B>, node: &Bitboard<B>, target: i32) -> Self {
        let empty = node.left() as i32;
        let score = target.max(1 - target);
        let step = |number: i32| number.clamp(0, GOAL_STEPS as i32 - 1) as u8;
        let role = (grid.cell_count as i32 - empty) as u8 % 2 * 2 + u8::from(target > 0);
        let spare = node.spare.min(SPARE_STEPS as u8 - 2 + node.spare % 2);
        Self { role, turns: step(empty / 2 - score), score: step(score - 1), spare }
    }
}

/// The state of every cell, a bit of the state a mask.
#[derive(Clone, Copy, Default)]
pub struct States([u64; 6]);

impl States {
    #[inline(always)]
    pub fn new<B: Bits, V: Lanes<Bits = B>, const K: usize>(grid: &Masks<B>, node: &Bitboard<B>) -> Self {
        let stones = grid.all ^ node.empty;
        let mut sides =
            [(node.own, node.own_live, node.own_threats), (node.other, node.other_live, node.other_threats)];
        if (grid.cell_count as u32 - node.left()) % 2 == 1 {
            sides.swap(0, 1);
        }
        let mut masks = [B::ZERO, B::ZERO, B::ZERO, B::ZERO, grid.playable(node.empty), stones];
        for (player, (own, live, threats)) in sides.into_iter().enumerate() {
            let near = grid.threat_makers::<V, K>(own, node.empty);
            masks[2 * player] = live & node.empty & !near | threats;
            masks[2 * player + 1] = near;
        }
        for (mask, (own, live, _)) in masks.iter_mut().zip(sides) {
            *mask = *mask | own & live;
        }
        let mut states = Self::default();
        for (state, mask) in states.0.iter_mut().zip(masks) {
            *state = mask.widen() as u64;
        }
        states
    }

    #[inline(always)]
    pub fn of(&self, cell: usize) -> u8 {
        let mut state = 0;
        for mask in self.0.iter().rev() {
            state = state * 2 + (mask.wrapping_shr(cell as u32) & 1);
        }
        state as u8
    }
}

/// What the network is told about one move.
#[derive(Clone, Copy)]
pub struct Candidate {
    pub cell: u8,
    pub is_forcing: bool,
    /// How many empty cells of the opponent's lines claimeven would leave unguarded.
    pub exposure: u8,
    /// How many empty cells the move takes out of the opponent's last live line through them.
    pub blocked: u8,
    pub new_threats: u64,
}

impl Candidate {
    #[inline(always)]
    pub fn new<B: Bits>(grid: &Masks<B>, node: &Bitboard<B>, children: &Children<B>, column: usize) -> Self {
        let column = column % LANES;
        let is_forcing = children.forcing >> column & 1 == 1;
        let exposed = children.exposed[column].count().min(EXPOSURE_STEPS as u32 - 3) as u8;
        Self {
            cell: (children.cells[column] & node.empty).first().min(grid.cell_count) as u8,
            is_forcing,
            exposure: if children.can_follow >> column & 1 == 1 { exposed + 2 } else { is_forcing.into() },
            blocked: (node.other_live & !children.other_live[column] & node.empty)
                .count()
                .min(BLOCKED_STEPS as u32 - 1) as u8,
            new_threats: (children.threats[column] & !node.own_threats).widen() as u64,
        }
    }
}

type Row = nn::Row<HIDDEN>;

/// The sum of the rows of a position's cells. A descendant updates it by the cells that have changed.
#[derive(Clone)]
pub struct Accumulator {
    sum: Row,
    cells: [u8; 64],
    states: States,
}

impl Accumulator {
    /// The sum for a board whose every cell is in state 0.
    pub fn new(network: Option<&Network>) -> Self {
        let mut sum = Row::ZERO;
        if let Some(Network { index, rows, .. }) = network {
            (0..index.cells).for_each(|cell| sum.add(&rows[index.state_row(cell, 0)]));
        }
        Self { sum, cells: [0; 64], states: States::default() }
    }
}

pub struct Network {
    index: Index,
    rows: Vec<Row>,
    biases: Linear,
}

impl Network {
    /// Log-odds of 1 as an integer.
    pub const SCALE: i32 = 256;

    pub fn read(cells: usize, weights: &Weights<'_>) -> Result<Self, Misfit> {
        let index = Index { cells };
        Ok(Self {
            index,
            rows: weights.narrow_rows(index.row_count())?,
            biases: weights.linear("biases", index.bias_count())?,
        })
    }

    /// The rank of each column's move, by the node's own accumulator.
    #[inline(always)]
    pub fn rank<B: Bits>(
        &self,
        grid: &Masks<B>,
        node: &Bitboard<B>,
        children: &Children<B>,
        target: i32,
        accumulator: &Accumulator,
    ) -> [i32; LANES] {
        let goal = Goal::new(grid, node, target);
        let hidden = self.hidden(accumulator, goal);
        let mut ranks = [0; LANES];
        for column in Ones(u64::from(children.columns)) {
            let candidate = Candidate::new(grid, node, children, column);
            ranks[column % LANES] =
                (self.score(accumulator, &hidden, goal.role, grid.width, candidate) * TRUST) >> 4;
        }
        ranks
    }

    /// Makes an ancestor's accumulator that of a node in these states.
    #[inline(always)]
    pub fn update(&self, accumulator: &mut Accumulator, states: States) {
        let mut changed = 0;
        for (old, new) in accumulator.states.0.iter().zip(states.0) {
            changed |= old ^ new;
        }
        let mut sum = accumulator.sum;
        for cell in Ones(changed) {
            let state = states.of(cell);
            let old = &self.rows
                [self.index.state_row(cell, std::mem::replace(&mut accumulator.cells[cell], state))];
            sum.add(&self.rows[self.index.state_row(cell, state)]);
            sum.combine(old, i16::wrapping_sub);
        }
        (accumulator.sum, accumulator.states) = (sum, states);
    }

    #[inline(always)]
    fn hidden(&self, accumulator: &Accumulator, goal: Goal) -> Row {
        let [turns, score, spare] = self.index.goal_rows(goal);
        let mut hidden = accumulator.sum;
        hidden.add(&self.rows[turns]);
        hidden.add(&self.rows[spare]);
        hidden.combine(&self.rows[score], |sum, weight| sum.wrapping_add(weight).max(0));
        hidden
    }

    /// A move's log-odds of being the best, times [`Network::SCALE`].
    #[inline(always)]
    fn score(
        &self,
        accumulator: &Accumulator,
        hidden: &Row,
        role: u8,
        width: usize,
        candidate: Candidate,
    ) -> i32 {
        let cell = usize::from(candidate.cell);
        let mut weights = self.rows[self.index.move_row(role, cell)];
        for threat in Ones(candidate.new_threats) {
            weights.add(&self.rows[self.index.threat_row(role, threat, candidate.is_forcing)]);
        }
        let states = [cell, cell + width].map(|cell| accumulator.cells.get(cell).copied().unwrap_or(0));
        (weights.dot(hidden) >> (ROW_UNIT * ROW_UNIT / Self::SCALE).ilog2())
            + self.biases.score(self.index.biases(role, cell, states, candidate))
    }
}
