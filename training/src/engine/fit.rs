//! Fits a network's value to self-play: each position learns a blend of the search scores that followed it.

use nmoku::Position;
use nmoku::internals::{
    Cpu, DECIDED, HEADS, HIDDEN, Head, LANES, Linear, Model, ROW_UNIT, Rng, Row, SCORE_UNIT, Situation,
    Square, ValueNetwork,
};

use crate::files::Outcome;
use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};

use super::course::Course;
use super::policy::Choices;
use super::selfplay::result;

/// How much of a target comes from later in the game, and not from the position's own search.
const HINDSIGHT: f32 = 0.75;
const ROW_RATE: f32 = 0.13;
const HEAD_RATE: f32 = 0.002;
pub(super) const BLANK_HEAD: Head = Head([[0.0; HIDDEN]; LANES + 2]);
const BATCH: usize = 128;
/// One game in this many is kept back, to show when the network learns its data by heart.
const HELD_OUT: usize = 40;

#[derive(Clone)]
struct Sample {
    rows: std::ops::Range<usize>,
    head: usize,
    target: f32,
}

#[derive(Default)]
struct Lessons {
    rows: Vec<u16>,
    choices: Choices,
}

impl Lessons {
    /// The samples of one game, which the model plays forward and then takes back.
    fn read(&mut self, model: &mut impl Model, words: &str) -> Outcome<Vec<Sample>> {
        let numbers = |word: &str| word.split(':').map(str::parse).collect::<Result<Vec<i32>, _>>();
        let moves = words.split(' ').map(numbers).collect::<Result<Vec<_>, _>>()?;
        moves.iter().for_each(|word| model.play(word[0] as Square));
        let mut target = result(model).ok_or("a game is unfinished")?;
        let mut samples = Vec::new();
        for word in moves.iter().rev() {
            let was_forcing = matches!(model.situation(), Situation::Forced(_) | Situation::Lost(..=2));
            let next = model.mover();
            model.undo();
            target = if model.mover() == next { target } else { -target };
            let &[played, best, score] = &word[..] else { continue };
            let hindsight = if played == best && score.abs() < DECIDED { HINDSIGHT } else { 0.0 };
            target = hindsight * target + (1.0 - hindsight) * (score as f32 / SCORE_UNIT).tanh();
            if score > -DECIDED {
                self.choices.add(model, best as Square);
            }
            // The search finds wins by a run of threats for itself.
            if !(score > DECIDED && was_forcing) {
                let first = self.rows.len();
                let head = model.value_features(|row| self.rows.push(row as u16));
                samples.push(Sample { rows: first..self.rows.len(), head, target });
            }
        }
        Ok(samples)
    }
}

/// A network in floating point. Rows learn by AdaGrad, a sample at a time, and heads by Adam, in batches.
struct Student {
    rows: Vec<[f32; LANES]>,
    row_squares: Vec<f32>,
    heads: [Head; HEADS],
    slopes: [Head; HEADS],
    momenta: [Head; HEADS],
    head_squares: [Head; HEADS],
}

fn flat(heads: &mut [Head; HEADS]) -> impl Iterator<Item = &mut f32> {
    heads.iter_mut().flat_map(|head| head.0.as_flattened_mut())
}

impl Student {
    fn new(rows: usize, rng: &mut Rng) -> Self {
        let blank = [BLANK_HEAD; HEADS];
        let mut head = Head(std::array::from_fn(|_| std::array::from_fn(|_| rng.random_range(-0.35..0.35))));
        // Every unit starts just awake.
        head.0[Head::BIASES] = std::array::from_fn(|unit| {
            0.2 - (0..LANES).map(|lane| head.0[lane][unit] * Head::activate(0.0)).sum::<f32>()
        });
        let row_squares = vec![100.0; rows];
        Self {
            rows: vec![[0.0; LANES]; rows],
            row_squares,
            heads: [head; HEADS],
            slopes: blank,
            momenta: blank,
            head_squares: blank,
        }
    }

