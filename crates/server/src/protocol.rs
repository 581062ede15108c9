//! The requests that a socket takes.

use nmoku::Position;
use nmoku_messages::message;
use serde::Deserialize;
use serde_json::Value;

use crate::limits;
use crate::refusal::{Code, Refusal};

#[derive(Debug, Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Request {
    Hello,
    Position(PositionText),
    Lines {
        game: String,
        cell: usize,
    },
    Threats(PositionText),
    Analyze(PositionText),
    Review {
        #[serde(flatten)]
        position: PositionText,
        last: Option<usize>,
    },
    Cancel {
        request: u64,
    },
    Export {
        #[serde(flatten)]
        position: PositionText,
        format: RecordFormat,
    },
    Create {
        #[serde(flatten)]
        position: PositionText,
        seats: Vec<SeatChoice>,
    },
    Games {
        limit: Option<usize>,
    },
    Forget {
        game_id: String,
    },
    Watch {
        game_id: String,
    },
    Leave,
    Record {
        format: RecordFormat,
    },
    Sit {
        player: usize,
        #[serde(default)]
        name: String,
    },
    Play {
        r#move: String,
        ply: usize,
    },
    Undo,
    AnswerTakeback {
        accept: bool,
    },
    Resign,
    Rematch,
}

/// A position as the command line takes it.
#[derive(Debug, Deserialize)]
pub struct PositionText {
    game: String,
    #[serde(default)]
    moves: String,
    /// One more move, read by itself as at a prompt.
    play: Option<String>,
}

impl PositionText {
    pub fn parse(&self) -> Result<Position, Refusal> {
        let rules = limits::playable_rules(&self.game)?;
        let mut position = Position::parse(&rules, &self.moves)?;
        if let Some(text) = &self.play {
            position.play(rules.parse_move(text)?)?;
        }
        Ok(position)
    }
}

#[derive(Debug, Deserialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum SeatChoice {
    Human {
        #[serde(default)]
        name: String,
    },
    Computer {
        level: usize,
    },
    Open,
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum RecordFormat {
    Json,
    Sgf,
    Psq,
}

/// Reads a message. Its id comes back even when the rest is wrong, so that the sender can tell which it was.
pub fn read(text: &str) -> (Option<u64>, Result<Request, Refusal>) {
    let message = serde_json::from_str::<Value>(text);
    let id = message.as_ref().ok().and_then(|message| message["id"].as_u64());
    let request = message.and_then(Request::deserialize).map_err(|cause| {
        let cause: String = cause.to_string().chars().take(300).collect();
        Code::Invalid.because(message!("bad-message", cause = cause))
    });
    (id, request)
}
