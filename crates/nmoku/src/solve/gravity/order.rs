//! The static order of moves: by learned weights where a game has them, and otherwise by counting threats.

use super::children::Children;
use super::grid::{Grid, LANES, Node};
use super::lanes::{Bits, Lanes, Ones};
use super::network::{Accumulator, Network};
use super::scorecard::Scorecard;
use crate::Rules;

#[derive(Clone, Copy)]
pub(super) enum Order {
    Network(&'static Network),
    Scorecard(&'static Scorecard),
    Threats,
}

impl Order {
    pub fn for_game(rules: &Rules) -> Self {
        let scorecard = || Scorecard::for_game(rules).map(Self::Scorecard);
        Network::for_game(rules).map(Self::Network).or_else(scorecard).unwrap_or(Self::Threats)
    }

    /// The accumulator that a search starts from.
    pub fn blank(self) -> Accumulator {
        Accumulator::new(if let Self::Network(network) = self { Some(network) } else { None })
    }

    /// The rank of each column's move, the highest to be tried first.
    #[inline(always)]
    pub fn rank<B: Bits, V: Lanes<Bits = B>, const K: usize>(
        self,
        grid: &Grid<B>,
        node: &Node<B>,
        children: &Children<B>,
        target: i32,
        accumulator: &mut Accumulator,
    ) -> [i32; LANES] {
        match self {
            Self::Network(network) => network.rank::<B, V, K>(grid, node, children, target, accumulator),
            Self::Scorecard(scorecard) => scorecard.rank::<B, V, K>(grid, node, children, target),
            Self::Threats => {
                let mut ranks = [0; LANES];
                for column in Ones(u64::from(children.columns)) {
                    ranks[column % LANES] = rank_move(grid, node, children, column);
                }
                ranks
            }
        }
    }
}

/// How early to try a move: by the threats that it makes, and the lines through its cell.
#[inline(always)]
fn rank_move<B: Bits>(grid: &Grid<B>, node: &Node<B>, children: &Children<B>, column: usize) -> i32 {
    let (cell, threats) = (children.cells[column % LANES], children.threats[column % LANES]);
    let playable = grid.playable(node.empty ^ cell);
    // A threat above an opponent's, or one that is simply blocked, seldom decides anything.
    let lasting = threats & !grid.above(node.other_threats) & !playable;
    // The rows that fall to the mover if the board fills up in pairs.
    let own_rows = if node.empty.count() % 2 == 1 { grid.upper } else { !grid.upper };
    let spoils_own = (grid.above(cell) & node.own_threats).any();
    130 * i32::from(grid.line_counts[cell.first() % 128])
        + 330 * lasting.count() as i32
        + 250 * (lasting & own_rows).count() as i32
        + 300 * (lasting & grid.above(playable)).count() as i32
        + 800 * i32::from((threats & playable & !node.own_threats).any())
        - 100 * i32::from(spoils_own)
        + 200 * i32::from((cell & own_rows).any())
        - 25 * (children.other_live[column % LANES] & node.empty).count() as i32
}
