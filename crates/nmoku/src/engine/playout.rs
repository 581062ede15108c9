//! Quick games to the end by rules of thumb, for the tree search where it has no network.

use rand::RngExt;

use crate::Position;
use crate::board::region::{LineCounts, Prospects, Region, Square};
use crate::search::{Budget, Rng};

/// A playout that lasts longer is called a draw.
const LONGEST_PLAYOUT: usize = 128;

/// How a game ends: its winner, or `None` for a draw.
pub(super) type Ending = Option<u8>;

/// How much a move does for its player's lines and against the others'.
pub(super) fn appeal(board: &LineCounts<'_>, square: Square) -> usize {
    let weigh = |lines: Prospects| {
        60 * lines.lacking(1) + 18 * lines.lacking(2) + 5 * lines.lacking(3) + lines.distant()
    };
    let all: usize = (0..board.players()).map(|player| weigh(board.prospects(square, player))).sum();
    let own = weigh(board.prospects(square, board.player()));
    let win = if board.wins_at(square, board.player()) { 1 << 24 } else { 0 };
    win + 4 + 2 * board.traffic(square) + 2 * own + (all - own) * 2 / board.players()
}

/// How much a move does for its player's lines alone.
fn greed(board: &LineCounts<'_>, square: Square) -> usize {
    let lines = board.prospects(square, board.player());
    30 * lines.lacking(2) + 5 * lines.lacking(3) + board.traffic(square)
}

/// The mover's opponents, a bit each, who have always added to their fullest line. After the first rounds there are none.
pub(super) fn builders(position: &Position, budget: &Budget) -> u16 {
    let rules = position.rules();
    if position.stone_count() >= (rules.k() + 1) * rules.player_count() {
        return 0;
    }
    let mut start = position.clone();
    while start.undo().is_some() {}
    let region = Region::new(&start, |_| false, budget);
    let mut board = LineCounts::new(&region);
    let others = rules.players().filter(|&player| player != position.next_player());
    let mut builders = others.fold(0, |all, player| all | 1 << player.index());
    for cell in position.played_cells() {
        // A huge board's region may not have the cell.
        let Some(&square) = board.open().iter().find(|&&open| region.cells[usize::from(open)] == *cell)
        else {
            break;
        };
        let lack = |square: Square| {
            let lines = board.prospects(square, board.player());
            (1..=3).find(|&stones| lines.lacking(stones) > 0).unwrap_or(4 + usize::from(lines.is_none()))
        };
        if board.open().iter().any(|&other| lack(other) < lack(square)) {
            builders &= !(1 << board.player());
        }
        board.place(square);
    }
    builders
}

fn is_safe(board: &LineCounts<'_>, square: Square) -> bool {
    board.next_player() == board.player() || !board.wins_at(board.above(square), board.next_player())
}

/// Drops the moves that let the next player win on top of them, unless all do.
pub(super) fn keep_safe(board: &LineCounts<'_>, squares: &mut Vec<Square>) {
    if squares.iter().any(|&square| is_safe(board, square)) {
        squares.retain(|&square| is_safe(board, square));
    }
}

/// The next stone of a line that the player to move can finish with several stones of this turn.
#[inline]
pub(super) fn long_win(board: &LineCounts<'_>) -> Option<Square> {
    let goes_on = board.next_player() == board.player();
    goes_on.then(|| board.turn_win(board.player(), board.stones_left()))??.first().copied()
}

/// The gaps of a line that the next player could finish with several stones. With gravity a stone there may help them.
#[inline]
pub(super) fn long_blocks(board: &LineCounts<'_>) -> Option<Vec<Square>> {
    let (rules, turn) = (&board.region.rules, board.region.rules.stones().1);
    (turn > 1 && !rules.has_gravity()).then(|| board.turn_win(board.next_opponent(), turn))?
}

pub(super) fn play_out(
    rng: &mut Rng,
    board: &mut LineCounts<'_>,
    is_careless: impl Fn(usize) -> bool,
) -> Ending {
    for _ in 0..LONGEST_PLAYOUT {
        if board.can_win(board.player()) || long_win(board).is_some() {
            return Some(board.player() as u8);
        }
        if board.open().is_empty() {
            break;
        }
        let is_careless = is_careless(board.player());
        let likeliest = || long_blocks(board)?.into_iter().max_by_key(|&square| appeal(board, square));
        let block =
            board.winning_squares(board.next_opponent()).next().or_else(likeliest).filter(|_| !is_careless);
        let square = block.unwrap_or_else(|| {
            // The best of a few draws, and of more on a wide board, where most moves are idle.
            let draws = (2 + board.open().len() / 32).min(8);
            let drawn =
                (0..draws).map(|_| board.open()[rng.random_range(0..board.open().len() as u32) as usize]);
            let liking = |&square: &Square| match is_careless {
                true => greed(board, square),
                false if is_safe(board, square) => appeal(board, square),
                false => 0,
            };
            drawn.max_by_key(liking).unwrap_or(0)
        });
        board.place(square);
    }
    None
}
