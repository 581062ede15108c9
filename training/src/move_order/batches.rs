//! Streams samples to the trainer. The first message is the layout of the weights, and each later one a batch.
//!
//! A move's score is the sum of its biases and the product of its rows with its position's.

use std::path::PathBuf;

use clap::Args;
use nmoku::Rules;
use nmoku::internals::gravity::{Bitboard, Goal, Index, Masks, Order, ROLES, STATES, States};
use nmoku::internals::{Ones, Rng};
use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};

use super::sample::{Measured, Sample};
use crate::bags::{Bags, Factors};
use crate::tensors::{Outcome, Tensors, read_file};

const SIZE: usize = 2048;
/// The last samples of each file are held out, which keeps whole games apart.
const HELD_OUT: usize = 20;

#[derive(Args)]
pub struct Batches {
    pub game: Rules,
    files: Vec<PathBuf>,
    /// Read the samples that are held out, as they lie, and not the others
    #[arg(long)]
    held_out: bool,
    #[arg(long, default_value_t = 1)]
    epochs: usize,
    /// Add the ranks that these weights give
    #[arg(long)]
    check: Option<PathBuf>,
}

/// A batch's features: the rows of each position and then of each move, and the biases of each move.
#[derive(Default)]
struct Features {
    positions: Bags,
    moves: Bags,
    biases: Bags,
}

impl Features {
    /// Adds a position, seen through a symmetry that takes each column to `columns[column]`.
    fn add(
        &mut self,
        grid: &Masks<u64>,
        node: &Bitboard<u64>,
        goal: Goal,
        moves: &[Measured],
        columns: &[u8],
    ) {
        let (index, states) = (Index { cells: grid.cell_count }, States::new::<u64, u64, 0>(grid, node));
        let image = |cell: usize| match cell < index.cells {
            true => cell - cell % grid.width + usize::from(columns[cell % grid.width]),
            false => cell,
        };
        let state = |cell: usize| if cell < index.cells { states.of(cell) } else { 0 };
        let cells = (0..index.cells).map(|cell| index.state_row(image(cell), states.of(cell)));
        self.positions.push(cells.chain(index.goal_rows(goal)));
        for &Measured { candidate, .. } in moves {
            let (cell, role) = (usize::from(candidate.cell), goal.role);
            let threats = Ones(candidate.new_threats)
                .map(|cell| index.threat_row(role, image(cell), candidate.is_forcing));
            self.moves.push(threats.chain([index.move_row(role, image(cell))]));
            self.biases.push(index.biases(
                role,
                image(cell),
                [cell, cell + grid.width].map(state),
                candidate,
            ));
        }
    }
}

/// The rows of a cell are like those with the same part of its state, and those for the same player.
fn network_factors(index: Index) -> Factors {
    let mut likenesses = vec![Vec::new(); index.row_count()];
    for cell in 0..index.cells {
        for state in 0..STATES.min(32) {
            let parts = [state & 3, 4 + (state >> 2 & 3), 8 + (state >> 4)];
            likenesses[index.state_row(cell, state as u8)].extend(parts.map(|part| (cell, part)));
        }
        for role in 0..ROLES as u8 {
            let rows = [
                index.move_row(role, cell),
                index.threat_row(role, cell, false),
                index.threat_row(role, cell, true),
            ];
            for (kind, row) in rows.into_iter().enumerate() {
                likenesses[row].push((cell, 10 + 2 * kind + usize::from(role / 2)));
            }
        }
    }
    Factors::new(likenesses)
}

impl Batches {
    pub fn run(&self, grid: &Masks<u64>) -> Outcome {
        let index = Index { cells: grid.cell_count };
        let (rows, biases) = (network_factors(index), Factors::new(vec![None::<()>; index.bias_count()]));
        let layout = Tensors::default().with_bags("rows", &rows.parts, rows.part_count);
        layout.with_bags("biases", &biases.parts, biases.part_count).send()?;

        let checked = self
            .check
            .as_deref()
            .map(|path| -> Outcome<_> { Ok(Order::read(&self.game, &read_file(path)?)?) });
        let (checked, mut samples, mut rng) = (checked.transpose()?, self.samples()?, Rng::seed_from_u64(1));
        let mut symmetries = vec![std::array::from_fn(|column| column as u8)];
        symmetries.extend(grid.symmetries.iter().filter(|_| !self.held_out));
        let (mut sent, total) = (0, self.epochs * samples.len());
        for _ in 0..self.epochs {
            samples.shuffle(&mut rng);
            for batch in samples.chunks(SIZE) {
                let (mut features, mut moves_of) = (Features::default(), Bags::default());
                let (mut costs, mut successes, mut ranks) = (Vec::new(), Vec::new(), Vec::new());
                for sample in batch {
                    let (node, children, moves) = sample.survey(grid);
                    let goal = Goal::new(grid, &node, sample.choice.target.into());
                    features.add(
                        grid,
                        &node,
                        goal,
                        &moves,
                        &symmetries[rng.random_range(..symmetries.len())],
                    );
                    moves_of.push(costs.len()..costs.len() + moves.len());
                    costs.extend(moves.iter().map(|measured| measured.nodes));
                    successes.extend(moves.iter().map(|measured| f32::from(measured.succeeds)));
                    if let Some(order) = checked {
                        let all = order.rank_afresh(grid, &node, &children, sample.choice.target.into());
                        ranks.extend(Ones(u64::from(children.columns)).map(|column| all[column]));
                    }
                }
                sent += batch.len();
                features.positions.append(&features.moves, 0);
                Tensors::default()
                    .with_rows("rows", features.positions, &rows)
                    .with_rows("biases", features.biases, &biases)
                    .with_bags("moves_of", &moves_of, costs.len())
                    .with("costs", &costs)
                    .with("successes", &successes)
                    .with("ranks", &ranks)
                    .with("cheapest", &Vec::from_iter(batch.iter().map(Sample::cheapest)))
                    .with("progress", &[sent as f32 / total as f32])
                    .send()?;
            }
        }
        Ok(())
    }

    fn samples(&self) -> Outcome<Vec<Sample>> {
        let mut samples = Vec::new();
        for path in &self.files {
            let bytes = read_file(path)?;
            let (all, []) = bytes.as_chunks() else {
                return Err(format!("{} is not a file of samples", path.display()).into());
            };
            let (kept, held_out) = all.split_at(all.len() - all.len() / HELD_OUT);
            samples.extend(if self.held_out { held_out } else { kept }.iter().map(Sample::from_bytes));
        }
        Ok(samples)
    }
}
