//! Depth-first proof-number search over a table that threads share.

use super::adviser::Adviser;
use super::draws::safe_zone;
use super::frame::Frame;
use super::keys::{Identity, Node};
use super::sequences::{Effort, Sequences};
use super::verdicts::{FOREVER, Subject, Verdict, Verdicts};
use crate::board::bit_set::BitSet;
use crate::board::line_sets::{ATTACKER, DEFENDER, LineSets, LineTable};
use crate::board::region::Region;
use crate::search::LONGEST_SEQUENCE;
use crate::search::{Cpu, Worker};

/// How hard a new position is searched for a forced sequence.
const LEAF_EFFORT: Effort = Effort { moves: LONGEST_SEQUENCE, nodes: 3000 };
const ADVISED_LEAF_NODES: u64 = 1000;
const NO_LIMITS: [f32; 2] = [f32::INFINITY; 2];
/// An adviser puts the best replies first. Once so many hold, the rest wait until the threat looks worth proving.
const ENOUGH_REPLIES: usize = 4;

pub(super) struct Search<'a, const C: usize, const L: usize> {
    grid: &'a LineTable<C, L>,
    verdicts: &'a Verdicts<C>,
    forcing: Sequences<'a, C, L>,
    pub worker: Worker<'a>,
    /// Whether pairing and potential may prove a draw.
    uses_shortcuts: bool,
    adviser: Option<Adviser<'a>>,
}

impl<'a, const C: usize, const L: usize> Search<'a, C, L> {
    pub fn new(
        grid: &'a LineTable<C, L>,
        verdicts: &'a Verdicts<C>,
        worker: Worker<'a>,
        uses_shortcuts: bool,
    ) -> Self {
        Self {
            grid,
            verdicts,
            forcing: Sequences::new(grid, LEAF_EFFORT.nodes),
            worker,
            uses_shortcuts,
            adviser: None,
        }
    }

    /// Takes its guesses from the engine's network. The region is that of the position that it will be asked about.
    pub fn advised(self, region: &'a Region) -> Self {
        Self { adviser: Some(Adviser::new(region)), forcing: self.forcing.sorted(), ..self }
    }

    /// Searches until the question is settled or the round is over.
    pub fn prove(&mut self, state: LineSets<C, L>, horizon: usize) -> Verdict<C> {
        let (node, subject) = self.root(state, horizon);
        match self.enter(&node, subject, None) {
            Ok(mut frame) => self.search(&mut frame, subject, NO_LIMITS),
            Err(settled) => settled,
        }
    }

    fn root(&self, state: LineSets<C, L>, horizon: usize) -> (Node<C, L>, Subject<C>) {
        let (node, keys) = (Node::new(self.grid, state), &self.verdicts.keys);
        (
            node,
            Subject { identity: keys.identify(&node, &mut keys.images(&node)), open: node.open(), horizon },
        )
    }

    /// Searches until the position is settled, a proof number reaches its limit, or the round is over.
    fn search(&mut self, frame: &mut Frame<C, L>, subject: Subject<C>, limits: [f32; 2]) -> Verdict<C> {
        let before = self.worker.meter.nodes();
        self.worker.claim(subject.identity.key.hash());
        let verdict = loop {
            if let Some(verdict) = frame.conclusion(self.grid) {
                break verdict;
            }
            let choice = frame.choose(|identity| self.worker.claims_on(identity.key.hash()));
            if choice.numbers[0] >= limits[0] || choice.numbers[1] >= limits[1] || self.worker.is_over() {
                break Verdict::Open(choice.numbers);
            }
            let Some(identity) = frame.children[choice.child].identity else {
                self.look_up(frame, choice.child, false);
                continue;
            };
            let cell = frame.children[choice.child].cell;
            self.adviser.iter_mut().for_each(|adviser| adviser.play(cell));
            let verdict = match self.enter_child(frame, choice.child, identity) {
                Ok((mut inner, subject)) => {
                    self.search(&mut inner, subject, frame.limits_for(&choice, limits))
                }
                Err(settled) => settled,
            };
            self.adviser.iter_mut().for_each(Adviser::undo);
            frame.children[choice.child].verdict = Some(verdict);
            frame.absorb(Some(cell), verdict);
        };
        self.worker.release(subject.identity.key.hash());
        self.record(subject, verdict, before)
    }

    /// Not inlined, to keep whole positions out of the recursion's stack frames.
    #[inline(never)]
    fn enter_child(
        &mut self,
        frame: &Frame<C, L>,
        index: usize,
        identity: Identity,
    ) -> Result<(Box<Frame<C, L>>, Subject<C>), Verdict<C>> {
        let node = frame.node.after(self.grid, Some(frame.children[index].cell));
        let subject = Subject { identity, open: node.open(), horizon: frame.child_horizon };
        Ok((self.enter(&node, subject, frame.children[index].verdict)?, subject))
    }

    /// A position's frame, or its verdict if it needs no search.
    fn enter(
        &mut self,
        node: &Node<C, L>,
        subject: Subject<C>,
        earlier: Option<Verdict<C>>,
    ) -> Result<Box<Frame<C, L>>, Verdict<C>> {
        // Another thread, or another order of moves, may have settled it since it was last looked up.
        match self.verdicts.get(subject).or(earlier).unwrap_or_else(|| self.assess(node, subject)) {
            verdict if verdict.settled().is_some() => Err(verdict),
            _ => Ok(self.expand(node, subject.horizon)),
        }
    }

