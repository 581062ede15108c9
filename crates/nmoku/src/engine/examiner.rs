//! The work on one open position of a growing proof: the solver settles it, or the engine rates its moves.

use std::collections::HashSet;

use super::ranking::Scope;
use super::{Engine, Level};
use crate::game::SymmetricMoves;
use crate::proof::Claim;
use crate::search::Budget;
use crate::{Controls, Move, Player, Position, Rules, Solver};

/// The engine has one part in so many of a leaf's nodes, and so have the glances at all the moves together.
const SIDE_WORK: u64 = 16;
/// Where the solver forecasts its work, so many moves compete for up to so many leaves' nodes.
const RIVALS: usize = 8;
const RACE_LEAVES: u64 = 32;
/// The guide may take so many leaves' nodes.
const GUIDE_LEAVES: u64 = 1000;

/// How much of a proof is left to the solver at one position.
#[derive(Clone, Copy, Debug)]
pub struct Leaves {
    /// The nodes that it may take.
    pub nodes: u64,
    /// Whether it starts from an empty table each time, as it may have to when the proof is a book.
    pub are_fresh: bool,
}

impl Leaves {
    /// The nodes of a leaf unless the user gives them.
    pub const USUAL_NODES: u64 = 200_000;
}

/// Whether a player can force a win from a position.
#[derive(Clone, Debug)]
pub struct Job {
    /// The position, with the moves that lead to it from the proof's.
    pub position: Position,
    /// Whose win is in question.
    pub player: Player,
    /// When the solver gives up.
    pub leaves: Leaves,
    /// Whether its moves are wanted even if the solver could settle it.
    pub must_split: bool,
}

/// What is known of one move.
#[derive(Clone, Copy, Debug)]
pub struct Lead {
    /// The move.
    pub action: Move,
    /// From -1 to 1, for the player who makes it.
    pub estimate: f32,
    /// The answer after it, if a short search found it.
    pub wins: Option<bool>,
}

/// What a job came to.
#[derive(Clone, Debug)]
pub struct Finding {
    /// The solver's answer, if it had one.
    pub wins: Option<bool>,
    /// If it had none, every legal move, the most promising first.
    pub leads: Vec<Lead>,
    /// The nodes of the solver and the engine.
    pub nodes: u64,
}

/// A move in a race to be proven.
struct Rival {
    place: usize,
    position: Position,
    nodes: u64,
    forecast: f32,
}

/// Does the jobs of one game, with no book, and keeps its tables from one to the next.
pub struct Examiner {
    solver: Solver,
    /// For fresh leaves.
    forgetful: Solver,
    engine: Engine,
    clock: Budget,
}

impl Examiner {
    /// The limits in `controls` are for all jobs together.
    pub fn new(rules: &Rules, controls: &Controls) -> Self {
        let [solver, forgetful] = [controls.memory_bytes(), controls.memory_bytes() / 8].map(|bytes| {
            let mut solver = Solver::new(rules, controls.clone().memory_mib((bytes >> 20).max(1)));
            solver.set_book(false);
            solver
        });
        // With one thread, every run then grows the same proof.
        let engine = Engine::new(rules, Controls::new().seed(controls.seed.unwrap_or(0)));
        Self { solver, forgetful, engine, clock: Budget::start(controls) }
    }

    /// Sets the limits of the jobs from now on.
    pub fn restart(&mut self, controls: &Controls) {
        self.clock = Budget::start(controls);
    }

    /// The nodes since the start.
    pub fn nodes(&self) -> u64 {
        self.clock.nodes()
    }

    /// Whether there is a limit of time or nodes.
    pub fn is_limited(&self) -> bool {
        self.clock.controls().is_limited()
    }

    /// Whether a limit has been reached.
    pub fn is_out(&self) -> bool {
        self.clock.is_out()
    }

    /// Whose win to ask about first: of two players the one whom the engine prefers, and otherwise the next.
    pub fn favourite(position: &Position, leaves: Leaves) -> Player {
        let mover = position.next_player();
        let opponent = position.rules().schedule().opponent(mover).filter(|_| !position.is_over());
        let leads = || {
            Self::new(position.rules(), &Controls::new().memory_mib(1))
                .leads(position, leaves.nodes.min(50_000) / 4)
        };
        opponent.filter(|_| leads()[0].estimate < 0.0).unwrap_or(mover)
    }

