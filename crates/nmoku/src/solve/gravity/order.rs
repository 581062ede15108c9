//! The static order of moves: by a network on the boards that have one, and otherwise by counting threats.

use std::sync::OnceLock;

use super::children::Children;
use super::network::{Accumulator, Network};
use crate::Rules;
use crate::board::bitboard::{Bitboard, LANES, Masks};
use crate::nn::{Misfit, Weights, built_in};
use crate::platform::data_file;
use crate::search::{Bits, Ones};

#[derive(Clone, Copy)]
pub enum Order {
    Network(&'static Network),
    Threats,
}

impl Order {
    pub fn for_game(rules: &Rules) -> Self {
        macro_rules! network {
            ($path:literal) => {{
                static ORDER: OnceLock<Order> = OnceLock::new();
                *ORDER.get_or_init(|| built_in(Self::read(rules, data_file!($path))))
            }};
        }
        match rules.to_string().as_str() {
            "7x6,k=4,gravity" => network!("weights/7x6.safetensors"),
            "7x7,k=4,gravity" => network!("weights/7x7.safetensors"),
            "8x6,k=4,gravity" => network!("weights/8x6.safetensors"),
            "9x5,k=4,gravity" => network!("weights/9x5.safetensors"),
            "10x4,k=4,gravity" => network!("weights/10x4.safetensors"),
            "10x6,k=4,gravity" => network!("weights/10x6.safetensors"),
            "13x4,k=4,gravity" => network!("weights/13x4.safetensors"),
            "9x6,k=5,gravity" => network!("weights/9x6-five.safetensors"),
            _ => Self::Threats,
        }
    }

    /// The order that a file of weights gives, which lasts as long as the process.
    pub fn read(rules: &Rules, bytes: &[u8]) -> Result<Self, Misfit> {
        Ok(Self::Network(Box::leak(Box::new(Network::read(rules.cell_count(), &Weights::parse(bytes)?)?))))
    }

    /// The accumulator that a search starts from.
    pub fn blank(self) -> Accumulator {
        Accumulator::new(if let Self::Network(network) = self { Some(network) } else { None })
    }

    /// [`Order::rank`] for a node that no search has led to.
    #[cfg(feature = "training")]
    pub fn rank_afresh(
        self,
        grid: &Masks<u64>,
        node: &Bitboard<u64>,
        children: &Children<u64>,
        target: i32,
    ) -> [i32; LANES] {
        let mut accumulator = self.blank();
        if let Self::Network(network) = self {
            network.update(&mut accumulator, super::network::States::new::<u64, u64, 0>(grid, node));
        }
        self.rank(grid, node, children, target, &accumulator)
    }

    /// The rank of each column's move, the highest to be tried first.
    #[inline(always)]
    pub fn rank<B: Bits>(
        self,
        grid: &Masks<B>,
        node: &Bitboard<B>,
        children: &Children<B>,
        target: i32,
        accumulator: &Accumulator,
    ) -> [i32; LANES] {
        match self {
            Self::Network(network) => network.rank(grid, node, children, target, accumulator),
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

/// The weights of [`rank_move`]'s counts, in their order.
const FLAT: [i32; 9] = [130, 330, 250, 300, 800, -100, 200, -25, 0];
const SOLID: [i32; 9] = [160, 460, 170, 400, 1500, 0, 75, -40, -150];

/// How early to try a move: by the threats that it makes, and the lines through its cell.
#[inline(always)]
fn rank_move<B: Bits>(grid: &Masks<B>, node: &Bitboard<B>, children: &Children<B>, column: usize) -> i32 {
    let (cell, threats) = (children.cells[column % LANES], children.threats[column % LANES]);
    let playable = grid.playable(node.empty & !cell);
    // A threat above an opponent's, or one that is simply blocked, seldom decides anything.
    let lasting = threats & !grid.above(node.other_threats) & !playable;
    // The rows that fall to the mover if the board fills up in pairs.
    let own_rows = if node.left() % 2 == 1 { grid.upper } else { !grid.upper };
    let spoils_own = (grid.above(cell) & node.own_threats).any();
    let lines = if (cell & node.empty).any() { grid.line_counts[cell.first() % 128] } else { 0 };
    let weights = if grid.is_solid() { SOLID } else { FLAT };
    let counts = [
        lines.into(),
        lasting.count(),
        (lasting & own_rows).count(),
        (lasting & grid.above(playable)).count(),
        (threats & playable & !node.own_threats).any().into(),
        spoils_own.into(),
        (cell & own_rows).any().into(),
        (children.other_live[column % LANES] & node.empty).count(),
        (grid.above(cell) & node.other_live).any().into(),
    ];
    (0..counts.len()).map(|feature| weights[feature] * counts[feature] as i32).sum()
}
