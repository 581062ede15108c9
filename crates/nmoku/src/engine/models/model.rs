//! What the search for two players asks of a board.

use crate::Move;
use crate::board::region::Square;
use crate::nn::Misfit;
use crate::nn::value::{Evaluation, Sites, ValueNetwork};
use crate::search::Cpu;

/// No model has more squares, so that one fits a table entry.
pub(in crate::engine) const MAX_SQUARES: usize = (1 << 14) - 1;

/// How boldly a model's search skips work. `training/tune.py` fits these.
#[derive(Clone, Copy)]
pub struct Pruning {
    /// How far a ply of search may move the network's score: upwards, and downwards.
    pub margin: i32,
    pub razor: i32,
    /// The most depth, in quarters of a ply, at which those two end a search.
    pub horizon: i32,
    /// Moves tried at depth d: `width` and `widening` times d squared, in quarters.
    pub width: i32,
    pub widening: i32,
    /// A move is not tried if it lacks more prior than this, and `patience` for each ply of depth.
    pub reach: i32,
    pub patience: i32,
    /// Sixteenths of a ply taken from a move for its place in the order, and for each unit of prior it lacks.
    pub by_rank: i32,
    pub by_prior: i32,
    /// The sixteenths of that which are taken at the root, and the quarters more on the principal variation.
    pub root: i32,
    pub principal: i32,
    /// The lead in prior at which a move costs a quarter of a ply less.
    pub obvious: i32,
    /// Quarters of a ply that an answer to a threat costs, and that a position loses if the table lacks it.
    pub answer: i32,
    pub unseen: i32,
    /// The prior that a killer move gains, a counter move, and a move with the best history.
    pub killer: i32,
    pub counter: i32,
    pub history: i32,
    /// How many threats a leaf may try in search of a forced win.
    pub threats: i32,
}

impl Pruning {
    pub const UNTUNED: Self = Self {
        margin: 110,
        razor: 330,
        horizon: 16,
        width: 5,
        widening: 5,
        reach: 1000,
        patience: 64,
        by_rank: 8,
        by_prior: 5,
        root: 8,
        principal: 0,
        obvious: 10_000,
        answer: 2,
        unseen: 0,
        killer: 64,
        counter: 0,
        history: 64,
        threats: 12,
    };
}

/// What the threats on the board mean for the player to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Situation {
    /// The game can be won in this many plies.
    Won(i32),
    /// The game is lost in this many plies.
    Lost(i32),
    Drawn,
    /// Any other move loses at once.
    Forced(Square),
    /// Any move but these two loses at once, or could as well be played after one of them.
    Either(Square, Square),
    /// The opponent is about to make two threats at a stroke, which only a few moves answer.
    Threatened,
    Quiet,
}

impl Situation {
    /// The situation of a player who must make one of these moves, and has lost in `plies` if there is none.
    pub(super) fn of_answers(mut answers: impl Iterator<Item = Square>, plies: i32) -> Self {
        match (answers.next(), answers.next(), answers.next()) {
            (None, ..) => Self::Lost(plies),
            (Some(only), None, _) => Self::Forced(only),
            (Some(one), Some(other), None) => Self::Either(one, other),
            _ => Self::Threatened,
        }
    }
}

/// A board for two players. A move that ends the game is never played on it.
pub trait Model: Clone + Send + Sync {
    /// The radices of the network's tables of rows.
    const TABLES: &'static [&'static [usize]];
    /// Whether a player may place several stones in a row.
    const HAS_LONG_TURNS: bool = false;

    fn pruning(&self) -> Pruning;

    /// One more than the highest square.
    fn square_count(&self) -> usize;

    fn empty_count(&self) -> usize;

    fn action(&self, square: Square) -> Move;

    /// Where a legal move lands, if the model has that cell.
    fn landing(&self, action: Move) -> Option<Square>;

    /// The player to move: 0 or 1.
    fn mover(&self) -> usize;

    fn key(&self) -> u64;

    /// The key after a move, where playing it takes long enough to fetch a table's entry meanwhile.
    fn key_after(&self, _square: Square) -> Option<u64> {
        None
    }

    fn play(&mut self, square: Square);

    fn undo(&mut self);

    fn situation(&self) -> Situation;

    /// Whether a stone of this player would make a line here.
    fn completes(&self, square: Square, player: usize) -> bool;

    /// How much a move must be among those that even a weak level considers.
    fn urgency(&self, square: Square) -> u8 {
        (!self.is_misere() && self.completes(square, 1 - self.mover())).into()
    }

    /// The stones of a whole turn.
    fn turn(&self) -> i32 {
        1
    }

    /// The stones that are left of a turn that has begun.
    fn rest_of_turn(&self) -> i32 {
        0
    }

    fn is_misere(&self) -> bool {
        false
    }

    /// Adds every move that a person might consider, however bad. There is at least one.
    fn candidates(&self, moves: &mut Vec<Square>);

    /// Adds the moves worth searching when the situation is quiet or threatened.
    fn sensible_moves(&self, moves: &mut Vec<Square>);

    /// Adds moves that force a reply and may lead to more, building on the attacker's last if it is given.
    fn forcing_moves(&self, last: Option<Square>, moves: &mut Vec<Square>);

    /// Describes the position to a network, alike under every symmetry, and returns the head that judges it.
    fn describe(&self, sites: &mut impl Sites) -> usize;

    fn read_network(bytes: &[u8]) -> Result<ValueNetwork, Misfit> {
        ValueNetwork::read(bytes, Self::TABLES)
    }

    /// The score of the position for the player to move.
    #[inline]
    fn value(&self, evaluation: &mut Evaluation<'_>) -> i32 {
        Cpu::best().run(
            #[inline(always)]
            || {
                let head = evaluation.pool(
                    #[inline(always)]
                    |sums| self.describe(sums),
                );
                evaluation.judge(head)
            },
        )
    }

    /// Adds the priors of these moves, and returns the position's score.
    fn priors(&self, evaluation: &mut Evaluation<'_>, squares: &[Square], priors: &mut Vec<i32>) -> i32 {
        let score = self.value(evaluation);
        evaluation.priors(squares, priors);
        score
    }
}
