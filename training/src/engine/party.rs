//! Self-play, examples and matches for the network of three and four players, which serves the tree search.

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

pub const GAMES: &[&str] = &[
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
    "5x5x5,k=4,players=3",
    "5x5x4,k=4,players=3",
    "4x4x4,players=3",
    "9x9,k=4,players=3",
    "5x5x5,k=4,players=4",
    "5x5x5,k=4,gravity,players=3",
    "4x4x4,gravity,players=3",
    "7x6,k=3,gravity,players=4",
];
/// Each position gives an example for the mover's seat, and one for another.
pub const EXAMPLES_A_POSITION: usize = 2;
/// A score in a file of games is the mover's share of the win, in these parts.
const SHARE_UNIT: f32 = 1000.0;
const EXPLORATION: f64 = 0.03;

pub fn load_network(path: &Path) -> Outcome<ValueNetwork> {
    load(path, Party::TABLES)
}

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
    let search = Mcts { board, scope: Scope::Best, seed, network, builders: 0, noise: 0, memory: 1 << 26 };
    let moves = search.rank(1, &Budget::start(&Controls::new().nodes(nodes))).moves;
    let ((action, estimate), players) = (moves[0], board.players() as f32);
    let share = (estimate * if estimate > 0.0 { players - 1.0 } else { 1.0 } + 1.0) / players;
    (
        board.landing(action).expect("the search's move is legal"),
        (moves.len() > 1).then_some((share * SHARE_UNIT) as i16),
    )
}

/// A game from a few random moves, with each player's network or else playouts, and its winner.
///
/// The nodes are those of the tree search for a move, and those of a search to the end.
pub fn play(
    rules: &Rules,
    networks: [Option<&ValueNetwork>; SEATS],
    nodes: [u64; 2],
    explores: bool,
    rng: &mut Rng,
) -> (Vec<Ply>, Option<usize>) {
    LineCounts::with_model(&Position::new(rules), |mut board| {
        let (opening, mut plies) = (rng.random_range(1..=2 * board.players()), Vec::new());
        while let Some(&random) = board.open().choose(rng) {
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
                let other = 1 + (number / count + game.plies.len()) % (count - 1);
                for (seat, squares) in
                    [(0, &squares[..if score > 0 { squares.len() } else { 1 }]), (other, &squares[..1])]
                {
                    let mut example =
                        recorder.example(head + seat, squares, 2.0 * shares[players[seat]] - 1.0);
                    if let Some(evaluation) = &mut checked {
                        evaluation.pool(|sums| Party(&board).describe(sums));
                        example.outputs.push(evaluation.judge(head + seat));
                        evaluation.priors(squares, &mut example.outputs);
                    }
                    examples.push(example);
                }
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
