//! Self-play, examples and matches for the networks of three and four players, which serve the tree search.

use std::path::Path;

use nmoku::internals::{
    Budget, Evaluation, LineCounts, Mcts, Model, Party, Rng, SEATS, Scope, Shares, Square, ValueNetwork,
    shares_of_moves,
};
use nmoku::{Controls, Position, Rules};
use rand::seq::{IndexedRandom, SliceRandom};
use rand::{RngExt, SeedableRng};

use super::course::{Course, load};
use super::examples::{Example, Recorder};
use super::games::{Game, Ply};
use crate::tensors::Outcome;

/// One of the two networks, and the games that it learns from.
#[derive(Clone, Copy)]
pub struct Company {
    pub games: &'static [&'static str],
    has_gravity: bool,
}

pub const PARTY: Company = Company {
    games: &[
        "5x5x5,k=4,players=3",
        "5x5x4,k=4,players=3",
        "4x4x4,players=3",
        "9x9,k=4,players=3",
        "5x5x5,k=4,players=4",
    ],
    has_gravity: false,
};
pub const STACKS: Company = Company {
    games: &[
        "9x7,gravity,players=3",
        "9x7,gravity,players=3",
        "9x7,gravity,players=3",
        "9x7,gravity,players=3",
        "9x7,gravity,players=3",
        "9x7,gravity,players=3",
        "9x7,gravity,players=3",
        "9x7,gravity,players=3",
        "9x7,gravity,players=3",
        "9x7,gravity,players=3",
        "9x7,gravity,players=3",
        "9x7,gravity,players=3",
        "7x6,gravity,players=3",
        "8x6,gravity,players=3",
        "8x7,gravity,players=3",
        "9x6,gravity,players=3",
        "10x7,gravity,players=3",
        "10x8,gravity,players=3",
        "10x8,gravity,players=4",
        "5x5x5,k=4,gravity,players=3",
        "4x4x4,gravity,players=3",
        "7x6,k=3,gravity,players=4",
    ],
    has_gravity: true,
};

impl Company {
    pub fn tables(self) -> &'static [&'static [usize]] {
        Party::tables(self.has_gravity)
    }

    pub fn seats<'a>(self, network: &'a ValueNetwork, rng: &mut Rng) -> [Option<&'a ValueNetwork>; SEATS] {
        std::array::from_fn(|_| (self.has_gravity || !rng.random_bool(PLAYOUT_SEATS)).then_some(network))
    }

    pub fn load(self, path: &Path) -> Outcome<ValueNetwork> {
        load(path, self.tables())
    }
}

/// A score in a file of games is the mover's share of the win, in these parts.
const SHARE_UNIT: f32 = 1000.0;
const EXPLORATION: f64 = 0.03;
/// With gravity a move may give up so many parts. Among flawless players nearly every position is a draw, and teaches nothing.
const SLOPPINESS: i16 = 60;
/// Without it, this share of the seats use playouts, for the same reason.
const PLAYOUT_SEATS: f64 = 0.15;

/// The search's square, and its score unless it had no choice.
fn think(
    board: &LineCounts<'_>,
    network: Option<&ValueNetwork>,
    [nodes, endgame_nodes]: [u64; 2],
    seed: u64,
) -> (Square, Option<i16>) {
    if let Some(mut moves) = shares_of_moves(board, &Budget::start(&Controls::new().nodes(endgame_nodes))) {
        moves.shuffle(&mut Rng::seed_from_u64(seed));
        let scores = moves.iter().map(|&(square, share)| (square, (share * SHARE_UNIT).round() as i16));
        let (square, score) = scores.max_by_key(|entry| entry.1).expect("the game has a move");
        return (square, (moves.len() > 1).then_some(score));
    }
    // A brief search gives most visits to what the priors like, right or wrong. With few moves it can weigh them all.
    let is_forced = board.can_win(board.player()) || board.can_win(board.next_player());
    let weighs_all = board.region.rules.has_gravity() && !is_forced;
    let (scope, nodes) =
        if weighs_all { (Scope::All, nodes * board.open().len() as u64) } else { (Scope::Best, nodes) };
    let search =
        Mcts { board, scope, seed, network, builders: 0, noise: 0, threats: i32::MAX, memory: 1 << 26 };
    let moves = search.rank(1, &Budget::start(&Controls::new().nodes(nodes))).moves;
    let (players, mut rng) = (board.players() as f32, Rng::seed_from_u64(seed));
    let scores = moves.iter().take(if weighs_all { usize::MAX } else { 1 }).map(|&(action, estimate)| {
        let share = (estimate * if estimate > 0.0 { players - 1.0 } else { 1.0 } + 1.0) / players;
        (action, (share * SHARE_UNIT).round() as i16)
    });
    let (action, score) = scores
        .rev()
        .max_by_key(|&(_, score)| score + rng.random_range(0..=SLOPPINESS.min(score)))
        .expect("the game has a move");
    (board.landing(action).expect("the search's move is legal"), (moves.len() > 1).then_some(score))
}

