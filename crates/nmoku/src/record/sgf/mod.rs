//! The Smart Game Format's Gomoku records, `GM[4]`: a file's first game, with its variations.

mod read;
mod syntax;
mod write;

pub(super) use read::read;
pub(super) use syntax::encoding;
pub(super) use write::write;
