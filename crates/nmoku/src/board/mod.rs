//! Every board that plays and takes back moves at speed. Each is tested against [`Position`].
//!
//! | board | games | used by |
//! | --- | --- | --- |
//! | [`Board`], from [`with_board`] | all | simulation, the general prover |
//! | [`region`] | all, and on a huge board the part near the stones | the engine |
//! | [`bitboard`] | two players with gravity, up to 128 cells | the gravity prover |
//! | [`line_sets`] | two players, up to 512 cells | the placement prover, the engine in Score Four |
//! | [`shapes`] | five in a row on a flat board | the engine |

mod addends;
pub(crate) mod bit_set;
pub(crate) mod bitboard;
mod cells;
mod counters;
mod fouls;
mod general;
mod layout;
pub(crate) mod line_sets;
pub(crate) mod region;
pub(crate) mod shapes;
#[cfg(test)]
mod tests;

use addends::{Dense, Sparse};
use counters::{Counters, Scan};
pub use general::Board;
use layout::{DENSE_WORDS, Layout};

use crate::Position;
use crate::game::{FastPath, fast_path};
use crate::search::Cpu;

/// Work that runs on whichever board suits its game. See [`with_board`].
pub trait BoardTask {
    type Output;

    fn run<B: Board>(self, board: B) -> Self::Output;
}

/// Runs a task on the fastest general board for a position. Building one takes up to some tens of milliseconds.
pub fn with_board<T: BoardTask>(position: &Position, task: T) -> T::Output {
    let counters = fast_path!("counters": GRAVITY | PLACEMENT | WRAP | OVERLINES | MISERE | MANY_PLAYERS | LONG_TURNS | FOULS | CLOSED_ENDS);
    let (dense, traits) = (FastPath { name: "dense", ..counters }, position.rules().traits());
    match Layout::new(position.rules()).filter(|_| counters.suits(traits)) {
        Some(layout) if layout.words <= DENSE_WORDS && dense.suits(traits) => {
            task.run(Counters::<Dense>::board(position, layout, Cpu::best()))
        }
        Some(layout) => task.run(Counters::<Sparse>::board(position, layout, Cpu::best())),
        None => task.run(Scan::board(position)),
    }
}
