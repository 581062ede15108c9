//! nmoku's own format.

use std::time::Duration;

use nmoku_messages::message;
use serde::de::{DeserializeOwned, IgnoredAny};
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;

use super::clock::Clock;
use super::format::damaged;
use super::referee::Referee;
use super::{Ending, Record, Variation, flat};
use crate::error::excerpt;
use crate::{Error, ErrorKind, Move, Player, Position, Rules};

const FORMAT: &str = "nmoku";
const VERSION: u64 = 1;

#[derive(Serialize)]
struct Written<'a> {
    format: &'static str,
    version: u64,
    game: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    board: Option<String>,
    moves: Vec<String>,
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    seats: &'a [String],
    #[serde(skip_serializing_if = "Option::is_none")]
    result: Option<Verdict>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    times: Vec<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    seed: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    clock: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    time_left: Option<Vec<f64>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    opening: Option<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    choices: Vec<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    variations: Vec<Branch>,
}

/// A [`Variation`] with its moves as text.
#[derive(Serialize, Deserialize)]
struct Branch {
    from: usize,
    moves: Vec<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    variations: Vec<Branch>,
}

#[derive(Serialize, Deserialize)]
struct Verdict {
    winner: Option<usize>,
    reason: String,
    /// Who resigned, forfeited or ran out of time.
    #[serde(skip_serializing_if = "Option::is_none")]
    player: Option<usize>,
}

/// Values stay unread until the version is known, since a newer one may give them other shapes.
#[derive(Deserialize)]
struct Found<'a> {
    #[serde(borrow)]
    format: Option<&'a RawValue>,
    version: Option<&'a RawValue>,
    game: Option<&'a RawValue>,
    board: Option<&'a RawValue>,
    moves: Option<&'a RawValue>,
    seats: Option<&'a RawValue>,
    result: Option<&'a RawValue>,
    times: Option<&'a RawValue>,
    seed: Option<&'a RawValue>,
    clock: Option<&'a RawValue>,
    time_left: Option<&'a RawValue>,
    opening: Option<&'a RawValue>,
    choices: Option<&'a RawValue>,
    variations: Option<&'a RawValue>,
}

pub(super) fn write(record: &Record) -> String {
    let position = record.position();
    let rules = position.rules();
    let written = Written {
        format: FORMAT,
        version: VERSION,
        game: rules.to_string(),
        board: (position.stone_count() > position.moves().len()).then(|| position.start().board_text()),
        moves: position.moves().map(|action| rules.format_move(action)).collect(),
        seats: record.seats(),
        result: record.ending().map(|ending| Verdict {
            winner: ending.winner(rules).map(Player::number),
            reason: ending.reason().to_owned(),
            player: ending.quitter().map(Player::number),
        }),
        times: seconds(record.times()),
        seed: record.seed(),
        clock: record.clock().map(|clock| clock.control().to_string()),
        time_left: record.clock().map(|clock| seconds(&clock.left)),
        opening: record.opening().map(|opening| opening.to_string()),
        choices: record.choices().iter().map(ToString::to_string).collect(),
        variations: branches(rules, record.variations()),
    };
    serde_json::to_string(&written).expect("strings and numbers always serialise") + "\n"
}

fn seconds(times: &[Duration]) -> Vec<f64> {
    times.iter().map(|time| time.as_micros() as f64 / 1e6).collect()
}

fn branches(rules: &Rules, variations: &[Variation]) -> Vec<Branch> {
    let branch = |variation: &Variation| Branch {
        from: variation.from,
        moves: variation.moves.iter().map(|&action| rules.format_move(action)).collect(),
        variations: branches(rules, &variation.variations),
    };
    variations.iter().map(branch).collect()
}

fn variations(rules: &Rules, branches: &[Branch]) -> Option<Vec<Variation>> {
    let variation = |branch: &Branch| {
        let moves: Option<Vec<Move>> = branch.moves.iter().map(|text| rules.parse_move(text).ok()).collect();
        Some(Variation::new(branch.from, moves?).with_variations(variations(rules, &branch.variations)?))
    };
    branches.iter().map(variation).collect()
}

