//! Clocks, opening rules, forbidden points and turns of several stones.

use nmoku::engine::Engine;
use nmoku::record::{Ending, Record};
use nmoku::{Controls, Player};
use nmoku_session::Findings;

use super::super::job::Finding;
use super::*;
use crate::locale::words;

const DUEL: &str = "human human";

fn under(name: &str, moves: &str, seats: &str, clock: &str, opening: &str) -> Driver {
    let mut game = game(name, moves, seats);
    game.session.set_time_control(clock.parse().ok());
    game.session.set_opening(opening.parse().ok()).unwrap();
    Driver::new(Some(game), None, COLOUR)
}

impl Driver {
    fn table(&self) -> &Table {
        self.app.game.as_ref().unwrap().session.table()
    }

    /// Answers the review with a search too small to take any time.
    fn review_briefly(&mut self) -> &mut Self {
        let job = self.job.take().unwrap();
        let controls = Controls::new().nodes(300).threads(1).memory_mib(1).seed(1);
        let review = Engine::new(job.position.rules(), controls).review(&job.position).unwrap();
        let found = Finding::Review(Findings::new(&job.position, &review));
        self.app.handle(Event::Found(job.ticket, Box::new(found)));
        self.refresh();
        self
    }
}

#[test]
fn each_preset_is_played_with_a_clock_reviewed_saved_and_reopened() {
    let five = "h8 a1 i8 a3 j8 a5 k8 a7 l8";
    let six = "j10 a1 a3 k10 l10 a5 a7 m10 n10 a9 a11 o10";
    in_each_language(|_| {
        for (downs, preset, moves, clocks) in [
            (3, "renju", five, "X 0:54  O 0:56"),
            (4, "caro", five, "X 0:54  O 0:56"),
            (5, "connect6", six, "X 0:51  O 0:51"),
        ] {
            let folder = tempfile::tempdir().unwrap();
            let path = folder.path().join("game.json");
            let mut driver = Driver::new(None, None, COLOUR);
            driver.keys(&"j".repeat(downs)).key(KeyCode::Tab).keys("hhhhhjl\n").shows("O 1:00");
            assert_eq!(driver.table().rules().preset_name(), Some(preset));
            for action in moves.split(' ') {
                driver.wait(2).keys(&format!(":{action}\n"));
            }
            let won = words().ending(Ending::Won(Player::new(1).unwrap()), driver.table().rules());
            driver
                .wait(600)
                .shows(&won)
                .shows(clocks)
                .keys("v")
                .review_briefly()
                .keys("L")
                .shows(&say!("tui-review"));
            assert!(!driver.screen().contains(&say!("tui-not-reviewed")));
            let played = driver.keys(&format!("s{}\n", path.display())).moves();

            let mut reopened = Driver::new(None, None, COLOUR);
            reopened.keys(&format!("o{}\n", path.display())).keys("h").shows(&won).shows(clocks);
            assert_eq!(reopened.moves(), played);
        }
    });
}

#[test]
fn a_clock_runs_only_in_play_and_running_out_is_final() {
    let mut driver = under("connect4", "", "human level1", "60+2", "");
    driver.wait(10).shows("X 0:50").keys("4").wait(5).work().shows("X 0:52  O 0:57");
    driver.keys("m").wait(600).key(KeyCode::Esc).keys("\nv").wait(600).key(KeyCode::Esc).shows("X 0:52");
    let stale = driver.keys("4").job.take().unwrap();
    driver
        .wait(57)
        .deliver(&stale)
        .shows("Player 1 wins (X): Player 2 (O) ran out of time")
        .shows("O 0:00.0");
    assert_eq!(driver.keys("u").shows("cannot be taken back").table().step_count(), 3);
    driver.keys("n").shows("X 1:00  O 1:00");
}

