//! Renju, Caro and turns of several stones.

use rand::seq::IteratorRandom;

use crate::testing::{position, random_variant, rng, rules};
use crate::{Foul, Position, Rules, Status};

/// A Renju position with these stones, and white ones far away to make up the count, with Black to move.
fn renju(black: &str, white: &str) -> Position {
    let mut whites = white.split_whitespace().chain("a1 c1 e1 g1 i1 k1 m1 o1 a15 c15 e15 g15".split(' '));
    let moves: Vec<&str> = black.split(' ').flat_map(|stone| [stone, whites.next().unwrap()]).collect();
    position("renju", &moves.join(" "))
}

#[test]
fn the_fouls_of_renju() {
    let cases = [
        ("f8 g8 h6 h7", "", Some(Foul::DoubleThree)),
        ("e8 g8 h5 h6", "", Some(Foul::DoubleThree)),
        ("e8 f8 g8 h5 h6 h7", "d8 h4", Some(Foul::DoubleFour)),
        ("e8 g8 i8 k8", "", Some(Foul::DoubleFour)),
        ("e8 f8 g8 i8 j8", "", Some(Foul::Overline)),
        // A four and a three, a three that is closed, and one with no room to become a straight four.
        ("e8 f8 g8 h6 h7", "d8", None),
        ("f8 g8 h6 h7", "e8", None),
        ("f8 g8 h6 h7", "d8 j8", None),
        // Either straight four along the row would be an overline's neighbour.
        ("f8 g8 h6 h7 c8 k8", "", None),
        // The only straight four along the row, at i8, would make a second four on the i file.
        ("f8 g8 h6 h7 i11 i10 i12", "d8 i13", None),
        // Five comes first.
        ("d8 e8 f8 g8 h5 h6 h7 h9 h10", "c8", None),
    ];
    for (black, white, foul) in cases {
        let position = renju(black, white);
        let action = position.rules().parse_move("h8").unwrap();
        assert_eq!(position.foul(action), foul, "{black}");
        assert_eq!(position.legal_moves().any(|legal| legal == action), foul.is_none(), "{black}");
        assert_eq!(position.forbidden().iter().any(|entry| entry.0 == action), foul.is_some(), "{black}");
    }
    let refusal = Position::parse(&rules("renju"), "f8 a1 g8 c1 h6 e1 h7 g1 h8").unwrap_err().to_string();
    assert_eq!(refusal, "move 9: 8,8 is forbidden to player 1 in Renju: it makes two threes");
}

#[test]
fn the_second_player_wins_renju_with_an_overline() {
    let game = position("renju", "a1 e8 c1 f8 e1 g8 g1 i8 i1 j8 k1 h8");
    assert_eq!((game.winner().map(|player| player.number()), game.winning_lines()[0].len()), (Some(2), 6));
}

#[test]
fn a_player_with_only_forbidden_moves_draws() {
    assert_eq!(position("7x3,k=5", "board:11.1112/2122121/2212212").legal_moves().count(), 1);
    assert_eq!(position("7x3,renju", "board:11.1112/2122121/2212212").status(), Status::Drawn);
}

#[test]
fn closed_ends_in_caro() {
    let cases = [
        ("9,k=3,caro", "3 2 4 6 5", false),
        ("9,k=3,caro", "3 2 4 7 5", true),
        ("9,k=3,caro", "1 4 2 9 3", true),
        ("9,k=3,caro", "3 2 4 7 6 9 5", true),
        ("9,k=3,caro,exact", "3 2 4 7 6 9 5", false),
        ("9,k=2,caro,players=3", "3 2 5 4", false),
        ("3,k=2,caro,wrap", "1 3 2", false),
    ];
    for (game, moves, is_won) in cases {
        assert_eq!(position(game, moves).winner().is_some(), is_won, "{game} {moves}");
    }
}

#[test]
fn a_turn_has_several_stones() {
    let mut game = position("19x19,k=6,players=3,stones=1:2", "-");
    let mut seen = Vec::new();
    for cell in 0..8 {
        seen.push((game.to_move().unwrap().number(), game.stones_left(), game.last_turns().start));
        game.play(crate::Move::new(cell)).unwrap();
    }
    assert_eq!(
        seen,
        [(1, 1, 0), (2, 2, 0), (2, 1, 0), (3, 2, 0), (3, 1, 0), (1, 2, 1), (1, 1, 1), (2, 2, 3)]
    );
}

#[test]
fn the_options_are_read_and_checked() {
    let cases = [
        ("連珠", "15x15,k=5,renju"),
        ("Caro", "15x15,k=5,exact,caro"),
        ("Connect 6", "19x19,k=6,stones=1:2"),
        ("9x9,stones=2:2,caro,misere", "9x9,k=5,misere,caro,stones=2"),
        ("connect6,stones=1", "19x19,k=6"),
    ];
    for (text, canonical) in cases {
        assert_eq!(rules(text).to_string(), canonical);
    }
    let cases = [
        ("renju,exact", "no other option"),
        ("renju,k=4", "k=5"),
        ("5^3,renju", "flat board"),
        ("renju,stones=2", "no other option"),
        ("gomoku,stones=0:2", "from 1 to"),
        ("gomoku,stones=1:2:3", "stones=1:2"),
        ("gomoku,stones", "stones=2"),
        ("gomoku,caro=1", "takes no value"),
    ];
    for (text, cause) in cases {
        let error = text.parse::<Rules>().unwrap_err().to_string();
        assert!(error.contains(cause), "{text}: {error}");
    }
}

#[test]
fn random_games_read_back_as_moves_and_as_boards() {
    let rng = &mut rng(3);
    for _ in 0..200 {
        let rules = random_variant(rng, 60);
        assert_eq!(rules.to_string().parse(), Ok(rules.clone()));
        let mut game = Position::new(&rules);
        while let Some(action) = game.legal_moves().choose(rng) {
            game.play(action).unwrap();
            let set_up = Position::parse(&rules, &game.board_text()).unwrap();
            assert_eq!((set_up.status(), set_up.to_move()), (game.status(), game.to_move()), "{game:?}");
        }
        assert_eq!(game.winning_lines().is_empty(), game.status() == Status::Drawn, "{game:?}");
    }
}
