//! A game on the first line, and its moves on the rest.

#![no_main]

use nmoku::{Numbering, Position, Rules};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let (game, moves) = text.split_once('\n').unwrap_or((text, ""));
    let Ok(rules) = game.parse::<Rules>() else { return };
    assert_eq!(rules.to_string().parse().as_ref(), Ok(&rules));
    if !nmoku_fuzz::is_small(&rules) {
        return;
    }
    for numbering in [Numbering::FromOne, Numbering::FromZero] {
        if let Ok(action) = numbering.parse_move(&rules, moves) {
            assert_eq!(numbering.parse_move(&rules, &numbering.format_move(&rules, action)), Ok(action));
        }
        if let Ok(position) = numbering.parse_position(&rules, moves) {
            assert_eq!(Position::parse(&rules, &position.to_string()).as_ref(), Ok(&position));
            let set_up = Position::parse(&rules, &position.board_text()).unwrap();
            assert_eq!((set_up.stones(), set_up.status()), (position.stones(), position.status()));
        }
    }
});
