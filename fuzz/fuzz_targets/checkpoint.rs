//! A checkpoint, given a right checksum so that the reader goes on, and a solve from it.

#![no_main]

use nmoku::{Controls, Position, Solver};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let file = tempfile::NamedTempFile::new().unwrap();
    let content = &bytes[..bytes.len().saturating_sub(4)];
    std::fs::write(&file, [content, &crc32fast::hash(content).to_le_bytes()].concat()).unwrap();
    for game in ["connect4", "qubic", "4x4,k=3,misere"] {
        let rules = game.parse().unwrap();
        let mut solver = Solver::new(&rules, Controls::new().memory_mib(1).threads(1).nodes(300));
        if solver.set_checkpoint(&file).is_ok() {
            solver.set_book(false);
            solver.solve(&Position::new(&rules)).unwrap();
        }
    }
});
