//! Counts the ways in which a strategy reaches a position, so that an estimate can count that position once.
//!
//! Each way places the same stones in another order. The opponents may place any of theirs, so it is enough to ask the
//! engine, at each position on the way, whether its choice is among the rest. Ways to a symmetric image are found only
//! if the root has that symmetry.

use std::collections::{BTreeSet, HashMap};

use nmoku::proving::Examiner;
use nmoku::{Move, Player, Position};

use crate::fault::Result;
use crate::graph::{Graph, wanted};
use crate::numbers::Node;

/// A count looks at no more positions than this. Ways that it misses make an estimate too high.
const MOST_POSITIONS: usize = 10_000;

/// The engine's strategy for a claim about a player's win, most of which is not grown.
pub(crate) struct Strategy<'a> {
    pub graph: &'a Graph,
    pub examiner: &'a mut Examiner,
    /// The node that it chose at each node that is not expanded.
    pub choices: &'a mut HashMap<i64, i64>,
    pub player: Player,
    pub claim: bool,
}

/// A search for the ways to one position.
struct Trace<'a> {
    end: &'a Position,
    /// Whether the end follows, by the stones.
    known: HashMap<Vec<Option<Player>>, bool>,
    /// The steps on those ways, as a count of stones and two nodes. So symmetric ways are one.
    steps: BTreeSet<(usize, i64, i64)>,
}

impl Strategy<'_> {
    /// The ways to a position that it is known to reach. One that has had no job is taken to be no leaf.
    pub fn ways_to(&mut self, end: &Position) -> Result<f64> {
        let mut trace = Trace { end, known: HashMap::new(), steps: BTreeSet::new() };
        let (mut root, last) = (self.graph.root().clone(), self.graph.node(end, self.player)?.id);
        let first = self.graph.node(&root, self.player)?;
        self.leads_to_end(&mut root, first, &mut trace)?;
        let mut ways = HashMap::from([(first.id, 1.0)]);
        for (_, parent, child) in trace.steps {
            *ways.entry(child).or_default() += ways.get(&parent).copied().unwrap_or(0.0);
        }
        Ok(ways.get(&last).copied().unwrap_or(1.0))
    }

    fn leads_to_end(&mut self, position: &mut Position, node: Node, trace: &mut Trace<'_>) -> Result<bool> {
        let (stones, end) = (position.stone_count(), trace.end);
        if stones == end.stone_count() {
            return Ok(true);
        }
        if let Some(&known) = trace.known.get(position.stones()) {
            return Ok(known);
        }
        let mover = Some(position.rules().player_at(stones));
        let leads_on =
            |&action: &Move| position.landing(action).is_some_and(|it| end.stones()[it.index()] == mover);
        let moves = Vec::from_iter(position.legal_moves().filter(leads_on));
        let is_leaf = !node.is_expanded && node.numbers.answer().is_some();
        if moves.is_empty() || is_leaf || trace.known.len() >= MOST_POSITIONS {
            return Ok(false);
        }
        let chooses = wanted(position, self.player) == self.claim;
        let (choice, mut is_on_way) = (chooses.then(|| self.choice(position, node)).transpose()?, false);
        for action in moves {
            position.play(action)?;
            let child = self.graph.node(position, self.player)?;
            if choice.is_none_or(|it| it == Some(child.id)) && self.leads_to_end(position, child, trace)? {
                trace.steps.insert((stones, node.id, child.id));
                is_on_way = true;
            }
            position.undo();
        }
        trace.known.insert(position.stones().to_vec(), is_on_way);
        Ok(is_on_way)
    }

    /// The node that the strategy goes to, if it has a move.
    fn choice(&mut self, position: &mut Position, node: Node) -> Result<Option<i64>> {
        if node.is_expanded {
            return Ok(self.graph.followed(node, true, self.claim)?.first().map(|edge| edge.child.id));
        }
        if let Some(&child) = self.choices.get(&node.id) {
            return Ok(Some(child));
        }
        position.play(self.examiner.first_choice(position, self.graph.leaves))?;
        let child = self.graph.node(position, self.player)?.id;
        position.undo();
        self.choices.insert(node.id, child);
        Ok(Some(child))
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeMap;

    use nmoku::Controls;
    use nmoku::proving::Leaves;

    use super::*;
    use crate::store::{Header, Store};

    #[test]
    fn the_ways_are_those_of_the_whole_strategy() {
        for (game, plies) in [("5x5,gravity", 9), ("4x4,k=4", 7), ("5x4,gravity,players=3", 7)] {
            let root = Position::new(&game.parse().unwrap());
            let (player, leaves) =
                (root.rules().player_at(root.stone_count()), Leaves { nodes: 100, are_fresh: false });
            let header = Header { position: root.clone(), favourite: player, leaf_nodes: 100, nodes: 0 };
            let graph = &Graph::new(Store::in_memory(header).ok().unwrap(), leaves);
            let examiner = &mut Examiner::new(root.rules(), &Controls::new().threads(1).memory_mib(1));
            let mut strategy =
                Strategy { graph, examiner, choices: &mut HashMap::new(), player, claim: true };
            let node = |position: &Position| graph.node(position, player).ok().unwrap();
            let mut ply = BTreeMap::from([(node(&root).id, (root, 1.0))]);
            for _ in 0..plies {
                for (mut position, ways) in std::mem::take(&mut ply).into_values() {
                    let (own, mut children) = (node(&position), BTreeMap::new());
                    let choice =
                        wanted(&position, player).then(|| strategy.choice(&mut position, own).ok().unwrap());
                    for action in position.legal_moves() {
                        let mut child = position.clone();
                        child.play(action).unwrap();
                        children.insert(node(&child).id, child);
                    }
                    children.retain(|&id, child| !child.is_over() && choice.is_none_or(|it| it == Some(id)));
                    for (id, child) in children {
                        ply.entry(id).or_insert((child, 0.0)).1 += ways;
                    }
                }
            }
            assert!(ply.values().any(|entry| entry.1 > 1.0), "{game} has no transposition");
            for (position, ways) in ply.values() {
                assert_eq!(strategy.ways_to(position).ok(), Some(*ways), "{game}: {position}");
            }
        }
    }
}
