//! Yes-or-no alpha-beta search. Its stack is on the heap, since a game may last a million moves.

use super::state::State;
use super::tracker::Tracker;
use crate::Move;
use crate::board::Board;
use crate::search::transposition::{Key, Record, RecordTable};
use crate::search::{Bounds, Worker};

/// Deeper than this only the best move is listed, to bound the memory of the stack.
const DEEPEST_LIST: usize = 1 << 10;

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

/// Whether the hero can force a score of at least `target`.
pub(super) struct Search<'a, 't, B, O> {
    state: &'a mut State<'t, B, O>,
    table: &'a RecordTable<0>,
    worker: Worker<'a>,
    target: i32,
    frames: Vec<Frame>,
    moves: Vec<u32>,
    rated: Vec<(i64, Move)>,
}

impl<'a, 't, B: Board, O: Tracker> Search<'a, 't, B, O> {
    pub fn new(
        state: &'a mut State<'t, B, O>,
        table: &'a RecordTable<0>,
        worker: Worker<'a>,
        target: i32,
    ) -> Self {
        Self { state, table, worker, target, frames: Vec::new(), moves: Vec::new(), rated: Vec::new() }
    }

    /// Bounds that settle the target, unless the round ends first.
    pub fn run(mut self) -> Option<Bounds> {
        let mut visit = self.visit(false);
        loop {
            if let Visit::Score(score) = visit {
                let Some(frame) = self.frames.last_mut() else { return Some(self.bounds_from(score)) };
                self.state.undo();
                frame.best = if frame.is_heros { frame.best.max(score) } else { frame.best.min(score) };
                if frame.is_heros == (score >= self.target) {
                    visit = self.close();
                    continue;
                }
            }
            if self.worker.is_over() {
                (1..self.frames.len()).for_each(|_| self.state.undo());
                return None;
            }
            let Some((action, may_put_off)) = self.next_move() else {
                visit = self.close();
                continue;
            };
            self.state.play(action);
            visit = self.visit(may_put_off);
            if let Visit::Busy = visit {
                self.state.undo();
                self.moves.push(action.index() as u32);
            }
        }
    }

    /// Two players share their entries, which hold the first one's score.
    fn key(&self, bits: u128) -> (Key, impl Fn(Bounds) -> Bounds + use<B, O>) {
        let is_shared = self.state.board.rules().player_count() == 2;
        let hero = self.state.hero.index() as u8;
        let tag = if is_shared { 0 } else { hero << 1 };
        (
            Key { bits, tag },
            move |bounds: Bounds| if is_shared && hero == 1 { bounds.negated() } else { bounds },
        )
    }

    fn visit(&mut self, may_put_off: bool) -> Visit {
        let _ = self.worker.meter.tick();
        if let Some(score) = self.state.bounds(self.target).settles(self.target) {
            return Visit::Score(score);
        }
        let (is_heros, forced) = (self.state.board.mover() == self.state.hero, self.state.forced_move());
        let (key, orient) = self.key(self.state.key_bits());
        if let Some(score) =
            self.table.get(key).and_then(|record| orient(unpack(record)).settles(self.target))
        {
            return Visit::Score(score);
        }
        if let Some(score) = self.state.weigh_reserves().and_then(|bounds| bounds.settles(self.target)) {
            return Visit::Score(score);
        }
        if may_put_off && self.worker.claims_on(key.hash()) > 0 {
            return Visit::Busy;
        }
        self.worker.claim(key.hash());

        let first = self.moves.len() as u32;
        let unscanned = match forced {
            Some(only) => {
                self.moves.push(only.index() as u32);
                0
            }
            None => self.list_moves(),
        };
        self.frames.push(Frame {
            key_bits: key.bits,
            nodes_before: self.worker.meter.nodes(),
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
        let mut is_enough = self.state.rate_moves(false, &mut self.rated);
        if self.frames.len() > DEEPEST_LIST && self.rated.len() > 1 {
            self.rated.truncate(1);
            is_enough = false;
        }
        self.moves.extend(self.rated.iter().map(|(_, action)| action.index() as u32));
        if is_enough { 0 } else { self.state.board.legal_count() as u32 }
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
            let action = self.state.board.legal_move(frame.unscanned as usize);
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
        let found = orient(self.bounds_from(frame.best));
        self.table.update(key, self.worker.meter.nodes() - frame.nodes_before, |old| {
            let Bounds { low, high } = old.map_or(found, |old| unpack(old).meet(found));
            Record { head: 0, body: u64::from(low as u32) | u64::from(high as u32) << 32, tail: [] }
        });
        self.worker.count_update();
        self.worker.release(key.hash());
        Visit::Score(frame.best)
    }

    fn bounds_from(&self, score: i32) -> Bounds {
        if score >= self.target {
            Bounds { low: score, high: i32::MAX }
        } else {
            Bounds { low: -i32::MAX, high: score }
        }
    }
}

fn unpack(record: Record<0>) -> Bounds {
    Bounds { low: record.body as i32, high: (record.body >> 32) as i32 }
}
