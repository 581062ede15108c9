//! What a stone would make along one direction, and along all four together, when five in a row wins.

use std::sync::LazyLock;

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

/// The shape of each window.
pub(crate) fn shapes(is_exact: bool) -> &'static [u8] {
    static FREE: LazyLock<Vec<u8>> = LazyLock::new(|| classify(4));
    static EXACT: LazyLock<Vec<u8>> = LazyLock::new(|| classify(5));
    if is_exact { &EXACT } else { &FREE }
}

/// Only when a sixth stone spoils a five does a window reach five steps.
fn classify(reach: isize) -> Vec<u8> {
    let mut shapes = vec![shape::DEAD; 3usize.pow(2 * reach as u32)];
    // Adding a stone raises the index, so what it makes is already known.
    for window in (0..shapes.len()).rev() {
        let digit = |steps: isize| window / usize::from(place_value(steps)) % 3;
        let run = |sign: isize| (1..=reach).take_while(|steps| digit(sign * steps) == 1).count();
        let mut ways = [0; 13];
        for steps in (-4..=4).filter(|&steps| steps != 0 && digit(steps) == 0) {
            ways[usize::from(shapes[window + usize::from(place_value(steps))])] += 1;
        }
        let to = |first: u8, count: usize| ways[first.into()..][..count].iter().sum::<u8>();
        shapes[window] = match run(1) + 1 + run(-1) {
            6.. if reach == 5 => shape::DEAD,
            5.. => shape::FIVE,
            _ if to(shape::FIVE, 1) > 0 => shape::FOUR + u8::from(to(shape::FIVE, 1) > 1),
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

/// For four shapes of four bits each: the index of their combination, times 8, plus their rank.
pub(crate) fn summaries() -> &'static [u16; 1 << 16] {
    static SUMMARIES: LazyLock<[u16; 1 << 16]> = LazyLock::new(|| {
        let mut summaries = [0; 1 << 16];
        for (packed, summary) in summaries.iter_mut().enumerate() {
            let mut shapes = [0, 4, 8, 12].map(|shift| (packed >> shift & 15) as u8);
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
            let index =
                a + b * (b + 1) / 2 + c * (c + 1) * (c + 2) / 6 + d * (d + 1) * (d + 2) * (d + 3) / 24;
            *summary = (index * 8 + rank) as u16;
        }
        summaries
    });
    &SUMMARIES
}
