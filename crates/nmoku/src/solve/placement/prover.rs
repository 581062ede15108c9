//! The questions that narrow a position's bounds, and the methods that take turns at them.

use super::adviser::Adviser;
use super::guided::{Guide, Guided, Name, Prospect, Prospects};
use super::keys::Keys;
use super::proof::Search;
use super::sequences::{Effort, Sequences};
use super::verdicts::{FOREVER, Verdict, Verdicts};
use crate::board::bit_set::BitSet;
use crate::board::line_sets::{DEFENDER, LineTable};
use crate::board::region::Region;
use crate::engine::ranker::is_space;
use crate::search::LONGEST_SEQUENCE;

use crate::game::{FastPath, fast_path};
use crate::search::transposition::RecordTable;
use crate::search::{Bounds, Budget, Goal, Memory, Meter, Round};
use crate::solve::dovetail::{Finding, Offer, SHORTEST_ROUND, take_turns};
use crate::solve::prover::{Prover, Question};
use crate::{Player, Position, Rules};

/// Every rule here needs turns that alternate, and an extra stone that never harms its owner.
pub(crate) const PATH: FastPath = fast_path!("placement": PLACEMENT | WRAP);

/// The guided search has so many times the share of another method, and long rounds from the first, where the network
/// gives the attacker this advantage: odds of 3 to 1.
const FAVOURED_SHARE: u64 = 256;
const FAVOURED_ADVANTAGE: f32 = 0.55;
/// In space it is the full search that has the network, and so many times the share, for the side that is ahead.
const ADVISED_SHARE: u64 = 16;

/// The first `Some` of a function over the sizes of grid, which are words of cells and words of lines.
macro_rules! on_smallest_grid {
    ($function:ident $arguments:tt) => {
        $function::<1, 2> $arguments.or_else(|| $function::<4, 9> $arguments).or_else(|| $function::<8, 32> $arguments)
    };
}
pub(super) use on_smallest_grid;

/// The prover for this game, if it is one of this family.
pub(crate) fn prover(rules: &Rules, memory: usize) -> Option<Box<dyn Prover>> {
    fn sized<const C: usize, const L: usize>(rules: &Rules, memory: usize) -> Option<Box<dyn Prover>> {
        Some(Box::new(Placement::<C, L>::new(rules, memory)?))
    }
    on_smallest_grid!(sized(rules, memory))
}

pub(super) struct Placement<const C: usize, const L: usize> {
    pub grid: LineTable<C, L>,
    pub verdicts: Verdicts<C>,
}

/// A way to learn whether one side can reach a score.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Method {
    /// Forced sequences alone, from the root, with more nodes than a leaf gets.
    Sequences,
    /// The attacker's likely moves alone, by the engine's network.
    Guided {
        is_favoured: bool,
    },
    /// The game in which the defender's lines count for nothing. If it holds there, it holds with them.
    Blocking,
    Full,
    /// The same, with proof numbers from the engine's network.
    Advised,
}

#[derive(Clone, Copy, PartialEq, Eq)]
struct Task {
    attacker: Player,
    /// Above 0, as the attacker sees it.
    score: i32,
    method: Method,
}

/// The first player's advantage, in games that have a guide or an adviser.
fn outlook(position: &Position, region: Option<&Region>) -> Option<f32> {
    if Guide::suits(position.rules()) {
        return Some(Guide::new(position).outlook());
    }
    let advantage = Adviser::new(region?).advantage();
    Some(if position.next_player().index() == 0 { advantage } else { -advantage })
}

fn offers(question: Question<'_>, outlook: Option<f32>, bounds: Bounds) -> Vec<Offer<Task>> {
    let mut offers = Vec::new();
    let Some(opponent) = question.position.rules().schedule().opponent(question.hero) else { return offers };
    for (first_lane, attacker, bounds) in [(0, question.hero, bounds), (5, opponent, bounds.negated())] {
        let (share, next) = (if attacker == question.hero { 16 } else { 4 }, bounds.low.max(0) + 1);
        let mut offer = |lane: usize, score: i32, method: Method, share: u64| {
            offers.push(Offer { task: Task { attacker, score, method }, lane: first_lane + lane, share });
        };
        if next > bounds.high {
            continue;
        }
        if attacker == question.hero {
            offer(0, next, Method::Sequences, share);
        }
        let advantage = outlook.map(|outlook| if attacker.index() == 0 { outlook } else { -outlook });
        let is_ahead_by = |lead: f32| next == 1 && advantage.is_some_and(|advantage| advantage > lead);
        let is_guided = Guide::suits(question.position.rules());
        if is_guided && next == 1 {
            let is_favoured = is_ahead_by(FAVOURED_ADVANTAGE);
            offer(
                4,
                next,
                Method::Guided { is_favoured },
                share * if is_favoured { FAVOURED_SHARE } else { 1 },
            );
        }
        if next == 1 {
            offer(1, next, Method::Blocking, share);
        }
        match !is_guided && is_ahead_by(0.0) {
            true => offer(2, next, Method::Advised, share * ADVISED_SHARE),
            false => offer(2, next, Method::Full, share),
        }
        // Ruling out the quickest wins is cheap, and is what a solve that runs out of time can report.
        if question.goal == Goal::Score && next < bounds.high {
            offer(3, bounds.high, Method::Full, if next == 1 { share / 4 } else { share * 2 });
        }
    }
    offers
}

