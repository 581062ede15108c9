//! Searches the smaller games whose results bound a node's score: a handicap, and the parts of a split.

use super::{Ask, Search};
use crate::board::bitboard::Bitboard;
use crate::search::{Bits, Dispatch, LaneWork, Lanes, Stopped};
use crate::solve::gravity::handicap::{self, Handicap};
use crate::solve::gravity::network::Accumulator;
use crate::solve::gravity::split;

/// A call of [`split::refutes`], which is too rare to be part of each visit's code.
struct Divide<'s, 'a, B: Bits, const K: usize>(&'s mut Search<'a, B>, &'s Bitboard<B>, i32, &'s Accumulator);

impl<B: Dispatch, const K: usize> LaneWork<B> for Divide<'_, '_, B, K> {
    type Output = Result<bool, Stopped>;

    #[inline(always)]
    fn run<V: Lanes<Bits = B>>(self) -> Self::Output {
        let Self(search, node, target, above) = self;
        split::refutes::<B, V::Uneven, K>(
            search.grid,
            node,
            target,
            #[inline(always)]
            |part, target| Ok(search.search_smaller::<V, K>(part, target, above)? < target),
        )
    }
}

impl<B: Dispatch> Search<'_, B> {
    /// A bound below the target, if the mover misses it even when they are given a column.
    #[inline(always)]
    pub(super) fn try_handicap<V: Lanes<Bits = B>, const K: usize>(
        &mut self,
        node: &Bitboard<B>,
        ask: Ask,
        above: &Accumulator,
    ) -> Result<Option<i32>, Stopped> {
        // On a flat board the smaller game says too little of how soon a win comes.
        let is_apt = self.grid.is_solid() || matches!(ask.target, 0 | 1);
        let (grid, is_allowed) = (self.grid, self.shortcuts.handicap && is_apt);
        let Some(odds) = self.history.handicap_odds.as_mut().filter(|_| is_allowed) else { return Ok(None) };
        let Some(offer) =
            odds.offer(grid, node, handicap::candidates(grid, node), ask.target, ask.expects_failure)
        else {
            return Ok(None);
        };
        let mut bound = None;
        if let Some(mut handicap) = Handicap::new::<V::Uneven, K>(grid, node, B::truncate(1 << offer.base)) {
            let target = handicap.target(ask.target);
            handicap.node.drop_spare_pairs(target);
            let score = self.search_smaller::<V, K>(handicap.node, target, above)?;
            bound = (score < target).then(|| handicap.bound(score));
        }
        if let Some(odds) = &mut self.history.handicap_odds {
            odds.note(&offer, bound.is_some());
        }
        Ok(bound)
    }

    /// Whether the mover misses the target even when the board is cut in two.
    #[inline(always)]
    pub(super) fn try_split<const K: usize>(
        &mut self,
        node: &Bitboard<B>,
        target: i32,
        above: &Accumulator,
    ) -> Result<bool, Stopped> {
        B::dispatch(self.cpu, Divide::<B, K>(self, node, target, above))
    }

    #[inline(always)]
    fn search_smaller<V: Lanes<Bits = B>, const K: usize>(
        &mut self,
        node: Bitboard<B>,
        target: i32,
        above: &Accumulator,
    ) -> Result<i32, Stopped> {
        let slot = self.shortcuts.shares(node.left()).then(|| self.slot(&node));
        self.descend::<V, K>(node, slot, Ask { target, expects_failure: true }, above)
    }
}