    /// Does a job, unless a limit comes first.
    pub fn examine(&mut self, job: &Job) -> Option<Finding> {
        let (before, mut position) = (self.nodes(), job.position.clone());
        let may_be_leaf = !job.must_split || position.is_over();
        let wins = may_be_leaf.then(|| self.solve(job, &position, job.leaves.nodes)).flatten();
        let mut leads = Vec::new();
        if wins.is_none() && !self.is_out() {
            leads = self.leads(&position, job.leaves.nodes / SIDE_WORK);
            // Most moves are blunders that a glance settles. Where no search came first, there is more to spend.
            let shares = (leads.len() as u64 * if may_be_leaf { SIDE_WORK } else { 1 }).max(SIDE_WORK);
            let glance = job.leaves.nodes.div_ceil(shares);
            let wanted = Claim { player: job.player, wins: position.next_player() == job.player };
            let is_enough = leads.iter_mut().any(|lead| {
                lead.wins = position.play(lead.action).ok().and_then(|_| self.solve(job, &position, glance));
                position.undo();
                lead.wins == Some(wanted.wins)
            });
            if job.leaves.are_fresh && !is_enough {
                self.guide(job, wanted, &mut leads);
            } else if wanted.wins && !is_enough && self.solver.forecast(&position, job.player).is_some() {
                self.race(job, &mut leads);
            }
        }
        (wins.is_some() || !self.is_out()).then(|| Finding { wins, leads, nodes: self.nodes() - before })
    }

    /// The move that a job would put first, before it asks the solver about any.
    pub fn first_choice(&mut self, position: &Position, leaves: Leaves) -> Move {
        self.leads(position, leaves.nodes / SIDE_WORK)[0].action
    }

    fn solve(&mut self, job: &Job, position: &Position, nodes: u64) -> Option<bool> {
        let solver = if job.leaves.are_fresh { &mut self.forgetful } else { &mut self.solver };
        if job.leaves.are_fresh {
            solver.clear();
        }
        self.clock.share(1.0, Some(nodes), |part| solver.wins(position, job.player, part))
    }

    /// Puts first a move that is known to be good. With fresh leaves a bad one would take very long to refute.
    fn guide(&mut self, job: &Job, wanted: Claim, leads: &mut [Lead]) {
        let moves: Vec<Move> = leads.iter().map(|lead| lead.action).collect();
        let good = self.clock.share(1.0, Some(job.leaves.nodes.saturating_mul(GUIDE_LEAVES)), |part| {
            self.solver.wins(&job.position, job.player, part).filter(|&wins| wins == wanted.wins)?;
            self.solver.move_that_keeps(wanted, &job.position, &moves, part)
        });
        if let Some(place) = moves.iter().position(|&action| Some(action) == good) {
            leads.iter_mut().for_each(|lead| lead.estimate = -1.0);
            leads[..=place].rotate_right(1);
            leads[0].estimate = 1.0;
        }
    }

    /// Puts first the move that is proven soonest, or seems nearest to it. The engine knows which moves win, but not
    /// which win simply. Turns go to the least forecast, weighted by the work so far, since a forecast may mislead.
    fn race(&mut self, job: &Job, leads: &mut [Lead]) {
        let moves: Vec<Move> = job.position.legal_moves().collect();
        let (sets, mut seen) = (SymmetricMoves::new(&job.position, &moves), HashSet::new());
        let enter = |(place, lead): (usize, &Lead)| {
            let mut position = job.position.clone();
            let is_new = seen.insert(sets.representative(lead.action)) && position.play(lead.action).is_ok();
            (is_new && lead.wins.is_none()).then_some(Rival { place, position, nodes: 0, forecast: 0.0 })
        };
        let mut rivals: Vec<Rival> = leads.iter().enumerate().filter_map(enter).take(RIVALS).collect();
        let (most, mut left) = (job.leaves.nodes, job.leaves.nodes.saturating_mul(RACE_LEAVES));
        let weighted = |rival: &Rival| rival.forecast * (rival.nodes as f32).sqrt();
        while let Some(rival) =
            rivals.iter_mut().min_by(|one, other| weighted(one).total_cmp(&weighted(other)))
        {
            let turn = rival.nodes.clamp(most.div_ceil(SIDE_WORK), most);
            let wins = self.solve(job, &rival.position, turn);
            let forecast = self.solver.forecast(&rival.position, job.player).filter(|_| wins.is_none());
            (rival.nodes, rival.forecast) = (rival.nodes + turn, forecast.unwrap_or(f32::INFINITY));
            (leads[rival.place].wins, left) = (wins, left.saturating_sub(turn));
            if wins == Some(true) || left == 0 || self.is_out() {
                break;
            }
        }
        if let Some(&Rival { place, .. }) =
            rivals.iter().min_by(|one, other| one.forecast.total_cmp(&other.forecast))
        {
            leads[place].estimate = leads[0].estimate;
            leads[..=place].rotate_right(1);
        }
    }

    fn leads(&mut self, position: &Position, nodes: u64) -> Vec<Lead> {
        let request = self.engine.request(position, Scope::Best, Level::MAX);
        let ranking = self.engine.rank(request, &self.clock, 1.0, Some(nodes.max(200)));
        let lead = |action| Lead { action, estimate: ranking.estimate(action), wins: None };
        ranking.in_order(position).into_iter().map(lead).collect()
    }
}
