//! Yes-or-no alpha-beta search. Its stack is on the heap, since a game may last a million moves.

use std::cmp::Reverse;

use super::outlook::Outlook;
use super::round::Pace;
use super::table::{Key, Record, Table};
use super::walker::Walker;
use crate::Move;
use crate::board::Board;
use crate::solve::Bounds;

/// Deeper than this only the best move is listed, to bound the memory of the stack.
const DEEPEST_LIST: usize = 1 << 10;

/// Whether the hero can force a score of at least `target`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Task {
    pub target: i32,
    /// Whether the hero, one of two players, only plays threats. A no then proves nothing.
    pub threats_only: bool,
}

struct Frame {
    key_bits: u128,
    nodes_before: u64,
    /// Its part of the list of moves: `first..listed` are rated, and any after them were put off.
    first: u32,
    listed: u32,
    next: u32,
    /// How many legal moves are still to be checked for not being listed.
    unscanned: u32,
    /// The best result so far for the mover.
    best: i32,
    is_heros: bool,
}

/// What a look at a position gave.
enum Visit {
    /// A lower bound if it reaches the target, else an upper bound.
    Score(i32),
    /// Another thread is searching it.
    Busy,
    Opened,
}

pub(super) struct Search<'a, 't, 'p, B, O> {
    walker: &'a mut Walker<'t, B, O>,
    table: &'a Table<0>,
    pace: &'a mut Pace<'p>,
    task: Task,
    frames: Vec<Frame>,
    moves: Vec<u32>,
    rated: Vec<(i64, Move)>,
}

impl<'a, 't, 'p, B: Board, O: Outlook> Search<'a, 't, 'p, B, O> {
    pub fn new(
        walker: &'a mut Walker<'t, B, O>,
        table: &'a Table<0>,
        pace: &'a mut Pace<'p>,
        task: Task,
    ) -> Self {
        Self { walker, table, pace, task, frames: Vec::new(), moves: Vec::new(), rated: Vec::new() }
    }

    /// A lower bound that reaches the target or an upper bound that does not, unless the round ends first.
    pub fn run(mut self) -> Option<i32> {
        let mut visit = self.visit(false);
        loop {
            if let Visit::Score(score) = visit {
                let Some(frame) = self.frames.last_mut() else { return Some(score) };
                self.walker.undo();
                frame.best = if frame.is_heros { frame.best.max(score) } else { frame.best.min(score) };
                if frame.is_heros == (score >= self.task.target) {
                    visit = self.close();
                    continue;
                }
            }
            if self.pace.is_over() {
                (1..self.frames.len()).for_each(|_| self.walker.undo());
                return None;
            }
            let Some((action, may_put_off)) = self.next_move() else {
                visit = self.close();
                continue;
            };
            self.walker.play(action);
            visit = self.visit(may_put_off);
            if let Visit::Busy = visit {
                self.walker.undo();
                self.moves.push(action.index() as u32);
            }
        }
    }

    /// Two players share their entries, which hold the first one's score.
    fn key(&self, bits: u128) -> (Key, impl Fn(Bounds) -> Bounds + use<B, O>) {
        let is_shared = self.walker.board.rules().player_count() == 2 && !self.task.threats_only;
        let hero = self.walker.hero.index() as u8;
        let tag = if is_shared { 0 } else { hero << 1 | u8::from(self.task.threats_only) };
        (
            Key { bits, tag },
            move |bounds: Bounds| if is_shared && hero == 1 { bounds.negated() } else { bounds },
        )
    }

    fn visit(&mut self, may_put_off: bool) -> Visit {
        let _ = self.pace.tick();
        let target = self.task.target;
        let settle = |bounds: Bounds| {
            [bounds.low]
                .into_iter()
                .find(|&low| low >= target)
                .or((bounds.high < target).then_some(bounds.high))
        };
        if let Some(score) = settle(self.walker.bounds(target)) {
            return Visit::Score(score);
        }
        let (is_heros, forced) = (self.walker.board.mover() == self.walker.hero, self.walker.forced_move());
        if self.task.threats_only && !is_heros && forced.is_none() {
            return Visit::Score(target - 1);
        }
        let (key, orient) = self.key(self.walker.key_bits());
        if let Some(score) = self.table.get(key).and_then(|record| settle(orient(unpack(record)))) {
            return Visit::Score(score);
        }
        if may_put_off && self.pace.claims_on(key) > 0 {
            return Visit::Busy;
        }
        self.pace.claim(key);

        let first = self.moves.len() as u32;
        let unscanned = match forced {
            Some(block) => {
                self.moves.push(block.index() as u32);
                0
            }
            None => self.list_moves(),
        };
        self.frames.push(Frame {
            key_bits: key.bits,
            nodes_before: self.pace.nodes(),
            first,
            listed: self.moves.len() as u32,
            next: first,
            unscanned,
            best: if is_heros { -i32::MAX } else { i32::MAX },
            is_heros,
        });
        Visit::Opened
    }

    /// Lists the rated moves, best first. Returns how many legal moves must be scanned for the others.
    fn list_moves(&mut self) -> u32 {
        let (board, threats_only) = (&self.walker.board, self.task.threats_only);
        self.rated.clear();
        self.walker.outlook.rate_moves(board, self.walker.hero, threats_only, &mut self.rated);
        self.rated.sort_unstable_by_key(|&(rating, action)| (Reverse(rating), action));
        if self.frames.len() > DEEPEST_LIST {
            self.rated.truncate(1);
        }
        self.moves.extend(self.rated.iter().map(|(_, action)| action.index() as u32));
        if threats_only || self.rated.len() == board.legal_count() { 0 } else { board.legal_count() as u32 }
    }

    /// The top frame's next move, and whether it may be put off while another thread is on it.
    fn next_move(&mut self) -> Option<(Move, bool)> {
        let frame = self.frames.last_mut()?;
        if let Some(&action) = self.moves.get(frame.next as usize) {
            let may_put_off = frame.first < frame.next && frame.next < frame.listed;
            frame.next += 1;
            return Some((Move::new(action as usize), may_put_off));
        }
        while frame.unscanned > 0 {
            frame.unscanned -= 1;
            let action = self.walker.board.legal_move(frame.unscanned as usize);
            if !self.moves[frame.first as usize..].contains(&(action.index() as u32)) {
                return Some((action, false));
            }
        }
        None
    }

    /// Ends the top frame and stores its result.
    fn close(&mut self) -> Visit {
        let Some(frame) = self.frames.pop() else { return Visit::Busy };
        self.moves.truncate(frame.first as usize);
        let (key, orient) = self.key(frame.key_bits);
        let found = orient(self.task.bounds_from(frame.best));
        self.table.update(key, self.pace.nodes() - frame.nodes_before, |old| {
            let Bounds { low, high } = old.map_or(found, |old| unpack(old).meet(found));
            Record { head: 0, body: u64::from(low as u32) | u64::from(high as u32) << 32, tail: [] }
        });
        self.pace.count_update();
        self.pace.release(key);
        Visit::Score(frame.best)
    }
}

impl Task {
    /// What a search's result says.
    pub fn bounds_from(self, score: i32) -> Bounds {
        match score >= self.target {
            true => Bounds { low: score, high: i32::MAX },
            // Threats that fail to reach a target say nothing of a lower one.
            false => Bounds { low: -i32::MAX, high: if self.threats_only { self.target - 1 } else { score } },
        }
    }
}

fn unpack(record: Record<0>) -> Bounds {
    Bounds { low: record.body as i32, high: (record.body >> 32) as i32 }
}
