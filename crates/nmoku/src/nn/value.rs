//! The engine's networks, which judge positions and order moves.
//!
//! A position is a set of sites, which are the empty cells and the lines that matter, and a site is a sum of rows, one for each of
//! its features. The sites are clipped and added, and a hidden layer turns that into a score and a context. A move's
//! prior is the product of its site and the context. `training/network.py` computes the same.

use super::layers::{Dense, Row};
use super::ledger::{Ledger, Marks};
use super::weights::{Misfit, Weights};
use crate::search::{Cpu, Ones};

pub const LANES: usize = 32;
/// A model picks one of these heads for each position.
pub const HEADS: usize = 8;
/// What 1.0 is in a row, in a prior and in a score.
const ROW_UNIT: i16 = 256;
pub const POLICY_UNIT: i32 = 64;
pub const SCORE_UNIT: f32 = 256.0;
const CONTEXT_UNIT: f32 = 256.0;
/// The sum of the sites is divided by this, which brings it near 1.
const POOL_UNIT: f32 = 8.0 * ROW_UNIT as f32;
/// No score of a network is further from zero.
pub(crate) const MAX_SCORE: i32 = 2000;

/// What a model describes a position to. The square after its last one stands for the game as a whole.
pub trait Sites {
    /// Starts a site with these rows.
    fn open<const N: usize>(&mut self, square: usize, rows: [usize; N]);

    /// Adds a row to a site that has been started.
    fn add(&mut self, square: usize, row: usize);

    /// Adds a whole site that no move is played at, such as a line.
    fn pool<const N: usize>(&mut self, rows: [usize; N]);

    /// Gives all of a position's sites at once, 64 squares to a word, which lets those of the mover's last position be kept.
    ///
    /// For one mover, a square's rows may change only with the `marks` of a square that has it `around`.
    fn open_all<const N: usize>(
        &mut self,
        _mover: usize,
        set: impl ExactSizeIterator<Item = u64>,
        _marks: impl Fn(usize) -> Marks,
        _around: impl Fn(usize, &mut [u64]),
        rows: impl Fn(usize) -> [usize; N],
    ) {
        for (index, word) in set.enumerate() {
            Ones(word).for_each(|bit| self.open(64 * index + bit, rows(64 * index + bit)));
        }
    }
}

struct Head {
    hidden: Dense<LANES>,
    context: Dense<LANES>,
    /// The score's weights for the hidden units, and for the sum of the sites.
    output: [[f32; LANES]; 2],
}

pub struct ValueNetwork {
    rows: Vec<Row<LANES>>,
    heads: Vec<Head>,
}

impl ValueNetwork {
    /// Reads weights that must have a row for each entry of tables with these radices.
    pub fn read(bytes: &[u8], tables: &[&[usize]]) -> Result<Self, Misfit> {
        let weights = Weights::parse(bytes)?;
        let rows = weights.rows(tables.iter().map(|radices| radices.iter().product::<usize>()).sum())?;
        let layers = |name: &str| -> Result<_, Misfit> {
            let biases = weights.read::<f32, _>(&format!("{name}.biases"), &[HEADS, LANES])?;
            let weights = weights.read::<f32, _>(&format!("{name}.weights"), &[HEADS, LANES, LANES])?;
            Ok(Vec::from_iter(weights.zip(biases).map(|(weights, biases)| Dense { weights, biases })))
        };
        let outputs = weights.read::<f32, _>("output", &[HEADS, 2, LANES])?;
        let parts = layers("hidden")?.into_iter().zip(layers("context")?).zip(outputs);
        Ok(Self {
            rows,
            heads: parts.map(|((hidden, context), output)| Head { hidden, context, output }).collect(),
        })
    }
}

/// One thread's use of a network, on one position at a time.
pub struct Evaluation<'a> {
    network: &'a ValueNetwork,
    sums: Vec<Row<LANES>>,
    /// The squares that are sites come first.
    squares: Vec<u16>,
    /// For each square, the number of the last position in which it was a site.
    last_seen: Vec<u64>,
    positions: u64,
    /// One for each mover, and the one that holds the position if its sites came all at once.
    ledgers: [Ledger; 2],
    ledger: Option<usize>,
    pool: [f32; LANES],
    head: usize,
    hidden: [f32; LANES],
}

/// The parts of an evaluation that a model fills, apart so that they stay in registers.
pub struct Sums<'a> {
    rows: &'a [Row<LANES>],
    sums: &'a mut [Row<LANES>],
    squares: &'a mut [u16],
    count: usize,
    ledgers: &'a mut [Ledger; 2],
    ledger: Option<usize>,
    pool: Row<LANES>,
}

#[inline(always)]
pub(super) fn sum_of<const N: usize>(table: &[Row<LANES>], rows: [usize; N]) -> Row<LANES> {
    let mut sum = Row::ZERO;
    for row in rows {
        sum.add(&table[row]);
    }
    sum
}

