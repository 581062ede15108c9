//! The last moves of a game for three or four players, searched to its end (max^n).
//!
//! Each player takes the move with their largest share of the win, and any of several that are equal. That is a guess
//! at how people play, so the shares are estimates. Positions with the same live lines and the same room are searched once.

use std::collections::HashMap;

use super::models::{Party, Shares};
use super::playout::keep_safe;
use crate::board::region::{LineCounts, Square};
use crate::game::fast_path;
use crate::search::{Budget, Meter, Stopped, scramble};
use crate::{Controls, Move};

/// Shares that differ by less are equal.
const ROUNDING: f32 = 1e-4;
/// A move that gives up less of the win is as good as the best, since the others' mistakes matter more.
const TOLERANCE: f32 = 0.1;
const NODES_A_SECOND: f64 = 1e6;
/// The most that a position takes in the table, while that grows.
pub(super) const BYTES_A_NODE: usize = 96;

struct Endgame<'a> {
    board: LineCounts<'a>,
    /// The lines that were live at the start.
    lines: Vec<u32>,
    /// For each empty square, the bit of its column.
    columns: Vec<u64>,
    known: HashMap<u64, Shares>,
    meter: Meter<'a>,
}

/// The mover's share after each sensible move, if there is a choice and the budget is enough to find them all.
pub fn shares_of_moves(board: &LineCounts<'_>, budget: &Budget) -> Option<Vec<(Square, f32)>> {
    if board.can_win(board.player())
        || board.can_win(board.next_player())
        || !is_within_reach(board, budget.controls())
    {
        return None;
    }
    let mut columns = vec![0; board.region.cells.len()];
    for (place, &foot) in board.open().iter().enumerate() {
        board.column(foot).for_each(|square| columns[usize::from(square)] = 1 << place);
    }
    let lines =
        (0..).zip(&board.standings).filter(|(_, line)| line.able != 0).map(|(line, _)| line).collect();
    let mut endgame = Endgame {
        board: board.clone(),
        lines,
        columns,
        known: HashMap::new(),
        meter: Meter::new(budget, 64),
    };
    let mut squares = board.open().to_vec();
    keep_safe(board, &mut squares);
    squares.into_iter().map(|square| Some((square, endgame.after(square).ok()?[board.player()]))).collect()
}

/// The moves that are about as good as the best, in rising order.
pub(super) fn good_moves(board: &LineCounts<'_>, budget: &Budget) -> Option<Vec<Move>> {
    let moves = shares_of_moves(board, budget)?;
    let best = moves.iter().map(|entry| entry.1).fold(0.0, f32::max);
    let good = moves.iter().filter(|entry| entry.1 > best - TOLERANCE);
    let mut good = Vec::from_iter(good.map(|entry| board.move_at(entry.0)));
    good.sort_unstable();
    Some(good)
}

/// The search takes about a node for each way to fill the columns in part.
fn is_within_reach(board: &LineCounts<'_>, controls: &Controls) -> bool {
    let (rules, by_time) =
        (&board.region.rules, controls.time.map(|time| time.as_secs_f64() * NODES_A_SECOND));
    let work = by_time.into_iter().chain(controls.nodes.map(|nodes| nodes as f64)).fold(1e12, f64::min);
    let heights = || board.open().iter().map(|&foot| board.column(foot).count());
    // Where a stone beside a line can spoil it, no move only passes.
    fast_path!("endgame": GRAVITY | PLACEMENT | WRAP | MANY_PLAYERS).suits(rules.traits())
        && Party::suits(rules)
        && heights().map(|height| height as f64 + 1.0).product::<f64>() <= work
        && heights().sum::<usize>() == rules.cell_count() - board.stone_count()
}

impl Endgame<'_> {
    fn after(&mut self, square: Square) -> Result<Shares, Stopped> {
        self.board.place(square);
        let shares = self.shares();
        self.board.take_back();
        shares
    }

    fn shares(&mut self) -> Result<Shares, Stopped> {
        let (board, mover) = (&self.board, self.board.player());
        if board.can_win(mover) {
            return Ok(std::array::from_fn(|player| f32::from(player == mover)));
        }
        let block = board.winning_squares(board.next_player()).next();
        if let Some(square) = block {
            return self.after(square);
        }
        let (mut key, mut able, mut live_columns) = (scramble(board.stone_count() as u64), 0, 0);
        for &line in &self.lines {
            let players = board.standings[line as usize].able;
            if players != 0 {
                (key, able) = (key ^ scramble(u64::from(players) << 32 | u64::from(line)), able | players);
                live_columns =
                    board.gaps(line).fold(live_columns, |all, gap| all | self.columns[usize::from(gap)]);
            }
        }
        let even = 1.0 / board.players() as f32;
        if able == 0 {
            return Ok([even; _]);
        }
        // A move in a column without a live line only passes, so one stands for them all.
        let is_live = |square: &Square| live_columns & self.columns[usize::from(*square)] != 0;
        let live = board.open().iter().copied().filter(is_live);
        let key = live.clone().fold(key, |key, square| key ^ scramble(!u64::from(square)));
        if let Some(&shares) = self.known.get(&key) {
            return Ok(shares);
        }
        self.meter.tick()?;
        let mut squares =
            Vec::from_iter(board.open().iter().copied().find(|it| !is_live(it)).into_iter().chain(live));
        keep_safe(board, &mut squares);
        let hope = if able >> mover & 1 == 1 { 1.0 } else { even };
        let (mut best, mut total, mut count) = (-1.0, Shares::default(), 0.0);
        for square in squares {
            let shares = self.after(square)?;
            if shares[mover] > best + ROUNDING {
                (best, total, count) = (shares[mover], Shares::default(), 0.0);
            }
            if shares[mover] > best - ROUNDING {
                (total, count) = (std::array::from_fn(|player| total[player] + shares[player]), count + 1.0);
            }
            if best > hope - ROUNDING {
                break;
            }
        }
        let shares = total.map(|share| share / count);
        self.known.insert(key, shares);
        Ok(shares)
    }
}
