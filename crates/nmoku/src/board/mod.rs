//! Fast boards, each tested against [`crate::Position`].
