//! `nmoku analyze`.

use std::time::Duration;

use nmoku::engine::{Engine, Estimate};
use nmoku::{Cancel, Controls, Move, Outcome, Position, Rules, Solver, Value};
use serde::Serialize;

use crate::failure::Result;
use crate::positions::{Query, Source};
use crate::values::{self, ValueJson};
use crate::{flags, output, progress};

/// How long estimates may take once Ctrl-C has cut an exact analysis short.
const LAST_LOOK: Duration = Duration::from_millis(100);

/// A game with more moves than anyone would read lists only its best, unless it is asked for JSON.
const MOST_ROWS: usize = 1024;
const BEST_ROWS: usize = 20;

/// Give the value of each move: exact, or with --time, estimated where the proof takes longer
#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    source: Source,

    #[command(flatten)]
    search: flags::Search,
}

struct Findings {
    value: Value,
    moves: Vec<(Move, Value, Option<Estimate>)>,
    nodes: u64,
    elapsed: Duration,
}

/// With no clock the solver goes straight to the proofs. With one, the engine shares it between the moves.
enum Analyst {
    Exact(Box<Solver>, Controls),
    Timed(Box<Engine>),
}

#[derive(Serialize)]
struct Answer {
    position: String,
    #[serde(flatten)]
    value: ValueJson,
    moves: Vec<MoveAnswer>,
    nodes: u64,
    seconds: f64,
}

#[derive(Serialize)]
struct MoveAnswer {
    r#move: String,
    #[serde(flatten)]
    value: ValueJson,
    #[serde(skip_serializing_if = "Option::is_none")]
    estimate: Option<f64>,
}

pub fn run(args: Args) -> Result {
    args.source.answer_each(
        |rules| Ok(Analyst::new(rules, &args.search)),
        |analyst, query| {
            let findings = analyst.analyze(&query.position)?;
            if args.source.json {
                output::print_json(&findings.answer(&query.position))
            } else {
                output::print(findings.report(query))
            }
        },
    )
}

impl Analyst {
    fn new(rules: &Rules, search: &flags::Search) -> Self {
        // The bounds in a progress report are of one move, which would mislead here.
        let controls = search.controls().on_progress(progress::of_work);
        match search.time {
            Some(_) => Self::Timed(Box::new(Engine::new(rules, controls))),
            None => Self::Exact(Box::new(Solver::new(rules, controls.clone())), controls),
        }
    }

    fn analyze(&mut self, position: &Position) -> Result<Findings> {
        let (solution, controls) = match self {
            Self::Timed(engine) => {
                let analysis = engine.analyze(position)?;
                let moves = analysis
                    .moves()
                    .iter()
                    .map(|each| (each.action(), each.value(), each.estimate()))
                    .collect();
                return Ok(Findings {
                    value: analysis.value(),
                    moves,
                    nodes: analysis.nodes(),
                    elapsed: analysis.elapsed(),
                });
            }
            Self::Exact(solver, controls) => (solver.analyze(position)?, controls),
        };
        let mut moves: Vec<_> =
            solution.moves().iter().map(|&(action, value)| (action, value, None)).collect();
        if moves.iter().any(|(_, value, _)| value.outcome() == Outcome::Unknown) {
            let controls = controls.clone().cancel(Cancel::new()).time(LAST_LOOK).memory_mib(8);
            let glance = Engine::new(position.rules(), controls).analyze(position)?;
            for (entry, seen) in moves.iter_mut().zip(glance.moves()) {
                if entry.1.outcome() == Outcome::Unknown {
                    *entry = (seen.action(), seen.value(), seen.estimate());
                }
            }
        }
        Ok(Findings { value: solution.value(), moves, nodes: solution.nodes(), elapsed: solution.elapsed() })
    }
}

impl Findings {
    fn answer(&self, position: &Position) -> Answer {
        let describe = |&(action, value, estimate): &(Move, Value, Option<Estimate>)| MoveAnswer {
            r#move: position.rules().format_move(action),
            value: value.into(),
            estimate: estimate.map(Estimate::get),
        };
        Answer {
            position: position.to_string(),
            value: self.value.into(),
            moves: self.moves.iter().map(describe).collect(),
            nodes: self.nodes,
            seconds: self.elapsed.as_secs_f64(),
        }
    }

    fn report(mut self, query: &Query) -> String {
        let position = &query.position;
        let verdict = values::of_position(position, self.value);
        let mut text = if query.line.is_some() { query.with_answer(verdict) } else { verdict };
        if let Some(mover) = position.to_move() {
            let row = |&(action, value, estimate): &(Move, Value, Option<Estimate>)| {
                let score = values::score(value).filter(|_| estimate.is_none()).unwrap_or_default();
                [String::new(), position.rules().format_move(action), values::of_move(value, estimate), score]
            };
            let mut heading = "analyze-heading";
            if self.moves.len() > MOST_ROWS {
                self.moves.sort_by_cached_key(|&(_, value, estimate)| values::rank(value, estimate));
                self.moves.truncate(BEST_ROWS);
                heading = "analyze-best-heading";
            }
            let table = output::table(&self.moves.iter().map(row).collect::<Vec<_>>());
            text += &format!("\n{}\n{table}", say!(heading, player = values::player_name(mover)));
        }
        text
    }
}
