//! A model as the search for forcing sequences sees it.

use std::ops::ControlFlow;

use crate::board::region::Square;
use crate::engine::models::{Model, Situation};
use crate::search::Attack;

/// A model whose player to move is not forced. A win is its length in plies.
pub(super) struct Attacker<'a, M> {
    pub model: &'a mut M,
    /// For each threat on the way, the reply that is still to be tried.
    pub second_replies: &'a mut Vec<Option<Square>>,
}

impl<M: Model> Attack for Attacker<'_, M> {
    type Move = Square;
    type Win = i32;

    #[inline(always)]
    fn threats(&mut self, last: Option<Square>, list: &mut Vec<Square>) -> Option<i32> {
        match if last.is_some() { self.model.situation() } else { Situation::Quiet } {
            Situation::Won(plies) => return Some(plies),
            Situation::Lost(_) | Situation::Drawn => {}
            Situation::Forced(block) => list.push(block),
            Situation::Either(one, other) => list.extend([one, other]),
            Situation::Threatened | Situation::Quiet => self.model.forcing_moves(last, list),
        }
        None
    }

    #[inline(always)]
    fn play(&mut self, threat: Square) -> ControlFlow<Option<i32>> {
        self.model.play(threat);
        let (reply, second) = match self.model.situation() {
            Situation::Forced(reply) => (reply, None),
            Situation::Either(one, other) => (one, Some(other)),
            situation => {
                self.model.undo();
                return ControlFlow::Break(if let Situation::Lost(plies) = situation {
                    Some(plies + 1)
                } else {
                    None
                });
            }
        };
        self.model.play(reply);
        self.second_replies.push(second);
        ControlFlow::Continue(())
    }

    fn vary_reply(&mut self) -> bool {
        let Some(second) = self.second_replies.last_mut().and_then(Option::take) else { return false };
        self.model.undo();
        self.model.play(second);
        true
    }

    #[inline(always)]
    fn undo(&mut self) {
        self.second_replies.pop();
        self.model.undo();
        self.model.undo();
    }

    fn prepend(&self, _: Square, rest: i32) -> i32 {
        rest + 2
    }
}
