//! What an outside engine says to `nmoku match`, heard as UGI and as Gomocup.

#![no_main]

use nmoku::Language;
use nmoku::table::Opening;
use nmoku_arena::outside::{Halt, fuzzing};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    for (game, speaks_gomocup, opening) in [
        ("connect4", false, None),
        ("score4", false, None),
        ("7x5", true, None),
        ("7x7,renju", true, Some(Opening::Swap2)),
    ] {
        if let Err(Halt::Forfeit(forfeit)) =
            fuzzing::converse(bytes, &game.parse().unwrap(), speaks_gomocup, opening)
        {
            assert!(!forfeit.localized(Language::English).contains(char::is_control));
        }
    }
});
