//! Piskvork's format: a header with the size, a line `x,y,milliseconds` a move, then free text.

use std::fmt::Write;
use std::time::Duration;

use nmoku_messages::message;

use super::{Format, Record, damaged, flat};
use crate::error::excerpt;
use crate::{Error, Position};

pub(super) fn write(record: &Record) -> Result<String, Error> {
    let position = record.position();
    let (width, height) = flat::size(position.rules(), Format::Psq)?;
    if position.stone_count() > position.moves().len() {
        return Err(damaged(message!("psq-no-setup")));
    }
    let mut text = format!("Piskvorky {width}x{height}, 11:11, 0\n");
    for (index, &cell) in position.played_cells().iter().enumerate() {
        let (column, row) = flat::place(position.rules(), cell);
        let milliseconds = record.times().get(index).map_or(0, Duration::as_millis);
        let _ = writeln!(text, "{},{},{milliseconds}", column + 1, row + 1);
    }
    Ok(text + "-1\n")
}

pub(super) fn read(text: &str) -> Result<Record, Error> {
    let ending = if text.contains('\n') { '\n' } else { '\r' };
    let mut lines = text.split(ending).map(str::trim).zip(1usize..).filter(|(line, _)| !line.is_empty());
    let (width, height) = lines
        .next()
        .and_then(|(header, _)| size(header))
        .ok_or_else(|| damaged(message!("psq-bad-header")))?;
    let rules = flat::rules(width, height, false)?;
    let mut position = Position::new(&rules);
    let mut times = Vec::new();
    let mut first_other = None;
    for (line, number) in lines {
        let at_line = |error: Error| {
            Error::new(error.kind(), message!("at-line", number = number, cause = error.into_message()))
        };
        let Some((column, row, time)) = move_line(line) else {
            if line.starts_with(|first: char| first.is_ascii_digit()) && line.split(',').count() == 3 {
                return Err(bad_line(line, number));
            }
            first_other = first_other.or(Some((line, number)));
            // What follows this mark, such as a result `1,Freestyle`, is never a move.
            if line == "-1" {
                break;
            }
            continue;
        };
        if let Some((line, number)) = first_other {
            return Err(bad_line(line, number));
        }
        let cell = column.checked_sub(1).zip(row.checked_sub(1)).and_then(|(x, y)| flat::cell(&rules, x, y));
        let cell =
            cell.ok_or_else(|| at_line(damaged(message!("record-off-board", text = excerpt(line)))))?;
        position.play(rules.move_at(cell)).map_err(at_line)?;
        times.push(time);
    }
    let is_timed = times.iter().any(|time| !time.is_zero());
    Ok(Record::new(position).with_times(if is_timed { times } else { Vec::new() }))
}

fn bad_line(line: &str, number: usize) -> Error {
    damaged(message!("psq-bad-line", number = number, text = excerpt(line)))
}

fn size(header: &str) -> Option<(usize, usize)> {
    let header = header.split(',').next()?.to_ascii_lowercase();
    let (width, height) = header.strip_prefix("piskvorky")?.split_once('x')?;
    Some((width.trim().parse().ok()?, height.trim().parse().ok()?))
}

fn move_line(line: &str) -> Option<(usize, usize, Duration)> {
    let mut fields = line.split(',').map(str::trim);
    let (column, row) = (fields.next()?.parse().ok()?, fields.next()?.parse().ok()?);
    Some((column, row, Duration::from_millis(fields.next().and_then(|time| time.parse().ok()).unwrap_or(0))))
}
