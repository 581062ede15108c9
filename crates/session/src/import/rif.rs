//! RenjuNet's `.rif` databases: XML with tables of rules, players and games. A game is rewritten as SGF to be read.

use std::collections::HashMap;
use std::fmt::Write;

use nmoku::Rules;
use nmoku::record::{Format, Record};
use nmoku_messages::message;
use quick_xml::Reader;
use quick_xml::events::{BytesStart, Event};

use super::error::Error;

const SIDE: u8 = 15;

#[derive(Default)]
struct Database<'a> {
    /// Each rule set's name, as SGF's `RU` would give it.
    rules: HashMap<String, String>,
    players: HashMap<String, String>,
    games: usize,
    /// The game that is wanted, and its moves.
    game: Option<BytesStart<'a>>,
    moves: String,
}

pub(super) fn is_xml(text: &str) -> bool {
    ["<?xml", "<database"].iter().any(|start| text.trim_start().starts_with(start))
}

/// Reads one game, counted from 0.
pub(super) fn read(text: &str, game: Option<&Rules>, index: usize) -> Result<Record, Error> {
    let broken = |cause: String| Error::Foreign(message!("import-rif-broken", cause = cause));
    let database =
        scan(text, index).map_err(|cause| broken(cause.to_string().replace(char::is_control, " ")))?;
    let tag = database.game.as_ref().ok_or_else(|| Error::no_such_game(index, database.games))?;
    let rule = database.rules.get(&attribute(tag, "rule")).map_or("Renju", String::as_str);
    let mut sgf = format!("(;SZ[{SIDE}]RU[{}]", escape(rule));
    for (property, colour) in [("PB", "black"), ("PW", "white")] {
        if let Some(name) = database.players.get(&attribute(tag, colour)) {
            let _ = write!(sgf, "{property}[{}]", escape(name));
        }
    }
    // The database does not say how a game was won, and few are played out to five.
    sgf += match &*attribute(tag, "bresult") {
        "1" => "RE[B+R]",
        "0" => "RE[W+R]",
        "0.5" => "RE[0]",
        _ => "",
    };
    for (word, ply) in database.moves.split_whitespace().take(usize::from(SIDE * SIDE) + 1).zip(0..) {
        let point = letters(word).ok_or_else(|| {
            let text: String = word.chars().filter(|c| !c.is_control()).take(20).collect();
            Error::Foreign(message!("import-rif-bad-move", number = ply + 1, text = text))
        })?;
        let _ = write!(sgf, ";{}[{point}]", ["B", "W"][ply % 2]);
    }
    // The mark keeps a name such as `CA[x]` from choosing an encoding.
    let record = Record::from_bytes_as(format!("\u{feff}{sgf})").as_bytes(), Format::Sgf, game)?;
    Ok(record.with_later_games(database.games - index - 1))
}

fn scan(text: &str, index: usize) -> Result<Database<'_>, quick_xml::Error> {
    let (mut reader, mut database) = (Reader::from_str(text), Database::default());
    reader.config_mut().allow_dangling_amp = true;
    reader.config_mut().expand_empty_elements = true;
    let mut open = Vec::new();
    loop {
        let tag = match reader.read_event()? {
            Event::Start(tag) => tag,
            Event::End(_) => {
                open.pop();
                continue;
            }
            Event::Eof if open.is_empty() => return Ok(database),
            Event::Eof => {
                return Err(quick_xml::errors::IllFormedError::MissingEndTag(open.swap_remove(0)).into());
            }
            _ => continue,
        };
        match tag.name().as_ref() {
            "rule" => _ = database.rules.insert(attribute(&tag, "id"), rule_name(&tag)),
            "player" => {
                let name = format!("{} {}", attribute(&tag, "name"), attribute(&tag, "surname"));
                database.players.insert(attribute(&tag, "id"), name.trim().to_owned());
            }
            "game" => {
                database.games += 1;
                if database.games - 1 == index {
                    database.game = Some(tag.clone());
                }
            }
            "move" if database.games.checked_sub(1) == Some(index) => {
                database.moves = reader.read_text(tag.name())?.into_inner().into_owned();
                continue;
            }
            _ => {}
        }
        open.push(tag.name().as_ref().to_owned());
    }
}

/// Category 1 is Renju under any opening rule. RenjuNet's Gomoku is won with exactly five.
fn rule_name(tag: &BytesStart) -> String {
    let name = attribute(tag, "name");
    match &*attribute(tag, "category") {
        _ if name.to_lowercase().contains("gomoku") => "Standard".to_owned(),
        "1" => "Renju".to_owned(),
        _ => name,
    }
}

fn attribute(tag: &BytesStart, name: &str) -> String {
    let Ok(Some(found)) = tag.try_get_attribute(name) else { return String::new() };
    // An entity that XML lacks, such as `&auml;`, stays as it is written.
    quick_xml::escape::unescape(&found.value).unwrap_or_else(|_| found.value.clone()).trim().to_owned()
}

fn escape(text: &str) -> String {
    text.replace('\\', "\\\\").replace(']', "\\]")
}

/// SGF's letters for a move such as `h8`, whose row counts from 1 at the bottom.
fn letters(word: &str) -> Option<String> {
    let (column, row) = word.split_at_checked(1)?;
    let row = row.parse().ok().filter(|row| (1..=SIDE).contains(row))?;
    let column = column.to_ascii_lowercase().parse().ok().filter(|column| ('a'..='o').contains(column))?;
    Some(String::from_iter([column, char::from(b'a' + SIDE - row)]))
}
