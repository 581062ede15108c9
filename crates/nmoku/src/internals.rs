//! What the programs in `training/` and the benchmarks need of the searches and networks. Not part of the stable interface.

pub use crate::board::region::{LineCounts, Prospects, Region, Square};
pub use crate::board::{Board, BoardTask, with_board};
pub use crate::engine::alphabeta::{AlphaBeta, Crew, DECIDED, RootMove};
pub use crate::engine::endgame::shares_of_moves;
pub use crate::engine::level::Skill;
pub use crate::engine::mcts::Mcts;
pub use crate::engine::models::party::SEATS;
pub use crate::engine::models::{Cube, Five, Model, Party, Pruning, Shares, Situation, Turns};
pub use crate::engine::ranking::{Ranking, Scope};
pub use crate::game::win_score;
pub use crate::nn::value::{Evaluation, HEADS, LANES, POLICY_UNIT, SCORE_UNIT, Sites, ValueNetwork};
pub use crate::search::transposition::{BoundsTable, Entry, EstimateTable, Key, Record, RecordTable};
pub use crate::search::{Bits, Bounds, Budget, Cpu, Goal, Ones, Rng};
pub use crate::solve::prover::Prover;

pub mod gravity {
    pub use crate::board::bitboard::{Bitboard, LANES, Masks};
    pub use crate::solve::gravity::children::Children;
    pub use crate::solve::gravity::choice::Choice;
    pub use crate::solve::gravity::network::{
        Candidate, Goal, HIDDEN, Index, Network, ROLES, STATES, States,
    };
    pub use crate::solve::gravity::order::Order;
    pub use crate::solve::gravity::prover::GravityProver;
}
