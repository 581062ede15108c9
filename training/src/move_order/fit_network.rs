//! Fits a network, so that it gives its highest score to a move with a cheap proof.

use nmoku::internals::gravity::{
    Candidate, Goal, HIDDEN, Index, LANES, Masks, Network, ROLES, STATES, States,
};
use nmoku::internals::{Ones, Rng};

use crate::files::{tensor, to_bytes};
use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};

use super::descent::{Adam, BATCH, pace, slopes};
use super::sample::Sample;

const RATE: f32 = 0.01;
type Row = [f32; HIDDEN];

/// A sample as the network sees it.
struct Example {
    states: [u8; 64],
    goal: Goal,
    moves: Vec<(Candidate, f32)>,
    weight: f32,
    difficulty: u8,
}

impl Example {
    fn new(grid: &Masks<u64>, sample: &Sample) -> Self {
        let (node, moves) = sample.survey(grid);
        let states = States::new::<u64, u64, 4>(grid, &node);
        Self {
            states: std::array::from_fn(|cell| states.of(cell)),
            goal: Goal::new(grid, &node, sample.target.into()),
            moves,
            weight: sample.weight(),
            difficulty: sample.difficulty,
        }
    }
}

/// Weights, or their gradients, in the network's own layout.
#[derive(Clone)]
struct Weights {
    rows: Vec<Row>,
    biases: Vec<f32>,
}

fn add(sum: &mut Row, row: &Row, factor: f32) {
    sum.iter_mut().zip(row).for_each(|(sum, weight)| *sum += factor * weight);
}

fn dot(left: &Row, right: &Row) -> f32 {
    let mut sums = [0.0; 8];
    for (left, right) in left.as_chunks::<8>().0.iter().zip(right.as_chunks::<8>().0) {
        (0..8).for_each(|lane| sums[lane] += left[lane] * right[lane]);
    }
    sums.iter().sum()
}

impl Weights {
    /// Adds the gradient of one example, seen through a symmetry that takes each cell to `image[cell]`.
    /// Returns the merit of the move that the network puts first.
    fn learn(
        &self,
        index: Index,
        width: usize,
        example: &Example,
        image: &[usize],
        gradient: &mut Self,
    ) -> f32 {
        let role = example.goal.role;
        let inputs = || {
            let cells = image.iter().zip(example.states).map(|(&cell, state)| index.state_row(cell, state));
            cells.chain(index.goal_rows(example.goal))
        };
        let outputs = |candidate: Candidate| {
            let threats = Ones(candidate.new_threats)
                .map(move |cell| index.threat_row(role, image[cell], candidate.is_forcing));
            threats.chain([index.move_row(role, image[usize::from(candidate.cell)])])
        };
        let biases = |candidate: Candidate| {
            let cell = usize::from(candidate.cell);
            let states = [example.states[cell], example.states.get(cell + width).copied().unwrap_or(0)];
            index.biases(role, image[cell], states, candidate)
        };

        let mut hidden = [0.0; HIDDEN];
        inputs().for_each(|row| add(&mut hidden, &self.rows[row], 1.0));
        let hidden = hidden.map(|sum| sum.max(0.0));
        let mut scores = [f32::MIN; LANES];
        for (score, &(candidate, _)) in scores.iter_mut().zip(&example.moves) {
            *score = outputs(candidate).map(|row| dot(&self.rows[row], &hidden)).sum::<f32>()
                + biases(candidate).map(|bias| self.biases[bias]).iter().sum::<f32>();
        }
        let scores = &scores[..example.moves.len()];
        let first = (0..scores.len()).max_by(|&a, &b| scores[a].total_cmp(&scores[b])).unwrap_or(0);

        let slopes = slopes(scores, example.moves.iter().map(|entry| entry.1));
        let mut backward = [0.0; HIDDEN];
        for (slope, &(candidate, _)) in slopes.iter().zip(&example.moves) {
            let slope = example.weight * slope;
            for row in outputs(candidate) {
                add(&mut backward, &self.rows[row], slope);
                add(&mut gradient.rows[row], &hidden, slope);
            }
            biases(candidate).into_iter().for_each(|bias| gradient.biases[bias] += slope);
        }
        let backward = std::array::from_fn(|unit| if hidden[unit] > 0.0 { backward[unit] } else { 0.0 });
        inputs().for_each(|row| add(&mut gradient.rows[row], &backward, 1.0));
        example.moves[first].1
    }
}

