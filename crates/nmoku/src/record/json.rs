//! nmoku's own format.

use std::time::Duration;

use nmoku_messages::message;
use serde::de::{DeserializeOwned, IgnoredAny};
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;

use super::format::damaged;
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
    /// Who resigned or forfeited.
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
        times: record.times().iter().map(|time| time.as_micros() as f64 / 1e6).collect(),
        seed: record.seed(),
        variations: branches(rules, record.variations()),
    };
    serde_json::to_string(&written).expect("strings and numbers always serialise") + "\n"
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
    play_moves(&mut position, found.moves)?;

    // Other programs may use these keys in their own way, which costs a note and never a move.
    let times = list::<f64>(found.times, position.moves().len()).unwrap_or_default();
    let times = times.into_iter().filter_map(|seconds| Duration::try_from_secs_f64(seconds).ok()).collect();
    let seats = list::<String>(found.seats, rules.player_count()).unwrap_or_default();
    let mut record = Record::new(position).with_seats(seats).with_times(times);
    record.seed = value(found.seed);
    let record = value(found.result).and_then(ending_off_board).into_iter().fold(record, Record::with_ending);
    // Counting quotes first keeps memory in bounds: a move has two, and a variation's keys six.
    let fits = |raw: &&RawValue| raw.get().matches('"').count() <= 8 * Variation::MAX_MOVES;
    let branches = found.variations.map_or(Some(Vec::new()), |raw| value(Some(raw).filter(fits)));
    Ok(record.with_readable_variations(branches.and_then(|branches| variations(&rules, &branches))))
}

fn start(rules: &Rules, board: Option<&RawValue>) -> Result<Position, Error> {
    if board.is_none() {
        return Ok(Position::new(rules));
    }
    let text = value::<String>(board).ok_or_else(|| bad_key("board", board))?;
    Position::parse(rules, &if text.contains(':') { text } else { format!("board:{text}") })
}

fn play_moves(position: &mut Position, moves: Option<&RawValue>) -> Result<(), Error> {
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
    for (entry, number) in entries.into_iter().zip(1..) {
        // Scripts often write 4 and [2, 3] for "4" and "2,3".
        let text = value(Some(entry)).unwrap_or_else(|| entry.get().trim_matches(['[', ']']).to_owned());
        let action = position.rules().parse_move(&text);
        action.and_then(|action| position.play(action)).map_err(|error| error.at_move(number))?;
    }
    Ok(())
}

fn ending_off_board(verdict: Verdict) -> Option<Ending> {
    let player = Player::new(verdict.player?)?;
    [Ending::Resigned(player), Ending::Forfeited(player)]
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

fn bad_key(key: &'static str, raw: Option<&RawValue>) -> Error {
    damaged(match raw {
        Some(raw) => message!("record-bad-key", name = key, text = excerpt(raw.get())),
        None => message!("record-missing-key", name = key),
    })
}
