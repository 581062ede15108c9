//! What each model learns from.

use std::path::Path;

use nmoku::internals::{Budget, Cube, Five, LineCounts, Model, Region, Turns, ValueNetwork};
use nmoku::{Controls, Position};

use super::party::Company;
use crate::tensors::{Outcome, read_file};

/// A model, and the games that it learns from.
pub trait Course {
    type Model<'a>: Model;
    const GAMES: &[&str];

    fn with_model<T>(position: &Position, work: impl FnOnce(Self::Model<'_>) -> T) -> T;

    fn load(path: &Path) -> Outcome<ValueNetwork> {
        load(path, Self::Model::TABLES)
    }
}

pub fn load(path: &Path, tables: &[&[usize]]) -> Outcome<ValueNetwork> {
    Ok(ValueNetwork::read(&read_file(path)?, tables)
        .map_err(|misfit| format!("{}: {misfit}", path.display()))?)
}

/// Work that any network can be given.
pub trait Task {
    fn run<C: Course>(self) -> Outcome;

    /// The same for a network of three and four players.
    fn run_party(self, company: Company) -> Outcome;
}

impl Course for Cube {
    type Model<'a> = Self;
    const GAMES: &[&str] = &["score4"];

    fn with_model<T>(position: &Position, work: impl FnOnce(Self) -> T) -> T {
        work(Self::new(position))
    }
}

impl Course for Five {
    type Model<'a> = Self;
    const GAMES: &[&str] = &["gomoku", "gomoku", "gomoku", "gomoku", "20x20,k=5", "15x15,k=5,exact"];

    fn with_model<T>(position: &Position, work: impl FnOnce(Self) -> T) -> T {
        work(Self::new(position))
    }
}

pub struct Renju;

impl Course for Renju {
    type Model<'a> = Five;
    const GAMES: &[&str] = &["renju"];

    fn with_model<T>(position: &Position, work: impl FnOnce(Five) -> T) -> T {
        Five::with_model(position, work)
    }
}

pub struct Caro;

impl Course for Caro {
    type Model<'a> = Five;
    const GAMES: &[&str] = &["caro", "15x15,k=5,caro"];

    fn with_model<T>(position: &Position, work: impl FnOnce(Five) -> T) -> T {
        Five::with_model(position, work)
    }
}

impl Course for LineCounts<'_> {
    type Model<'a> = LineCounts<'a>;
    const GAMES: &'static [&'static str] = &[
        "connect4",
        "10x7,gravity",
        "8x8,gravity",
        "9x6,gravity",
        "9x7,gravity",
        "8x7,gravity",
        "7x7,gravity,wrap",
        "10x9,k=5,gravity",
        "score4",
        "5x5x4,gravity",
        "5x5x5,k=4,gravity",
        "5x4x4,gravity",
        "5x5x5,k=5,gravity",
        "4^4,gravity",
        "qubic",
        "4^4",
        "5x4x4,k=4",
        "5^3",
        "7x7x7,k=5",
        "6x6x6,k=6",
        "6x6,k=4",
        "11x11,k=5",
        "9x9,k=5,wrap",
        "10x10,k=5,caro",
        "12x12,k=6",
        "6x5,k=4,gravity,misere",
        "5x5,k=3,misere",
        "4^3,misere",
    ];

    fn with_model<T>(position: &Position, work: impl FnOnce(LineCounts<'_>) -> T) -> T {
        work(LineCounts::new(&Region::new(position, |_| false, &Budget::start(&Controls::new()))))
    }
}

pub struct Shallow;

impl Course for Shallow {
    type Model<'a> = LineCounts<'a>;
    const GAMES: &[&str] = &["10x4,gravity", "11x4,gravity", "12x4,gravity", "12x4,gravity", "13x4,gravity"];

    fn with_model<T>(position: &Position, work: impl FnOnce(LineCounts<'_>) -> T) -> T {
        LineCounts::with_model(position, work)
    }
}

pub struct Space;

impl Course for Space {
    type Model<'a> = LineCounts<'a>;
    const GAMES: &[&str] =
        &["4^4", "4^4", "4^4", "4^4", "4^4", "4^4", "qubic", "qubic", "5x4x4,k=4", "5^3,k=4"];

    fn with_model<T>(position: &Position, work: impl FnOnce(LineCounts<'_>) -> T) -> T {
        LineCounts::with_model(position, work)
    }
}

impl Course for Turns<'_> {
    type Model<'a> = Turns<'a>;
    const GAMES: &'static [&'static str] = &[
        "connect6",
        "connect6",
        "connect6",
        "connect6",
        "15x15,k=6,stones=1:2",
        "13x13,k=7,stones=2:3",
        "10x8,k=5,gravity,stones=1:2",
        "6x6,k=4,misere,stones=1:2",
    ];

    fn with_model<T>(position: &Position, work: impl FnOnce(Turns<'_>) -> T) -> T {
        LineCounts::with_model(position, |board| work(Turns::new(board)))
    }
}
