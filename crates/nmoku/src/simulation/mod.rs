//! Random games and move counts.
