//! Pasted text and opened files: links, other programs' forms, and records under a given game.

#![no_main]

use std::path::Path;

use nmoku::{Language, Numbering, Rules};
use nmoku_session::{Notation, import};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    for game in ["connect4", "3x2,gravity", "15x15,players=3", "renju", "4^3"] {
        let game: Rules = game.parse().unwrap();
        let text = String::from_utf8_lossy(bytes);
        let opened = import::file_at(Path::new("game"), bytes, Some(&game), bytes.len() % 2);
        for read in [import::text(&text, Some(&game), Numbering::FromZero), opened] {
            let read = read.map_err(|error| error.localized(Language::Japanese));
            assert!(read.iter().all(|record| *record.position().rules() == game));
        }
        let Ok(record) = import::pasted(&text, &game, Numbering::FromOne) else { continue };
        let (position, notation) =
            (record.position(), Notation { numbering: Numbering::FromZero, letters: true });
        if !nmoku_fuzz::is_small(position.rules()) {
            return;
        }
        let again =
            import::text(&notation.format_position(position), Some(position.rules()), notation.numbering);
        assert_eq!(again.unwrap().position(), position);
    }
});
