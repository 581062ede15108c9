//! One position of a proof-number search: its moves, their numbers, and the zones of those that failed.

use super::draws::{guarded, potential, remove_twins};
use super::keys::{Identity, Images, Keys, Node};
use super::moves::{Candidate, candidates};
use super::verdicts::{FOREVER, Verdict};
use crate::board::bit_set::BitSet;
use crate::board::line_sets::{ATTACKER, DEFENDER, LineTable};

/// Proof numbers stay below this, so that a limit above it is never reached.
const LARGEST: f32 = 1e30;
/// How far past the second-best move the best is followed, so that the search does not keep switching.
const PATIENCE: f32 = 1.5;
/// How far every visit to a move must raise one of its numbers.
const LEAST_STEP: f32 = 1.05;

pub(super) struct Child<const C: usize> {
    pub cell: usize,
    /// Set when it is first looked up. Most moves never are.
    pub identity: Option<Identity>,
    pub verdict: Option<Verdict<C>>,
    /// The proof numbers to go by until it is searched.
    guess: [f32; 2],
    /// A factor on the mover's number that keeps the search from dwelling on moves that look poor.
    handicap: f32,
}

/// Frames are kept on the heap, as the recursion may be as deep as the board has cells.
pub(super) struct Frame<const C: usize, const L: usize> {
    pub node: Node<C, L>,
    pub images: Images<C>,
    pub child_horizon: usize,
    pub children: Vec<Child<C>>,
    /// Whether the only move is to block a threat.
    pub is_forced: bool,
    /// Moves left out because they lead to the same position as another.
    pub mirrored: BitSet<C>,
    /// A move that succeeds, and the verdict that follows.
    pub success: Option<(usize, Verdict<C>)>,
    candidates: Vec<Candidate<C>>,
    /// The cells in the zone of every failed move. A move elsewhere fails too: it is no better than playing both
    /// it and a failed move whose zone it is outside of.
    unrefuted: BitSet<C>,
    /// The union of those zones, and the longest of their wins.
    zone: BitSet<C>,
    longest_win: usize,
    /// Cells that the defender keeps for pairs.
    paired: BitSet<C>,
}

/// Where the search of a frame goes next.
pub(super) struct Choice {
    /// The frame's own proof numbers.
    pub numbers: [f32; 2],
    pub child: usize,
    runner_up: f32,
}

impl<const C: usize> Child<C> {
    fn numbers(&self) -> [f32; 2] {
        if let Some(Verdict::Open(numbers)) = self.verdict { numbers } else { self.guess }
    }
}

impl<const C: usize, const L: usize> Frame<C, L> {
    /// The frame of a position whose mover cannot win at once. It has no children yet.
    #[inline(always)]
    pub fn new(
        grid: &LineTable<C, L>,
        keys: &Keys,
        node: &Node<C, L>,
        horizon: usize,
        pairs: bool,
    ) -> Box<Self> {
        let (mut state, mover) = (node.state, node.state.mover);
        let paired = if pairs && state.live[DEFENDER].is_empty() {
            remove_twins(grid, &mut state)
        } else {
            BitSet::NONE
        };
        let node = if paired.is_empty() { *node } else { Node::new(grid, state) };
        let block = state.winning_cells(grid, 1 - mover).first();
        Box::new(Self {
            node,
            images: keys.images(&node),
            child_horizon: if mover == ATTACKER && horizon != FOREVER { horizon - 1 } else { horizon },
            children: Vec::new(),
            is_forced: block.is_some(),
            mirrored: BitSet::NONE,
            success: None,
            candidates: match block {
                Some(cell) => vec![Candidate { cell, weight: 1.0, dominated: BitSet::NONE }],
                None => candidates(grid, &state.within(grid, horizon)),
            },
            unrefuted: BitSet::ALL,
            zone: BitSet::NONE,
            longest_win: 0,
            paired,
        })
    }

    /// Makes a child of each move that is not yet refuted, with a guess at its proof numbers.
    ///
    /// The guesses only steer the search. They were fitted to Qubic and to drawn flat boards together.
    #[inline(always)]
    pub fn add_children(&mut self, grid: &LineTable<C, L>, is_threatened: bool) {
        let (state, mover) = (&self.node.state, self.node.state.mover);
        let lead = (potential(grid, state, ATTACKER) + 0.1) / (potential(grid, state, DEFENDER) + 0.1);
        let mut base = [1.0 / (lead * lead), lead * lead];
        base[mover] *= if mover == ATTACKER { 4.0 } else { 1.33 };
        if mover == DEFENDER && !is_threatened {
            base[ATTACKER] *= if self.is_forced { 3.0 } else { 2.0 };
        }
        let best = self.candidates.first().map_or(1.0, |candidate| candidate.weight);
        for rank in 0..self.candidates.len() {
            let Candidate { cell, weight, .. } = self.candidates[rank];
            if !self.is_refuted(cell) {
                let shortfall = best / weight;
                let (handicap, ease) = if mover == ATTACKER {
                    (shortfall, shortfall * shortfall)
                } else {
                    (shortfall * shortfall, shortfall)
                };
                let mut guess = base;
                guess[mover] *= shortfall * shortfall * (1.0 + 0.1 * rank as f32);
                guess[1 - mover] /= ease;
                self.add_child(cell, guess, handicap);
            }
        }
    }

