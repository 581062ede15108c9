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

/// Runs a worker on up to this many threads, the caller's among them. Workers share out the work themselves.
fn on_threads<T: Send>(threads: usize, worker: &(dyn Fn() -> T + Sync)) -> Vec<T> {
    std::thread::scope(|scope| {
        let spawn = |_| std::thread::Builder::new().spawn_scoped(scope, worker).ok();
        let helpers: Vec<_> = (1..threads).map_while(spawn).collect();
        let own = worker();
        let joined = helpers.into_iter().map(|helper| helper.join());
        joined
            .map(|result| result.unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
            .chain([own])
            .collect()
    })
}

/// The threads to use, given that each has a board of its own.
fn thread_count(controls: &crate::Controls, rules: &crate::Rules) -> usize {
    const BYTES_A_CELL: usize = 24;
    controls.thread_count().min(controls.memory_bytes() / (rules.cell_count() * BYTES_A_CELL)).max(1)
}
