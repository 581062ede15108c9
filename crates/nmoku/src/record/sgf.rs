//! The Smart Game Format's Gomoku records, `GM[4]`: the main line of a file's first game.

use std::fmt::Write;

use encoding_rs::Encoding;
use nmoku_messages::message;

use super::{Ending, Format, Record, damaged, flat};
use crate::error::excerpt;
use crate::{Cell, Error, Player, Position, Rules};

/// The letters that name columns and rows.
const LETTERS: &[u8] = b"abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";
const COLOURS: [&str; 2] = ["B", "W"];
const DEFAULT_SIDE: &str = "15";
/// Several times what the largest board can use, so that memory does not grow with the file.
const MOST_PROPERTIES: usize = 4 * LETTERS.len() * LETTERS.len();

/// A name and one of its values.
type Property<'a> = (&'a str, &'a str);

pub(super) fn write(record: &Record) -> Result<String, Error> {
    let position = record.position();
    let rules = position.rules();
    let (width, height) = flat::size(rules, Format::Sgf)?;
    if width.max(height) > LETTERS.len() {
        return Err(flat::cannot_hold(rules, Format::Sgf));
    }
    let point = |cell| {
        let (column, row) = flat::place(rules, cell);
        format!("[{}{}]", char::from(LETTERS[column]), char::from(LETTERS[row]))
    };
    let size = if width == height { width.to_string() } else { format!("{width}:{height}") };
    let mut text =
        format!("(;FF[4]GM[4]CA[UTF-8]SZ[{size}]{}", if rules.is_exact() { "RU[Standard]" } else { "" });
    for (colour, name) in COLOURS.iter().zip(record.seats()) {
        let _ = write!(text, "P{colour}[{}]", name.replace('\\', "\\\\").replace(']', "\\]"));
    }
    if let Some(ending) = record.ending() {
        let how = match ending {
            Ending::Resigned(_) => "R",
            Ending::Forfeited(_) => "F",
            _ => "",
        };
        let result =
            ending.winner(rules).map_or("0".to_owned(), |won| format!("{}+{how}", COLOURS[won.index()]));
        let _ = write!(text, "RE[{result}]");
    }
    let start = position.start();
    for player in rules.players() {
        let cells = (0..rules.cell_count()).map(Cell::new).filter(|&cell| start.stone(cell) == Some(player));
        let points: String = cells.map(point).collect();
        if !points.is_empty() {
            let _ = write!(text, "A{}{points}", COLOURS[player.index()]);
        }
    }
    for (&cell, stones) in position.played_cells().iter().zip(start.stone_count()..) {
        let _ = write!(text, "\n;{}{}", COLOURS[stones % 2], point(cell));
    }
    Ok(text + ")\n")
}

/// The encoding that a file names. In Shift_JIS and GBK, a character may end in the byte of `\` or `]`.
pub(super) fn encoding(bytes: &[u8]) -> Option<&'static Encoding> {
    let after = bytes.windows(3).position(|window| window == b"CA[")? + 3;
    Encoding::for_label(bytes[after..].split(|&byte| byte == b']').next()?).map(Encoding::output_encoding)
}

pub(super) fn read(text: &str) -> Result<Record, Error> {
    let (properties, games) = scan(text)?;
    let find = |name| properties.iter().find(|(found, _)| *found == name).map(|(_, value)| value.trim());
    if let Some(game) = find("GM").filter(|&game| game != "4") {
        return Err(damaged(message!("sgf-other-game", text = excerpt(game))));
    }
    let rules = rules(find("SZ").unwrap_or(DEFAULT_SIDE), find("RU").unwrap_or(""))?;
    let mut record = Record { later_games: games - 1, ..Record::new(replay(&rules, &properties)?) };
    if find("PB").or(find("PW")).is_some() {
        record = record.with_seats(["PB", "PW"].map(|name| unescape(find(name).unwrap_or(""))));
    }
    Ok(match find("RE").and_then(ending_off_board) {
        Some(ending) => record.with_ending(ending),
        None => record,
    })
}

