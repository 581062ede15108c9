//! What a stone would make along one direction, and along all four together, when five in a row wins.

use std::sync::LazyLock;

use crate::Rules;

/// Shapes, weakest first. Each is one move from the next of its sort; an open one has two ways on.
pub(crate) mod shape {
    pub const DEAD: u8 = 0;
    pub const ONE: u8 = 1;
    pub const OPEN_ONE: u8 = 2;
    pub const TWO: u8 = 3;
    /// Followed by two more, for open twos with more ways to an open three.
    pub const OPEN_TWO: u8 = 4;
    pub const THREE: u8 = 7;
    /// Followed by the open three with two ways to an open four.
    pub const OPEN_THREE: u8 = 8;
    pub const FOUR: u8 = 10;
    pub const OPEN_FOUR: u8 = 11;
    pub const FIVE: u8 = 12;
    /// Marked only where it is forbidden. It is worth what a dead shape is.
    pub const OVERLINE: u8 = 13;
}

/// How urgent a cell is for one player, least first.
pub(crate) mod rank {
    /// No line through it holds a stone.
    pub const IDLE: usize = 0;
    pub const USEFUL: usize = 1;
    /// It makes a four and nothing to follow it with.
    pub const FOUR: usize = 2;
    pub const FOUR_AND_MORE: usize = 3;
    /// It makes an open four or two fours.
    pub const UNSTOPPABLE: usize = 4;
    pub const FIVE: usize = 5;
    pub const COUNT: usize = 6;
}

/// The ways to choose four of the 13 shapes, in any order.
pub(crate) const COMBINATIONS: usize = 1820;

/// A window is a digit for each neighbour along a direction: 0 if empty, 1 for a friend, 2 for a foe or wall.
///
/// This is the place value of the neighbour so many steps away. The nearest come first, so that rules
/// which never look five steps away use a small part of the table.
pub(crate) const fn place_value(steps: isize) -> u16 {
    3u16.pow(2 * (steps.unsigned_abs() as u32 - 1) + (steps < 0) as u32)
}

/// A bit for each digit of a window that is 0.
#[inline(always)]
pub(crate) fn vacancies(window: u16) -> u64 {
    const HALVES: [u8; 256] = {
        let (mut halves, mut half) = ([0b11111; 256], 1);
        while half < halves.len() {
            halves[half] = (halves[half / 3] << 1 | (half % 3 == 0) as u8) & 0b11111;
            half += 1;
        }
        halves
    };
    let half = |digits: u16| u64::from(HALVES[usize::from(digits as u8)]);
    half(window % 243) | half(window / 243) << 5
}

/// How many windows there are that reach five steps.
const WINDOWS: usize = 3usize.pow(10);

/// How many windows that reach four steps there are, if one is the same as its mirror image.
pub(crate) const LINE_PATTERNS: usize = (3usize.pow(8) + 3usize.pow(4)) / 2;

/// For each window, its number among the [`LINE_PATTERNS`].
pub(crate) fn line_patterns() -> &'static [u16; 1 << 16] {
    static NUMBERS: LazyLock<[u16; 1 << 16]> = LazyLock::new(|| {
        let side = |window: u16, sign: isize| {
            (1..=4).fold(0, |all, steps| 3 * all + window / place_value(sign * steps) % 3)
        };
        let near = Vec::from_iter((0..3u16.pow(8)).map(|window| {
            let (ahead, behind) = (side(window, 1), side(window, -1));
            ahead.max(behind) * (ahead.max(behind) + 1) / 2 + ahead.min(behind)
        }));
        std::array::from_fn(|window| near[window % 3usize.pow(8)])
    });
    &NUMBERS
}

/// The shape of each window under a game's rules, in one table or several end to end.
#[derive(Clone, Copy)]
pub(crate) struct Patterns {
    pub shapes: &'static [u8],
    /// Only when the stones past a five can spoil it does a window reach five steps.
    pub reach: isize,
    /// How far apart the players' tables are.
    by_player: usize,
    /// The same for each step of room, where it matters whether a foe or the edge ends a run.
    by_room: usize,
}

impl Patterns {
    pub fn new(rules: &Rules) -> Self {
        use shape::{DEAD, FIVE, OVERLINE};
        static FREE: LazyLock<Vec<u8>> = LazyLock::new(|| classify(4, FIVE, None));
        static EXACT: LazyLock<Vec<u8>> = LazyLock::new(|| classify(5, DEAD, None));
        static RENJU: LazyLock<Vec<u8>> =
            LazyLock::new(|| [OVERLINE, FIVE].map(|six| classify(5, six, None)).concat());
        static CARO: [LazyLock<Vec<u8>>; 2] =
            [LazyLock::new(|| by_room(FIVE)), LazyLock::new(|| by_room(DEAD))];
        let (shapes, reach, by_player, by_room) = match rules.is_exact() {
            _ if rules.is_renju() => (&RENJU, 5, WINDOWS, 0),
            is_exact if rules.is_caro() => (&CARO[usize::from(is_exact)], 5, 0, WINDOWS),
            true => (&EXACT, 5, 0, 0),
            false => (&FREE, 4, 0, 0),
        };
        Self { shapes, reach, by_player, by_room }
    }

    /// Where a player's table starts, for a cell with so many cells behind it and ahead of it, up to five.
    pub fn table(&self, player: usize, [behind, ahead]: [isize; 2]) -> u32 {
        (player * self.by_player + (6 * behind + ahead) as usize * self.by_room) as u32
    }
}