impl<const C: usize, const L: usize> Placement<C, L> {
    pub fn new(rules: &Rules, memory: usize) -> Option<Self> {
        let grid = PATH.suits(rules.traits()).then(|| LineTable::new(rules))??;
        Some(Self {
            grid,
            verdicts: Verdicts { table: RecordTable::new(rules, memory), keys: Keys::new(rules) },
        })
    }

    /// Works on a task for one round. `region` is the position's, in games that have an adviser.
    fn attempt(
        &mut self,
        question: Question<'_>,
        region: Option<&Region>,
        task: Task,
        nodes: u64,
        budget: &Budget,
    ) -> Option<Finding> {
        let mut state = self.grid.state(question.position, task.attacker);
        let (schedule, ply) = (question.position.rules().schedule(), question.position.stone_count());
        let horizon =
            if task.score == 1 { FOREVER } else { schedule.stones_within(task.attacker, ply, task.score) };
        let proven = |low: i32, high: i32| {
            let bounds = Bounds { low, high };
            Finding::Proven(if task.attacker == question.hero { bounds } else { bounds.negated() })
        };
        let won = |moves: usize| proven(schedule.score_in(task.attacker, ply, moves).max(1), i32::MAX);
        let batch = LineTable::<C, L>::BATCH;
        match task.method {
            Method::Sequences => {
                let (mut sequences, moves) =
                    (Sequences::<C, L>::new(&self.grid, nodes), horizon.min(LONGEST_SEQUENCE));
                return match sequences.shortest(
                    &state,
                    Effort { moves, nodes },
                    &mut Meter::new(budget, batch),
                ) {
                    Some(sequence) => Some(won(sequence.moves)),
                    None => (!sequences.was_cut_short()).then_some(Finding::Exhausted),
                };
            }
            Method::Guided { is_favoured } => {
                let nodes = nodes.max(u64::from(is_favoured) * FAVOURED_SHARE * SHORTEST_ROUND);
                let updates = self.verdicts.table.make_room(nodes / 16, budget);
                let round = Round { budget, nodes, updates, batch };
                return round.run(0..round.threads(), |_, worker| {
                    match Guided::new(&self.grid, &self.verdicts.table, worker, question, task.attacker)
                        .prove()
                    {
                        Prospect::Won(_) => Some(proven(1, i32::MAX)),
                        Prospect::Open(guess) => (guess.cost >= f32::MAX).then_some(Finding::Exhausted),
                    }
                });
            }
            Method::Blocking => state.live[DEFENDER] = BitSet::NONE,
            Method::Full | Method::Advised => {}
        }
        let region = region.filter(|_| task.method == Method::Advised);
        let updates = self.verdicts.table.make_room(nodes / 16, budget);
        let round = Round { budget, nodes, updates, batch };
        round.run(0..round.threads(), |_, worker| {
            let search = Search::new(&self.grid, &self.verdicts, worker, question.uses_shortcuts);
            match region.into_iter().fold(search, Search::advised).prove(state, horizon) {
                Verdict::Won { .. } if task.method == Method::Blocking => Some(Finding::Exhausted),
                Verdict::Won { moves, .. } => Some(won(moves)),
                Verdict::Safe { .. } => Some(proven(-i32::MAX, task.score - 1)),
                Verdict::Assessed | Verdict::Open(_) => None,
            }
        })
    }
}

impl<const C: usize, const L: usize> Prover for Placement<C, L> {
    fn narrow(&mut self, mut question: Question<'_>, budget: &Budget) -> Bounds {
        // If the second player had a winning strategy, the first could make any move and then follow it.
        if question.position.stone_count() == 0 {
            question.known.low = question.known.low.max(0);
        }
        let position = question.position;
        let region = is_space(position.rules()).then(|| Region::new(position, |_| false, budget));
        let outlook = outlook(position, region.as_ref());
        take_turns(
            question,
            budget,
            |bounds| offers(question, outlook, bounds),
            |task, nodes| self.attempt(question, region.as_ref(), task, nodes, budget),
        )
    }

    fn forecast(&self, position: &Position, player: Player) -> Option<f32> {
        match Prospects(&self.verdicts.table).get(Name::new(position, player))? {
            Prospect::Open(guess) => Some(guess.cost),
            Prospect::Won(_) => Some(0.0),
        }
    }

    fn clear(&mut self) {
        self.verdicts.table.clear();
    }

    fn layout(&self) -> &'static str {
        "placement 1"
    }

    fn memory(&mut self) -> &mut Memory {
        self.verdicts.table.memory()
    }
}
