use std::time::Duration;

use super::*;
use crate::engine::{Engine, Level};
use crate::record::{Ending, Format, Record};
use crate::testing::position;
use crate::{Controls, Move, Player, Position};

fn table(game: &str, moves: &str, seats: &str) -> Table {
    Table::new(position(game, moves), seats.split(' ').map(|seat| seat.parse().unwrap()).collect()).unwrap()
}

fn player(number: usize) -> Player {
    Player::new(number).unwrap()
}

#[test]
fn seats_are_read_as_typed_and_written_one_way() {
    for (typed, written) in [
        (" Human ", "human"),
        ("Level 3", "level3"),
        ("ｌｅｖｅｌ８", "level8"),
        (r"UGI: 'C:\My Bot.exe' -x", r"ugi:'C:\My Bot.exe' -x"),
        ("gomocup:./pbrain-A", "gomocup:./pbrain-A"),
    ] {
        assert_eq!(typed.parse::<Seat>().unwrap().to_string(), written);
    }
    for typed in ["", "level0", "level9", "ugi:", "gomocup", "human:x", "level1:x"] {
        assert!(typed.parse::<Seat>().is_err(), "{typed}");
    }
}

#[test]
fn undo_returns_to_a_humans_turn_and_redo_reverses_it() {
    for (game, moves, seats, left) in [
        ("connect4", "4455", "human level4", "4 4"),
        ("connect4", "445", "human level4", "4 4"),
        ("connect4", "445", "level4 human", "4"),
        ("connect4", "4", "level4 human", "4"),
        ("connect4", "445", "human human", "4 4"),
        ("connect4", "445", "random random", "4 4"),
        ("connect4", "1212121", "level1 human", "1 2 1 2 1"),
        ("connect4,players=3", "1234", "random human random", "1"),
        ("tictactoe", "board:x../.o./...", "human human", "board:1../.2./..."),
    ] {
        let mut table = table(game, moves, seats);
        let (before, could) = (table.position().clone(), table.can_undo());
        let taken = table.undo();
        assert_eq!((table.position().to_string().as_str(), could), (left, taken > 0));
        assert_eq!((table.redo(), table.position()), (taken, &before));
    }
}

#[test]
fn a_new_move_ends_redo() {
    let mut table = table("connect4", "4455", "human human");
    assert_eq!(table.undo_for(player(1)), 2);
    table.play(Move::new(0)).unwrap();
    assert_eq!(table.redo(), 0);
}

#[test]
fn resigning_ends_the_game_until_it_is_withdrawn() {
    let mut table = table("connect4", "44", "human level4");
    assert!(table.resign(player(3)).is_err());
    table.resign(player(1)).unwrap();
    assert_eq!((table.winner(), table.to_move()), (Some(player(2)), None));
    assert!(table.play(Move::new(0)).is_err());
    assert_eq!(Table::from_record(&table.record()).ending(), Some(Ending::Resigned(player(1))));
    assert_eq!((table.undo(), table.to_move()), (0, Some(player(1))));
}

#[test]
fn a_record_never_seats_a_command() {
    let text = table("5x5,players=3", "", "level2 ugi:./bot random").record().to_text(Format::Json).unwrap();
    let resumed = Table::from_record(&Record::from_text(&text, Format::Json).unwrap());
    assert_eq!(resumed.seats(), ["level2".parse().unwrap(), Seat::Human, Seat::Random]);
}

#[test]
fn a_name_stays_with_its_seat_until_a_computer_takes_it() {
    let mut table = Table::from_record(&Record::new(position("line", "")).with_seats(["花子", "Taro"]));
    table.set_seats(vec![Seat::Human, Seat::Random]).unwrap();
    assert_eq!(table.record().seats(), ["花子", "random"]);
}

