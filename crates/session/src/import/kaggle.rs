//! Kaggle's ConnectX: a board, an observation, or a whole episode. A board lists its rows from the top.

use nmoku::record::{Ending, Record};
use nmoku::{Cell, Numbering, Player, Rules};
use nmoku_messages::message;
use serde::Deserialize;

use super::error::{Error, agreed};

#[derive(Deserialize)]
struct Observation {
    /// Only the first agent's observation has it.
    board: Option<Vec<u8>>,
}

#[derive(Deserialize)]
struct Episode {
    configuration: Configuration,
    steps: Vec<[Agent; 2]>,
    #[serde(default)]
    info: Info,
}

#[derive(Deserialize)]
struct Configuration {
    columns: usize,
    rows: usize,
    inarow: usize,
}

#[derive(Deserialize)]
struct Agent {
    observation: Observation,
    status: String,
}

#[derive(Default, Deserialize)]
struct Info {
    #[serde(default, rename = "TeamNames")]
    names: Vec<String>,
}

/// `None` if the text has none of Kaggle's shapes.
pub(super) fn read(text: &str, game: Option<&Rules>) -> Option<Result<Record, Error>> {
    match serde_json::from_str(text) {
        Ok(episode) => return Some(replay(&episode, game)),
        Err(cause) if cause.is_data() && text.contains("\"steps\"") && text.contains("\"configuration\"") => {
            let cause: String = cause.to_string().chars().filter(|c| !c.is_control()).take(120).collect();
            return Some(Err(Error::Foreign(message!("import-bad-episode", cause = cause))));
        }
        Err(_) => {}
    }
    let board =
        serde_json::from_str(text).ok().or_else(|| serde_json::from_str::<Observation>(text).ok()?.board)?;
    // A board does not say how wide it is.
    let rules = game
        .cloned()
        .or_else(|| "connect4".parse().ok().filter(|rules: &Rules| rules.cell_count() == board.len()));
    Some(rules.ok_or(Error::NeedsGame).and_then(|rules| set_up(&rules, &board)))
}

fn set_up(rules: &Rules, board: &[u8]) -> Result<Record, Error> {
    if rules.size().len() != 2 || rules.cell_count() != board.len() {
        return Err(Error::Foreign(message!(
            "import-board-size",
            found = board.len(),
            game = rules.to_string()
        )));
    }
    let symbol = |&mark: &u8| if mark == 0 { '.' } else { char::from_digit(mark.into(), 10).unwrap_or('?') };
    let cells: String = board.chunks(rules.size()[0]).rev().flatten().map(symbol).collect();
    Ok(Record::from_moves(rules, &format!("board:{cells}"), Numbering::FromOne)?)
}

/// The moves come from the boards, since the actions include those that were refused and those of the idle agent.
fn replay(episode: &Episode, game: Option<&Rules>) -> Result<Record, Error> {
    let Configuration { columns, rows, inarow } = episode.configuration;
    let rules = agreed(&format!("{columns}x{rows},k={inarow},gravity"), game)?;
    let broken = |step: usize| Error::Foreign(message!("import-bad-step", number = step));
    let mut boards = episode.steps.iter().map(|[first, _]| first.observation.board.as_deref().unwrap_or(&[]));
    let mut position = set_up(&rules, boards.next().ok_or_else(|| broken(0))?)?.position().clone();
    for (board, step) in boards.zip(1..) {
        let marks = || board.chunks(columns).rev().flatten().map(|&mark| Player::new(mark.into()));
        if let Some(index) = marks().zip(position.stones()).position(|(mark, &stone)| mark != stone) {
            position.play(rules.move_at(Cell::new(index))).map_err(|_| broken(step))?;
        }
        if !marks().eq(position.stones().iter().copied()) {
            return Err(broken(step));
        }
    }
    let has_failed = |agent: &Agent| !matches!(&*agent.status, "ACTIVE" | "INACTIVE" | "DONE");
    let quitter =
        episode.steps.last().and_then(|agents| Player::new(agents.iter().position(has_failed)? + 1));
    let record = Record::new(position).with_seats(&episode.info.names);
    Ok(quitter.map(Ending::Forfeited).into_iter().fold(record, Record::with_ending))
}
