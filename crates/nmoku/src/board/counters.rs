//! The board of packed line counters, over either kind of table.

use std::sync::Arc;

use super::cells::Cells;
use super::cpu::Cpu;
use super::layout::Layout;
use super::{Board, BoardRng, Ending, playout};
use crate::search::{Budget, Stopped};
use crate::{Cell, Move, Player, Position, Status};

/// What a stone in each cell adds to its player's words.
pub(super) trait Addends: Send + Sync + 'static {
    fn new(layout: &Layout, cell_count: usize) -> Self;

    /// How many words each player needs.
    fn words(&self) -> usize;

    /// Calls a function with the index and the addend of each word that a cell touches, and perhaps some zeros.
    fn for_each(&self, cell: usize, visit: impl FnMut(usize, u64));

    /// Adds a stone to one player's words, and says whether any word that it touched has one of these bits.
    #[inline(always)]
    fn add_and_test(&self, cell: usize, words: &mut [u64], tops: u64) -> bool {
        let mut seen = 0;
        self.for_each(cell, |word, addend| {
            words[word] += addend;
            seen |= words[word];
        });
        seen & tops != 0
    }
}

struct Table<A> {
    layout: Layout,
    addends: A,
}

pub(super) struct Counters<A> {
    cells: Cells,
    table: Arc<Table<A>>,
    /// Each player's words in turn.
    counts: Vec<u64>,
    cpu: Cpu,
    scratch: playout::Scratch,
}

impl<A> Clone for Counters<A> {
    fn clone(&self) -> Self {
        Self {
            cells: self.cells.clone(),
            table: self.table.clone(),
            counts: self.counts.clone(),
            cpu: self.cpu,
            scratch: playout::Scratch::default(),
        }
    }
}

impl<A: Addends> Counters<A> {
    pub fn new(position: &Position, layout: Layout, cpu: Cpu) -> Self {
        let rules = position.rules();
        let addends = A::new(&layout, rules.cell_count());
        let mut counts = vec![layout.fields.empty; addends.words() * rules.player_count()];
        for (cell, stone) in position.stones().iter().enumerate() {
            if let Some(player) = stone {
                addends.add_and_test(cell, &mut counts[player.index() * addends.words()..], 0);
            }
        }
        let table = Arc::new(Table { layout, addends });
        Self { cells: Cells::new(position), table, counts, cpu, scratch: playout::Scratch::default() }
    }

    #[inline]
    fn first_word(&self, player: Player) -> usize {
        player.index() * self.table.addends.words()
    }

    /// A full line is a win unless the rules ask for an exact run, which counters cannot see.
    #[inline]
    fn confirms(&self, cell: Cell, player: Player) -> bool {
        !self.rules().is_exact() || self.cells.scan_from(cell, player)
    }
}

impl<A: Addends> Board for Counters<A> {
    const HAS_TABLE: bool = true;

    #[inline]
    fn cells(&self) -> &Cells {
        &self.cells
    }

    #[inline]
    fn cells_mut(&mut self) -> &mut Cells {
        &mut self.cells
    }

    #[inline]
    fn add(&mut self, cell: Cell, player: Player) -> bool {
        let (first, tops) = (self.first_word(player), self.table.layout.fields.tops);
        self.table.addends.add_and_test(cell.index(), &mut self.counts[first..], tops)
            && self.confirms(cell, player)
    }

    #[inline]
    fn remove(&mut self, cell: Cell, player: Player) {
        let first = self.first_word(player);
        let words = &mut self.counts[first..];
        self.table.addends.for_each(cell.index(), |word, addend| words[word] -= addend);
    }

    #[inline]
    fn completes_line(&self, cell: Cell, player: Player) -> bool {
        let words = &self.counts[self.first_word(player)..];
        let mut changed = 0;
        self.table
            .addends
            .for_each(cell.index(), |word, addend| changed |= (words[word] + addend) ^ words[word]);
        changed & self.table.layout.fields.tops != 0 && self.confirms(cell, player)
    }

    fn line_move(&self, player: Player) -> Option<Move> {
        let (layout, words) = (&self.table.layout, self.table.addends.words());
        let fields = layout.fields;
        for (word, &own) in self.counts[self.first_word(player)..][..layout.words].iter().enumerate() {
            let mut nearly_full = ((own & !fields.tops) + fields.ones) & fields.tops;
            if nearly_full != 0 {
                let players = 0..self.rules().player_count();
                let stones: u64 = players.map(|each| self.counts[each * words + word] - fields.empty).sum();
                nearly_full &= !(stones + fields.empty);
            }
            while nearly_full != 0 {
                let gap = layout
                    .line(word, nearly_full.trailing_zeros())
                    .find(|&cell| self.stone(cell).is_none())?;
                let action = self.cells.move_at(gap);
                if self.landing(action) == Some(gap) && self.confirms(gap, player) {
                    return Some(action);
                }
                nearly_full &= nearly_full - 1;
            }
        }
        None
    }

    #[inline]
    fn playout(&mut self, rng: &mut BoardRng, budget: &Budget) -> Result<Ending, Stopped> {
        if self.rules().is_exact() || self.status() != Status::Playing {
            return playout::move_by_move(self, rng, budget);
        }
        let Self { cells, table, counts, cpu, scratch } = self;
        Ok(cpu.run(
            #[inline(always)]
            || scratch.play_out(cells, &table.addends, counts, table.layout.fields.tops, rng),
        ))
    }
}
