//! Analysis and review for the browser, with what is known so far sent as it arrives.

use std::time::Duration;

use nmoku::Position;
use nmoku::engine::{Analysis, Engine};
use nmoku_messages::message;
use nmoku_session::Ranking;
use nmoku_session::view::ReviewView;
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

/// Analyses a position, and tells of its ranked moves through a view.
pub async fn analyze<View: Serialize>(
    app: &App,
    position: Position,
    view: impl Fn(&Position, &Ranking) -> View + Send + 'static,
    updates: Updates,
) -> Result<Value, Refusal> {
    let lane = &app.searches.analyses;
    lane.run(limits::ANALYSIS_TIME, move |controls, _| {
        let describe = |analysis: &Analysis| json!(view(&position, &Ranking::of_analysis(analysis)));
        let report = |analysis: &Analysis| drop(updates.send_replace(describe(analysis)));
        Ok(describe(&Engine::new(position.rules(), controls).analyze_with(&position, report)?))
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
            updates.send_replace(json!(ReviewView::new(&game, review)));
            if review.moves().len() >= count || start.elapsed() > limits::REVIEW_TIME {
                cancel.cancel();
            }
        })?;
        Ok(json!(ReviewView::new(&game, &review)))
    })
    .await
}
