//! The `nmoku` command.

fn main() {}
