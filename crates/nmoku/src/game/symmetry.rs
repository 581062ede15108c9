//! The rearrangements of a board that keep its lines.
