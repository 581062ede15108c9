//! Other programs as players. Whatever one does, asking it for a move ends in time, with a move or a reason.

mod command;
mod engine;
mod forfeit;
#[cfg(feature = "fuzzing")]
pub mod fuzzing;
mod gomocup;
mod log;
mod process;
mod protocol;
mod ugi;

pub use engine::Outside;
pub use forfeit::{Forfeit, Halt};
pub use log::Log;
pub use process::kill_all;
pub use protocol::Terms;
