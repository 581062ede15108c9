//! What a review found, in a form that outlives the engine that found it.

use nmoku::engine::{Review, ReviewedMove};
use nmoku::{Move, Position, Rules};
use serde::{Deserialize, Serialize};

use crate::evaluation::Evaluation;

/// The verdict on one move. Values are for the player who made it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Verdict {
    /// What the move was worth.
    pub played: Evaluation,
    /// The best move found, which is the one played unless another is better.
    pub best: Move,
    /// What that one was worth.
    pub best_value: Evaluation,
    /// Whether the move made the outcome worse or, where that is unproven, the estimate much worse.
    pub is_mistake: bool,
    /// Whether `is_mistake` is proven.
    pub is_proven: bool,
    /// For a chart: from -1 to 1, how the game stands after the move.
    pub advantage: f64,
}

impl Verdict {
    /// The verdict on a stone of an opening, which was placed to even the game and not to win it.
    #[must_use]
    pub fn excused(self) -> Self {
        Self { is_mistake: false, ..self }
    }

    /// `??` for a proven mistake, `?` for a likely one, and otherwise nothing.
    pub fn mark(&self) -> &'static str {
        match (self.is_mistake, self.is_proven) {
            (true, true) => "??",
            (true, false) => "?",
            (false, _) => "",
        }
    }

    pub(crate) fn pack(&self) -> PackedVerdict {
        PackedVerdict(
            self.played,
            self.best.index(),
            self.best_value,
            self.is_mistake,
            self.is_proven,
            self.advantage,
        )
    }
}

/// A verdict as snapshots hold it.
#[derive(Serialize, Deserialize)]
pub(crate) struct PackedVerdict(Evaluation, usize, Evaluation, bool, bool, f64);

impl PackedVerdict {
    pub fn unpack(self, rules: &Rules) -> Option<Verdict> {
        let Self(played, best, best_value, is_mistake, is_proven, advantage) = self;
        (best < rules.move_count()).then(|| Verdict {
            played,
            best: Move::new(best),
            best_value,
            is_mistake,
            is_proven,
            advantage,
        })
    }
}

impl From<&ReviewedMove> for Verdict {
    fn from(entry: &ReviewedMove) -> Self {
        Self {
            played: Evaluation::new(entry.value(), entry.estimate()),
            best: entry.best(),
            best_value: Evaluation::new(entry.best_value(), entry.best_estimate()),
            is_mistake: entry.is_mistake(),
            is_proven: entry.is_proven(),
            advantage: entry.advantage(),
        }
    }
}

/// A review so far. It names its line, so one that comes late cannot land on other moves.
#[derive(Clone, Debug)]
pub struct Findings {
    pub(crate) line: Vec<Move>,
    /// On the last moves of the line, since a review works backwards.
    pub(crate) verdicts: Vec<Verdict>,
    /// The number of the move that threw the game away.
    pub(crate) turning_point: Option<usize>,
}

impl Findings {
    /// What the engine's review of a game holds.
    pub fn new(game: &Position, review: &Review) -> Self {
        Self {
            line: game.moves().collect(),
            verdicts: review.moves().iter().map(Verdict::from).collect(),
            turning_point: review.turning_point().map(ReviewedMove::number),
        }
    }

    /// The findings as text that a page can carry from a search to a session.
    pub fn to_text(&self) -> String {
        let line: Vec<_> = self.line.iter().map(|action| action.index()).collect();
        let verdicts: Vec<_> = self.verdicts.iter().map(Verdict::pack).collect();
        serde_json::json!((line, verdicts, self.turning_point)).to_string()
    }

    /// Reads the text of [`Findings::to_text`], unless it is damaged or of another game.
    pub fn from_text(text: &str, rules: &Rules) -> Option<Self> {
        let (line, verdicts, turning_point): (Vec<usize>, Vec<PackedVerdict>, _) =
            serde_json::from_str(text).ok()?;
        let verdicts = verdicts.into_iter().map(|packed| packed.unpack(rules)).collect::<Option<_>>()?;
        Some(Self { line: line.into_iter().map(Move::new).collect(), verdicts, turning_point })
    }
}
