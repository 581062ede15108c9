//! `nmoku analyze`.

use std::time::Duration;

use nmoku::engine::Engine;
use nmoku::{Cancel, Controls, Outcome, Position, Rules, Solver, Value};
use nmoku_session::{RankedMove, Ranking, ValueView};
use serde::Serialize;

use crate::failure::Result;
use crate::locale::words;
use crate::positions::{Query, Source};
use crate::{flags, output, progress};

/// How long estimates may take once Ctrl-C has cut an exact analysis short.
const ESTIMATE_TIME: Duration = Duration::from_millis(100);

/// Give the value of each move: exact, or with --time, estimated where the proof takes longer
#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    source: Source,

    #[command(flatten)]
    search: flags::Search,
}

struct Report {
    value: Value,
    ranking: Ranking,
    nodes: u64,
    elapsed: Duration,
}

/// With no clock the solver goes straight to the proofs. With one, the engine shares it between the moves.
enum Analyzer {
    Exact(Box<Solver>, Controls),
    Timed(Box<Engine>),
}

#[derive(Serialize)]
struct Answer<'a> {
    position: String,
    #[serde(flatten)]
    value: ValueView,
    moves: MoveAnswers<'a>,
    nodes: u64,
    seconds: f64,
}

#[derive(Serialize)]
struct MoveAnswer {
    r#move: String,
    #[serde(flatten)]
    value: ValueView,
}

/// Written a move at a time, since there may be a million.
struct MoveAnswers<'a>(&'a Rules, &'a Ranking);

impl Serialize for MoveAnswers<'_> {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error> {
        serializer.collect_seq(self.1.in_board_order().map(|entry| MoveAnswer {
            r#move: self.0.format_move(entry.action),
            value: ValueView::new(entry.value, entry.estimate),
        }))
    }
}

pub fn run(args: Args) -> Result {
    args.source.answer_each(
        |rules| Ok(Analyzer::new(rules, &args.search)),
        |analyzer, query| {
            let report = analyzer.analyze(&query.position)?;
            if args.source.json {
                output::print_json(&report.answer(&query.position))
            } else {
                output::print(report.text(query))
            }
        },
    )
}

impl Analyzer {
    fn new(rules: &Rules, search: &flags::Search) -> Self {
        // The bounds in a progress report are of one move, which would mislead here.
        let controls = search.controls().on_progress(progress::of_work);
        match search.time {
            Some(_) => Self::Timed(Box::new(Engine::new(rules, controls))),
            None => Self::Exact(Box::new(Solver::new(rules, controls.clone())), controls),
        }
    }

    fn analyze(&mut self, position: &Position) -> Result<Report> {
        match self {
            Self::Timed(engine) => {
                let analysis = engine.analyze(position)?;
                let ranking = Ranking::of_analysis(&analysis);
                Ok(Report {
                    value: analysis.value(),
                    ranking,
                    nodes: analysis.nodes(),
                    elapsed: analysis.elapsed(),
                })
            }
            Self::Exact(solver, controls) => {
                let solution = solver.analyze(position)?;
                let is_cut_short =
                    solution.moves().iter().any(|(_, value)| value.outcome() == Outcome::Unknown);
                let estimate = || {
                    let controls = controls.clone().cancel(Cancel::new()).time(ESTIMATE_TIME).memory_mib(8);
                    Engine::new(position.rules(), controls).analyze(position)
                };
                let ranking =
                    Ranking::of_solution(&solution, is_cut_short.then(estimate).transpose()?.as_ref());
                Ok(Report {
                    value: solution.value(),
                    ranking,
                    nodes: solution.nodes(),
                    elapsed: solution.elapsed(),
                })
            }
        }
    }
}

impl Report {
    fn answer<'a>(&'a self, position: &'a Position) -> Answer<'a> {
        Answer {
            position: position.to_string(),
            value: self.value.into(),
            moves: MoveAnswers(position.rules(), &self.ranking),
            nodes: self.nodes,
            seconds: self.elapsed.as_secs_f64(),
        }
    }

    fn text(&self, query: &Query) -> String {
        let (position, words) = (&query.position, words());
        let verdict = words.position_value(position, self.value);
        let mut text = if query.line.is_some() { query.with_answer(verdict) } else { verdict };
        if let Some(mover) = position.to_move() {
            let row = |entry: &RankedMove| {
                let score = words.score(entry.value).filter(|_| entry.estimate.is_none()).unwrap_or_default();
                let action = query.notation.format_move(position.rules(), entry.action);
                [String::new(), action, words.move_value(entry.evaluation()), score]
            };
            let shown = self.ranking.shown();
            let heading = if shown.len() < self.ranking.moves().len() {
                "analyze-best-heading"
            } else {
                "analyze-heading"
            };
            let table = output::table(&shown.iter().map(row).collect::<Vec<_>>());
            text += &format!("\n{}\n{table}", say!(heading, player = words.player(mover)));
        }
        text
    }
}
