//! Rule sets by the names and numbers that other programs give them.

use nmoku_messages::message;

use super::format::damaged;
use crate::{Error, Rules};

/// The name that we write, the words that any name of the set may hold, and its options. The first found counts.
const RULE_SETS: [(&str, &[&str], &str); 6] = [
    (
        "Renju",
        &[
            "renju",
            "連珠",
            "rif",
            "sakata",
            "soosyrv",
            "soosõrv",
            "soosorv",
            "taraguchi",
            "tarannikov",
            "yamaguchi",
        ],
        "renju",
    ),
    ("Connect6", &["connect6", "connect 6"], "k=6,stones=1:2"),
    ("Freestyle Caro", &["freestyle caro"], "caro"),
    ("Caro", &["caro"], "exact,caro"),
    ("Standard", &["standard", "exact"], "exact"),
    (USUAL, &["free", "fastgame"], ""),
];

/// The rule set of a file that names none.
pub(super) const USUAL: &str = "Freestyle";

impl Rules {
    /// The game that Gomocup means by a board and a `rule`: the sum of 1 for `exact`, 4 for Renju and 8 for Caro.
    ///
    /// A rule that nmoku does not play is refused by name.
    pub fn from_gomocup(width: usize, height: usize, rule: u32) -> Result<Self, Error> {
        let options = match rule {
            0 => "",
            1 => "exact",
            4 | 5 => "renju",
            8 => "caro",
            9 => "exact,caro",
            _ => return Err(damaged(message!("gomocup-other-rule", number = rule))),
        };
        format!("{width}x{height},{options}").parse()
    }

    /// The sum that [`Rules::from_gomocup`] reads. It says nothing of the other options.
    pub fn gomocup_rule(&self) -> u32 {
        u32::from(self.is_exact()) + 4 * u32::from(self.is_renju()) + 8 * u32::from(self.is_caro())
    }
}

/// The game that a name means on a board, unless the name is unknown. It may end in the option `stones=`.
pub(super) fn named(name: &str, (width, height): (usize, usize)) -> Option<Result<Rules, Error>> {
    let name = name.to_lowercase();
    if let Ok(rule) = name.parse() {
        return Some(Rules::from_gomocup(width, height, rule));
    }
    let (name, stones) = name.split_at(name.find("stones=").unwrap_or(name.len()));
    let (_, _, options) =
        RULE_SETS.iter().find(|(_, words, _)| words.iter().any(|word| name.contains(word)))?;
    Some(format!("{width}x{height},{options},{stones}").parse())
}

/// The name that reads back as this game on its board, if there is one.
pub(super) fn name_of(game: &Rules, size: (usize, usize)) -> Option<String> {
    let (first, later) = game.stones();
    let endings = [String::new(), format!(" stones={first}:{later}")];
    let mut names =
        endings.iter().flat_map(|ending| RULE_SETS.iter().rev().map(move |set| set.0.to_owned() + ending));
    names.find(|name| named(name, size).is_some_and(|read| read.as_ref() == Ok(game)))
}
