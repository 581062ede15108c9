//! The cost of making a move and checking for a win, four ways, from 1 to 6 dimensions.
//!
//! Every method replays the same random games and must end each at the same move. `cargo bench --bench win_check`

use std::hint::black_box;
use std::ops::{BitAnd, BitOrAssign, Shl, Shr};
use std::time::{Duration, Instant};

use nmoku::simulation::simulate;
use nmoku::{Cell, Controls, Position, Rules};
use rand::SeedableRng;
use rand::seq::SliceRandom;

const GAMES: [&str; 7] = ["12,k=3", "7x6,k=4", "15x15,k=5", "4^3", "4^4", "4^5", "4^6"];
const TIME_EACH: Duration = Duration::from_millis(200);
/// Enough that the branch predictor cannot learn the games.
const MOVES: usize = 100_000;

trait Method {
    fn clear(&mut self);

    /// Places a stone of player 0 or 1, and says whether it wins.
    fn play(&mut self, cell: usize, player: usize) -> bool;
}

/// Cell numbers with a gap after every row, layer and so on, so that a step in any direction is one addition.
#[derive(Clone)]
struct Padded {
    places: Vec<usize>,
    steps: Vec<usize>,
    k: usize,
}

impl Padded {
    fn new(rules: &Rules) -> Self {
        let stride = |axis: usize| rules.size()[..axis].iter().map(|side| side + 1).product::<usize>();
        let place = |cell| {
            rules.coordinates(Cell::new(cell)).iter().zip(0..).map(|(at, axis)| at * stride(axis)).sum()
        };
        let mut steps = Vec::new();
        for along in (0..rules.size().len()).map(stride) {
            let turned: Vec<usize> = steps.iter().flat_map(|step| [along + step, along - step]).collect();
            steps.extend(turned.into_iter().chain([along]));
        }
        Self { places: (0..rules.cell_count()).map(place).collect(), steps, k: rules.k() }
    }

    fn len(&self) -> usize {
        self.places[self.places.len() - 1] + 1
    }

    /// The shifts that turn single stones into runs of k, by doubling.
    fn doublings(&self) -> impl Iterator<Item = usize> {
        (0..).map(|power| 1 << power).take_while(|&run| run < self.k).map(|run: usize| run.min(self.k - run))
    }
}

struct WholeBoard {
    lines: Vec<u32>,
    k: usize,
    stones: Vec<u8>,
}

impl Method for WholeBoard {
    fn clear(&mut self) {
        self.stones.fill(u8::MAX);
    }

    fn play(&mut self, cell: usize, player: usize) -> bool {
        self.stones[cell] = player as u8;
        self.lines
            .chunks_exact(self.k)
            .any(|line| line.iter().all(|&cell| self.stones[cell as usize] == player as u8))
    }
}

struct FromLastMove(Padded, Vec<u8>);

impl Method for FromLastMove {
    fn clear(&mut self) {
        self.1.fill(u8::MAX);
    }

    fn play(&mut self, cell: usize, player: usize) -> bool {
        let Self(padded, stones) = self;
        let place = padded.places[cell];
        stones[place] = player as u8;
        let is_own = |at: usize| stones.get(at) == Some(&(player as u8));
        let run =
            |step: isize| (1..).take_while(|steps| is_own(place.wrapping_add_signed(steps * step))).count();
        padded.steps.iter().any(|&step| 1 + run(step as isize) + run(-(step as isize)) >= padded.k)
    }
}

struct LineCounters {
    lines_through: Vec<Vec<u32>>,
    k: u8,
    counts: Vec<[u8; 2]>,
}

impl Method for LineCounters {
    fn clear(&mut self) {
        self.counts.fill([0; 2]);
    }

    fn play(&mut self, cell: usize, player: usize) -> bool {
        self.lines_through[cell].iter().any(|&line| {
            let count = &mut self.counts[line as usize][player];
            *count += 1;
            *count == self.k
        })
    }
}

struct Bitboard<T>(Padded, [T; 2]);

impl<T> Method for Bitboard<T>
where
    T: Copy
        + Eq
        + From<u8>
        + BitAnd<Output = T>
        + BitOrAssign
        + Shl<usize, Output = T>
        + Shr<usize, Output = T>,
{
    fn clear(&mut self) {
        self.1 = [T::from(0); 2];
    }

    fn play(&mut self, cell: usize, player: usize) -> bool {
        let Self(padded, bits) = self;
        bits[player] |= T::from(1) << padded.places[cell];
        let runs =
            |step| padded.doublings().fold(bits[player], |runs, length| runs & runs >> (length * step));
        padded.steps.iter().any(|&step| runs(step) != T::from(0))
    }
}

