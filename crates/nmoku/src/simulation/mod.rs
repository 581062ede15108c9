//! Many games at speed: counting move sequences, random play, and batches for learning.

mod batch;
mod perft;
mod random_play;
mod share;
#[cfg(test)]
mod tests;

pub use batch::Batch;
pub use perft::{Perft, perft};
pub use random_play::{Simulation, simulate};
pub use share::Share;
