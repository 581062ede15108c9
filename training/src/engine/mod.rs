//! The data of the engine's networks: games of self-play, batches made of them, and matches.

mod batches;
mod course;
mod duel;
mod examples;
mod games;
mod party;
mod player;
mod selfplay;

use clap::{Args, Subcommand, ValueEnum};
use nmoku::internals::{Cube, Five, LineCounts, Turns};

use crate::tensors::Outcome;
use course::{Caro, Renju, Shallow, Space, Task};

#[derive(Clone, Copy, ValueEnum)]
enum Network {
    Cube,
    Five,
    Renju,
    Caro,
    Lines,
    Shallow,
    Space,
    Turns,
    Party,
    Stacks,
}

#[derive(Args)]
pub struct Job<T: Args> {
    network: Network,
    #[command(flatten)]
    task: T,
}

#[derive(Subcommand)]
pub enum Command {
    /// Write games of self-play to standard output
    Play(Job<selfplay::SelfPlay>),
    /// Write a network's layout, and then batches of positions from games
    Batches(Job<batches::Batches>),
    /// Play pairs of games between two networks, or two settings of the search
    Duel(Job<duel::Duel>),
    /// Print the search's constants
    Pruning(Job<duel::ShowPruning>),
}

pub fn run(command: Command) -> Outcome {
    fn dispatch<T: Task + Args>(Job { network, task }: Job<T>) -> Outcome {
        match network {
            Network::Cube => task.run::<Cube>(),
            Network::Five => task.run::<Five>(),
            Network::Renju => task.run::<Renju>(),
            Network::Caro => task.run::<Caro>(),
            Network::Lines => task.run::<LineCounts<'_>>(),
            Network::Shallow => task.run::<Shallow>(),
            Network::Space => task.run::<Space>(),
            Network::Turns => task.run::<Turns<'_>>(),
            Network::Party => task.run_party(party::PARTY),
            Network::Stacks => task.run_party(party::STACKS),
        }
    }
    match command {
        Command::Play(job) => dispatch(job),
        Command::Batches(job) => dispatch(job),
        Command::Duel(job) => dispatch(job),
        Command::Pruning(job) => dispatch(job),
    }
}
