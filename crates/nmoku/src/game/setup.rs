//! Boards that have no move order, written as `board:x../.o./...`.

use std::collections::HashSet;
use std::ops::ControlFlow;

use nmoku_messages::{Message, message};

use super::game_string::join;
use super::{Cell, Player, Position, Rules};
use crate::error::{Error, ErrorKind, excerpt};

pub(super) const PREFIX: &str = "board:";
/// Players are the digits of this base: 1 to 9, then a to g.
const RADIX: u32 = Rules::MAX_PLAYERS as u32 + 1;

fn impossible(message: Message) -> Error {
    Error::new(ErrorKind::Board, message)
}

impl Position {
    /// A board with no move order: whose stone is in each cell, by the cells' indexes.
    ///
    /// Impossible counts, floating stones and play after a line are errors.
    pub fn from_stones(rules: &Rules, stones: &[Option<Player>]) -> Result<Self, Error> {
        if stones.len() != rules.cell_count() {
            return Err(impossible(message!(
                "board-length",
                found = stones.len(),
                wanted = rules.cell_count()
            )));
        }
        let mut counts = vec![0; rules.player_count()];
        for (index, player) in stones.iter().enumerate().filter_map(|(index, stone)| Some((index, (*stone)?)))
        {
            *counts
                .get_mut(player.index())
                .ok_or_else(|| bad_character(rules, symbol(Some(player)), index))? += 1;
            if index.checked_sub(rules.move_count()).is_some_and(|below| stones[below].is_none()) {
                let place = rules.coordinates(Cell::new(index)).into_iter().map(|at| at + 1);
                return Err(impossible(message!("board-floating", text = join(place, ","))));
            }
        }
        let total: usize = counts.iter().sum();
        if rules.players().any(|player| counts[player.index()] != rules.schedule().stones_of(player, total)) {
            return Err(impossible(message!("board-counts", counts = join(counts, ", "))));
        }
        let last_mover = rules.player_at(total.saturating_sub(1));
        let has_line = |player| visit_runs(rules, stones, player, |_| ControlFlow::Break(())).is_some();
        if let Some(player) = rules.players().find(|&player| player != last_mover && has_line(player)) {
            return Err(impossible(message!("board-played-on", player = player.number())));
        }
        Ok(Self::with_stones(rules, stones.to_vec(), has_line(last_mover).then_some(last_mover)))
    }

    /// The stones as a set-up board, such as `board:1../.2./...`.
    pub fn board_text(&self) -> String {
        let rows = self.stones().chunks(self.rules().size()[0]);
        let rows: Vec<String> = rows.map(|row| row.iter().copied().map(symbol).collect()).collect();
        format!("{PREFIX}{}", rows.join("/"))
    }

    /// The lines of a set-up board that was already won.
    pub(super) fn preset_runs(&self) -> Vec<Vec<Cell>> {
        let rules = self.rules();
        let last_mover = rules.player_at(self.stone_count().saturating_sub(1));
        let (mut runs, mut seen) = (Vec::new(), HashSet::new());
        visit_runs::<()>(rules, self.stones(), last_mover, |run| {
            // Only on a ring can the scan meet one run twice.
            let cell_set = || run.iter().copied().collect::<std::collections::BTreeSet<_>>();
            if !rules.has_wrap() || seen.insert(cell_set()) {
                runs.push(run);
            }
            ControlFlow::Continue(())
        });
        runs
    }
}

/// A set-up board, and whether its two colours were exchanged because the second one began.
///
/// The counts show that unless they are equal, and then `second_is_next` does.
pub(crate) fn from_colours(
    rules: &Rules,
    mut stones: Vec<Option<Player>>,
    second_is_next: bool,
) -> Result<(Position, bool), Error> {
    let [first, second] =
        [1, 2].map(|number| stones.iter().filter(|&&stone| stone == Player::new(number)).count());
    let total = first + second;
    let fits_exchanged =
        Player::new(1).is_some_and(|player| rules.schedule().stones_of(player, total) == second);
    // The side to move tells who began where the counts are equal.
    let is_preferred = first != second || second_is_next && rules.player_at(total).index() == 0;
    // In Renju the colours differ in law.
    let is_exchanged = rules.player_count() == 2 && !rules.is_renju() && fits_exchanged && is_preferred;
    for player in stones.iter_mut().flatten().filter(|player| is_exchanged && player.index() < 2) {
        *player = Player::from_index(1 - player.index());
    }
    Ok((Position::from_stones(rules, &stones)?, is_exchanged))
}

pub(crate) fn colours_exchanged() -> Error {
    impossible(message!("board-colours-exchanged"))
}

fn visit_runs<B>(
    rules: &Rules,
    stones: &[Option<Player>],
    player: Player,
    mut visit: impl FnMut(Vec<Cell>) -> ControlFlow<B>,
) -> Option<B> {
    let is_own = |cell: Cell| stones[cell.index()] == Some(player);
    (0..stones.len()).map(Cell::new).filter(|&cell| is_own(cell)).find_map(|cell| {
        rules.visit_tracks(cell, |track| {
            if track.leads_run(is_own)
                && let Some((first, length)) = track.line(player, |cell| stones[cell.index()])
            {
                return visit(track.cells(first, length));
            }
            ControlFlow::Continue(())
        })
    })
}

fn symbol(stone: Option<Player>) -> char {
    stone.and_then(|player| char::from_digit(player.number() as u32, RADIX)).unwrap_or('.')
}

fn bad_character(rules: &Rules, character: char, index: usize) -> Error {
    let text = excerpt(&character.to_string());
    impossible(message!("board-character", text = text, number = index + 1, players = rules.player_count()))
}

/// Reads the folded text that follows `board:`, and returns the stones and the moves after it.
pub(super) fn parse<'a>(rules: &Rules, text: &'a str) -> Result<(Vec<Option<Player>>, &'a str), Error> {
    let mut stones = Vec::new();
    let mut rest = text.trim_start();
    let mut continues = true;
    while !rest.is_empty() {
        let (word, after) = rest.split_once(char::is_whitespace).unwrap_or((rest, ""));
        // A space may break up a board, but a board that is too short must not swallow a move.
        let looks_like_board = word.contains(['.', '/']) || word.chars().all(|c| c == 'x' || c == 'o');
        if !(looks_like_board || continues && stones.len() < rules.cell_count()) {
            break;
        }
        for character in word.chars().filter(|&character| character != '/') {
            let number = match character {
                '.' => Some(0),
                'x' => Some(1),
                'o' => Some(2),
                _ => character.to_digit(RADIX).filter(|&digit| digit > 0),
            };
            let number = number.ok_or_else(|| bad_character(rules, character, stones.len()))?;
            stones.push(Player::new(number as usize));
        }
        continues = word.ends_with('/');
        rest = after.trim_start();
    }
    Ok((stones, rest))
}
