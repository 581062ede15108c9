//! A game in progress: seats, turns, undo and resignation.
