//! What an outside engine says to `nmoku match`, heard as UGI and as Gomocup.

#![no_main]

use nmoku::Language;
use nmoku_arena::outside::{Halt, fuzzing};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    for (game, speaks_gomocup) in [("connect4", false), ("score4", false), ("7x5", true)] {
        if let Err(Halt::Forfeit(forfeit)) = fuzzing::converse(bytes, &game.parse().unwrap(), speaks_gomocup)
        {
            assert!(!forfeit.localized(Language::English).contains(char::is_control));
        }
    }
});
