//! What a page can ask of a session under study.

use nmoku::Error;
use serde::Deserialize;

use crate::review::Findings;
use crate::session::Session;

/// One thing done on an analysis board. A `node` is a place in the tree, as a view numbers it.
#[derive(Debug, Deserialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[expect(missing_docs)]
pub enum Action {
    Go {
        node: usize,
    },
    /// The node is the one that the user saw, which an action before this one may have left.
    Play {
        r#move: String,
        node: usize,
    },
    BackToGame,
    Promote,
    Review,
    Learn {
        findings: String,
    },
    Retry {
        node: usize,
    },
    Reveal,
}

impl Action {
    /// Does it. A node that the tree lacks, or findings of another game, change nothing.
    pub fn apply(self, session: &mut Session) -> Result<(), Error> {
        match self {
            Self::Go { node } => session.tree().find(node).into_iter().for_each(|id| session.go_to(id)),
            Self::Play { r#move, node } => {
                let Some(id) = session.tree().find(node) else { return Ok(()) };
                if id != session.cursor() {
                    session.go_to(id);
                }
                session.play_or_explore(session.rules().parse_move(&r#move)?)?;
            }
            Self::BackToGame => session.back_to_game(),
            Self::Promote => session.promote(),
            Self::Review => session.start_review(),
            Self::Learn { findings } => {
                Findings::from_text(&findings, session.rules()).iter().for_each(|found| session.learn(found));
            }
            Self::Retry { node } => session.tree().find(node).into_iter().for_each(|id| session.retry(id)),
            Self::Reveal => session.reveal_answer()?,
        }
        Ok(())
    }
}
