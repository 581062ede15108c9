//! Moves that were tried beside a game's own.

use std::cmp::Reverse;

use nmoku_messages::message;

use crate::{Error, ErrorKind, Move, Position};

/// A line that branches from the main line, or from another variation.
///
/// ```
/// use nmoku::record::{Record, Variation};
/// use nmoku::{Move, Position};
///
/// let game = Record::new(Position::parse(&"connect4".parse()?, "445")?);
/// // After the first move, column 3 in place of column 4.
/// let record = game.with_variations(vec![Variation::new(1, vec![Move::new(2)])])?;
/// assert_eq!(record.variations()[0].from(), 1);
/// # Ok::<(), nmoku::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Variation {
    pub(super) from: usize,
    pub(super) moves: Vec<Move>,
    pub(super) variations: Vec<Variation>,
}

impl Variation {
    /// The most moves that a record's variations may have in all.
    pub const MAX_MOVES: usize = 100_000;
    /// How many variations may lie one inside another.
    pub const MAX_DEPTH: usize = 50;

    /// The moves that follow the first `from` moves of the parent line, counted from the start of the game.
    pub fn new(from: usize, moves: Vec<Move>) -> Self {
        Self { from, moves, variations: Vec::new() }
    }

    /// Sets the variations that branch from this one.
    #[must_use]
    pub fn with_variations(self, variations: Vec<Variation>) -> Self {
        Self { variations, ..self }
    }

    /// How many moves of the game come before this variation's first.
    pub fn from(&self) -> usize {
        self.from
    }

    /// The variation's own moves.
    pub fn moves(&self) -> &[Move] {
        &self.moves
    }

    /// The variations that branch from this one.
    pub fn variations(&self) -> &[Variation] {
        &self.variations
    }
}

/// Plays through the variations of the line from move `start` to `position`. `total` counts their moves.
pub(super) fn check(
    variations: &[Variation],
    position: &mut Position,
    (start, depth): (usize, usize),
    total: &mut usize,
) -> Result<(), Error> {
    let end = position.moves().len();
    for variation in last_first(variations) {
        *total += variation.moves.len();
        if *total > Variation::MAX_MOVES || depth == Variation::MAX_DEPTH {
            let (moves, depth) = (Variation::MAX_MOVES, Variation::MAX_DEPTH);
            let cause = message!("variations-too-many", moves = moves, depth = depth);
            return Err(Error::new(ErrorKind::Limit, cause));
        }
        if variation.moves.is_empty() || !(start..=end).contains(&variation.from) {
            return Err(Error::new(ErrorKind::IllegalMove, message!("variation-detached")));
        }
        rewind(position, variation.from);
        for &action in &variation.moves {
            position.play(action).map_err(|error| error.at_move(position.moves().len() + 1))?;
        }
        check(&variation.variations, position, (variation.from, depth + 1), total)?;
    }
    Ok(())
}

/// The order in which one walk back along a line meets its variations.
pub(super) fn last_first(variations: &[Variation]) -> Vec<&Variation> {
    let mut sorted: Vec<_> = variations.iter().collect();
    sorted.sort_by_key(|variation| Reverse(variation.from));
    sorted
}

pub(super) fn rewind(position: &mut Position, moves: usize) {
    while position.moves().len() > moves {
        position.undo();
    }
}
