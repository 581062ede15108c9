//! An estimate of a proof's cost, from a sample of each ply in which every position counts for all that it stands for.
//!
//! Knuth's independent paths are off by orders of magnitude on a deep tree, where a few dear ones make the sum. So the
//! paths go down together, and are drawn anew at each ply from the moves of them all (stochastic enumeration).

use std::collections::{BTreeMap, HashMap};
use std::path::Path;

use nmoku::proving::{Examiner, Leaves, Proof};
use nmoku::{Controls, Error, Player, Position};
use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

use crate::fault::{Fault, Result};
use crate::graph::{Graph, Stage, wanted};
use crate::numbers::{Edge, Node};
use crate::store::{Header, Store};
use crate::transpositions::Strategy;

/// How far the method itself may be off, either way. It misses what the solver's table shares, and most choices that fail.
const BIAS: f64 = 3.0;
/// The paths go in at least so many groups, whose spread gives the error.
const GROUPS: u64 = 4;
/// Beyond this estimate the engine cannot tell which win is the cheaper.
const CLEAR: f64 = 0.93;
/// A ply that can add less than this share of the cost so far gets fewer paths.
const SLIGHT: f64 = 0.2;

/// What a proof should cost.
#[derive(Clone, Copy, Debug)]
pub struct Estimate {
    /// The nodes of the whole proof.
    pub nodes: f64,
    /// Two standard errors of the logarithm each way, widened for what the paths cannot show.
    pub range: [f64; 2],
    /// The nodes if a position were proved again for each way to reach it.
    pub tree_nodes: f64,
    /// The paths that were finished.
    pub paths: u64,
    /// The positions that went against the strategy. If they are many, the engine's choices or its favourite are wrong.
    pub refuted: u64,
    /// The nodes that the sampling took.
    pub spent: u64,
}

struct Sampler {
    graph: Graph,
    examiner: Examiner,
    rng: Xoshiro256PlusPlus,
    /// What each node's job took.
    costs: HashMap<i64, u64>,
    /// As in [`Strategy`].
    choices: HashMap<i64, i64>,
}

/// Where a path has got to.
struct Tip {
    position: Position,
    /// How many paths of the whole tree it stands for, and how many positions those are.
    paths: f64,
    positions: f64,
    /// How dear a position of them may be, beside the others of this ply.
    doubt: f64,
}

/// What one group of paths came to.
struct Sample {
    player: Player,
    paths: u64,
    nodes: f64,
    tree_nodes: f64,
    refuted: u64,
}

/// Samples so many paths, or as many as the limits allow. None, if they allow none.
///
/// `update` is told how many are done.
pub fn estimate(
    position: &Position,
    leaves: Leaves,
    (paths, seed): (u64, u64),
    controls: &Controls,
    update: &mut dyn FnMut(u64),
) -> std::result::Result<Option<Estimate>, Error> {
    Proof::check_size(position.rules())?;
    let favourite = Examiner::favourite(position, leaves);
    let header = Header { position: position.clone(), favourite, leaf_nodes: leaves.nodes, nodes: 0 };
    let run = || {
        let mut sampler = Sampler {
            graph: Graph::new(Store::in_memory(header)?, leaves),
            examiner: Examiner::new(position.rules(), controls),
            rng: Xoshiro256PlusPlus::seed_from_u64(seed),
            costs: HashMap::new(),
            choices: HashMap::new(),
        };
        let (mut samples, mut done) = (Vec::new(), 0);
        while let Stage::Asking(player, _) = sampler.graph.stage()? {
            // Under a limit the groups start small, so that it leaves some finished.
            let most = if sampler.examiner.is_limited() { (2 * done).max(1) } else { paths };
            let size = most.min(paths.div_ceil(GROUPS)).min(paths - done);
            let is_wanted = size > 0 && !sampler.examiner.is_out();
            let sample = is_wanted.then(|| sampler.sample(player, size, &mut || update(done)));
            let Some(sample) = sample.transpose()?.flatten() else {
                return Ok(sampler.summary(&samples, Some(player)));
            };
            samples.push(sample);
            done += size;
        }
        Ok(sampler.summary(&samples, None))
    };
    run().map_err(|fault: Fault| fault.in_file(Path::new(":memory:")))
}

impl Sampler {
    /// Follows the strategy by which a player would win, or else, for the second to be asked about, would not.
    fn sample(&mut self, player: Player, paths: u64, update: &mut dyn FnMut()) -> Result<Option<Sample>> {
        let (claim, mut trail) = (player == self.graph.store.header.favourite, Vec::new());
        let mut sample = Sample { player, paths, nodes: 0.0, tree_nodes: 0.0, refuted: 0 };
        let mut tips =
            vec![Tip { position: self.graph.root().clone(), paths: 1.0, positions: 1.0, doubt: 1.0 }];
        while !tips.is_empty() {
            let mut next = BTreeMap::<i64, Tip>::new();
            for mut tip in tips {
                update();
                let Some(node) = self.examined(&tip.position, player)? else { return Ok(None) };
                let wanted = wanted(&tip.position, player);
                // A leaf is not known to be reached by other ways, which the solver may settle sooner.
                if node.is_expanded {
                    let Self { graph, examiner, choices, .. } = self;
                    let ways = Strategy { graph, examiner, choices, player, claim }.ways_to(&tip.position)?;
                    tip.positions = tip.paths / ways;
                }
                let cost = self.costs.get(&node.id).copied().unwrap_or(0) as f64;
                sample.nodes += tip.positions * cost;
                sample.tree_nodes += tip.paths * cost;
                sample.refuted += u64::from(node.numbers.answer() == Some(!claim));
                if node.is_expanded {
                    trail.push((node.id, wanted));
                    self.branch(&tip, node, wanted == claim, claim, &mut next)?;
                }
            }
            let most = next.values().map(|tip| tip.positions).sum::<f64>() * self.graph.leaves.nodes as f64;
            let share = (most / (SLIGHT * sample.nodes).max(1.0)).min(1.0);
            tips = draw(&mut self.rng, next.into_values().collect(), (paths as f64 * share).ceil());
        }
        for (id, wanted) in trail.into_iter().rev() {
            self.graph.refresh(id, wanted)?;
        }
        Ok((!self.examiner.is_out()).then_some(sample))
    }

