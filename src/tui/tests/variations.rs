//! A game is never lost by looking at it.

use nmoku::record::{Ending, Record};

use super::*;

const LOST: &str = "2,2 1,2 1,1 3,3 2,1 3,1 2,3";

impl Driver {
    fn main_line(&self) -> String {
        self.app.game.as_ref().unwrap().session.table().position().to_string()
    }
}

#[test]
fn looking_writes_no_file_and_trying_again_adds_only_a_variation() {
    let folder = tempfile::tempdir().unwrap();
    let (last, asked) = (folder.path().join("last.json"), folder.path().join("asked.json"));
    let mut finished = game("tictactoe", LOST, "human human");
    finished.save_path = Some(asked.clone());
    let mut driver = Driver::new(Some(finished), Some(last.clone()), COLOUR);
    driver.keys("v").work().keys("uurx").shows("no variations").key(KeyCode::Backspace).key(KeyCode::Tab);
    driver.keys("\n").shows("1,2 was played here").keys("u").shows("no move to take back");
    assert!(!asked.exists() && !last.exists());

    driver
        .keys("2,1\n")
        .work()
        .shows("a better move than 2,1")
        .keys("u1,1\n")
        .work()
        .shows("Well found: 1,1");
    assert_eq!(driver.keys("u").moves(), "2,2");
    assert_eq!(driver.keys("r").moves(), "2,2 1,1");
    for path in [asked, last.clone()] {
        let record = Record::load(path).unwrap();
        assert_eq!((record.position().to_string().as_str(), record.variations().len()), (LOST, 2));
        assert!(matches!(record.ending(), Some(Ending::Won(_))));
    }
    assert_eq!(driver.key(KeyCode::Esc).shows("or 2,1").shows("or 1,1").moves(), "2,2 1,2");
    assert_eq!(driver.key(KeyCode::Esc).shows("Player 1 wins").moves(), LOST);

    let mut reopened = Driver::new(None, Some(last), COLOUR);
    assert_eq!(reopened.key(KeyCode::Esc).keys("\nvx").shows("Variation").moves(), "2,2 2,1");
    assert_eq!(reopened.keys("x").moves(), "2,2 1,1");
    assert_eq!(reopened.keys("x").moves(), "2,2 1,2");
}

#[test]
fn the_computer_answers_an_attempt_and_only_p_makes_it_the_game() {
    let mut driver = Driver::playing("tictactoe", LOST, "level1 human");
    let variation = driver.keys("v").work().keys("\n1,1\n").work().work().shows("Well found").moves();
    assert_eq!((variation.split(' ').count(), driver.main_line().as_str()), (3, LOST));
    assert_eq!(driver.keys("p").shows("now the main line").main_line(), variation);
    assert_eq!(driver.keys("vxL").moves(), LOST);
}

#[test]
fn redo_restores_a_resignation_that_undo_withdrew() {
    let mut resigned = game("connect4", "44", "human human");
    resigned.session.resign(nmoku::Player::new(1).unwrap()).unwrap();
    let mut driver = Driver::new(Some(resigned), None, COLOUR);
    driver.keys("uu").shows("r redo").keys("rr").shows("Player 1 (X) resigned");
    assert_eq!(driver.main_line(), "4 4");
}