pub(super) fn read(text: &str, game: Option<&Rules>) -> Result<Record, Error> {
    if !text.trim_start().starts_with('{') {
        return Err(damaged(message!("record-not-nmoku")));
    }
    let found: Found = serde_json::from_str(text)
        .map_err(|cause| damaged(message!("record-bad-json", cause = cause.to_string())))?;
    if value::<String>(found.format).as_deref() != Some(FORMAT) {
        return Err(damaged(message!("record-not-nmoku")));
    }
    match value::<u64>(found.version) {
        Some(VERSION) => {}
        Some(newer @ 2..) => {
            return Err(damaged(message!("record-too-new", found = newer.to_string(), known = VERSION)));
        }
        _ => return Err(bad_key("version", found.version)),
    }
    let rules: Rules = value::<String>(found.game).ok_or_else(|| bad_key("game", found.game))?.parse()?;
    let mut position = start(&flat::agreed(rules.clone(), game)?, found.board)?;
    let referee = play_moves(&mut position, found.moves)?;

    // Other programs may use these keys in their own way, which costs a note and never a move.
    let times = durations(found.times, position.moves().len()).unwrap_or_default();
    let seats = list::<String>(found.seats, rules.player_count()).unwrap_or_default();
    let mut record = Record::new(position).with_seats(seats).with_times(times);
    record.seed = value(found.seed);
    let record = with_key(record, "clock", found.clock, |record| with_clock(record, &found));
    let record = with_key(record, "opening", found.opening, |record| with_opening(record, &found));
    let record = value(found.result).and_then(ending_off_board).into_iter().fold(record, Record::with_ending);
    let record = referee.conclude(record);
    // Counting quotes first keeps memory in bounds: a move has two, and a variation's keys six.
    let fits = |raw: &&RawValue| raw.get().matches('"').count() <= 8 * Variation::MAX_MOVES;
    let branches = found.variations.map_or(Some(Vec::new()), |raw| value(Some(raw).filter(fits)));
    Ok(record.with_readable_variations(branches.and_then(|branches| variations(&rules, &branches))))
}

/// Reads a key if it is there. One that makes no sense is left out, with a warning.
fn with_key(
    mut record: Record,
    name: &'static str,
    raw: Option<&RawValue>,
    read: impl FnOnce(Record) -> Option<Record>,
) -> Record {
    if raw.is_none() {
        return record;
    }
    read(record.clone()).unwrap_or_else(|| {
        record.warnings.push(damaged(message!("record-key-dropped", name = name)));
        record
    })
}

fn with_clock(record: Record, found: &Found) -> Option<Record> {
    let control = value::<String>(found.clock)?.parse().ok()?;
    let players = record.position().rules().player_count();
    Some(record.with_clock(match found.time_left {
        Some(_) => Clock::resumed(control, durations(found.time_left, players)?),
        None => Clock::new(control, players),
    }))
}

fn with_opening(record: Record, found: &Found) -> Option<Record> {
    let names = match found.choices {
        Some(_) => (0..=2).find_map(|length| list::<String>(found.choices, length))?,
        None => Vec::new(),
    };
    let choices: Option<Vec<_>> = names.iter().map(|name| name.parse().ok()).collect();
    record.with_opening(value::<String>(found.opening)?.parse().ok()?, &choices?).ok()
}

fn start(rules: &Rules, board: Option<&RawValue>) -> Result<Position, Error> {
    if board.is_none() {
        return Ok(Position::new(rules));
    }
    let text = value::<String>(board).ok_or_else(|| bad_key("board", board))?;
    Position::parse(rules, &if text.contains(':') { text } else { format!("board:{text}") })
}

fn play_moves(position: &mut Position, moves: Option<&RawValue>) -> Result<Referee, Error> {
    let cells = position.rules().cell_count();
    let count = value::<Vec<IgnoredAny>>(moves).ok_or_else(|| bad_key("moves", moves))?.len();
    if count > Rules::MAX_CELLS {
        return Err(Error::new(
            ErrorKind::Limit,
            message!("record-too-many-moves", found = count, cells = cells),
        ));
    }
    let entries: Vec<&RawValue> =
        moves.and_then(|raw| serde_json::from_str(raw.get()).ok()).unwrap_or_default();
    let mut referee = Referee::default();
    for (entry, number) in entries.into_iter().zip(1..) {
        // Scripts often write 4 and [2, 3] for "4" and "2,3".
        let text = value(Some(entry)).unwrap_or_else(|| entry.get().trim_matches(['[', ']']).to_owned());
        let action = position.rules().parse_move(&text);
        action.and_then(|action| referee.play(position, action)).map_err(|error| error.at_move(number))?;
    }
    Ok(referee)
}

fn ending_off_board(verdict: Verdict) -> Option<Ending> {
    let player = Player::new(verdict.player?)?;
    [Ending::Resigned(player), Ending::Forfeited(player), Ending::OutOfTime(player)]
        .into_iter()
        .find(|ending| ending.reason() == verdict.reason)
}

fn value<T: DeserializeOwned>(raw: Option<&RawValue>) -> Option<T> {
    serde_json::from_str(raw?.get()).ok()
}

/// A list of just this length. Counting first takes no memory, however long it is.
fn list<T: DeserializeOwned>(raw: Option<&RawValue>, length: usize) -> Option<Vec<T>> {
    value::<Vec<IgnoredAny>>(raw).filter(|entries| entries.len() == length).and_then(|_| value(raw))
}

fn durations(raw: Option<&RawValue>, length: usize) -> Option<Vec<Duration>> {
    list(raw, length)?.into_iter().map(|seconds| Duration::try_from_secs_f64(seconds).ok()).collect()
}

fn bad_key(key: &'static str, raw: Option<&RawValue>) -> Error {
    damaged(match raw {
        Some(raw) => message!("record-bad-key", name = key, text = excerpt(raw.get())),
        None => message!("record-missing-key", name = key),
    })
}