#[test]
fn random_seats_repeat_for_a_seed_and_are_uniform() {
    let first_wins = |seed| {
        let mut table = table("tictactoe", "", "random random");
        table.set_seed(seed);
        while let Some(action) = table.random_move() {
            assert_eq!(Table::from_record(&table.record()).random_move(), Some(action));
            table.play(action).unwrap();
        }
        table.winner() == Some(player(1))
    };
    let share = (0..4000).filter(|&seed| first_wins(seed)).count() as f64 / 4000.0;
    assert!((share - 0.58492).abs() < 0.03, "{share}");
}

#[test]
fn a_continued_game_keeps_the_times_of_the_moves_that_stand() {
    let seconds =
        |times: &[u64]| times.iter().copied().map(std::time::Duration::from_secs).collect::<Vec<_>>();
    let position = Position::parse(&"connect4".parse().unwrap(), "445").unwrap();
    let mut table = Table::from_record(&Record::new(position).with_times(seconds(&[1, 2, 3])));
    table.undo();
    assert_eq!(table.record().times(), seconds(&[1, 2]));
    table.redo();
    assert_eq!(table.record().times(), seconds(&[1, 2, 3]));
    table.undo();
    table.play(Move::new(0)).unwrap();
    assert_eq!(table.record().times(), seconds(&[1, 2, 0]));
}

fn reopened(table: &Table) -> Table {
    let text = table.record().to_text(Format::Json).unwrap();
    Table::from_record(&Record::from_text(&text, Format::Json).unwrap())
}

fn take(table: &mut Table, steps: &str) {
    for text in steps.split_whitespace() {
        let action = || Step::Move(table.rules().parse_move(text).unwrap());
        table.take(text.parse().map_or_else(|_| action(), Step::Choice)).unwrap();
    }
}

fn seconds_left(table: &Table) -> Vec<u64> {
    table.rules().players().map(|player| table.clock().unwrap().left(player).as_secs()).collect()
}

#[test]
fn clocks_are_read_as_typed_and_written_in_seconds() {
    for (typed, written) in [
        ("5m+3", "300+3"),
        (" 60 ", "60+0"),
        ("１Ｈ + 0.5m", "3600+30"),
        ("3分+2秒", "180+2"),
        ("0.3+.01", "0.3+0.01"),
    ] {
        assert_eq!(typed.parse::<TimeControl>().unwrap().to_string(), written);
    }
    for typed in ["", "0+1", "-5", "5+", "+5", "5+-1", "nan", "1e3", "5x", "101h", "1+2+3", &"9".repeat(400)]
    {
        assert!(typed.parse::<TimeControl>().is_err(), "{typed}");
    }
}

#[test]
fn a_clock_is_charged_and_saved_and_running_out_is_final() {
    for (game, seats, winner) in
        [("connect4", "human human", Some(player(1))), ("connect4,players=3", "human human human", None)]
    {
        let mut table = table(game, "", seats);
        table.set_time_control("60+2".parse().ok());
        table.spend(Duration::from_secs(10));
        take(&mut table, "4");
        table.spend(Duration::from_secs(59));
        let mut table = reopened(&table);
        assert_eq!((&seconds_left(&table)[..2], table.times[0].as_secs()), (&[52, 1][..], 10));
        table.spend(Duration::from_secs(1));
        assert_eq!((table.undo(), table.undo_for(player(1)), table.can_undo()), (0, 0, false));
        assert_eq!(reopened(&table).ending(), Some(Ending::OutOfTime(player(2))));
        assert_eq!((table.winner(), table.time_left()), (winner, None));
    }
}