    /// The squared error on a sample, before learning from it at this rate.
    #[inline(always)]
    fn study(&mut self, rows: &[u16], sample: &Sample, rate: f32) -> f64 {
        let mut sums = [0.0; LANES];
        for &row in rows {
            let row = &self.rows[usize::from(row)];
            (0..LANES).for_each(|lane| sums[lane] += row[lane]);
        }
        let (head, slopes) = (&self.heads[sample.head], &mut self.slopes[sample.head]);
        let (hidden, output) = head.forward(&sums);
        let error = output.tanh() - sample.target;
        if rate > 0.0 {
            let back: [f32; HIDDEN] = std::array::from_fn(|unit| {
                if hidden[unit] > 0.0 { error * head.0[Head::OUTPUT][unit] } else { 0.0 }
            });
            for unit in 0..HIDDEN {
                slopes.0[Head::OUTPUT][unit] += error * hidden[unit];
                slopes.0[Head::BIASES][unit] += back[unit];
            }
            let mut slope = [0.0; LANES];
            for lane in 0..LANES {
                let active = Head::activate(sums[lane]);
                (0..HIDDEN).for_each(|unit| slopes.0[lane][unit] += active * back[unit]);
                let through: f32 = (0..HIDDEN).map(|unit| back[unit] * head.0[lane][unit]).sum();
                slope[lane] = if active > 0.0 && active < 2.0 { through } else { 0.0 };
            }
            slope[0] += error;
            let square: f32 = slope.iter().map(|part| part * part).sum();
            for row in rows.iter().map(|&row| usize::from(row)) {
                self.row_squares[row] += square;
                let (step, row) = (rate / self.row_squares[row].sqrt(), &mut self.rows[row]);
                (0..LANES).for_each(|lane| row[lane] -= step * slope[lane]);
            }
        }
        f64::from(error * error)
    }

    fn end_batch(&mut self, rate: f32) {
        let state = flat(&mut self.slopes).zip(flat(&mut self.momenta)).zip(flat(&mut self.head_squares));
        for (weight, ((slope, momentum), square)) in flat(&mut self.heads).zip(state) {
            // The small terms keep idle weights' state out of the slow subnormal range.
            *momentum += 0.1 * (*slope - *momentum) + 1e-20;
            *square += 0.01 * (*slope * *slope - *square) + 1e-10;
            *weight -= rate * *momentum / square.sqrt();
            *slope = 0.0;
        }
    }
}

/// With a `base`, the value starts from its weights, and its policy is kept.
pub(super) fn fit<C: Course>(
    base: Option<ValueNetwork>,
    games: &str,
    epochs: usize,
) -> Outcome<ValueNetwork> {
    let (mut lessons, mut taught, mut held_out) = (Lessons::default(), Vec::new(), Vec::new());
    // Newest first, since the policy takes only so many.
    let lines: Vec<_> = games.lines().rev().filter_map(|line| line.split_once(' ')).collect();
    for run in lines.chunk_by(|a, b| a.0 == b.0) {
        C::with_model(&Position::new(&run[0].0.parse()?), |mut model| -> Outcome {
            for (index, (_, words)) in run.iter().enumerate() {
                let pile = if index % HELD_OUT == HELD_OUT - 1 { &mut held_out } else { &mut taught };
                pile.extend(lessons.read(&mut model, words)?);
            }
            Ok(())
        })?;
    }

    let mut rng = Rng::seed_from_u64(0);
    let mut student = Student::new(C::Model::VALUE_ROWS, &mut rng);
    if let Some(base) = &base {
        student.rows = base.rows.iter().map(|row| row.0.map(|weight| f32::from(weight) / ROW_UNIT)).collect();
        student.heads = std::array::from_fn(|head| base.heads[head]);
    }
    let batches = taught.len().div_ceil(BATCH);
    for epoch in 0..epochs {
        taught.shuffle(&mut rng);
        let pass = |student: &mut Student, samples: &[Sample], rate: f32| {
            Cpu::best().run(
                #[inline(always)]
                || {
                    let mut loss = 0.0;
                    for sample in samples {
                        loss += student.study(&lessons.rows[sample.rows.clone()], sample, rate);
                    }
                    loss
                },
            )
        };
        let mut loss = 0.0;
        for (index, batch) in taught.chunks(BATCH).enumerate() {
            let pace = 1.0 - (epoch * batches + index) as f32 / (epochs * batches) as f32;
            loss += pass(&mut student, batch, ROW_RATE * pace);
            student.end_batch(HEAD_RATE * pace);
        }
        let test = pass(&mut student, &held_out, 0.0) / held_out.len() as f64;
        eprintln!(
            "value: {} positions, loss {:.4}, held out {test:.4}",
            taught.len(),
            loss / taught.len() as f64
        );
    }
    let rows =
        student.rows.iter().map(|row| Row(row.map(|weight| (weight * ROW_UNIT).round() as i16))).collect();
    Ok(ValueNetwork {
        rows,
        heads: student.heads.to_vec(),
        policy: base.map_or_else(
            || Linear(lessons.choices.fit(C::Model::POLICY_WEIGHTS, &mut rng)),
            |base| base.policy,
        ),
    })
}
