//! The blocks that are forced among three players or more, and the wins that leave the others nothing else.

use std::cmp::Reverse;
use std::ops::ControlFlow;

use crate::board::region::{LineCounts, Square};
use crate::search::Attack;

/// Adds the squares of which the mover must take one, or lose, when a turn is one stone.
///
/// Each player before the owner of some threats can block one, so the mover is bound once the rest are too few.
pub(super) fn duties(board: &LineCounts<'_>, squares: &mut Vec<Square>) {
    let first = squares.len();
    for blockers in 1..board.players() {
        for square in board.winning_squares(board.player_after(blockers)) {
            if !squares[first..].contains(&square) {
                squares.push(square);
            }
        }
        if squares.len() - first >= blockers {
            return;
        }
        squares.truncate(first);
    }
}

/// The player to move, who attacks with moves after which every other player has a duty. A win is its first move.
///
/// Only two ways to share out the blocks are tried, so with gravity or four players a win is not sure.
pub(super) struct Attacker<'a, 'b> {
    board: &'a mut LineCounts<'b>,
    player: usize,
    /// For each threat on the way: the stones before it, and whether its other replies are still to be tried.
    rounds: Vec<(usize, bool)>,
    blocks: Vec<Square>,
}

impl<'a, 'b> Attacker<'a, 'b> {
    pub fn new(board: &'a mut LineCounts<'b>) -> Self {
        Self { player: board.player(), board, rounds: Vec::new(), blocks: Vec::new() }
    }

    /// Plays the others' first duties, or their last, until one is free or can win. Says whether any had a choice.
    fn reply(&mut self, takes_last: bool) -> bool {
        let mut has_choice = false;
        while !self.is_on_move() && !self.board.can_win(self.board.player()) {
            self.blocks.clear();
            duties(self.board, &mut self.blocks);
            let Some(&block) = (if takes_last { self.blocks.last() } else { self.blocks.first() }) else {
                break;
            };
            has_choice |= self.blocks.len() > 1;
            self.board.place(block);
        }
        has_choice
    }

    fn is_on_move(&self) -> bool {
        self.board.player() == self.player
    }

    fn go_back_to(&mut self, stones: usize) {
        (stones..self.board.stone_count()).for_each(|_| self.board.take_back());
    }
}

impl Attack for Attacker<'_, '_> {
    type Move = Square;
    type Win = Square;

    fn threats(&mut self, _: Option<Square>, list: &mut Vec<Square>) -> Option<Square> {
        if !self.is_on_move() {
            return None;
        }
        let (board, first) = (&*self.board, list.len());
        let win = board.winning_squares(self.player).next();
        duties(board, list);
        if win.is_none() && list.len() == first {
            // Unless another's threat binds some of the others, it takes a threat for each of them.
            let is_tense = (0..board.players()).any(|player| board.can_win(player));
            let least = if is_tense { 1 } else { board.players() - 1 };
            let made = |square| {
                board.prospects(square, self.player).lacking(2)
                    + usize::from(board.wins_at(board.above(square), self.player))
            };
            list.extend(board.open().iter().filter(|&&square| made(square) >= least));
            list[first..].sort_by_key(|&square| Reverse(made(square)));
        }
        win
    }

    fn play(&mut self, threat: Square) -> ControlFlow<Option<Square>> {
        let stones = self.board.stone_count();
        self.board.place(threat);
        let has_choice = self.reply(false);
        self.rounds.push((stones, has_choice));
        ControlFlow::Continue(())
    }

    fn vary_reply(&mut self) -> bool {
        let Some((stones, has_choice @ true)) = self.rounds.last_mut() else { return false };
        *has_choice = false;
        let after_threat = *stones + 1;
        self.go_back_to(after_threat);
        self.reply(true);
        true
    }

    fn undo(&mut self) {
        if let Some((stones, _)) = self.rounds.pop() {
            self.go_back_to(stones);
        }
    }

    fn prepend(&self, threat: Square, _: Square) -> Square {
        threat
    }
}
