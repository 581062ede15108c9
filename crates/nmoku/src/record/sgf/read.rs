//! Reading SGF as a record.

use nmoku_messages::message;

use super::syntax::{COLOURS, LETTERS, Token, main_line, scan, unescape};
use crate::error::excerpt;
use crate::game::setup;
use crate::record::format::{damaged, later_games};
use crate::record::referee::Referee;
use crate::record::variation::rewind;
use crate::record::{Ending, Record, Variation, flat};
use crate::{Cell, Error, Player, Position, Rules};

pub(in crate::record) fn read(text: &str, game: Option<&Rules>, index: usize) -> Result<Record, Error> {
    let (tokens, games) = scan(text, index)?;
    let later_games = later_games(index, games)?;
    let main = main_line(&tokens);
    let find = |name| main.iter().find(|(found, _)| *found == name).map(|&(_, value)| value);
    match find("GM").unwrap_or("4") {
        "4" => {}
        // Renju editors write the numbers of Go and Nine Men's Morris.
        "1" | "5" if game.is_some() => {}
        number @ ("1" | "5") => return Err(damaged(message!("sgf-needs-game", text = number))),
        other => return Err(damaged(message!("sgf-other-game", text = excerpt(other)))),
    }
    let rule_set = find("RU").map(|name| (name, format!("RU[{}]", excerpt(name))));
    let (rules, mut warnings) = flat::rules(find("SZ").map(size).transpose()?, rule_set, game)?;

    let is_move = |(name, value): &Token| COLOURS.contains(name) && !value.eq_ignore_ascii_case("resign");
    let first_move = main.iter().position(is_move).unwrap_or(main.len());
    // PL matters only where no move follows to say the same.
    let to_play = main.iter().rev().take_while(|token| !is_move(token)).find(|(name, _)| *name == "PL");
    let to_play = to_play.map(|&(_, colour)| colour);
    let starter = main.get(first_move).map(|&(colour, _)| colour).or(to_play).and_then(colour_index);
    let (position, is_exchanged) =
        setup::from_colours(&rules, set_up(&rules, &main[..first_move])?, starter == Some(1))?;
    let (tokens, referee) = (tokens[1..].iter(), Referee::default());
    let mut walk =
        Walk { tokens, position, is_exchanged, resigned: None, referee, side_moves: 0, is_whole: true };
    let line = walk.line(0)?;
    for &action in &line.moves {
        walk.position.play(action)?;
    }
    if let Some(colour) = to_play.filter(|_| !walk.position.is_over())
        && walk.player(colour) != walk.position.to_move()
    {
        return Err(damaged(message!("sgf-wrong-player", text = excerpt(colour))));
    }

    warnings.extend(is_exchanged.then(setup::colours_exchanged));
    warnings.extend((!walk.is_whole).then(|| damaged(message!("variations-cut"))));
    let mut record = Record::new(walk.position.clone());
    (record.later_games, record.warnings) = (later_games, warnings);
    if find("PB").or(find("PW")).is_some() {
        let names = if is_exchanged { ["PW", "PB"] } else { ["PB", "PW"] };
        record = record.with_seats(names.map(|name| unescape(find(name).unwrap_or(""))));
    }
    let result = find("RE").unwrap_or("").to_ascii_uppercase();
    let ending = match result.split_once('+') {
        _ if walk.resigned.is_some() => walk.resigned.map(Ending::Resigned),
        Some((winner, how)) => {
            let loser = walk.player(winner.trim()).and_then(|winner| rules.schedule().opponent(winner));
            loser.map(if how.starts_with('R') { Ending::Resigned } else { Ending::Forfeited })
        }
        None => matches!(&*result, "0" | "DRAW").then_some(Ending::Drawn),
    };
    Ok(walk
        .referee
        .conclude(record.with_stated_ending(ending))
        .with_readable_variations(Some(line.variations)))
}

fn size(text: &str) -> Result<(usize, usize), Error> {
    let side = |text: &str| text.trim().parse().ok().filter(|side| (1..=LETTERS.len()).contains(side));
    let (width, height) = text.split_once(':').unwrap_or((text, text));
    side(width).zip(side(height)).ok_or_else(|| damaged(message!("sgf-bad-size", text = excerpt(text))))
}