    fn expand(&mut self, node: &Node<C, L>, horizon: usize) -> Box<Frame<C, L>> {
        let _ = self.worker.meter.tick();
        let (grid, keys, cpu) = (self.grid, &self.verdicts.keys, Cpu::best());
        let mut frame = cpu.run(
            #[inline(always)]
            || Frame::new(grid, keys, node, horizon, self.uses_shortcuts),
        );
        // If a pass loses to a forced sequence, only moves in its zone matter, and most of them lose to another.
        let mut is_threatened = false;
        if node.state.mover == DEFENDER && !frame.is_forced {
            let (passed, subject) = self.identify(&mut frame, None);
            let verdict = self.verdicts.get(subject).unwrap_or_else(|| self.assess(&passed, subject));
            is_threatened = matches!(verdict, Verdict::Won { .. });
            frame.absorb(None, verdict);
        }
        cpu.run(
            #[inline(always)]
            || match &mut self.adviser {
                Some(adviser) => adviser.add_children(&mut frame, is_threatened),
                None => frame.add_children(grid, is_threatened),
            },
        );
        let mut holding = 0;
        for index in 0..frame.children.len() {
            if !frame.is_refuted(frame.children[index].cell) {
                // Moves are first tried in order, so past one that the table lacks, it is unlikely to have more.
                let is_new = self.look_up(&mut frame, index, is_threatened);
                if let (Some(adviser), child) = (&mut self.adviser, &mut frame.children[index])
                    && is_threatened
                    && matches!(child.verdict, Some(Verdict::Assessed))
                {
                    child.verdict = Some(Verdict::Open(adviser.reply_numbers(child.cell)));
                    holding += 1;
                }
                if is_new || frame.success.is_some() || holding == ENOUGH_REPLIES {
                    break;
                }
            }
        }
        frame
    }

    fn identify(&self, frame: &mut Frame<C, L>, cell: Option<usize>) -> (Node<C, L>, Subject<C>) {
        Cpu::best().run(
            #[inline(always)]
            || {
                let node = frame.node.after(self.grid, cell);
                let identity = self.verdicts.keys.identify(&node, &mut frame.images);
                (node, Subject { identity, open: node.open(), horizon: frame.child_horizon })
            },
        )
    }

    /// Finds a child's key and what the table has on it. Returns whether there is still nothing known of it.
    #[inline(never)]
    fn look_up(&mut self, frame: &mut Frame<C, L>, index: usize, assesses: bool) -> bool {
        let _ = self.worker.meter.tick();
        let cell = frame.children[index].cell;
        let (node, subject) = self.identify(frame, Some(cell));
        if frame
            .children
            .iter()
            .filter_map(|child| child.identity)
            .any(|other| other.key == subject.identity.key)
        {
            frame.mirrored |= BitSet::single(cell);
            return false;
        }
        let assesses = assesses && !self.worker.is_over();
        let verdict = self.verdicts.get(subject).or_else(|| assesses.then(|| self.assess(&node, subject)));
        (frame.children[index].identity, frame.children[index].verdict) = (Some(subject.identity), verdict);
        verdict.inspect(|&verdict| frame.absorb(Some(cell), verdict)).is_none()
    }

    /// Applies and records the tests that need no search of quiet moves.
    fn assess(&mut self, node: &Node<C, L>, subject: Subject<C>) -> Verdict<C> {
        let (before, state, horizon) = (self.worker.meter.nodes(), &node.state, subject.horizon);
        let _ = self.worker.meter.tick();
        let near = state.within(self.grid, horizon);
        let nodes = if self.adviser.is_some() { ADVISED_LEAF_NODES } else { LEAF_EFFORT.nodes };
        let effort = Effort { moves: horizon.min(LEAF_EFFORT.moves), nodes };
        // Sequences see all the lines, near or not, because their zones must.
        let verdict = if near.live[ATTACKER].is_empty() {
            Verdict::Safe { zone: BitSet::NONE }
        } else if state.mover == DEFENDER {
            self.forcing
                .find(state, effort, &mut self.worker.meter)
                .map_or(Verdict::Assessed, |win| Verdict::Safe { zone: win.zones.0[0] })
        } else if let Some(zone) = Cpu::best().run(
            #[inline(always)]
            || if self.uses_shortcuts { safe_zone(self.grid, &near) } else { None },
        ) {
            Verdict::Safe { zone }
        } else if let Some(win) = self.forcing.find(state, effort, &mut self.worker.meter) {
            Verdict::Won { moves: win.moves, zone: win.zones.0[0] }
        } else if horizon <= 2 {
            // A win in two moves is a double threat, which is never missed.
            Verdict::Safe { zone: BitSet::ALL }
        } else {
            Verdict::Assessed
        };
        self.record(subject, verdict, before)
    }

    fn record(&mut self, subject: Subject<C>, verdict: Verdict<C>, nodes_before: u64) -> Verdict<C> {
        let verdict = match verdict {
            // Stones given to the attacker would bring lines within the horizon that the proof left out.
            Verdict::Safe { .. } if subject.horizon != FOREVER => Verdict::Safe { zone: subject.open },
            Verdict::Safe { zone } => Verdict::Safe { zone: zone & subject.open },
            Verdict::Won { moves, zone } => Verdict::Won { moves, zone: zone & subject.open },
            Verdict::Assessed | Verdict::Open(_) => verdict,
        };
        self.verdicts.put(subject, verdict, self.worker.meter.nodes() - nodes_before);
        self.worker.count_update();
        verdict
    }
}
