//! The Smart Game Format's Gomoku records, `GM[4]`: one game of a file, with its variations.

mod read;
mod syntax;
mod write;

pub(super) use read::read;
pub(super) use syntax::encoding;
pub(super) use write::write;
