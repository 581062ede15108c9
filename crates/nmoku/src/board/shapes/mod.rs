//! A flat board for five in a row, on which each empty cell knows the shape that either player would make there.
//!
//! Open threes and fours are one lookup away. `docs/performance.md` has what that is worth ("five").

mod grid;
mod patterns;
mod tactics;

pub(crate) use grid::{STONES, Sets, ShapeBoard, from_rank};
pub(crate) use patterns::{COMBINATIONS, LINE_PATTERNS, rank, shape};
