//! Moves as text: one form out, and every form that people type in.

use std::fmt;

use nmoku_messages::{Message, message};

use super::game_string::join;
use super::typing::{fold, whole_number};
use super::{Move, Numbering, Position, Rules, setup};
use crate::error::{Error, ErrorKind, excerpt};

impl Numbering {
    /// Reads exactly one move, and checks that the position allows it.
    pub fn parse_legal_move(self, position: &Position, text: &str) -> Result<Move, Error> {
        let action = self.parse_move(position.rules(), text)?;
        position.check_move(action, self)?;
        Ok(action)
    }

    /// Reads exactly one move of a game.
    pub fn parse_move(self, rules: &Rules, text: &str) -> Result<Move, Error> {
        let text = fold(text);
        let mut reader = Reader { rules, numbering: self, lettered_columns: false, rest: &text };
        let action = reader.next_move()?.ok_or_else(|| unreadable(message!("move-missing")))?;
        match reader.next_move() {
            Ok(None) => Ok(action),
            _ => Err(unreadable(message!("move-several", text = excerpt(text.trim())))),
        }
    }

    /// Reads a position as its moves, after an optional set-up board.
    pub fn parse_position(self, rules: &Rules, text: &str) -> Result<Position, Error> {
        Ok(self.read_position(rules, text, false)?.0)
    }

    /// Also says whether a set-up board's colours were exchanged, which happens only if they `may_exchange`.
    pub(crate) fn read_position(
        self,
        rules: &Rules,
        text: &str,
        may_exchange: bool,
    ) -> Result<(Position, bool), Error> {
        let text = fold(text);
        let board =
            text.trim_start().strip_prefix("board").and_then(|rest| rest.trim_start().strip_prefix(':'));
        let ((mut position, is_exchanged), moves) =
            match board.map(|board| setup::parse(rules, board)).transpose()? {
                Some((stones, moves)) if may_exchange => (setup::from_colours(rules, stones, false)?, moves),
                Some((stones, moves)) => ((Position::from_stones(rules, &stones)?, false), moves),
                None => ((Position::new(rules), false), &*text),
            };
        let moves = if moves.trim() == "-" { "" } else { moves.trim() };
        let is_packed = |word: &str| rules.is_packable() && word.len() > 1 && whole_number(word).is_some();
        // Columns are all letters or all numbers, so that d1 is never taken for two moves.
        let lettered_columns = rules.move_size().len() == 1 && is_letter(after_move_number(moves));
        let mut reader = Reader { rules, numbering: self, lettered_columns, rest: moves };
        let mut digits = is_packed(moves).then(|| (0..moves.len()).map(|at| &moves[at..=at]));
        let mut next_move = || match &mut digits {
            Some(digits) => digits.next().map(|digit| reader.locate(digit, &[digit])).transpose(),
            None => {
                reader.rest = after_move_number(reader.rest);
                let word = &reader.rest[..reader.rest.bytes().take_while(u8::is_ascii_digit).count()];
                if is_packed(word) {
                    return Err(unreadable(message!("move-packed-beside", text = excerpt(word))));
                }
                reader.next_move()
            }
        };
        for number in 1.. {
            let Some(action) = next_move().map_err(|error| error.at_move(number))? else { break };
            position.check_move(action, self).map_err(|error| error.at_move(number))?;
            position.play(action)?;
        }
        Ok((position, is_exchanged))
    }
}

impl Rules {
    /// Writes a move as its coordinates from 1, joined by commas.
    pub fn format_move(&self, action: Move) -> String {
        Numbering::FromOne.format_move(self, action)
    }

    /// Reads exactly one move, with coordinates from 1: `4`, `2,3`, `2 3`, `(2, 3)` or `b3`.
    pub fn parse_move(&self, text: &str) -> Result<Move, Error> {
        Numbering::FromOne.parse_move(self, text)
    }

    /// Whether every move is one digit, so that moves can be packed into a word such as `4453`.
    pub fn is_packable(&self) -> bool {
        matches!(self.move_size(), [..=9])
    }
}

impl Position {
    /// Reads a position as its moves, with coordinates from 1, after an optional set-up board.
    pub fn parse(rules: &Rules, text: &str) -> Result<Self, Error> {
        Numbering::FromOne.parse_position(rules, text)
    }
}

/// The set-up board, if any, and the moves, separated by spaces. The empty board is `-`.
impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let board = (self.stone_count() > self.moves().len()).then(|| self.start().board_text());
        let words: Vec<String> =
            board.into_iter().chain(self.moves().map(|action| self.rules().format_move(action))).collect();
        f.write_str(&if words.is_empty() { "-".to_owned() } else { words.join(" ") })
    }
}

fn unreadable(message: Message) -> Error {
    Error::new(ErrorKind::Notation, message)
}

/// Takes moves from the front of folded text.
struct Reader<'a> {
    rules: &'a Rules,
    numbering: Numbering,
    lettered_columns: bool,
    rest: &'a str,
}