/// A game from a few random moves, with each player's network or else playouts, and its winner.
///
/// The nodes are those of the tree search for a move, or with gravity for each column, and those of a search to the end.
pub fn play(
    rules: &Rules,
    networks: [Option<&ValueNetwork>; SEATS],
    nodes: [u64; 2],
    explores: bool,
    rng: &mut Rng,
) -> (Vec<Ply>, Option<usize>) {
    LineCounts::with_model(&Position::new(rules), |mut board| {
        let (opening, mut plies) = (rng.random_range(1..=2 * board.players()), Vec::new());
        while let Some(&random) = board.open().choose(rng).filter(|_| board.has_live_line()) {
            let mover = board.player();
            let (best, score) = if plies.len() < opening {
                (random, None)
            } else {
                think(&board, networks[mover], nodes, rng.random())
            };
            let square =
                if explores && score.is_some() && rng.random_bool(EXPLORATION) { random } else { best };
            let search = score.map(|score| (board.move_at(best), score));
            plies.push(Ply { played: board.move_at(square), search, outcome: None });
            if board.wins_at(square, mover) {
                return (plies, Some(mover));
            }
            board.place(square);
        }
        (plies, None)
    })
}

/// Turns games into examples. `lambda` is how much of the mover's target comes from the next position's.
pub fn read(
    rules: &Rules,
    games: &[&Game],
    lambda: f32,
    checked: Option<&ValueNetwork>,
    examples: &mut Vec<Example>,
) -> Outcome {
    LineCounts::with_model(&Position::new(rules), |mut board| {
        let mut recorder = Recorder::new(board.square_count());
        let mut checked = checked.map(|network| Evaluation::new(network, board.square_count()));
        for game in games {
            let mut shares: Shares = [1.0 / board.players() as f32; SEATS];
            for ply in &game.plies {
                let square = board.landing(ply.played).ok_or("a game has an illegal move")?;
                if board.wins_at(square, board.player()) {
                    shares = std::array::from_fn(|player| f32::from(player == board.player()));
                }
                board.place(square);
            }
            for (number, ply) in game.plies.iter().enumerate().rev() {
                board.take_back();
                let Some((best, score)) = ply.search else { continue };
                let (players, count) = Party(&board).seats();
                // What follows a random move says nothing of the position before it.
                blend(
                    &mut shares[..count],
                    players[0],
                    f32::from(score) / SHARE_UNIT,
                    if best == ply.played { lambda } else { 0.0 },
                );
                let best = board.landing(best).ok_or("a game has an illegal best move")?;
                let mut squares = vec![best];
                board.nearby(&mut squares);
                squares.extract_if(1.., |square| *square == best).for_each(drop);
                let head = recorder.record(|sites| Party(&board).describe(sites));
                // One seat for each position, since new games teach more than new views of a position.
                let seat = (number / count + game.plies.len() + game.plies[0].played.index()) % count;
                if seat != 0 || score == 0 {
                    squares.truncate(1);
                }
                let mut example = recorder.example(head + seat, &squares, 2.0 * shares[players[seat]] - 1.0);
                if let Some(evaluation) = &mut checked {
                    evaluation.pool(|sums| Party(&board).describe(sums));
                    example.outputs.push(evaluation.judge(head + seat));
                    evaluation.priors(&squares, &mut example.outputs);
                }
                examples.push(example);
            }
        }
        Ok(())
    })
}

/// Moves the mover's share towards the search's, and lets the others divide the rest as they did.
fn blend(shares: &mut [f32], mover: usize, searched: f32, lambda: f32) {
    const LEAST: f32 = 0.01;
    let own = lambda * shares[mover] + (1.0 - lambda) * searched;
    let others = 1.0 - shares[mover] + LEAST * (shares.len() - 1) as f32;
    shares.iter_mut().for_each(|share| *share = (*share + LEAST) * (1.0 - own) / others);
    shares[mover] = own;
}
