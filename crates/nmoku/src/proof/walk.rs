//! Checks a proof's strategies on a plain [`Position`], and hands on the leaves.
//!
//! A claim holds in a position if it holds after the strategy's move, or after every reply, or in an earlier
//! position that is a symmetric image. That one has as many stones, so it is not on the path here, and its
//! own part of the walk is done. So a strategy that passes proves its claim if the claim holds at its leaves.

use nmoku_messages::{Message, message};

use super::strategy::{Claim, Proof, Step};
use super::symmetries;
use crate::{Error, ErrorKind, Move, Position};

/// What a strategy does in a position that is not over.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Node {
    /// It plays this move.
    Move(Move),
    /// It answers every move.
    Replies,
    /// It leaves the rest to the solver.
    Leaf,
}

/// The size of a proof.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Counts {
    /// Positions with a move or with replies, leaves, and finished games.
    pub positions: u64,
    /// Positions that are left to the solver. One that two paths reach is counted twice.
    pub leaves: u64,
}

type Visit<'a> = &'a mut dyn FnMut(&Position, Claim, Node) -> Result<(), Message>;

impl Proof {
    /// Checks all but the leaves, and counts.
    pub fn check_strategies(&self) -> Result<Counts, Error> {
        self.walk(&mut |_, _, _| Ok(()))
    }

    /// The same, and shows each position to `visit`, which may find a fault there.
    pub fn walk(&self, visit: Visit<'_>) -> Result<Counts, Error> {
        let wrong = |message| Error::new(ErrorKind::Format, message);
        if let Some(number) = symmetries::first_wrong(self.position.rules(), &self.symmetries) {
            return Err(wrong(message!("proof-false-symmetry", number = number)));
        }
        let mut counts = Counts::default();
        for (index, claim) in Claim::of(self.outcome, &self.position).into_iter().enumerate() {
            let (mut position, steps) =
                (self.position.clone(), self.strategies.get(index).map_or(&[][..], Vec::as_slice));
            self.follow(claim, steps, &mut position, &mut counts, visit).map_err(|cause| {
                wrong(message!("proof-fault", moves = position.to_string(), cause = cause))
            })?;
        }
        Ok(counts)
    }

    /// After a fault, `position` is where it was found.
    fn follow(
        &self,
        claim: Claim,
        steps: &[Step],
        position: &mut Position,
        counts: &mut Counts,
        visit: Visit<'_>,
    ) -> Result<(), Message> {
        let mut steps = steps.iter().flat_map(|&step| {
            std::iter::repeat_n(step, if let Step::Leaves(count) = step { count } else { 1 })
        });
        // The boards that had a move or replies, and the moves still to be made, each with the stones before it.
        let (mut boards, mut waiting) = (Vec::<Vec<u8>>::new(), Vec::new());
        loop {
            let (stones, is_choice) = (position.stone_count(), claim.chooses_for(position.next_player()));
            match steps.next().ok_or_else(|| message!("proof-ends-early"))? {
                Step::Same { earlier, symmetry } => {
                    let board = position.board_bytes();
                    let is_image = |(earlier, map): (&Vec<u8>, &Vec<u32>)| {
                        earlier.iter().zip(map).all(|(&stone, &cell)| board[cell as usize] == stone)
                    };
                    if position.is_over()
                        || !boards.get(earlier).zip(self.symmetries.get(symmetry)).is_some_and(is_image)
                    {
                        return Err(message!("proof-not-same"));
                    }
                }
                Step::Leaves(_) if position.is_over() => {
                    if (position.winner() == Some(claim.player)) != claim.wins {
                        return Err(message!("proof-wrong-ending"));
                    }
                    counts.positions += 1;
                }
                Step::Leaves(_) => {
                    visit(position, claim, Node::Leaf)?;
                    (counts.positions, counts.leaves) = (counts.positions + 1, counts.leaves + 1);
                }
                _ if position.is_over() => return Err(message!("proof-plays-on")),
                Step::Move(_) if !is_choice => return Err(message!("proof-missing-reply")),
                Step::Move(action) => {
                    position.landing(action).ok_or_else(|| message!("proof-illegal-move"))?;
                    visit(position, claim, Node::Move(action))?;
                    boards.push(position.board_bytes());
                    waiting.push((stones, action));
                }
                Step::Replies(count) => {
                    let replies: Vec<Move> = position.legal_moves().collect();
                    if count != replies.len() {
                        return Err(message!("proof-missing-reply"));
                    }
                    visit(position, claim, Node::Replies)?;
                    boards.push(position.board_bytes());
                    waiting.extend(replies.into_iter().rev().map(|reply| (stones, reply)));
                }
            }
            let Some((stones, action)) = waiting.pop() else { break };
            while position.stone_count() > stones {
                position.undo();
            }
            position.play(action).map_err(Error::into_message)?;
        }
        counts.positions += boards.len() as u64;
        steps.next().map_or(Ok(()), |_| Err(message!("proof-steps-left")))
    }
}