impl<'a> Reader<'a> {
    fn next_move(&mut self) -> Result<Option<Move>, Error> {
        self.rest = self.rest.trim_start();
        if self.rest.is_empty() {
            return Ok(None);
        }
        let start = self.rest;
        let coordinates = self.coordinates();
        let text = start[..start.len() - self.rest.len()].trim_end();
        // A dash joins two moves only if it touches both: after a space it is a score's sign.
        let joined =
            self.rest.strip_prefix(['-', '_']).filter(|next| next.starts_with(char::is_alphanumeric));
        let ends_cleanly = |next: char| {
            next.is_whitespace() || next == ',' || next == '(' || joined.is_some() || is_letter(text)
        };
        let Some(coordinates) = coordinates.filter(|_| self.rest.chars().next().is_none_or(ends_cleanly))
        else {
            let tail = self.rest.split(char::is_whitespace).next().unwrap_or("");
            let text = excerpt(start[..start.len() - self.rest.len() + tail.len()].trim_end());
            return Err(unreadable(message!("move-unreadable", text = text, example = self.example())));
        };
        self.rest = joined.unwrap_or(self.rest);
        // A comma may separate moves wherever it cannot be taken for part of one.
        self.eat(',');
        self.locate(text, &coordinates).map(Some)
    }

    /// The coordinates of the next move as they are written, however many there are.
    fn coordinates(&mut self) -> Option<Vec<&'a str>> {
        let wanted = self.rules.move_size().len();
        if self.lettered_columns {
            return Some(vec![self.letter()?]);
        }
        if self.eat('(') {
            let mut group = vec![self.digits()?];
            while !self.eat(')') {
                self.eat(',');
                group.push(self.digits()?);
            }
            return Some(group);
        }
        if wanted == 2 && is_letter(self.rest) {
            return Some(vec![self.letter()?, self.digits()?]);
        }
        let start = self.rest;
        let mut group = vec![self.digits()?];
        loop {
            // In `8,8, 9,9` the space shows which comma lies between moves.
            let is_whole = group.len() == wanted && !start[..start.len() - self.rest.len()].contains(' ');
            let is_gap = self.rest.strip_prefix(',').is_some_and(|next| !next.starts_with(char::is_numeric));
            if wanted <= 1 || is_whole && is_gap || !self.eat(',') {
                break;
            }
            group.push(self.digits()?);
        }
        if group.len() == 1 {
            group.extend(std::iter::from_fn(|| self.lone_number()).take(wanted - 1));
        }
        Some(group)
    }

    /// The next number, unless a comma ties it to a group of its own.
    fn lone_number(&mut self) -> Option<&'a str> {
        let before = self.rest;
        let number = self.digits().filter(|_| !self.eat(','));
        if number.is_none() {
            self.rest = before;
        }
        number
    }

    fn letter(&mut self) -> Option<&'a str> {
        let (letter, rest) = self.rest.split_at_checked(1).filter(|(letter, _)| is_letter(letter))?;
        self.rest = rest;
        Some(letter)
    }

    fn digits(&mut self) -> Option<&'a str> {
        let text = self.rest.trim_start();
        let (digits, rest) = text.split_at(text.bytes().take_while(u8::is_ascii_digit).count());
        (!digits.is_empty()).then(|| {
            self.rest = rest;
            digits
        })
    }

    fn eat(&mut self, mark: char) -> bool {
        self.rest.trim_start().strip_prefix(mark).map(|rest| self.rest = rest).is_some()
    }

    fn locate(&self, text: &str, coordinates: &[&str]) -> Result<Move, Error> {
        let (size, first) = (self.rules.move_size(), self.numbering.first());
        if coordinates.len() != size.len() {
            let (text, found, wanted, example) =
                (excerpt(text), coordinates.len(), size.len(), self.example());
            let cause = message!(
                "move-coordinate-count",
                text = text,
                found = found,
                wanted = wanted,
                example = example
            );
            return Err(unreadable(cause));
        }
        let mut index = 0;
        for (axis, written) in coordinates.iter().enumerate() {
            let at = match whole_number(written) {
                Some(number) => number.checked_sub(first),
                None => written.bytes().next().map(|letter| usize::from(letter - b'a')),
            };
            let at = at.filter(|&at| at < size[axis]).ok_or_else(|| {
                let key = match size.len() {
                    1 if self.rules.has_gravity() => "move-no-such-column",
                    1 => "move-no-such-cell",
                    _ => "move-off-board",
                };
                let last = size[axis] - 1 + first;
                let cause = message!(key, text = excerpt(text), axis = axis + 1, first = first, last = last);
                Error::new(ErrorKind::IllegalMove, cause)
            })?;
            index += at * self.rules.strides()[axis];
        }
        Ok(Move::new(index))
    }

    fn example(&self) -> String {
        join(self.rules.move_size().iter().map(|side| (side - 1) / 2 + self.numbering.first()), ",")
    }
}

/// Skips the `2.` of `2. h9`, and any space, but not the `3.` of `3.0` or a `3.` that no move follows.
fn after_move_number(text: &str) -> &str {
    let text = text.trim_start();
    let dots = text.trim_start_matches(|c: char| c.is_ascii_digit());
    let rest = dots.trim_start_matches('.');
    let is_number = rest.len() < dots.len() && dots.len() < text.len();
    if is_number && rest.starts_with(|c: char| !c.is_ascii_digit()) { rest.trim_start() } else { text }
}

fn is_letter(text: &str) -> bool {
    text.starts_with(|first: char| first.is_ascii_lowercase())
}
