//! Many games of one kind, each on a fast board.

use std::fmt;

use nmoku_messages::message;

use crate::board::{Board, BoardTask, with_board};
use crate::{Cell, Error, ErrorKind, Move, Position, Rules, Status};

const MOST_BYTES: u64 = 4 << 30;

/// Games that are numbered from 0 and played independently, several times faster than as [`Position`]s.
///
/// Like a slice, it panics when given a number that it has no game for.
///
/// ```
/// use nmoku::{Move, Status, simulation::Batch};
///
/// let mut batch = Batch::new(&"connect4".parse()?, 1000)?;
/// assert_eq!(batch.play(7, Move::new(3))?, Status::Playing);
/// assert_eq!(batch.position(7).to_string(), "4");
/// # Ok::<(), nmoku::Error>(())
/// ```
pub struct Batch {
    rules: Rules,
    boards: Box<dyn Boards>,
}

impl Batch {
    /// This many empty boards, unless they would take more than about 4 GiB.
    pub fn new(rules: &Rules, games: usize) -> Result<Self, Error> {
        let counters = rules.line_count().min(1 << 18) * rules.player_count() as u64;
        let limit = MOST_BYTES / (512 + 64 * rules.cell_count() as u64 + counters);
        if games as u64 > limit {
            return Err(Error::new(ErrorKind::Limit, message!("batch-too-large", limit = limit)));
        }
        Ok(Self { rules: rules.clone(), boards: with_board(&Position::new(rules), Copies(games)) })
    }

    /// The cell that a move would fill in one game, if the move is legal.
    #[inline]
    pub fn landing(&self, game: usize, action: Move) -> Option<Cell> {
        (action.index() < self.rules.move_count()).then(|| self.boards.landing(game, action))?
    }

    /// Plays a move in one game, and says how that stands. An illegal move changes nothing.
    #[inline]
    pub fn play(&mut self, game: usize, action: Move) -> Result<Status, Error> {
        if self.landing(game, action).is_none() {
            self.position(game).play(action)?;
        }
        Ok(self.boards.play(game, action))
    }

    /// Empties one game's board.
    pub fn reset(&mut self, game: usize) {
        self.boards.reset(game);
    }

    /// One game as it stands, with its moves.
    pub fn position(&self, game: usize) -> Position {
        let mut position = Position::new(&self.rules);
        for action in self.boards.moves(game) {
            position.play(action).expect("only legal moves reach a board");
        }
        position
    }
}

impl fmt::Debug for Batch {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Batch").field("rules", &self.rules).finish_non_exhaustive()
    }
}

/// Hides which board was chosen.
trait Boards: Send + Sync {
    fn landing(&self, game: usize, action: Move) -> Option<Cell>;
    fn play(&mut self, game: usize, action: Move) -> Status;
    fn reset(&mut self, game: usize);
    fn moves(&self, game: usize) -> Vec<Move>;
}

impl<B: Board> Boards for Vec<B> {
    fn landing(&self, game: usize, action: Move) -> Option<Cell> {
        self[game]
            .landing(action)
            .filter(|&cell| self[game].status() == Status::Playing && self[game].allows(cell))
    }

    fn play(&mut self, game: usize, action: Move) -> Status {
        self[game].play(action)
    }

    fn reset(&mut self, game: usize) {
        self[game].rewind(0);
    }

    fn moves(&self, game: usize) -> Vec<Move> {
        self[game].moves().collect()
    }
}

struct Copies(usize);

impl BoardTask for Copies {
    type Output = Box<dyn Boards>;

    fn run<B: Board>(self, board: B) -> Box<dyn Boards> {
        Box::new(vec![board; self.0])
    }
}
