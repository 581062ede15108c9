//! Uniformly random games. Both ways of playing one make the same moves from the same generator.

use rand::Rng;

use super::cells::Cells;
use super::counters::Addends;
use super::{Board, BoardRng, Ending};
use crate::search::{Budget, Stopped};
use crate::{Player, Rules, Status};

/// A number below the bound. The bias, at most 2^-44, is beyond any simulation's reach.
#[inline(always)]
fn below(rng: &mut BoardRng, bound: usize) -> usize {
    ((u128::from(rng.next_u64()) * bound as u128) >> 64) as usize
}

/// How many moves a board may make between looks at the clock: a few milliseconds' worth at most.
pub(crate) fn moves_between_checks<B: Board>(rules: &Rules) -> u32 {
    let directions = 3u32.pow(rules.size().len() as u32) / 2;
    ((if B::HAS_TABLE { 1 << 16 } else { 1 << 12 }) / directions).max(1)
}

pub(super) fn move_by_move<B: Board>(
    board: &mut B,
    rng: &mut BoardRng,
    budget: &Budget,
) -> Result<Ending, Stopped> {
    let (start, interval) = (board.ply(), moves_between_checks::<B>(board.rules()));
    let mut unchecked = 0;
    let ending = loop {
        let plies = board.ply() - start;
        match board.status() {
            Status::Won(player) => break Ok(Ending { winner: Some(player), plies }),
            Status::Drawn => break Ok(Ending { winner: None, plies }),
            Status::Playing => board.play(board.legal_move(below(rng, board.legal_count()))),
        };
        unchecked += 1;
        if unchecked == interval {
            unchecked = 0;
            if budget.spend(0).is_err() {
                break Err(Stopped);
            }
        }
    };
    board.rewind(start);
    ending
}

/// Copies of the little that a playout over counters changes.
#[derive(Default)]
pub(super) struct Scratch {
    open: Vec<u32>,
    counts: Vec<u64>,
}

impl Scratch {
    #[inline(always)]
    pub fn play_out(
        &mut self,
        cells: &Cells,
        addends: &impl Addends,
        counts: &[u64],
        tops: u64,
        rng: &mut BoardRng,
    ) -> Ending {
        cells.copy_open(&mut self.open);
        self.counts.clear();
        self.counts.extend_from_slice(counts);
        let (mut open, counts) = (&mut self.open[..], &mut self.counts[..]);
        let (layer, cell_count) = (cells.rules().move_count() as u32, cells.rules().cell_count() as u32);
        let words = addends.words();
        let (mut first_word, mut plies, mut winner) = (cells.mover().index() * words, 0, None);
        // A copy stays in registers.
        let mut local_rng = rng.clone();
        while !open.is_empty() {
            let place = below(&mut local_rng, open.len());
            let cell = open[place];
            plies += 1;
            if addends.add_and_test(cell as usize, &mut counts[first_word..], tops) {
                winner = Some(cells.winner_after_line(Player::from_index(first_word / words)));
                break;
            }
            if cell + layer < cell_count {
                open[place] = cell + layer;
            } else {
                let last = open.len() - 1;
                open[place] = open[last];
                open = &mut open[..last];
            }
            first_word = if first_word + words == counts.len() { 0 } else { first_word + words };
        }
        *rng = local_rng;
        Ending { winner, plies }
    }
}
