//! Analysis and review for the browser, with what is known so far sent as it arrives.

use std::time::Duration;

use nmoku::Position;
use nmoku::engine::{Analysis, Engine, Estimate, MoveAnalysis, Review};
use nmoku_messages::message;
use serde::Serialize;
use serde_json::{Value, json};
use tokio::sync::watch;

use crate::app::App;
use crate::protocol::PositionText;
use crate::refusal::{Code, Refusal};
use crate::searches::off_thread;
use crate::visitor::Visitor;
use crate::{limits, store};

/// Where a search leaves its newest findings. Older ones that nobody has read are lost.
pub type Updates = watch::Sender<Value>;

/// Reads a position, unless it is that of a game that the visitor is playing with friends.
pub async fn permitted(app: &App, visitor: Option<Visitor>, text: PositionText) -> Result<Position, Refusal> {
    let position = off_thread(move || text.parse()).await?;
    // Every game starts from the empty board, and one forgotten invitation should not close that to study.
    let Some(visitor) = visitor.filter(|_| position.stone_count() > 0) else { return Ok(position) };
    let (game, stones) = (position.rules().to_string(), position.stone_count());
    let rivals = app.store.run(move |db| store::unfinished_with_friends(db, visitor, &game, stones)).await?;
    off_thread(move || {
        for stored in rivals {
            if *stored.restore()?.table.position() == position {
                return Err(Code::Forbidden.because(message!("analysis-off")));
            }
        }
        Ok(position)
    })
    .await
}

pub async fn analyze(app: &App, position: Position, updates: Updates) -> Result<Value, Refusal> {
    let lane = &app.searches.analyses;
    lane.run(limits::ANALYSIS_TIME, move |controls, _| {
        let report = |analysis: &Analysis| drop(updates.send_replace(describe_analysis(&position, analysis)));
        let analysis = Engine::new(position.rules(), controls).analyze_with(&position, report)?;
        Ok(describe_analysis(&position, &analysis))
    })
    .await
}

/// Reviews a game, or only its `last` moves.
pub async fn review(
    app: &App,
    game: Position,
    last: Option<usize>,
    updates: Updates,
) -> Result<Value, Refusal> {
    const SHORTEST: Duration = Duration::from_millis(10);
    let count = game.moves().len().min(last.unwrap_or(usize::MAX)).max(1);
    let each = (limits::REVIEW_TIME / count as u32).clamp(SHORTEST, Engine::REVIEW_TIME);
    let lane = &app.searches.analyses;
    lane.run(each, move |controls, cancel| {
        let start = std::time::Instant::now();
        let review = Engine::new(game.rules(), controls).review_with(&game, |review| {
            updates.send_replace(describe_review(&game, review));
            if review.moves().len() >= count || start.elapsed() > limits::REVIEW_TIME {
                cancel.cancel();
            }
        })?;
        Ok(describe_review(&game, &review))
    })
    .await
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "Value"))]
pub struct ValueView {
    #[cfg_attr(test, ts(type = r#""win" | "draw" | "loss" | "no-forced-win" | "unknown""#))]
    outcome: &'static str,
    plies: Option<usize>,
    estimate: Option<f64>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct MoveValue {
    r#move: String,
    cell: usize,
    best: bool,
    #[serde(flatten)]
    value: ValueView,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "Analysis"))]
pub struct AnalysisView {
    /// The best first.
    moves: Vec<MoveValue>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct ReviewedMove {
    number: usize,
    player: usize,
    r#move: String,
    best: String,
    mistake: bool,
    proven: bool,
    /// From -1 to 1, for its player.
    advantage: f64,
    /// Of the move played, for its player.
    value: ValueView,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "Review"))]
pub struct ReviewView {
    moves: Vec<ReviewedMove>,
}

fn describe_value(value: nmoku::Value, estimate: Option<Estimate>) -> ValueView {
    ValueView {
        outcome: value.outcome().as_str(),
        plies: value.plies(),
        estimate: estimate.map(Estimate::get),
    }
}

/// Greater is better: proven wins by speed, then draws and estimates, then proven losses by length.
fn merit(entry: &MoveAnalysis) -> f64 {
    let (low, high) = entry.value().bounds();
    let proven = f64::from((low + high).signum() + if low > 0 { low } else { high });
    entry.estimate().map_or(proven, Estimate::get)
}

fn describe_analysis(position: &Position, analysis: &Analysis) -> Value {
    let best = analysis.best();
    let is_best = |entry: &MoveAnalysis| {
        best.is_some_and(|best| {
            let is_exact_tie = best.value().score().is_some() && best.value() == entry.value();
            best.action() == entry.action() || is_exact_tie
        })
    };
    let mut moves = analysis.moves().to_vec();
    moves.sort_by(|a, b| is_best(b).cmp(&is_best(a)).then(merit(b).total_cmp(&merit(a))));
    let describe = |entry: &MoveAnalysis| {
        Some(MoveValue {
            r#move: position.rules().format_move(entry.action()),
            cell: position.landing(entry.action())?.index(),
            best: is_best(entry),
            value: describe_value(entry.value(), entry.estimate()),
        })
    };
    json!(AnalysisView { moves: moves.iter().filter_map(describe).collect() })
}

fn describe_review(game: &Position, review: &Review) -> Value {
    let moves = review.moves().iter().map(|entry| ReviewedMove {
        number: entry.number(),
        player: entry.player().number(),
        r#move: game.rules().format_move(entry.action()),
        best: game.rules().format_move(entry.best()),
        mistake: entry.is_mistake(),
        proven: entry.is_proven(),
        advantage: entry.advantage(),
        value: describe_value(entry.value(), entry.estimate()),
    });
    json!(ReviewView { moves: moves.collect() })
}