/// The properties that matter on the first game's main line, and the number of games.
///
/// The main line is all that comes before the first closing parenthesis, so no tree is built.
fn scan(text: &str) -> Result<(Vec<Property<'_>>, usize), Error> {
    let broken = || damaged(message!("sgf-broken"));
    let is_start = |&(at, _): &(usize, &str)| text[at + 1..].trim_start().starts_with(';');
    let mut rest = &text[text.match_indices('(').find(is_start).ok_or_else(broken)?.0..];
    let (mut properties, mut name, mut on_main_line) = (Vec::new(), "", true);
    let (mut depth, mut games) = (0usize, 0);
    while let Some(first) = rest.chars().next() {
        let mut length = first.len_utf8();
        match first {
            '(' => depth += 1,
            _ if depth == 0 => {}
            ')' => {
                (depth, on_main_line) = (depth - 1, false);
                games += usize::from(depth == 0);
            }
            '[' => {
                length = value_end(rest).ok_or_else(broken)? + 1;
                let matters =
                    matches!(name, "B" | "W" | "AB" | "AW" | "AE" | "GM" | "SZ" | "RU" | "PB" | "PW" | "RE");
                if on_main_line && matters && properties.len() < MOST_PROPERTIES {
                    properties.push((name, &rest[1..length - 1]));
                }
            }
            _ if first.is_ascii_alphabetic() => {
                length = rest.bytes().take_while(u8::is_ascii_alphabetic).count();
                name = &rest[..length];
            }
            ';' => name = "",
            _ if first.is_whitespace() => {}
            _ => return Err(broken()),
        }
        rest = &rest[length..];
    }
    if games == 0 || properties.len() == MOST_PROPERTIES { Err(broken()) } else { Ok((properties, games)) }
}

fn value_end(text: &str) -> Option<usize> {
    let mut is_escaped = false;
    text.bytes().position(|byte| {
        let ends = byte == b']' && !is_escaped;
        is_escaped = byte == b'\\' && !is_escaped;
        ends
    })
}

fn unescape(value: &str) -> String {
    value.split("\\\\").map(|part| part.replace('\\', "")).collect::<Vec<_>>().join("\\")
}

fn rules(size: &str, rule_set: &str) -> Result<Rules, Error> {
    // Match managers write Gomocup's rule number here.
    let is_exact = match rule_set.to_ascii_lowercase().as_str() {
        "1" | "standard" | "exact" => true,
        "2" | "4" | "8" | "renju" | "rif" | "caro" => {
            return Err(damaged(message!("sgf-other-rules", text = excerpt(rule_set))));
        }
        _ => false,
    };
    let side = |text: &str| text.trim().parse().ok().filter(|side| (1..=LETTERS.len()).contains(side));
    let (width, height) = size.split_once(':').unwrap_or((size, size));
    let (width, height) = side(width)
        .zip(side(height))
        .ok_or_else(|| damaged(message!("sgf-bad-size", text = excerpt(size))))?;
    flat::rules(width, height, is_exact)
}

fn replay(rules: &Rules, properties: &[Property]) -> Result<Position, Error> {
    let first_move = properties.iter().position(|(name, _)| COLOURS.contains(name));
    let (setup, moves) = properties.split_at(first_move.unwrap_or(properties.len()));
    let mut stones = vec![None; rules.cell_count()];
    for (colour, area) in setup.iter().filter_map(|(name, area)| Some((name.strip_prefix('A')?, *area))) {
        let (corner, opposite) = area.split_once(':').unwrap_or((area, area));
        let (corner, opposite) = (point(rules, corner)?, point(rules, opposite)?);
        let span = |axis| {
            let (from, to) = (rules.coordinate(corner, axis), rules.coordinate(opposite, axis));
            from.min(to)..=from.max(to)
        };
        for (x, y) in span(0).flat_map(|x| span(1).map(move |y| (x, y))) {
            stones[x + y * rules.size()[0]] = player(colour);
        }
    }
    let mut position = Position::from_stones(rules, &stones)?;
    for &(name, value) in moves {
        let number = position.moves().len() + 1;
        let cell = match player(name) {
            None if name.starts_with('A') => Err(damaged(message!("sgf-late-setup"))),
            None => continue,
            Some(_) if value.is_empty() => Err(damaged(message!("sgf-pass"))),
            Some(mover) if mover != position.next_player() => Err(damaged(message!("sgf-out-of-turn"))),
            Some(_) => point(rules, value),
        };
        cell.and_then(|cell| position.play(rules.move_at(cell))).map_err(|error| error.at_move(number))?;
    }
    Ok(position)
}

fn player(colour: &str) -> Option<Player> {
    COLOURS.iter().position(|&known| known == colour).map(Player::from_index)
}

fn point(rules: &Rules, text: &str) -> Result<Cell, Error> {
    let index = |letter: &u8| LETTERS.iter().position(|known| known == letter);
    let place = if let [column, row] = text.trim().as_bytes() { index(column).zip(index(row)) } else { None };
    let cell = place.and_then(|(column, row)| flat::cell(rules, column, row));
    cell.ok_or_else(|| damaged(message!("record-off-board", text = excerpt(text))))
}

fn ending_off_board(result: &str) -> Option<Ending> {
    let (winner, how) = result.split_once('+')?;
    let loser = Player::from_index(1 - player(winner)?.index());
    match how.chars().next()? {
        'R' => Some(Ending::Resigned(loser)),
        'T' | 'F' => Some(Ending::Forfeited(loser)),
        _ => None,
    }
}
