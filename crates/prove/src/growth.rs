//! Hands out a proof's open positions as jobs, and takes in what they find.

use std::collections::{HashMap, HashSet};
use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use nmoku::proving::{self, Examiner, Finding, Job, Leaves, Proof};
use nmoku::{Controls, Error, Outcome, Player, Position};

use crate::export::export;
use crate::fault::{Fault, Result};
use crate::graph::{Graph, Stage, wanted};
use crate::numbers::{Node, by_promise};
use crate::parts::adopt;
use crate::store::{Header, Store};

const COMMIT_INTERVAL: Duration = Duration::from_millis(200);

/// How far a proof has come.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Report {
    /// For the player to move. It is unknown until the proof is finished.
    pub outcome: Outcome,
    /// The positions of a finished proof, or else all that are stored.
    pub positions: u64,
    /// The positions that the likeliest strategy has still to settle or to split.
    pub open: u64,
    /// The work of all runs.
    pub nodes: u64,
}

/// A proof that is growing in its file.
pub struct Growth {
    path: PathBuf,
    graph: Graph,
    /// The jobs that are out, by their nodes, each with the way to it.
    out: HashMap<i64, (Job, Trail)>,
    last_trail: Trail,
    /// Above 0 while most leaves are wins. It tells which side's moves will all be needed.
    lean: f64,
    last_commit: Instant,
}

/// The nodes from the root down, each with the answer that its mover wants.
type Trail = Vec<(i64, bool)>;

/// One look for a job.
struct Descent {
    player: Player,
    position: Position,
    trail: Trail,
    /// Whether to take a second move of the side that should need only one.
    may_speculate: bool,
    /// The nodes under which all that is wanted is already out.
    busy: HashSet<i64>,
}

enum Found {
    Job,
    Nothing,
    /// The node turned out to have an answer, by way of a transposition.
    Answer,
}

/// The report of the finished proof of this position that a file holds. None, if it holds no finished proof.
pub fn finished(path: &Path, position: &Position) -> std::result::Result<Option<Report>, Error> {
    let mut start = [0; Proof::HEADING.len()];
    let is_read = path.is_file() && File::open(path).and_then(|mut file| file.read_exact(&mut start)).is_ok();
    if !is_read || start != Proof::HEADING.as_bytes() {
        return Ok(None);
    }
    let checked = |proof: Proof| Ok((report_of(&proof)?, proof.position));
    let (report, found) = proving::read(path, |bytes| checked(Proof::from_bytes(bytes)?))?;
    Fault::unless_same(&found, position).map(|()| Some(report)).map_err(|fault| fault.in_file(path))
}

fn report_of(proof: &Proof) -> std::result::Result<Report, Error> {
    let positions = proof.check_strategies()?.positions;
    Ok(Report { outcome: proof.outcome, positions, open: 0, nodes: proof.nodes })
}

/// Takes finished proofs of other positions of the game into a proof, unless that is finished itself.
pub fn add_parts(
    path: &Path,
    position: &Position,
    leaves: Leaves,
    parts: &[PathBuf],
) -> std::result::Result<(), Error> {
    let read = |file: &PathBuf| {
        let part = proving::read(file, |bytes| {
            Proof::from_bytes(bytes).and_then(|it| it.check_strategies().map(|_| it))
        })?;
        let [found, wanted] = [&part.position, position].map(|each| Position::new(each.rules()));
        Fault::unless_same(&found, &wanted).map(|()| part).map_err(|fault| fault.in_file(file))
    };
    let parts = parts.iter().map(read).collect::<std::result::Result<Vec<Proof>, Error>>()?;
    if parts.is_empty() || finished(path, position)?.is_some() {
        return Ok(());
    }
    let mut growth = Growth::open(path, position, leaves)?;
    parts.iter().try_for_each(|part| adopt(&mut growth.graph, part)).map_err(|fault| fault.in_file(path))?;
    growth.close().map(drop)
}

/// Grows a proof in this process until it is finished or a limit comes. `update` is called after each job.
pub fn prove(
    path: &Path,
    position: &Position,
    leaves: Leaves,
    controls: &Controls,
    update: &mut dyn FnMut(Report),
) -> std::result::Result<Report, Error> {
    if let Some(report) = finished(path, position)? {
        return Ok(report);
    }
    let (mut growth, mut examiner) =
        (Growth::open(path, position, leaves)?, Examiner::new(position.rules(), controls));
    while let Some((ticket, job)) = growth.next_job()? {
        let Some(finding) = examiner.examine(&job) else { break };
        growth.accept(ticket, &finding)?;
        update(growth.report()?);
        if examiner.is_out() {
            break;
        }
    }
    growth.close()
}

impl Growth {
    /// Starts a proof, or goes on with an unfinished one.
    pub fn open(path: &Path, position: &Position, leaves: Leaves) -> std::result::Result<Self, Error> {
        Proof::check_size(position.rules())?;
        let favourite = Examiner::favourite(position, leaves);
        let header = Header { position: position.clone(), favourite, leaf_nodes: leaves.nodes, nodes: 0 };
        Ok(Self {
            path: path.to_owned(),
            graph: Graph::new(Store::open(path, header).map_err(|fault| fault.in_file(path))?, leaves),
            out: HashMap::new(),
            last_trail: Trail::new(),
            lean: 0.0,
            last_commit: Instant::now(),
        })
    }