#[test]
fn each_way_through_an_opening_seats_the_players_and_can_be_undone() {
    // After each step: the seat to act, as 1 for the human who began. Then the clocks, which gain 1 a turn.
    for (opening, steps, actors, is_swapped, clocks) in [
        ("swap", "4 player2 4", "221", false, [11, 11]),
        ("swap", "4 player1 4", "212", true, [11, 12]),
        ("swap2", "1 2 3 player2 4", "11221", false, [11, 11]),
        ("swap2", "1 2 3 player1 4", "11212", true, [11, 12]),
        ("swap2", "1 2 3 place-two 4 5 player1 6", "11222121", false, [12, 12]),
        ("swap2", "1 2 3 place-two 4 5 player2 6", "11222112", true, [11, 12]),
    ] {
        let mut table = table("connect4", "", "human random");
        table.set_opening(opening.parse().ok()).unwrap();
        table.set_time_control("10+1".parse().ok());
        let mut seen = String::new();
        for step in steps.split(' ') {
            assert!(table.clone().play(Move::new(6)).is_err() == step.starts_with('p'), "{steps}");
            take(&mut table, step);
            table = reopened(&table);
            seen.push(if table.seat_to_move() == Some(&Seat::Human) { '1' } else { '2' });
        }
        assert_eq!((&*seen, table.is_swapped(), table.stage()), (actors, is_swapped, None), "{steps}");
        assert_eq!(seconds_left(&table), clocks, "{steps}");
        assert_eq!(table.opening_plies(), table.position().moves().len() - 1);

        let end = table.record().to_text(Format::Json);
        while table.can_undo() {
            table.undo();
            assert_eq!(table.seat_to_move(), Some(&Seat::Human));
        }
        assert_eq!((table.step_count(), &table.seats()[0]), (0, &Seat::Human));
        while table.can_redo() {
            table.redo();
        }
        assert_eq!(table.record().to_text(Format::Json), end);
    }
}

#[test]
fn a_turn_of_several_stones_gains_one_increment_and_is_undone_whole() {
    let mut table = table("6x6,k=4,gravity,stones=2:3", "", "human random");
    table.set_time_control("10+1".parse().ok());
    take(&mut table, "1 2 3 4 5 6 6");
    assert_eq!(seconds_left(&table), [11, 11]);
    assert_eq!([table.undo(), table.undo(), table.undo(), table.redo()], [1, 1, 5, 5]);
}

#[test]
fn an_opening_refuses_what_it_cannot_have_had() {
    assert!(table("5x5,players=3", "", "human human human").set_opening(Some(Opening::Swap)).is_err());
    assert!(table("connect4", "44", "human human").set_opening(Some(Opening::Swap)).is_err());
    let mut table = table("connect4", "4", "human human");
    table.set_opening(Some(Opening::Swap)).unwrap();
    assert!(table.choose(Choice::PlaceTwo).is_err() && table.choose(Choice::Side(player(3))).is_err());

    for keys in [
        r#""opening":"swap2""#,
        r#""opening":"swap2","choices":["place-two","player1"]"#,
        r#""opening":"swap","choices":["player1","player1"]"#,
        r#""opening":"Taraguchi""#,
        r#""clock":"60+1","time_left":[5,-1]"#,
        r#""clock":60"#,
    ] {
        let text = format!(r#"{{"format":"nmoku","version":1,"game":"connect4","moves":[1,2,3,4],{keys}}}"#);
        let record = Record::from_text(&text, Format::Json).unwrap();
        assert_eq!((record.warnings().len(), record.opening(), record.clock()), (1, None, None), "{keys}");
    }
}

#[test]
fn the_engine_offers_an_even_opening_and_takes_the_better_side() {
    let steps = |game: &str, moves: &str, opening| {
        let mut table = table(game, moves, "level8 level8");
        table.set_opening(Some(opening)).unwrap();
        let controls = Controls::new().threads(1).nodes(100_000);
        let mut engine = Engine::new(table.rules(), controls.clone());
        table.engine_steps(&mut engine, Level::MAX, controls).unwrap().into_iter().for_each(|step| {
            table.take(step).unwrap();
        });
        table
    };
    let offer = steps("tictactoe", "", Opening::Swap2);
    let solved = crate::Solver::new(offer.rules(), Controls::new()).solve(offer.position()).unwrap();
    assert_eq!((offer.step_count(), solved.value().outcome()), (3, crate::Outcome::Draw));
    for (moves, side) in [("2,2 1,2 1,1", 1), ("1,2 2,2 3,2", 2)] {
        assert_eq!(steps("tictactoe", moves, Opening::Swap2).choices(), [Choice::Side(player(side))]);
    }
}