impl Sites for Sums<'_> {
    #[inline(always)]
    fn open<const N: usize>(&mut self, square: usize, rows: [usize; N]) {
        (self.sums[square], self.squares[self.count]) = (sum_of(self.rows, rows), square as u16);
        self.count += 1;
    }

    #[inline(always)]
    fn pool<const N: usize>(&mut self, rows: [usize; N]) {
        self.pool.combine(&clipped(sum_of(self.rows, rows)), i16::saturating_add);
    }

    #[inline(always)]
    fn open_all<const N: usize>(
        &mut self,
        mover: usize,
        set: impl ExactSizeIterator<Item = u64>,
        marks: impl Fn(usize) -> Marks,
        around: impl Fn(usize, &mut [u64]),
        rows: impl Fn(usize) -> [usize; N],
    ) {
        let ledger = &mut self.ledgers[mover];
        if ledger.sums.is_empty() {
            *ledger = Ledger::new(self.sums.len());
        }
        (self.pool, self.ledger) = (ledger.update(self.rows, set, marks, around, rows), Some(mover));
    }

    #[inline(always)]
    fn add(&mut self, square: usize, row: usize) {
        let mut sum = self.sums[square];
        sum.add(&self.rows[row]);
        self.sums[square] = sum;
    }
}

#[inline(always)]
pub(super) fn clipped(mut sum: Row<LANES>) -> Row<LANES> {
    sum.combine(&Row::ZERO, |sum, _| sum.clamp(0, ROW_UNIT));
    sum
}

impl<'a> Evaluation<'a> {
    pub fn new(network: &'a ValueNetwork, squares: usize) -> Self {
        let (sums, last_seen, squares) =
            (vec![Row::ZERO; squares + 1], vec![0; squares + 1], vec![0; squares + 1]);
        Self {
            network,
            sums,
            squares,
            last_seen,
            positions: 0,
            ledgers: Default::default(),
            ledger: None,
            pool: [0.0; LANES],
            head: 0,
            hidden: [0.0; LANES],
        }
    }

    /// Takes in the position that a function describes, and returns the head that the function names.
    #[inline(always)]
    pub fn pool(&mut self, describe: impl FnOnce(&mut Sums<'_>) -> usize) -> usize {
        let mut sums = Sums {
            rows: &self.network.rows,
            sums: &mut self.sums,
            squares: &mut self.squares,
            count: 0,
            ledgers: &mut self.ledgers,
            ledger: None,
            pool: Row::ZERO,
        };
        let (head, count, mut pool) = (describe(&mut sums), sums.count, sums.pool);
        (self.positions, self.ledger) = (self.positions + 1, sums.ledger);
        for &square in &self.squares[..count] {
            self.last_seen[usize::from(square)] = self.positions;
            pool.combine(&clipped(self.sums[usize::from(square)]), i16::saturating_add);
        }
        for lane in 0..LANES {
            self.pool[lane] = f32::from(pool.0[lane]) / POOL_UNIT;
        }
        head
    }

    /// A head's score of that position.
    #[inline(always)]
    pub fn judge(&mut self, head: usize) -> i32 {
        self.head = head;
        let (head, pool) = (&self.network.heads[head], &self.pool);
        self.hidden = head.hidden.forward(pool);
        for unit in &mut self.hidden {
            *unit = if *unit > 0.0 { *unit } else { 0.0 };
        }
        let mut output = [0.0; 8];
        for group in 0..LANES / 8 {
            for (lane, sum) in output.iter_mut().enumerate() {
                let unit = 8 * group + lane;
                *sum += self.hidden[unit] * head.output[0][unit] + pool[unit] * head.output[1][unit];
            }
        }
        ((output.iter().sum::<f32>() * SCORE_UNIT) as i32).clamp(-MAX_SCORE, MAX_SCORE)
    }

    /// Adds, by the head that judged last, how likely the move at each square is to be the best, as a logarithm.
    pub fn priors(&self, squares: &[u16], priors: &mut Vec<i32>) {
        const PRODUCT_UNIT: i32 = ROW_UNIT as i32 * CONTEXT_UNIT as i32 / POLICY_UNIT;
        let first = priors.len();
        priors.resize(first + squares.len(), 0);
        Cpu::best().run(
            #[inline(always)]
            || {
                let context = self.network.heads[self.head].context.forward(&self.hidden);
                let context = Row(context.map(|unit| (unit * CONTEXT_UNIT) as i16));
                let kept = self.ledger.map(|mover| &self.ledgers[mover].sums[..]);
                for (prior, &square) in priors[first..].iter_mut().zip(squares) {
                    // Widened once outside the loop, the context would be multiplied in lanes of twice the size.
                    let context = std::hint::black_box(&context);
                    if let Some(sums) = kept {
                        *prior = sums[usize::from(square)].dot(context) / PRODUCT_UNIT;
                    } else if self.last_seen[usize::from(square)] == self.positions {
                        *prior = clipped(self.sums[usize::from(square)]).dot(context) / PRODUCT_UNIT;
                    }
                }
            },
        );
    }
}