/// Each row is learned as a sum of parts that it shares with like rows, so that rare states borrow from
/// common ones. Returns every row's parts, and how many parts there are.
fn shared_parts(index: Index) -> (Vec<Vec<usize>>, usize) {
    let mut parts: Vec<Vec<usize>> = (0..index.row_count()).map(|row| vec![row]).collect();
    let mut next = parts.len();
    for cell in 0..index.cells {
        for state in 0..STATES.min(32) {
            parts[index.state_row(cell, state as u8)]
                .extend([state & 3, 4 + (state >> 2 & 3), 8 + (state >> 4)].map(|part| next + part));
        }
        for role in 0..ROLES as u8 {
            let rows = [
                index.move_row(role, cell),
                index.threat_row(role, cell, false),
                index.threat_row(role, cell, true),
            ];
            rows.into_iter()
                .enumerate()
                .for_each(|(kind, row)| parts[row].push(next + 10 + 2 * kind + usize::from(role / 2)));
        }
        next += 16;
    }
    (parts, next)
}

/// Returns the weights as [`Network::read`] reads them.
pub(super) fn fit(grid: &Masks<u64>, samples: &[Sample], epochs: usize) -> Vec<u8> {
    let index = Index { cells: grid.cell_count };
    let mut rng = Rng::seed_from_u64(1);
    let mut examples: Vec<Example> = samples.iter().map(|sample| Example::new(grid, sample)).collect();
    let held_out = examples.split_off(examples.len() - (examples.len() / 20).min(50_000));
    let identity = std::array::from_fn(|column| column as u8);
    let images: Vec<Vec<usize>> = (std::iter::once(&identity).chain(&grid.symmetries))
        .map(|columns| {
            (0..index.cells)
                .map(|cell| cell - cell % grid.width + usize::from(columns[cell % grid.width]))
                .collect()
        })
        .collect();

    let (parts, part_count) = shared_parts(index);
    let mut rows = Adam::new((0..part_count * HIDDEN).map(|_| rng.random_range(-0.02..0.02)).collect());
    let mut biases = Adam::new(vec![0.0; index.bias_count()]);
    let zero = Weights { rows: vec![[0.0; HIDDEN]; parts.len()], biases: biases.values.clone() };
    let mut weights = zero.clone();
    let steps = (epochs * examples.len().div_ceil(BATCH)) as f32;
    let mut step = 0.0;
    for _ in 0..epochs {
        examples.shuffle(&mut rng);
        for batch in examples.chunks(BATCH) {
            for (row, parts) in weights.rows.iter_mut().zip(&parts) {
                row.fill(0.0);
                parts.iter().for_each(|&part| add(row, &rows.values.as_chunks().0[part], 1.0));
            }
            weights.biases.clone_from(&biases.values);
            let mut gradient = zero.clone();
            for example in batch {
                weights.learn(
                    index,
                    grid.width,
                    example,
                    &images[rng.random_range(0..images.len())],
                    &mut gradient,
                );
            }
            let mut of_parts = vec![[0.0; HIDDEN]; part_count];
            for (row, parts) in gradient.rows.iter().zip(&parts) {
                parts.iter().for_each(|&part| add(&mut of_parts[part], row, 1.0));
            }
            step += 1.0;
            let rate = RATE * pace(step, steps);
            rows.step(of_parts.as_flattened(), rate);
            biases.step(&gradient.biases, 3.0 * rate);
        }
    }
    report(&weights, index, grid.width, &held_out, &images[0]);
    let quantise = |all: &[f32]| {
        Vec::from_iter(all.iter().map(|weight| (weight * Network::SCALE as f32).round() as i16))
    };
    let (rows, biases) = (quantise(weights.rows.as_flattened()), quantise(&weights.biases));
    to_bytes(&[("rows", tensor(&[parts.len(), HIDDEN], &rows)), ("biases", tensor(&[biases.len()], &biases))])
}

/// Prints the mean merit of the network's first move, by the size of the proof.
fn report(weights: &Weights, index: Index, width: usize, examples: &[Example], identity: &[usize]) {
    let (mut unused, mut sums) = (weights.clone(), [(0.0, 0); 5]);
    for example in examples {
        let (merit, count) = &mut sums[usize::from(example.difficulty / 3).min(4)];
        (*merit, *count) = (*merit + weights.learn(index, width, example, identity, &mut unused), *count + 1);
    }
    let means = sums.map(|(merit, count)| format!("{:.3} of {count}", merit / count.max(1) as f32));
    eprintln!("merit in proofs of 1, 8, 64, 512 and 4096 nodes or more: {}", means.join(", "));
}
