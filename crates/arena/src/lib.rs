//! Internal to nmoku: matches, their statistics, and the UGI and Gomocup protocols from both ends.
//!
//! - [`contest`] plays a match between seats.
//! - [`outside`] starts another program and asks it for moves.
//! - [`speak`] answers a program that asks us for moves.

pub mod contest;
mod error;
mod gomocup;
mod lines;
pub mod outside;
pub mod speak;
mod swap2;

pub use error::Error;
