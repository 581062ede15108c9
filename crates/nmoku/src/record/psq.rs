//! Piskvork's format: a header with the size, a line `x,y,milliseconds` a move, then a trailer.
//!
//! Gomocup's trailer is two names, `-1`, and a line such as `2,Standard1`: the winner or 0, and the league.

use std::fmt::Write;
use std::time::Duration;

use nmoku_messages::message;

use super::format::{Format, damaged};
use super::referee::Referee;
use super::{Ending, Record, flat, rule_sets};
use crate::error::excerpt;
use crate::{Error, Player, Position, Rules};

pub(super) fn write(record: &Record) -> Result<String, Error> {
    let position = record.position();
    let ((width, height), league) = flat::describe(position.rules(), Format::Psq)?;
    if position.stone_count() > position.moves().len() {
        return Err(damaged(message!("psq-no-setup")));
    }
    let mut text = format!("Piskvorky {width}x{height}, 11:11, 0\n");
    for (index, &cell) in position.played_cells().iter().enumerate() {
        let (column, row) = flat::place(position.rules(), cell);
        let milliseconds = record.times().get(index).map_or(0, Duration::as_millis);
        let _ = writeln!(text, "{},{},{milliseconds}", column + 1, row + 1);
    }
    let ending = record.ending();
    if league == rule_sets::USUAL && ending.and_then(Ending::quitter).is_none() {
        return Ok(text + "-1\n");
    }
    for seat in 0..2 {
        // A name must not look like a move or like the trailer's mark.
        let name =
            record.seats().get(seat).map(|name| name.replace(|c: char| c.is_control() || c == ',', " "));
        let _ = writeln!(
            text,
            "{}",
            name.filter(|name| name.contains(char::is_alphabetic)).unwrap_or("?".into())
        );
    }
    let winner = ending.and_then(|ending| ending.winner(position.rules())).map_or(0, Player::number);
    Ok(format!("{text}-1\n{winner},{league}\n"))
}

pub(super) fn read(text: &str, game: Option<&Rules>) -> Result<Record, Error> {
    let ending = if text.contains('\n') { '\n' } else { '\r' };
    let mut lines = text.split(ending).map(str::trim).zip(1usize..).filter(|(line, _)| !line.is_empty());
    let header = lines.next().map_or("", |(header, _)| header);
    let size = size(header).ok_or_else(|| damaged(message!("psq-bad-header")))?;
    let verdict =
        lines.clone().skip_while(|&(line, _)| line != "-1").nth(1).and_then(|(line, _)| verdict(line));
    let league = verdict.map(|(_, league)| (league, format!("'{}'", excerpt(league))));
    let (rules, warnings) = flat::rules(Some(size), league, game)?;
    let (mut position, mut referee) = (Position::new(&rules), Referee::default());
    let mut times = Vec::new();
    let mut trailer = Vec::new();
    for (line, number) in lines {
        let at_line = |error: Error| {
            Error::new(error.kind(), message!("at-line", number = number, cause = error.into_message()))
        };
        let Some((column, row, time)) = move_line(line) else {
            if line.starts_with(|first: char| first.is_ascii_digit()) && line.split(',').count() == 3 {
                return Err(bad_line(line, number));
            }
            trailer.extend((trailer.len() < 4).then_some((line, number)));
            // What follows this mark, such as a result `1,Freestyle`, is never a move.
            if line == "-1" {
                break;
            }
            continue;
        };
        if let Some(&(line, number)) = trailer.first() {
            return Err(bad_line(line, number));
        }
        let cell = column.checked_sub(1).zip(row.checked_sub(1)).and_then(|(x, y)| flat::cell(&rules, x, y));
        let cell =
            cell.ok_or_else(|| at_line(damaged(message!("record-off-board", text = excerpt(line)))))?;
        let stands = flat::move_to(&position, cell).and_then(|action| referee.play(&mut position, action));
        times.extend(stands.map_err(at_line)?.then_some(time));
    }
    let is_timed = times.iter().any(|time| !time.is_zero());
    let mut record = Record::new(position);
    record.warnings = warnings;
    // The header's last number says which of the two names moved first.
    let first = usize::from(header.split(',').nth(2).is_some_and(|starter| starter.trim() == "1"));
    if let [_, _, ("-1", _)] = trailer[..] {
        record = record.with_seats([trailer[first].0, trailer[1 - first].0]);
    }
    let winner = verdict.and_then(|(winner, _)| winner.checked_sub(1));
    let loser = winner.and_then(|winner| rules.schedule().opponent(Player::from_index(winner ^ first)));
    let record = referee.conclude(record.with_stated_ending(loser.map(Ending::Forfeited)));
    Ok(record.with_times(if is_timed { times } else { Vec::new() }))
}

fn verdict(line: &str) -> Option<(usize, &str)> {
    let (winner, league) = line.split_once(',')?;
    let winner = winner.trim().parse().ok().filter(|&winner| winner <= 2)?;
    league.trim().starts_with(char::is_alphabetic).then_some((winner, league.trim()))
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
