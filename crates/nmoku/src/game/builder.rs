//! Makes rules from numbers, where a game string would be a detour.

use nmoku_messages::message;

use super::Rules;
use super::options::Options;
use crate::{Error, ErrorKind};

/// A game that is still to be checked, from [`Rules::builder`]. The defaults are those of a game string.
///
/// ```
/// let rules = nmoku::Rules::builder(&[9, 7]).gravity(true).players(3).wrap(&[0]).build()?;
/// assert_eq!(rules.to_string(), "9x7,k=4,gravity,players=3,wrap");
/// assert!(nmoku::Rules::builder(&[3, 3]).k(4).build().is_err());
/// # Ok::<(), nmoku::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct RulesBuilder {
    options: Options,
    k: Option<usize>,
    wrapped: Vec<usize>,
}

impl Rules {
    /// Starts a game on a board whose axes have these lengths.
    pub fn builder(size: &[usize]) -> RulesBuilder {
        RulesBuilder { options: Options::plain(size), k: None, wrapped: Vec::new() }
    }
}

impl RulesBuilder {
    /// How many stones in a row make a line. The default is the longest side, up to 5, or 4 with gravity.
    pub fn k(self, k: usize) -> Self {
        Self { k: Some(k), ..self }
    }

    /// How many players take turns.
    pub fn players(self, players: usize) -> Self {
        Self { options: Options { players, ..self.options }, ..self }
    }

    /// Whether stones fall along the last axis.
    pub fn gravity(self, gravity: bool) -> Self {
        Self { options: Options { gravity, ..self.options }, ..self }
    }

    /// The axes, counted from 0, across whose edges lines continue.
    pub fn wrap(self, axes: &[usize]) -> Self {
        Self { wrapped: axes.to_vec(), ..self }
    }

    /// Whether only a run of exactly k stones counts.
    pub fn exact(self, exact: bool) -> Self {
        Self { options: Options { exact, ..self.options }, ..self }
    }

    /// Whether making a line loses.
    pub fn misere(self, misere: bool) -> Self {
        Self { options: Options { misere, ..self.options }, ..self }
    }

    /// Whether Renju's limits bind the first player. They need a flat board, k=5 and no other option.
    pub fn renju(self, renju: bool) -> Self {
        Self { options: Options { renju, ..self.options }, ..self }
    }

    /// Whether a run of exactly k fails when other players' stones close both of its ends.
    pub fn caro(self, caro: bool) -> Self {
        Self { options: Options { caro, ..self.options }, ..self }
    }

    /// How many stones the game's first turn has, and how many every later one.
    pub fn stones(self, first: usize, later: usize) -> Self {
        Self { options: Options { stones: (first, later), ..self.options }, ..self }
    }

    /// The rules, unless they are past a limit or do not go together.
    pub fn build(self) -> Result<Rules, Error> {
        let Self { mut options, k, wrapped } = self;
        Rules::count_cells(&options.size)?;
        for axis in wrapped {
            if axis >= options.size.len() {
                let (text, axes) = (format!("wrap={}", axis.saturating_add(1)), options.size.len());
                return Err(Error::new(ErrorKind::Game, message!("game-bad-wrap", text = text, axes = axes)));
            }
            options.wrap |= 1 << axis;
        }
        options.k = k.unwrap_or(options.longest_side().min(if options.gravity { 4 } else { 5 }));
        Rules::new(options)
    }
}
