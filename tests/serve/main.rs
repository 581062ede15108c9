//! `nmoku serve`, as a process on loopback that each test starts for itself.

mod analysis;
mod client;
mod clocks;
mod durability;
mod fixture;
mod friends;
mod guards;
mod lifetimes;
mod openings;
mod repeats;
