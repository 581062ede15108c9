//! The stored positions as a graph, in which transpositions and symmetric images are one node.

use std::collections::HashMap;

use nmoku::proving::{Finding, Job, Leaves, Orientations};
use nmoku::{Move, Outcome, Player, Position};

use crate::fault::Result;
use crate::numbers::{Edge, Node, Numbers};
use crate::store::Store;

/// The estimate that a first move may give up for each halving of the proof, by the symmetries that it keeps.
const PER_HALVING: f64 = 0.02;

pub(crate) struct Graph {
    pub store: Store,
    pub orientations: Orientations,
    pub leaves: Leaves,
}

/// What the root's answers leave to do.
#[derive(Clone, Copy)]
pub(crate) enum Stage {
    /// To find whether this player can force a win.
    Asking(Player, Node),
    Known(Outcome),
}

/// The answer that the player to move wants, when the question is whether `player` wins.
pub(crate) fn wanted(position: &Position, player: Player) -> bool {
    position.rules().player_at(position.stone_count()) == player
}

impl Graph {
    pub fn new(store: Store, leaves: Leaves) -> Self {
        Self { orientations: Orientations::new(store.header.position.rules()), store, leaves }
    }

    pub fn root(&self) -> &Position {
        &self.store.header.position
    }

    pub fn node(&self, position: &Position, player: Player) -> Result<Node> {
        self.store.node(player, &self.orientations.of(position).0)
    }

    /// A stored move as a move of this position.
    pub fn action(&self, position: &Position, edge: Edge) -> Move {
        Orientations::from_key(self.orientations.of(position).1, edge.action)
    }

    /// The root is no leaf, so that a book has a move there. Nor is a position that the first question had to split:
    /// the table may now have its answer, but no other solver would find that in a leaf's nodes.
    pub fn job(&self, position: &Position, player: Player) -> Result<Job> {
        let must_split = position == self.root() || self.store.is_split(&self.orientations.of(position).0)?;
        Ok(Job { position: position.clone(), player, leaves: self.leaves, must_split })
    }

    pub fn stage(&self) -> Result<Stage> {
        let (root, favourite) = (self.root(), self.store.header.favourite);
        let is_duel = root.rules().player_count() == 2;
        let rival = root.rules().players().find(|&player| is_duel && player != favourite);
        for player in [favourite].into_iter().chain(rival) {
            let node = self.node(root, player)?;
            match node.numbers.answer() {
                None => return Ok(Stage::Asking(player, node)),
                Some(true) if wanted(root, player) => return Ok(Stage::Known(Outcome::Win)),
                Some(true) => return Ok(Stage::Known(Outcome::Loss)),
                Some(false) => {}
            }
        }
        Ok(Stage::Known(if is_duel { Outcome::Draw } else { Outcome::NoForcedWin }))
    }

    /// Stores what a job found, unless its position has been dealt with since.
    pub fn record(&mut self, job: &Job, finding: &Finding) -> Result<()> {
        self.store.header.nodes += finding.nodes;
        let is_untouched = |node: Node| !node.is_expanded && node.numbers.answer().is_none();
        let (mut position, node) = (job.position.clone(), self.node(&job.position, job.player)?);
        if !is_untouched(node) {
            return Ok(());
        }
        if let Some(wins) = finding.wins {
            return self.store.set_numbers(node.id, Numbers::settled(wins));
        }
        let (map, wanted) = (self.orientations.of(&position).1, wanted(&position, job.player));
        let enough = finding.leads.iter().find(|lead| lead.wins == Some(wanted));
        let (mut edges, mut images) = (Vec::<Edge>::new(), HashMap::<i64, f64>::new());
        for lead in enough.map_or(&finding.leads[..], std::slice::from_ref) {
            position.play(lead.action)?;
            let key = self.orientations.of(&position).0;
            let child = self.store.node(job.player, &key)?;
            position.undo();
            if let Some(wins) = lead.wins.filter(|_| is_untouched(child))
                && !self.store.is_split(&key)?
            {
                self.store.set_numbers(child.id, Numbers::settled(wins))?;
            }
            *images.entry(child.id).or_default() += 1.0;
            if edges.iter().all(|edge| edge.child.id != child.id) {
                let action = Orientations::to_key(map, lead.action);
                edges.push(Edge { action, estimate: lead.estimate.into(), child });
            }
        }
        if position.stone_count() == 0 {
            edges.iter_mut().for_each(|edge| edge.estimate -= PER_HALVING * images[&edge.child.id].log2());
            edges.sort_by(|one, other| other.estimate.total_cmp(&one.estimate));
        }
        self.store.expand(node.id, &edges)?;
        self.refresh(node.id, wanted).map(drop)
    }

    /// The moves of an expanded node that a strategy for a claim has: the first that may keep it, or else all.
    pub fn followed(&self, node: Node, chooses: bool, claim: bool) -> Result<Vec<Edge>> {
        let mut edges = self.store.edges(node.id)?;
        if chooses {
            edges.retain(|edge| edge.child.numbers.answer() != Some(!claim));
            edges.truncate(1);
        }
        Ok(edges)
    }

    /// Works out an expanded node's numbers from those of its moves, and returns both.
    pub fn refresh(&self, id: i64, wanted: bool) -> Result<(Numbers, Vec<Edge>)> {
        let edges = self.store.edges(id)?;
        let numbers = Numbers::backed_up(&edges, wanted);
        self.store.set_numbers(id, numbers)?;
        Ok((numbers, edges))
    }
}
