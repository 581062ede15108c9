//! RenLib's `.lib` trees, which are rewritten as SGF so that one reader checks every tree of moves.
//!
//! A node is a point and its flags, a byte each, and comes before its children and then its next sibling.

use std::fmt::Write;

use nmoku::Rules;
use nmoku::record::{Format, Record, Variation};
use nmoku_messages::message;

use super::error::Error;

const MARK: &[u8] = b"\xffRenLib\xff";
const HEADER: usize = 20;
const NEWEST: [u8; 2] = [3, 4];
/// The oldest files have no header, and begin with the centre.
const CENTRE: u8 = 0x78;
/// Enough to pass the limit on variations, so that the reader says that the tree is cut short.
const MOST_NODES: usize = Variation::MAX_MOVES + 1000;

const HAS_SIBLING: u8 = 0x80;
const IS_LEAF: u8 = 0x40;
const HAS_OLD_COMMENT: u8 = 0x20;
const HAS_COMMENT: u8 = 0x08;
/// The node only holds a label for its point.
const IS_NO_MOVE: u8 = 0x02;
const IS_EXTENDED: u8 = 0x01;
/// In the second byte of the extension.
const HAS_LABEL: u8 = 0x01;

pub(super) fn is_marked(bytes: &[u8]) -> bool {
    bytes.starts_with(MARK)
}

/// A library does not name its rules, so they are Renju's unless a game is given.
pub(super) fn read(bytes: &[u8], game: Option<&Rules>) -> Result<Record, Error> {
    let nodes = match bytes.split_at_checked(HEADER).filter(|_| is_marked(bytes)) {
        Some((header, _)) if header[MARK.len()..][..2] > NEWEST[..] => {
            return Err(Error::Foreign(message!("import-lib-too-new")));
        }
        Some((_, nodes)) => nodes,
        None if bytes.first() == Some(&CENTRE) => bytes,
        None => &[],
    };
    let tree = tree(nodes).ok_or_else(|| Error::Foreign(message!("import-lib-broken")))?;
    let text = format!("(;SZ[15]{}{tree})", if game.is_none() { "RU[Renju]" } else { "" });
    Ok(Record::from_bytes_as(text.as_bytes(), Format::Sgf, game)?)
}

fn tree(bytes: &[u8]) -> Option<String> {
    let mut pairs = bytes.as_chunks().0.iter().copied();
    // Each node from the root to here: whether it is a move, and whether a sibling follows.
    let mut path: Vec<(bool, bool)> = Vec::new();
    let (mut text, mut ply, mut moves) = (String::new(), 0, 0);
    while moves < MOST_NODES && path.len() < MOST_NODES {
        let (point, flags) = node(&mut pairs)?;
        let is_root = point == 0 && path.is_empty();
        let is_move = !is_root && flags & IS_NO_MOVE == 0;
        if is_move {
            let _ = write!(text, "(;{}[{}]", ["B", "W"][ply % 2], letters(point)?);
            (ply, moves) = (ply + 1, moves + 1);
        }
        path.push((is_move, flags & HAS_SIBLING != 0));
        let mut goes_up = flags & IS_LEAF != 0;
        while goes_up {
            let Some((was_move, has_sibling)) = path.pop() else { return Some(text) };
            text.extend(was_move.then_some(')'));
            (ply, goes_up) = (ply - usize::from(was_move), !has_sibling);
        }
    }
    Some(text + &")".repeat(ply))
}

/// The next node's point and flags. Its texts are skipped, and each is padded to whole pairs.
fn node(pairs: &mut impl Iterator<Item = [u8; 2]>) -> Option<(u8, u8)> {
    let [point, flags] = pairs.next()?;
    let extension = if flags & IS_EXTENDED != 0 { pairs.next()?[1] } else { 0 };
    if flags & HAS_OLD_COMMENT != 0 {
        pairs.find(|pair| !pair.is_ascii())?;
    } else if flags & HAS_COMMENT != 0 {
        pairs.find(|pair| pair.contains(&0))?;
    }
    if extension & HAS_LABEL != 0 {
        pairs.find(|pair| pair.contains(&0))?;
    }
    Some((point, flags))
}

/// The low half of a point is its column from 1, and the high half its row from 0 at the top. 0 is a pass.
fn letters(point: u8) -> Option<String> {
    match (point & 15, point >> 4) {
        (0, 0) => Some(String::new()),
        (column @ 1.., row @ ..15) => {
            Some([column - 1, row].map(|at| char::from(b'a' + at)).iter().collect())
        }
        _ => None,
    }
}