    /// The next job and its ticket. None, if the proof is finished or must wait for the jobs that are out.
    pub fn next_job(&mut self) -> std::result::Result<Option<(i64, Job)>, Error> {
        self.choose().map_err(|fault| fault.in_file(&self.path))
    }

    /// Takes what a job found. Returns false, and changes nothing, if that ticket's finding was taken before.
    pub fn accept(&mut self, ticket: i64, finding: &Finding) -> std::result::Result<bool, Error> {
        let Some((job, trail)) = self.out.remove(&ticket) else { return Ok(false) };
        self.record(&job, &trail, finding).map(|()| true).map_err(|fault| fault.in_file(&self.path))
    }

    /// How far the proof has come.
    pub fn report(&self) -> std::result::Result<Report, Error> {
        let report = || {
            let (outcome, open) = match self.graph.stage()? {
                Stage::Asking(_, root) => (Outcome::Unknown, root.numbers.of(self.lean >= 0.0) as u64),
                Stage::Known(outcome) => (outcome, 0),
            };
            let store = &self.graph.store;
            Ok(Report { outcome, positions: store.position_count()?, open, nodes: store.header.nodes })
        };
        report().map_err(|fault: Fault| fault.in_file(&self.path))
    }

    /// Saves the work. A finished proof takes the database's place, once its strategies have been checked.
    pub fn close(self) -> std::result::Result<Report, Error> {
        let (report, in_file) = (self.report()?, |fault: Fault| fault.in_file(&self.path));
        self.graph.store.commit().map_err(in_file)?;
        if report.outcome == Outcome::Unknown {
            return Ok(report);
        }
        let proof = export(&self.graph, report.outcome).map_err(in_file)?;
        let report = report_of(&proof).map_err(|error| in_file(error.into()))?;
        drop(self.graph);
        proving::save(&self.path, &proof).map(|()| report)
    }

    fn record(&mut self, job: &Job, trail: &[(i64, bool)], finding: &Finding) -> Result<()> {
        self.graph.record(job, finding)?;
        let answer = self.graph.node(&job.position, job.player)?.numbers.answer();
        for &(id, wanted) in trail.iter().rev().skip(1) {
            self.graph.refresh(id, wanted)?;
            answer.map_or(Ok(()), |answer| self.graph.store.add_to_tally(id, answer))?;
        }
        if let Some(wins) = answer {
            self.lean = 0.98 * self.lean + if wins { 1.0 } else { -1.0 };
        }
        if self.last_commit.elapsed() >= COMMIT_INTERVAL {
            self.graph.store.commit()?;
            self.last_commit = Instant::now();
        }
        Ok(())
    }

    fn choose(&mut self) -> Result<Option<(i64, Job)>> {
        let mut may_speculate = false;
        while let Stage::Asking(player, root) = self.graph.stage()? {
            let (position, busy) = (self.graph.root().clone(), self.out.keys().copied().collect());
            let mut descent = Descent { player, position, trail: Trail::new(), may_speculate, busy };
            match self.descend(root, &mut descent)? {
                Found::Job => {
                    let Descent { position, trail, .. } = descent;
                    let (ticket, job) = (trail[trail.len() - 1].0, self.graph.job(&position, player)?);
                    if self.graph.node(&position, player)?.id != ticket {
                        return Err(Fault::damaged());
                    }
                    self.last_trail.clone_from(&trail);
                    self.out.insert(ticket, (job.clone(), trail));
                    return Ok(Some((ticket, job)));
                }
                Found::Nothing if may_speculate => break,
                Found::Nothing => may_speculate = true,
                Found::Answer => {}
            }
        }
        Ok(None)
    }

    /// Goes down to a position that nobody has looked at. If it finds one, the descent is left there.
    fn descend(&self, node: Node, descent: &mut Descent) -> Result<Found> {
        if descent.busy.contains(&node.id) {
            return Ok(Found::Nothing);
        }
        let wanted = wanted(&descent.position, descent.player);
        descent.trail.push((node.id, wanted));
        if !node.is_expanded {
            return Ok(Found::Job);
        }
        let current = self.last_trail.get(descent.trail.len()).map(|step| step.0);
        let needs_all = descent.may_speculate || wanted != (self.lean >= 0.0);
        let found = 'again: loop {
            let (numbers, edges) = self.graph.refresh(node.id, wanted)?;
            if numbers.answer().is_some() {
                break Found::Answer;
            }
            for edge in
                by_promise(&edges, wanted, current).into_iter().take(if needs_all { edges.len() } else { 1 })
            {
                descent.position.play(self.graph.action(&descent.position, edge))?;
                let found = self.descend(edge.child, descent)?;
                if let Found::Job = found {
                    return Ok(found);
                }
                descent.position.undo();
                if let Found::Answer = found {
                    continue 'again;
                }
            }
            descent.busy.insert(node.id);
            break Found::Nothing;
        };
        descent.trail.pop();
        Ok(found)
    }
}