    pub fn add_child(&mut self, cell: usize, guess: [f32; 2], handicap: f32) {
        self.children.push(Child { cell, identity: None, verdict: None, guess, handicap });
    }

    pub fn unrefuted_moves(&self) -> impl Iterator<Item = usize> {
        self.candidates.iter().map(|candidate| candidate.cell).filter(|&cell| !self.is_refuted(cell))
    }

    pub fn is_refuted(&self, cell: usize) -> bool {
        !self.unrefuted.contains(cell)
    }

    /// Takes in what is proven about a move, or about a pass, which only the defender is tried with.
    pub fn absorb(&mut self, cell: Option<usize>, verdict: Verdict<C>) {
        let Some((side, zone)) = verdict.settled() else { return };
        if side != self.node.state.mover {
            self.unrefuted &= zone & !cell.map_or(BitSet::NONE, BitSet::single);
            self.zone |= zone;
            if let Verdict::Won { moves, .. } = verdict {
                self.longest_win = self.longest_win.max(moves);
            }
        } else if let Some(cell) = cell {
            let verdict = match verdict {
                Verdict::Won { moves, .. } => Verdict::Won { moves: moves + 1, zone: BitSet::ALL },
                _ => Verdict::Safe { zone: zone | BitSet::single(cell) | self.paired },
            };
            self.success = Some((cell, verdict));
        }
    }

    /// Drops the children that are refuted, and gives the verdict if that settles the position.
    #[inline(never)]
    pub fn conclusion(&mut self, grid: &LineTable<C, L>) -> Option<Verdict<C>> {
        let left = self.unrefuted & !self.mirrored;
        self.children.retain(|child| left.contains(child.cell));
        match self.success {
            Some((_, verdict)) => Some(verdict),
            None if self.candidates.is_empty() => Some(Verdict::Safe { zone: self.paired }),
            None if !self.children.is_empty() => None,
            None if self.node.state.mover == DEFENDER => {
                Some(Verdict::Won { moves: self.longest_win, zone: BitSet::ALL })
            }
            None => Some(Verdict::Safe { zone: self.zone_of_failure(grid) }),
        }
    }

    /// The defender's zone when every move of the attacker's has failed.
    fn zone_of_failure(&self, grid: &LineTable<C, L>) -> BitSet<C> {
        let (mut zone, state) = (self.zone | self.paired, &self.node.state);
        if self.is_forced {
            return guarded(grid, state, zone | state.winning_cells(grid, DEFENDER));
        }
        // A mirrored move has no zone of its own here.
        if !(self.mirrored & self.unrefuted).is_empty() {
            return BitSet::ALL;
        }
        // A cell dominates only while it is empty, so the attacker must not be given it.
        for candidate in
            self.candidates.iter().filter(|candidate| !(candidate.dominated & self.unrefuted).is_empty())
        {
            zone |= BitSet::single(candidate.cell);
        }
        zone
    }

    /// The mover needs one move to succeed, and the other side must refute them all.
    ///
    /// `crowd` counts the threads inside a child, which others then tend to leave alone.
    pub fn choose(&self, crowd: impl Fn(Identity) -> u8) -> Choice {
        let mover = self.node.state.mover;
        let (mut choice, mut least) =
            (Choice { numbers: [0.0; 2], child: 0, runner_up: f32::INFINITY }, f32::INFINITY);
        choice.numbers[mover] = LARGEST;
        for (index, child) in self.children.iter().enumerate() {
            let numbers = child.numbers();
            let own = (numbers[mover] * child.handicap).min(LARGEST);
            choice.numbers[mover] = choice.numbers[mover].min(own);
            choice.numbers[1 - mover] = (choice.numbers[1 - mover] + numbers[1 - mover]).min(LARGEST);
            let cost = own * (1.0 + 2.0 * f32::from(child.identity.map_or(0, &crowd)));
            choice.runner_up = choice.runner_up.min(cost.max(least));
            if cost < least {
                (choice.child, least) = (index, cost);
            }
        }
        choice
    }

    /// The numbers at which the search of the chosen child must come back, given the frame's own limits.
    pub fn limits_for(&self, choice: &Choice, mut limits: [f32; 2]) -> [f32; 2] {
        let (mover, child) = (self.node.state.mover, &self.children[choice.child]);
        let numbers = child.numbers();
        limits[mover] = limits[mover].min(choice.runner_up * PATIENCE) / child.handicap;
        limits[1 - mover] += numbers[1 - mover] - choice.numbers[1 - mover];
        [ATTACKER, DEFENDER].map(|side| limits[side].max(numbers[side] * LEAST_STEP))
    }
}
