//! Writing a record as SGF.

use std::fmt::Write;

use super::syntax::{COLOURS, LETTERS};
use crate::record::variation::{last_first, rewind};
use crate::record::{Ending, Format, Record, Variation, flat, rule_sets};
use crate::{Cell, Error, Move, Position, Rules};

pub(in crate::record) fn write(record: &Record) -> Result<String, Error> {
    let rules = record.position().rules();
    let ((width, height), rule_set) = flat::describe(rules, Format::Sgf)?;
    if width.max(height) > LETTERS.len() {
        return Err(flat::cannot_hold(rules, Format::Sgf));
    }
    let size = if width == height { width.to_string() } else { format!("{width}:{height}") };
    let mut text = format!("(;FF[4]GM[4]CA[UTF-8]SZ[{size}]");
    text.extend((rule_set != rule_sets::USUAL).then(|| format!("RU[{rule_set}]")));
    for (colour, name) in COLOURS.iter().zip(record.seats()) {
        let _ = write!(text, "P{colour}[{}]", name.replace('\\', "\\\\").replace(']', "\\]"));
    }
    if let Some(ending) = record.ending() {
        let how = match ending {
            Ending::Resigned(_) => "R",
            Ending::Forfeited(_) => "F",
            Ending::OutOfTime(_) => "T",
            _ => "",
        };
        let result =
            ending.winner(rules).map_or("0".to_owned(), |won| format!("{}+{how}", COLOURS[won.index()]));
        let _ = write!(text, "RE[{result}]");
    }
    let mut start = record.position().start();
    for player in rules.players() {
        let cells = (0..rules.cell_count()).map(Cell::new).filter(|&cell| start.stone(cell) == Some(player));
        let points: String = cells.map(|cell| point(rules, cell)).collect();
        if !points.is_empty() {
            let _ = write!(text, "A{}{points}", COLOURS[player.index()]);
        }
    }
    write_line(&mut text, &mut start, &record.position().moves().collect::<Vec<_>>(), record.variations())?;
    Ok(text + ")\n")
}

/// Where a variation branches, the rest of the line goes first, in parentheses of its own.
fn write_line(
    text: &mut String,
    position: &mut Position,
    moves: &[Move],
    variations: &[Variation],
) -> Result<(), Error> {
    let variations = last_first(variations);
    let forks = || variations.chunk_by(|one, other| one.from == other.from);
    let mut ahead = forks().rev().peekable();
    for action in moves.iter().map(Some).chain([None]) {
        if ahead.next_if(|fork| fork[0].from == position.moves().len()).is_some() {
            text.push_str(if text.ends_with('(') { ";(" } else { "(" });
        }
        if let Some(&action) = action {
            let (colour, cell) = (COLOURS[position.next_player().index()], position.play(action)?);
            let _ = write!(text, "\n;{colour}{}", point(position.rules(), cell));
        }
    }
    for fork in forks() {
        // An empty node ends the line, so that a variation which continues it stays a variation.
        text.push_str(if text.ends_with('(') { ";)" } else { ")" });
        for variation in fork {
            rewind(position, variation.from);
            text.push('(');
            write_line(text, position, &variation.moves, &variation.variations)?;
            text.push(')');
        }
    }
    Ok(())
}

fn point(rules: &Rules, cell: Cell) -> String {
    let (column, row) = flat::place(rules, cell);
    format!("[{}{}]", char::from(LETTERS[column]), char::from(LETTERS[row]))
}
