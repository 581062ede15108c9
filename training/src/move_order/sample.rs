//! One labelled position.

use nmoku::internals::Ones;
use nmoku::internals::gravity::{Bitboard, Candidate, Children, Choice, LANES, Masks};

const BYTES: usize = 28 + LANES;
/// A count of nodes is kept as its logarithm, in this many steps to a doubling.
const STEPS: f32 = 8.0;

/// A position whose mover can reach the target, and what trying each column costs.
#[derive(Clone, Copy)]
pub(super) struct Sample {
    pub choice: Choice,
    /// The columns that were seen to reach the target.
    successes: u16,
    costs: [u8; LANES],
}

/// A move that a search would try, and the nodes that it takes to succeed, to fail or to be given up.
pub(super) struct Measured {
    pub candidate: Candidate,
    pub succeeds: bool,
    pub nodes: f32,
}

/// The moves that a search would try. There are none if one wins outright.
pub(super) fn children(grid: &Masks<u64>, node: &Bitboard<u64>) -> Children<u64> {
    let (mut children, moves) = (Children::new(), grid.undominated(node, grid.safe_moves(node)));
    let is_open = children.survey::<u64, 0>(grid, node, moves, &mut Default::default());
    if is_open { children } else { Children::new() }
}

impl Sample {
    pub fn new(choice: Choice, successes: u16, nodes: [u64; LANES]) -> Self {
        Self { choice, successes, costs: nodes.map(|nodes| ((nodes as f32).log2() * STEPS).round() as u8) }
    }

    fn nodes(&self, column: usize) -> f32 {
        (f32::from(self.costs[column]) / STEPS).exp2()
    }

    /// The nodes of the cheapest proof.
    pub fn cheapest(&self) -> f32 {
        Ones(u64::from(self.successes)).map(|column| self.nodes(column)).fold(f32::MAX, f32::min)
    }

    pub fn survey(&self, grid: &Masks<u64>) -> (Bitboard<u64>, Children<u64>, Vec<Measured>) {
        let node = self.choice.node(grid);
        let children = children(grid, &node);
        let moves = Ones(u64::from(children.columns)).map(|column| Measured {
            candidate: Candidate::new(grid, &node, &children, column),
            succeeds: self.successes >> column & 1 == 1,
            nodes: self.nodes(column),
        });
        let moves = moves.collect();
        (node, children, moves)
    }

    pub fn to_bytes(self) -> Vec<u8> {
        let Choice { own, other, empty, spare, target } = self.choice;
        let cells = [own, other, empty].map(u64::to_le_bytes);
        [cells.as_flattened(), &[spare, target as u8], &self.successes.to_le_bytes(), &self.costs].concat()
    }

    pub fn from_bytes(bytes: &[u8; BYTES]) -> Self {
        let [own, other, empty] =
            [0, 8, 16].map(|at| u64::from_le_bytes(std::array::from_fn(|byte| bytes[at + byte])));
        Self {
            choice: Choice { own, other, empty, spare: bytes[24], target: bytes[25] as i8 },
            successes: u16::from_le_bytes([bytes[26], bytes[27]]),
            costs: std::array::from_fn(|column| bytes[28 + column]),
        }
    }
}