fn by_room(six: u8) -> Vec<u8> {
    Vec::from_iter((0..36).map(|room| classify(5, six, Some([room / 6, room % 6])))).concat()
}

/// One table, in which six or more in a row have the shape `six`. With `room`, two foes close a five.
fn classify(reach: isize, six: u8, room: Option<[isize; 2]>) -> Vec<u8> {
    let mut shapes = vec![shape::DEAD; 3usize.pow(2 * reach as u32)];
    let is_on_board = |steps: isize| room.is_none_or(|[behind, ahead]| (-behind..=ahead).contains(&steps));
    let around = |reach: isize| (-reach..=reach).filter(|&steps| steps != 0);
    // Adding a stone raises a digit, so in this order what it makes is already known.
    let windows = around(reach).fold(vec![0], |windows, steps| {
        let digits = if is_on_board(steps) { 0..3 } else { 2..3 }.rev();
        digits
            .flat_map(|digit| windows.iter().map(move |rest| rest + digit * usize::from(place_value(steps))))
            .collect()
    });
    for window in windows {
        let digit = |steps: isize| window / usize::from(place_value(steps)) % 3;
        let after = |steps: isize, digit: usize| shapes[window + digit * usize::from(place_value(steps))];
        let [behind, ahead] =
            [-1, 1].map(|sign| (1..=reach).take_while(|steps| digit(sign * steps) == 1).count() as isize);
        let mut ways = [0; 14];
        around(4)
            .filter(|&steps| digit(steps) == 0)
            .for_each(|steps| ways[usize::from(after(steps, 1))] += 1);
        let to = |first: u8, count: usize| ways[first.into()..][..count].iter().sum::<u8>();
        let is_closed =
            || [-1 - behind, 1 + ahead].into_iter().all(|end| is_on_board(end) && digit(end) == 2);
        let is_unstoppable =
            || around(reach).all(|steps| digit(steps) != 0 || after(steps, 2) >= shape::FOUR);
        shapes[window] = match behind + 1 + ahead {
            6.. => six,
            5 if room.is_some() && is_closed() => shape::DEAD,
            5 => shape::FIVE,
            _ if to(shape::FIVE, 1) > 0 => shape::FOUR + u8::from(to(shape::FIVE, 1) > 1 && is_unstoppable()),
            _ if to(shape::OPEN_FOUR, 1) > 0 => shape::OPEN_THREE + u8::from(to(shape::OPEN_FOUR, 1) > 1),
            _ if to(shape::FOUR, 1) > 0 => shape::THREE,
            _ if to(shape::OPEN_THREE, 2) > 0 => shape::OPEN_TWO + to(shape::OPEN_THREE, 2).clamp(2, 4) - 2,
            _ if to(shape::THREE, 1) > 0 => shape::TWO,
            _ if to(shape::OPEN_TWO, 3) > 0 => shape::OPEN_ONE,
            _ if to(shape::TWO, 1) > 0 => shape::ONE,
            _ => shape::DEAD,
        };
    }
    shapes
}

/// What four shapes add up to. It is looked up by two unordered pairs, so that the table stays in the cache.
pub(crate) struct Summaries {
    pairs: [u8; 256],
    of_pairs: [[u16; 128]; 128],
}

impl Summaries {
    pub fn shared() -> &'static Self {
        static SUMMARIES: LazyLock<Summaries> = LazyLock::new(|| {
            let pairs =
                Vec::from_iter((0..shape::OVERLINE).flat_map(|high| (0..=high).map(move |low| [low, high])));
            let mut of_pairs = [[0; 128]; 128];
            for (&[a, b], row) in pairs.iter().zip(&mut of_pairs) {
                pairs.iter().zip(row).for_each(|(&[c, d], entry)| *entry = summary([a, b, c, d]));
            }
            let number = |packed: usize| {
                let [one, other] = [packed & 15, packed >> 4].map(|shape| shape as u8 % shape::OVERLINE);
                one.max(other) * (one.max(other) + 1) / 2 + one.min(other)
            };
            Summaries { pairs: std::array::from_fn(number), of_pairs }
        });
        &SUMMARIES
    }

    /// For four shapes of four bits each: the index of their combination, times 8, plus their rank.
    #[inline(always)]
    pub fn of(&self, shapes: u16) -> u16 {
        let pair = |packed: u16| usize::from(self.pairs[usize::from(packed & 255)] % 128);
        self.of_pairs[pair(shapes)][pair(shapes >> 8)]
    }
}

fn summary(mut shapes: [u8; 4]) -> u16 {
    shapes.sort_unstable();
    let rank = match (shapes[3], shapes[2]) {
        (shape::FIVE.., _) => rank::FIVE,
        (shape::OPEN_FOUR, _) | (_, shape::FOUR) => rank::UNSTOPPABLE,
        (shape::FOUR, shape::THREE..) => rank::FOUR_AND_MORE,
        (shape::FOUR, _) => rank::FOUR,
        (shape::TWO.., _) => rank::USEFUL,
        _ => rank::IDLE,
    };
    // The combinatorial number system.
    let [a, b, c, d] = shapes.map(usize::from);
    let index = a + b * (b + 1) / 2 + c * (c + 1) * (c + 2) / 6 + d * (d + 1) * (d + 2) * (d + 3) / 24;
    (index * 8 + rank) as u16
}
