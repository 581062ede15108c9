use super::*;
use crate::record::Format;
use crate::testing::position;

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