    /// A position's node once its job is done, unless a limit comes first.
    fn examined(&mut self, position: &Position, player: Player) -> Result<Option<Node>> {
        let node = self.graph.node(position, player)?;
        if node.is_expanded || node.numbers.answer().is_some() {
            return Ok(Some(node));
        }
        let job = self.graph.job(position, player)?;
        let Some(finding) = self.examiner.examine(&job) else { return Ok(None) };
        self.graph.record(&job, &finding)?;
        self.costs.insert(node.id, finding.nodes);
        self.graph.node(position, player).map(Some)
    }

    /// Adds the positions to which the strategy goes on, by their nodes.
    fn branch(
        &self,
        tip: &Tip,
        node: Node,
        chooses: bool,
        claim: bool,
        next: &mut BTreeMap<i64, Tip>,
    ) -> Result<()> {
        // An answer that was found by an earlier path is no reason to stop: its cost must count again.
        let is_work =
            |edge: &Edge| edge.child.numbers.answer().is_none() || self.costs.contains_key(&edge.child.id);
        for (edge, place) in self.graph.followed(node, chooses, claim)?.into_iter().filter(is_work).zip(1..) {
            let mut position = tip.position.clone();
            position.play(self.graph.action(&position, edge))?;
            // Close positions and the replies that the engine likes are the dear ones.
            let lead = (if chooses { edge.estimate } else { -edge.estimate }).clamp(0.0, CLEAR);
            let doubt = (1.0 - lead) / (1.0 + lead) / f64::from(place).sqrt();
            let known =
                next.entry(edge.child.id).or_insert(Tip { position, paths: 0.0, positions: 0.0, doubt });
            (known.paths, known.positions) = (known.paths + tip.paths, known.positions + tip.positions);
        }
        Ok(())
    }

    /// `open` is the player who is still in question. Without one, the paths have made a whole proof.
    fn summary(&self, samples: &[Sample], open: Option<Player>) -> Option<Estimate> {
        let (paths, spent) = (samples.iter().map(|sample| sample.paths).sum(), self.examiner.nodes());
        let refuted = samples.iter().map(|sample| sample.refuted).sum();
        let groups = Vec::from_iter(samples.iter().filter(|sample| Some(sample.player) == open));
        let total: f64 = groups.iter().map(|group| group.paths as f64).sum();
        let mean = |of: &dyn Fn(&Sample) -> f64| -> f64 {
            groups.iter().map(|group| of(group) * group.paths as f64 / total).sum()
        };
        let (sampled, jobs) = (mean(&|group| group.nodes), self.costs.values().sum::<u64>() as f64);
        let nodes = sampled.max(jobs).max(1.0);
        // One group says nothing of the spread, and is taken to be as unsure as any mean can be.
        let error = match groups.len() {
            0 => 0.0,
            1 => 1.0,
            count => (mean(&|group| (group.nodes - sampled).powi(2)) / (count - 1) as f64).sqrt() / nodes,
        };
        let (factor, tree_nodes) = (BIAS * (2.0 * error).exp(), mean(&|group| group.tree_nodes).max(nodes));
        let range = [nodes / factor, nodes * factor];
        (paths > 0).then_some(Estimate { nodes, range, tree_nodes, paths, refuted, spent })
    }
}

/// Keeps so many, each by its share of the likely cost, and makes them stand for the rest.
fn draw(rng: &mut Xoshiro256PlusPlus, mut tips: Vec<Tip>, mut places: f64) -> Vec<Tip> {
    let worth = |tip: &Tip| tip.positions * tip.doubt;
    tips.sort_by(|one, other| worth(other).total_cmp(&worth(one)));
    let (mut rest, mut filled): (f64, f64) = (tips.iter().map(worth).sum(), rng.random());
    tips.retain_mut(|tip| {
        let chance = places * worth(tip) / rest.max(worth(tip));
        if chance >= 1.0 {
            (places, rest) = (places - 1.0, rest - worth(tip));
            return true;
        }
        (tip.paths, tip.positions, filled) = (tip.paths / chance, tip.positions / chance, filled + chance);
        let is_kept = filled >= 1.0;
        filled = filled.fract();
        is_kept
    });
    tips
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn those_that_are_drawn_stand_for_all_on_average() {
        let (position, rng) =
            (Position::new(&"3x3".parse().unwrap()), &mut Xoshiro256PlusPlus::seed_from_u64(1));
        let tip = |size: u32| Tip {
            position: position.clone(),
            paths: 1.0,
            positions: f64::from(size * size),
            doubt: 1.0,
        };
        let mut paths = 0.0;
        for _ in 0..4000 {
            let drawn = draw(rng, (3..=12).map(tip).collect(), 6.0);
            assert_eq!(drawn.len(), 6);
            assert!((drawn.iter().map(|tip| tip.positions).sum::<f64>() - 645.0).abs() < 1e-6);
            paths += drawn.iter().map(|tip| tip.paths).sum::<f64>() / 4000.0;
        }
        assert!((paths - 10.0).abs() < 0.2, "{paths}");
    }
}