#[test]
fn people_place_and_choose_under_swap2() {
    let mut driver = under("connect4", "", DUEL, "60+1", "swap2");
    driver.shows("Seat 1 to place 3 stones").wait(9).keys("445").shows("Seat 2 to choose a side");
    driver.shows("Seat 1 0:52").keys("4").shows("from 1 to 3").keys("\n").shows("from 1 to 3");
    driver.keys("3").shows("Seat 2 to place 2 stones").keys("12").shows("Seat 1 to choose a side");
    driver.keys("3").shows("from 1 to 2").keys("2").shows("Seat 1 chose to be Player 2 (O)").shows("O 0:52");
    assert_eq!((driver.moves().as_str(), driver.table().is_swapped()), ("4 4 5 1 2", true));
    driver.keys("u").shows("Seat 1 to choose a side").keys("r").shows("Player 2 (O) to move");
}

#[test]
fn the_computer_takes_the_winning_side_and_a_rematch_restores_the_seats() {
    let mut driver = under("tictactoe", "2,2 1,2 1,1", "human level1", "", "swap2");
    driver.shows("Seat 2 is thinking").work().shows("Seat 2 chose to be Player 1 (X)").shows("O  human");
    assert_eq!(driver.keys("nh").shows("Seat 1 to place").table().record().seats(), ["human", "level1"]);

    let mut driver = under("tictactoe", "2,2 1,2 1,1", DUEL, "", "swap2");
    driver.keys("t").work().shows("Hint: Play as player 1 (O: loses in 4)");
    driver.keys("t1v").work();
    assert!(!driver.screen().contains("??"), "{}", driver.screen());
}

#[test]
fn forbidden_points_are_marked_and_say_why() {
    for (moves, mark, reasons) in [
        ("f8 a1 g8 a3 h6 a5 h7 a7", "[3]", ["double three", "三三"]),
        ("e8 a1 f8 a3 g8 a5 h5 a7 h6 a9 h7 a11", "[4]", ["double four", "四四"]),
        ("e8 a1 f8 a3 g8 a5 i8 a7 j8 a9", "[6]", ["overline", "長連"]),
    ] {
        in_each_language(|language| {
            let mut driver = Driver::playing("renju", moves, DUEL);
            let before = driver.moves();
            let reason = reasons[usize::from(language == "ja")];
            driver.keys(":h8").key(KeyCode::Esc).shows(mark).shows(reason).keys("\n");
            assert!(driver.moves() == before && driver.app.notice.is_some());
        });
    }
}

#[test]
fn a_turn_of_several_stones_is_marked_and_undone_whole() {
    let mut driver = Driver::playing("connect6", "j10", "random human");
    driver.shows("to move, 2 stones").keys(":a1\n").shows("to move, 1 stone").keys(":a3\n").work().work();
    assert_eq!(
        (driver.screen().matches("(X)").count(), driver.screen().matches(" O ").count() > 0),
        (2, true)
    );
    let whole = driver.moves();
    assert_eq!(driver.keys("u").moves(), "10,10");
    assert_eq!(driver.keys("r").moves(), whole);
    assert_eq!(driver.keys(":a5\nu").moves(), whole);

    let mut driver = Driver::playing("7x7,players=3", "a1 b1 c1 d1", "human human human");
    let screen = driver.keys("k").screen().replace("Player 2 (O)", "");
    assert_eq!(["(X)", "(O)", "(A)"].map(|mark| screen.matches(mark).count()), [1, 0, 1]);
}

#[test]
fn the_menu_keeps_the_last_games_clock_and_opening() {
    let folder = tempfile::tempdir().unwrap();
    let last = folder.path().join("last.json");
    let mut driver = Driver::new(None, Some(last.clone()), COLOUR);
    driver.key(KeyCode::Tab).keys("jllljh").shows("5 min + 3 s").shows("Swap2").keys("\n").wait(20).keys("4");
    assert_eq!(Record::load(&last).unwrap().opening(), "swap2".parse().ok());
    let mut reopened = Driver::new(None, Some(last), COLOUR);
    reopened.keys("j").shows("5 min + 3 s").shows("Swap2").keys("k\n").shows("Seat 1 4:40").shows("place 2");
}

#[test]
fn whoever_loses_at_misere_is_told_who_made_the_line() {
    let lost = "1,1 1,2 2,1 2,2 3,1";
    Driver::playing("tictactoe,misere", lost, "human level1").shows("Player 2 wins (O): you made a line");
    Driver::playing("tictactoe,misere", lost, "level1 human").shows("Player 1 (X) made a line");
}
