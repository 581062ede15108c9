//! The one string that names a game, such as `7x6,k=4,gravity`.

use std::fmt;
use std::str::FromStr;

use nmoku_messages::{Message, message};

use super::Rules;
use super::options::Options;
use super::typing::{fold, whole_number};
use crate::error::{Error, ErrorKind, excerpt};

const PRESETS: [(&str, &str); 9] = [
    ("line", "12,k=3"),
    ("tictactoe", "3x3,k=3"),
    ("connect4", "7x6,k=4,gravity"),
    ("score4", "4x4x4,k=4,gravity"),
    ("qubic", "4x4x4,k=4"),
    ("gomoku", "15x15,k=5"),
    ("renju", "15x15,k=5,renju"),
    ("caro", "15x15,k=5,exact,caro"),
    ("connect6", "19x19,k=6,stones=1:2"),
];

/// What the screens and other programs call games.
const OTHER_NAMES: [(&[&str], &str); 11] = [
    (&["一列並べ", "一列三目並べ"], "line"),
    (&["三目並べ"], "tictactoe"),
    (&["四目並べ", "重力四目並べ"], "connect4"),
    (&["立体四目並べ"], "score4"),
    (&["キュービック"], "qubic"),
    (&["五目並べ"], "gomoku"),
    (&["Tesseract", "四次元四目並べ"], "4^4"),
    (&["Three's a Crowd", "三つ巴"], "9x7,gravity,players=3"),
    (&["連珠"], "renju"),
    (&["カロ"], "caro"),
    (&["Connect Six", "六目並べ", "コネクト6", "コネクトシックス"], "connect6"),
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

        let mut builder = Rules::builder(&size);
        let (mut gravity, mut wrap_all) = (false, false);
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
                ("k", _) => builder = builder.k(number()?),
                ("players", _) => builder = builder.players(number()?),
                ("gravity", None) => gravity = true,
                ("exact", None) => builder = builder.exact(true),
                ("misere", None) => builder = builder.misere(true),
                ("wrap", None) => wrap_all = true,
                ("wrap", Some(axes)) => {
                    let complaint =
                        || invalid(message!("game-bad-wrap", text = excerpt(word), axes = size.len()));
                    builder = builder.wrap(&parse_axes(axes, size.len()).ok_or_else(complaint)?);
                    wrap_all = false;
                }
                ("renju", None) => builder = builder.renju(true),
                ("caro", None) => builder = builder.caro(true),
                ("stones", _) => {
                    let complaint = || invalid(message!("game-stones-needs-number", text = excerpt(word)));
                    let (first, later) = value.and_then(parse_stones).ok_or_else(complaint)?;
                    builder = builder.stones(first, later);
                }
                ("gravity" | "exact" | "misere" | "renju" | "caro", Some(_)) => {
                    return Err(invalid(message!("game-option-takes-no-value", name = name)));
                }
                _ => return Err(invalid(message!("game-unknown-option", text = excerpt(word)))),
            }
        }
        if wrap_all {
            builder = builder.wrap(&Vec::from_iter(0..size.len() - usize::from(gravity)));
        }
        builder.gravity(gravity).build()
    }
}

fn invalid(message: Message) -> Error {
    Error::new(ErrorKind::Game, message)
}

fn preset(name: &str) -> Option<&'static str> {
    let plain = |name: &str| fold(name).replace(|c: char| !c.is_alphanumeric(), "").replace("four", "4");
    let name = plain(name);
    if let Some(&(_, game)) =
        OTHER_NAMES.iter().find(|(names, _)| names.iter().any(|known| plain(known) == name))
    {
        return preset(game).or(Some(game));
    }
    PRESETS.into_iter().find(|(known, _)| *known == name).map(|(_, game)| game)
}

fn parse_size(text: &str) -> Result<Vec<usize>, Error> {
    let number = |digits: &str| whole_number(digits.trim());
    // The browser's names for a board of one axis.
    let line = text.strip_prefix("line of").or_else(|| text.strip_prefix("一列")?.strip_suffix("マス"));
    let text = line.unwrap_or(text);
    // One axis past the limit is enough to be refused, however many were asked for.
    let enough = Rules::MAX_AXES + 1;
    let size = match text.split_once('^') {
        Some((side, axes)) => number(side).zip(number(axes)).map(|(side, axes)| vec![side; axes.min(enough)]),
        None => text.split('x').take(enough).map(number).collect(),
    };
    let presets = || PRESETS.map(|(name, _)| name).join(", ");
    size.ok_or_else(|| invalid(message!("game-unknown", text = excerpt(text), presets = presets())))
}

fn parse_axes(text: &str, count: usize) -> Option<Vec<usize>> {
    text.split(':')
        .map(|word| whole_number(word.trim())?.checked_sub(1).filter(|&axis| axis < count))
        .collect()
}

fn parse_stones(text: &str) -> Option<(usize, usize)> {
    let (first, later) = text.split_once(':').unwrap_or((text, text));
    whole_number(first.trim()).zip(whole_number(later.trim()))
}

pub(super) fn join(numbers: impl IntoIterator<Item = usize>, separator: &str) -> String {
    numbers.into_iter().map(|number| number.to_string()).collect::<Vec<_>>().join(separator)
}

/// The canonical form, which parses back to the same rules.
impl fmt::Display for Rules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let &Options { ref size, k, players, gravity, wrap: _, exact, misere, renju, caro, stones } =
            self.options();
        write!(f, "{},k={k}", join(size.iter().copied(), "x"))?;
        if gravity {
            f.write_str(",gravity")?;
        }
        if players != 2 {
            write!(f, ",players={players}")?;
        }
        let wrapped: Vec<usize> = (1..=self.size().len()).filter(|axis| self.wraps(axis - 1)).collect();
        if wrapped.len() == self.move_size().len() {
            f.write_str(",wrap")?;
        } else if !wrapped.is_empty() {
            write!(f, ",wrap={}", join(wrapped, ":"))?;
        }
        for (is_set, name) in [(exact, "exact"), (misere, "misere"), (renju, "renju"), (caro, "caro")] {
            if is_set {
                write!(f, ",{name}")?;
            }
        }
        match stones {
            (1, 1) => Ok(()),
            (first, later) if first == later => write!(f, ",stones={later}"),
            (first, later) => write!(f, ",stones={first}:{later}"),
        }
    }
}

impl fmt::Debug for Rules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Rules({self})")
    }
}