fn set_up(rules: &Rules, tokens: &[Token]) -> Result<Vec<Option<Player>>, Error> {
    let mut stones = vec![None; rules.cell_count()];
    for (colour, area) in tokens.iter().filter_map(|(name, area)| Some((name.strip_prefix('A')?, *area))) {
        let (corner, opposite) = area.split_once(':').unwrap_or((area, area));
        let (corner, opposite) = (point(rules, corner)?, point(rules, opposite)?);
        let span = |axis| {
            let (from, to) = (rules.coordinate(corner, axis), rules.coordinate(opposite, axis));
            from.min(to)..=from.max(to)
        };
        for (x, y) in span(0).flat_map(|x| span(1).map(move |y| (x, y))) {
            stones[x + y * rules.size()[0]] = colour_index(colour).map(Player::from_index);
        }
    }
    Ok(stones)
}

/// Plays through a game's tree. Only a variation recurses, since editors nest a line at each of its forks.
struct Walk<'a> {
    tokens: std::slice::Iter<'a, Token<'a>>,
    position: Position,
    is_exchanged: bool,
    resigned: Option<Player>,
    referee: Referee,
    /// How many moves the variations have so far.
    side_moves: usize,
    /// Whether every variation was read to its end.
    is_whole: bool,
}

impl Walk<'_> {
    /// Reads up to the parenthesis that closes a line, and takes its moves back.
    ///
    /// A fault in the main line is an error. A variation is kept as far as it can be played.
    fn line(&mut self, depth: usize) -> Result<Variation, Error> {
        let mut line = Variation::new(self.position.moves().len(), Vec::new());
        let mut is_sound = depth <= Variation::MAX_DEPTH;
        // The number of moves before each parenthesis that is open, unless the line broke off earlier.
        let mut forks = vec![Some(line.from)];
        let mut is_at_fork = false;
        while !forks.is_empty() {
            match self.tokens.next() {
                None => (forks, is_sound) = (Vec::new(), false),
                Some(("(", _)) if is_at_fork => {
                    let branch = self.line(depth + 1)?;
                    line.variations.extend(if branch.moves.is_empty() {
                        branch.variations
                    } else {
                        vec![branch]
                    });
                }
                Some(("(", _)) => forks.push(is_sound.then_some(self.position.moves().len())),
                Some((")", _)) => {
                    is_at_fork = forks.pop().flatten().map(|at| rewind(&mut self.position, at)).is_some()
                }
                Some(&token) if is_sound && !is_at_fork => match self.play(token, depth, &mut line) {
                    Err(error) if depth == 0 => return Err(error.at_move(line.moves.len() + 1)),
                    played => is_sound = played.is_ok(),
                },
                Some(_) => {}
            }
        }
        rewind(&mut self.position, line.from);
        self.is_whole &= is_sound;
        line.variations.sort_by_key(|variation| variation.from);
        Ok(line)
    }

    fn play(&mut self, (name, value): Token, depth: usize, line: &mut Variation) -> Result<(), Error> {
        let fault = match self.player(name) {
            None if name.starts_with('A') && depth + line.moves.len() > 0 => "sgf-late-setup",
            None => return Ok(()),
            Some(_) if depth == 0 && self.resigned.is_some() => "move-game-over",
            Some(mover) if value.eq_ignore_ascii_case("resign") => {
                self.resigned = if depth == 0 { Some(mover) } else { self.resigned };
                return Ok(());
            }
            Some(_) if value.is_empty() => "sgf-pass",
            Some(_) if depth > 0 && self.side_moves == Variation::MAX_MOVES => "variations-cut",
            Some(mover)
                if mover != self.position.next_player() && (depth > 0 || !self.referee.has_foul()) =>
            {
                "sgf-out-of-turn"
            }
            Some(_) => {
                let action = flat::move_to(&self.position, point(self.position.rules(), value)?)?;
                if depth > 0 {
                    self.position.play(action)?;
                    self.side_moves += 1;
                } else if !self.referee.play(&mut self.position, action)? {
                    return Ok(());
                }
                line.moves.push(action);
                return Ok(());
            }
        };
        Err(damaged(message!(fault)))
    }

    fn player(&self, colour: &str) -> Option<Player> {
        colour_index(colour).map(|index| Player::from_index(index ^ usize::from(self.is_exchanged)))
    }
}

/// Old files write a colour as 1 or 2.
fn colour_index(colour: &str) -> Option<usize> {
    ["B", "W", "1", "2"].iter().position(|known| known.eq_ignore_ascii_case(colour)).map(|index| index % 2)
}

fn point(rules: &Rules, text: &str) -> Result<Cell, Error> {
    let index = |letter: &u8| LETTERS.iter().position(|known| known == letter);
    let place = if let [column, row] = text.trim().as_bytes() { index(column).zip(index(row)) } else { None };
    let cell = place.and_then(|(column, row)| flat::cell(rules, column, row));
    cell.ok_or_else(|| damaged(message!("record-off-board", text = excerpt(text))))
}
