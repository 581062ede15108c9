//! The engine itself, and how it divides its time between estimating and proving.

use std::fmt;
use std::time::Duration;

use nmoku_messages::message;
use rand::RngExt;

use super::Level;
use super::level::Skill;
use super::proof::Proofs;
use super::ranker::Ranker;
use super::ranking::{Ranking, Request, Scope};
use crate::search::Budget;
use crate::search::Goal;
use crate::{Controls, Error, ErrorKind, Move, Position, Rules};

/// Plays, analyses and reviews one game, and keeps what it learns for the next position.
///
/// Making one is cheap: its tables are made by the first search that needs them.
///
/// ```
/// use nmoku::engine::{Engine, Level};
/// use nmoku::{Controls, Position, Rules};
///
/// let rules: Rules = "connect4".parse()?;
/// let mut engine = Engine::new(&rules, Controls::new().seed(1));
/// let action = engine.best_move(&Position::parse(&rules, "121212")?, Level::MAX)?;
/// assert_eq!(rules.format_move(action), "1");
/// # Ok::<(), nmoku::Error>(())
/// ```
pub struct Engine {
    rules: Rules,
    pub(super) controls: Controls,
    ranker: Ranker,
    pub(super) proofs: Proofs,
    pub(super) line_count: usize,
    /// The search behind level 8's last move, which saw further than an explanation can.
    pub(super) choice: Option<(Position, Ranking)>,
}

impl Engine {
    /// The time that a move may take when the controls limit neither time nor nodes.
    pub const MOVE_TIME: Duration = Duration::from_secs(2);

    /// An engine for a game. The limits in `controls` apply to each position anew.
    pub fn new(rules: &Rules, controls: Controls) -> Self {
        Self {
            rules: rules.clone(),
            controls,
            ranker: Ranker::default(),
            proofs: Proofs::default(),
            line_count: 1,
            choice: None,
        }
    }

    /// The game that it plays.
    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// Changes the controls of later calls. Tables grow if these allow more work, and never shrink.
    pub fn set_controls(&mut self, controls: Controls) {
        self.controls = controls;
    }

    /// The computer's move. A search that is cancelled or out of time still gives a legal move.
    ///
    /// It is an error if the game is over, or is not this engine's.
    pub fn best_move(&mut self, position: &Position, level: Level) -> Result<Move, Error> {
        self.check_playing(position)?;
        let request = Request { is_played: true, ..self.request(position, Scope::Best, level) };
        if level < Level::MAX {
            let clock = Budget::start(&self.controls);
            return Ok(self.rank(request, &clock, 1.0, Skill::of(level).nodes).best().0);
        }
        Ok(self.strongest_move(request))
    }

    pub(super) fn check_playing(&self, position: &Position) -> Result<(), Error> {
        position.check_game(&self.rules)?;
        if position.is_over() {
            return Err(Error::new(ErrorKind::IllegalMove, message!("move-game-over")));
        }
        Ok(())
    }

    fn strongest_move(&mut self, request: Request<'_>) -> Move {
        let (position, clock) = (request.position, self.start_clock(Some(Self::MOVE_TIME)));
        if self.controls.depth.is_some() {
            return self.rank(request, &clock, 1.0, None).best().0;
        }
        let sure = self.sure_move(request, &clock);
        if !Proofs::is_within_reach(position, &clock) {
            return sure.unwrap_or_else(|| self.rank(request, &clock, 1.0, None).best().0);
        }
        let ranking = self.rank(request, &clock, 0.1, Some(200_000));
        let proven =
            clock.share(0.85, None, |budget| self.proofs.best(request, &ranking, Goal::Score, budget));
        match proven.or(sure) {
            Some(action) => action,
            None if ranking.is_settled || clock.is_out() => ranking.best().0,
            None => self.rank(request, &clock, 1.0, None).best().0,
        }
    }

    /// The clock of a search that may use the solver. It has the `usual` time if the controls set no limit.
    pub(super) fn start_clock(&mut self, usual: Option<Duration>) -> Budget {
        let is_limited = self.controls.is_limited();
        let controls = usual.filter(|_| !is_limited).into_iter().fold(self.controls.clone(), Controls::time);
        self.proofs.make_room(&controls);
        Budget::start(&controls)
    }

    /// A request whose seed depends on the position, so that one seed does not favour one move all game.
    pub(super) fn request<'a>(&self, position: &'a Position, scope: Scope<'a>, level: Level) -> Request<'a> {
        let cells = position.played_cells().iter().rev().take(64).map(|cell| cell.index());
        let seed =
            cells.chain([position.stone_count()]).fold(self.controls.rng().random(), |seed: u64, part| {
                (seed.rotate_left(23) ^ part as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15)
            });
        Request { position, scope, level, seed, is_played: false }
    }

    pub(super) fn rank(
        &mut self,
        request: Request<'_>,
        clock: &Budget,
        share: f64,
        nodes: Option<u64>,
    ) -> Ranking {
        let ranking = clock.share(share, nodes, |budget| self.ranker.rank(request, budget));
        // A search that settled may have stopped at an only move, and one among many guesses at the opponents.
        if request.is_played && request.level == Level::MAX && self.rules.player_count() == 2 {
            self.choice = (!ranking.is_settled).then(|| (request.position.clone(), ranking.clone()));
        }
        ranking
    }
}

impl fmt::Debug for Engine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Engine")
            .field("rules", &self.rules)
            .field("controls", &self.controls)
            .finish_non_exhaustive()
    }
}