struct WideBitboard(Padded, [Vec<u64>; 2], Vec<u64>);

impl Method for WideBitboard {
    fn clear(&mut self) {
        self.1.iter_mut().for_each(|bits| bits.fill(0));
    }

    fn play(&mut self, cell: usize, player: usize) -> bool {
        let Self(padded, bits, runs) = self;
        bits[player][padded.places[cell] / 64] |= 1 << (padded.places[cell] % 64);
        padded.steps.iter().any(|&step| {
            runs.clone_from(&bits[player]);
            for shift in padded.doublings().map(|length| length * step) {
                for word in 0..runs.len() {
                    let read = |at: usize| u128::from(runs.get(word + shift / 64 + at).copied().unwrap_or(0));
                    runs[word] &= ((read(1) << 64 | read(0)) >> (shift % 64)) as u64;
                }
            }
            runs.iter().any(|&word| word != 0)
        })
    }
}

/// Each game's cells, and whether its last move wins.
fn random_games(rules: &Rules) -> Vec<(Vec<usize>, bool)> {
    let mut rng = rand_xoshiro::Xoshiro256PlusPlus::seed_from_u64(1);
    let (mut cells, mut games, mut moves) = (Vec::from_iter(0..rules.cell_count()), Vec::new(), 0);
    while moves < MOVES {
        cells.shuffle(&mut rng);
        let mut position = Position::new(rules);
        let played = cells.iter().copied().take_while(|&cell| position.play(nmoku::Move::new(cell)).is_ok());
        games.push((played.collect(), position.winner().is_some()));
        moves += position.stone_count();
    }
    games
}

fn nanoseconds_a_move(mut method: impl Method, games: &[(Vec<usize>, bool)]) -> f64 {
    let (started, mut moves) = (Instant::now(), 0);
    for batch in games.chunks(games.len() / 100 + 1).cycle().take_while(|_| started.elapsed() < TIME_EACH) {
        for (cells, is_won) in batch {
            method.clear();
            let winning_ply = (0..cells.len()).find(|&ply| method.play(black_box(cells[ply]), ply % 2));
            assert_eq!(winning_ply, is_won.then(|| cells.len() - 1));
            moves += cells.len();
        }
    }
    started.elapsed().as_nanos() as f64 / moves as f64
}

fn costs(rules: &Rules) -> [f64; 5] {
    let (games, padded, k) = (random_games(rules), Padded::new(rules), rules.k());
    let lines: Vec<u32> = rules.lines().flatten().map(|cell| cell.index() as u32).collect();
    let mut lines_through = vec![Vec::new(); rules.cell_count()];
    lines.iter().enumerate().for_each(|(at, &cell)| lines_through[cell as usize].push((at / k) as u32));
    let counters = LineCounters { lines_through, k: k as u8, counts: vec![[0; 2]; lines.len() / k] };
    let words = vec![0; padded.len().div_ceil(64)];
    let ours = simulate(&Position::new(rules), u64::MAX, &Controls::new().threads(1).time(TIME_EACH));
    [
        nanoseconds_a_move(WholeBoard { lines, k, stones: vec![0; rules.cell_count()] }, &games),
        nanoseconds_a_move(FromLastMove(padded.clone(), vec![0; padded.len()]), &games),
        nanoseconds_a_move(counters, &games),
        match padded.len() {
            ..=64 => nanoseconds_a_move(Bitboard(padded, [0u64; 2]), &games),
            65..=128 => nanoseconds_a_move(Bitboard(padded, [0u128; 2]), &games),
            _ => nanoseconds_a_move(WideBitboard(padded, [words.clone(), words], Vec::new()), &games),
        },
        ours.elapsed().as_nanos() as f64 / (ours.games() as f64 * ours.mean_plies()),
    ]
}

fn main() -> Result<(), nmoku::Error> {
    println!(
        "| axes | game | lines | whole board | from the last move | line counters | bitboards | `simulate` |"
    );
    println!("{}|", "| --- ".repeat(8));
    for game in GAMES {
        let rules: Rules = game.parse()?;
        let costs = costs(&rules).map(|cost| format!("{cost:.*}", usize::from(cost < 100.0))).join(" | ");
        println!("| {} | `{game}` | {} | {costs} |", rules.size().len(), rules.line_count());
    }
    Ok(())
}
