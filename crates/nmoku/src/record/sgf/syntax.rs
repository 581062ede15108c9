//! SGF's text: its encoding, brackets and escapes.

use encoding_rs::Encoding;
use nmoku_messages::message;

use crate::Error;
use crate::record::Variation;
use crate::record::format::damaged;

/// The letters that name columns and rows.
pub(super) const LETTERS: &[u8] = b"abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";
pub(super) const COLOURS: [&str; 2] = ["B", "W"];
const NAMES: [&str; 12] = ["B", "W", "AB", "AW", "AE", "PL", "GM", "SZ", "RU", "PB", "PW", "RE"];
/// Several times what the largest board can use, so that time and memory do not grow with the file.
const MOST_ON_MAIN_LINE: usize = 4 * LETTERS.len() * LETTERS.len();
const MOST_TOKENS: usize = MOST_ON_MAIN_LINE + 5 * Variation::MAX_MOVES;

/// A property's name and one of its values, or a parenthesis and nothing.
pub(super) type Token<'a> = (&'a str, &'a str);

/// The encoding that a file names. In Shift_JIS and GBK, a character may end in the byte of `\` or `]`.
pub(in crate::record) fn encoding(bytes: &[u8]) -> Option<&'static Encoding> {
    let after = bytes.windows(3).position(|window| window == b"CA[")? + 3;
    Encoding::for_label(bytes[after..].split(|&byte| byte == b']').next()?).map(Encoding::output_encoding)
}

/// The tokens that matter in one game, counted from 0, and the number of games.
pub(super) fn scan(text: &str, index: usize) -> Result<(Vec<Token<'_>>, usize), Error> {
    let broken = || damaged(message!("sgf-broken"));
    let is_start = |&(at, _): &(usize, &str)| text[at + 1..].trim_start().starts_with(';');
    let mut rest = &text[text.match_indices('(').find(is_start).ok_or_else(broken)?.0..];
    let (mut tokens, mut name) = (Vec::new(), None);
    let (mut depth, mut games) = (0usize, 0);
    while let Some(first) = rest.chars().next() {
        let (mut length, mut token) = (first.len_utf8(), None);
        match first {
            '(' => (depth, token) = (depth + 1, Some(("(", ""))),
            _ if depth == 0 => {}
            ')' => (depth, token) = (depth - 1, Some((")", ""))),
            '[' => {
                length = value_end(rest).ok_or_else(broken)? + 1;
                token = name.map(|name| (name, rest[1..length - 1].trim()));
            }
            _ if first.is_ascii_alphabetic() => {
                length = rest.bytes().take_while(u8::is_ascii_alphabetic).count();
                // Before FF[4], only a name's capitals count: AddBlack is AB.
                let capitals = || rest.bytes().take(length).filter(u8::is_ascii_uppercase);
                let is_named = |name: &&str| name.eq_ignore_ascii_case(&rest[..length]);
                name = NAMES.into_iter().find(|name| capitals().eq(name.bytes()) || is_named(name));
            }
            ';' => name = None,
            _ if first.is_whitespace() => {}
            _ => return Err(broken()),
        }
        tokens.extend(token.filter(|_| games == index && tokens.len() < MOST_TOKENS));
        games += usize::from(depth == 0 && token.is_some());
        rest = &rest[length..];
    }
    if games == 0 || main_line(&tokens).len() > MOST_ON_MAIN_LINE {
        Err(broken())
    } else {
        Ok((tokens, games))
    }
}

/// The main line is all that comes before the first closing parenthesis.
pub(super) fn main_line<'a, 'b>(tokens: &'a [Token<'b>]) -> &'a [Token<'b>] {
    tokens.split(|&(name, _)| name == ")").next().unwrap_or(tokens)
}

fn value_end(text: &str) -> Option<usize> {
    let mut is_escaped = false;
    text.bytes().position(|byte| {
        let ends = byte == b']' && !is_escaped;
        is_escaped = byte == b'\\' && !is_escaped;
        ends
    })
}

pub(super) fn unescape(value: &str) -> String {
    value.split("\\\\").map(|part| part.replace('\\', "")).collect::<Vec<_>>().join("\\")
}
