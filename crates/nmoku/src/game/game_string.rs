//! The one string that names a game, such as `7x6,k=4,gravity`.

use std::fmt;
use std::str::FromStr;

use nmoku_messages::{Message, message};

use super::rules::{Options, Rules};
use super::typing::{fold, whole_number};
use crate::error::{Error, ErrorKind, excerpt};

const PRESETS: [(&str, &str); 6] = [
    ("line", "12,k=3"),
    ("tictactoe", "3x3,k=3"),
    ("connect4", "7x6,k=4,gravity"),
    ("score4", "4x4x4,k=4,gravity"),
    ("qubic", "4x4x4,k=4"),
    ("gomoku", "15x15,k=5"),
];

impl Rules {
    /// The named games.
    pub fn presets() -> impl Iterator<Item = (&'static str, Rules)> {
        PRESETS.into_iter().filter_map(|(name, game)| Some((name, game.parse().ok()?)))
    }

    /// The name of the preset that has just these rules.
    pub fn preset_name(&self) -> Option<&'static str> {
        let canonical = self.to_string();
        PRESETS.into_iter().find(|(_, game)| *game == canonical).map(|(name, _)| name)
    }
}

impl FromStr for Rules {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let text = fold(text);
        let mut words = text.split(',').map(str::trim);
        let head =
            words.next().filter(|head| !head.is_empty()).ok_or_else(|| invalid(message!("game-empty")))?;
        let mut preset_words = preset(head).unwrap_or(head).split(',');
        let size = parse_size(preset_words.next().unwrap_or(head))?;
        Rules::count_cells(&size)?;

        let mut options =
            Options { size, k: 0, players: 2, gravity: false, wrap: 0, exact: false, misere: false };
        let (mut k, mut wrap_all) = (None, false);
        for word in preset_words.chain(words).filter(|word| !word.is_empty()) {
            let (name, value) = match word.split_once('=') {
                Some((name, value)) => (name.trim(), Some(value.trim())),
                None => (word, None),
            };
            let number = || {
                let complaint =
                    || invalid(message!("game-option-needs-number", text = excerpt(word), name = name));
                value.and_then(whole_number).ok_or_else(complaint)
            };
            match (name, value) {
                ("k", _) => k = Some(number()?),
                ("players", _) => options.players = number()?,
                ("gravity", None) => options.gravity = true,
                ("exact", None) => options.exact = true,
                ("misere", None) => options.misere = true,
                ("wrap", None) => wrap_all = true,
                ("wrap", Some(axes)) => {
                    let count = options.size.len();
                    let complaint = || invalid(message!("game-bad-wrap", text = excerpt(word), axes = count));
                    options.wrap = parse_axes(axes, count).ok_or_else(complaint)?;
                    wrap_all = false;
                }
                ("gravity" | "exact" | "misere", Some(_)) => {
                    return Err(invalid(message!("game-option-takes-no-value", name = name)));
                }
                _ => return Err(invalid(message!("game-unknown-option", text = excerpt(word)))),
            }
        }
        if wrap_all {
            options.wrap = (1 << (options.size.len() - usize::from(options.gravity))) - 1;
        }
        options.k = k.unwrap_or(options.longest_side().min(if options.gravity { 4 } else { 5 }));
        Rules::new(options)
    }
}

fn invalid(message: Message) -> Error {
    Error::new(ErrorKind::Game, message)
}

fn preset(name: &str) -> Option<&'static str> {
    let name = name.replace(|c: char| c.is_whitespace() || c == '-' || c == '_', "").replace("four", "4");
    PRESETS.into_iter().find(|(known, _)| *known == name).map(|(_, game)| game)
}

fn parse_size(text: &str) -> Result<Vec<usize>, Error> {
    let number = |digits: &str| whole_number(digits.trim());
    // One axis past the limit is enough to be refused, however many were asked for.
    let enough = Rules::MAX_AXES + 1;
    let size = match text.split_once('^') {
        Some((side, axes)) => number(side).zip(number(axes)).map(|(side, axes)| vec![side; axes.min(enough)]),
        None => text.split('x').take(enough).map(number).collect(),
    };
    let presets = || PRESETS.map(|(name, _)| name).join(", ");
    size.ok_or_else(|| invalid(message!("game-unknown", text = excerpt(text), presets = presets())))
}

fn parse_axes(text: &str, count: usize) -> Option<u16> {
    text.split(':').try_fold(0, |axes, word| {
        let axis = whole_number(word.trim()).filter(|axis| (1..=count).contains(axis))?;
        Some(axes | 1 << (axis - 1))
    })
}

pub(super) fn join(numbers: impl IntoIterator<Item = usize>, separator: &str) -> String {
    numbers.into_iter().map(|number| number.to_string()).collect::<Vec<_>>().join(separator)
}

/// The canonical form, which parses back to the same rules.
impl fmt::Display for Rules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{},k={}", join(self.size().iter().copied(), "x"), self.k())?;
        if self.has_gravity() {
            f.write_str(",gravity")?;
        }
        if self.player_count() != 2 {
            write!(f, ",players={}", self.player_count())?;
        }
        let wrapped: Vec<usize> = (1..=self.size().len()).filter(|axis| self.wraps(axis - 1)).collect();
        if wrapped.len() == self.move_size().len() {
            f.write_str(",wrap")?;
        } else if !wrapped.is_empty() {
            write!(f, ",wrap={}", join(wrapped, ":"))?;
        }
        if self.is_exact() {
            f.write_str(",exact")?;
        }
        if self.is_misere() {
            f.write_str(",misere")?;
        }
        Ok(())
    }
}

impl fmt::Debug for Rules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Rules({self})")
    }
}
