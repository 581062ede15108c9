//! The search for three players or more: Monte Carlo tree search in which everyone plays for themselves.
//!
//! A network judges the leaves where there is one, and otherwise a playout does.
//! Both the tree and the playouts take a win, block the next player, and avoid handing them a win. Stopping a
//! double threat takes two players, though, and that cannot be counted on. So most simulations suppose that
//! a player who has so far only built lines of their own will go on that way.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use crate::search::Rng;
use rand::{RngExt, SeedableRng};

use super::duty::{Attacker, duties};
use super::models::{Party, Shares, exp};
use super::playout::{Ending, appeal, keep_safe, long_blocks, long_win, play_out};
use super::ranking::{Ranking, Scope};
use crate::board::region::LineCounts;
use crate::board::region::Square;
use crate::nn::value::{Evaluation, POLICY_UNIT, ValueNetwork};
use crate::search::scramble;
use crate::search::{Budget, Forcing, LONGEST_SEQUENCE, Meter, on_threads};

/// The most moves that a node considers, and that the root does.
const WIDTH: usize = 16;
const ROOT_WIDTH: usize = 48;
/// The most threats that a node tries in search of a forced win.
const MOST_THREATS: i32 = 20;
/// The share of simulations in which the builders are careless.
const CARELESS_SHARE: f64 = 0.65;
/// The network's priors are flattened by this, and this share of them is spread evenly, so that it can be wrong.
const TEMPERATURE: f32 = 1.5;
const EVEN_SHARE: f32 = 0.2;
/// How much less the search explores with the network, whose judgements vary less than playouts.
const EXPLORATION: f32 = 0.4;
/// An evaluation takes about as long as so many moves of a playout.
const EVALUATION_MOVES: usize = 4;

/// What a simulation comes to.
enum Verdict {
    Ended(Ending),
    Judged(Shares),
}

#[derive(Clone, Copy, Default)]
struct Node {
    square: Square,
    children: u16,
    first_child: u32,
    prior: f32,
    /// A node starts with one, which is worth the judgement of its parent, or else a fair share.
    visits: u32,
    /// The wins of the player who moved here, with a draw shared among all.
    reward: f32,
    /// The ending, once the moves considered leave no doubt of it.
    certain: Option<Ending>,
}

/// One search of one position.
pub struct Mcts<'a> {
    pub board: &'a LineCounts<'a>,
    pub scope: Scope<'a>,
    pub seed: u64,
    pub network: Option<&'a ValueNetwork>,
    /// The players who may not defend, a bit each.
    pub builders: u16,
    /// With a network, which leaves nothing to chance: the most that a seeded liking adds to a move's visits, in percent.
    pub noise: i32,
    /// How many threats the level follows.
    pub threats: i32,
    pub memory: usize,
}

impl Mcts<'_> {
    /// Each thread grows a tree of its own, and their counts at the root are added.
    pub fn rank(&self, threads: usize, budget: &Budget) -> Ranking {
        let grow = |thread: u64| self.grow(thread, self.memory / threads / size_of::<Node>() / 2, budget);
        let trees = on_threads(0..threads as u64, grow);
        let mut merged: BTreeMap<Square, Node> = BTreeMap::new();
        for &node in trees.iter().flat_map(|tree| &tree.nodes[tree.children(0)]) {
            let sum = merged.entry(node.square).or_insert(Node { visits: 0, reward: 0.0, ..node });
            sum.visits = sum.visits.saturating_add(node.visits);
            (sum.reward, sum.certain) = (sum.reward + node.reward, sum.certain.or(node.certain));
        }
        let (mover, players) = (self.board.player(), self.board.players() as f32);
        let estimate = |node: &Node| {
            let mean = node.reward / node.visits as f32;
            let share = node.certain.map_or(mean, |ending| reward(ending, mover, players));
            // A fair share of the wins is an even game.
            (share * players - 1.0) / if share * players > 1.0 { players - 1.0 } else { 1.0 }
        };
        let mut nodes: Vec<Node> = merged.into_values().collect();
        nodes.sort_by_key(|node| {
            let verdict =
                node.certain.flatten().map_or(0, |winner| if usize::from(winner) == mover { 1 } else { -1 });
            let chance = scramble(self.seed ^ u64::from(node.square));
            let liking = if self.network.is_some() { chance % (self.noise as u64 + 1) } else { 0 };
            let visits = u64::from(node.visits) * (100 + liking);
            let merit = if self.scope.is_all() { ((estimate(node) + 1.0) * 1e6) as u64 } else { visits };
            Reverse((verdict, merit, node.prior.to_bits(), chance))
        });
        let moves: Vec<_> =
            nodes.iter().map(|node| (self.board.move_at(node.square), estimate(node))).collect();
        let rest = moves.iter().map(|entry| entry.1).fold(0.0, f32::min);
        let line = |child| trees[0].line(child).map(|square| self.board.move_at(square)).collect();
        Ranking { moves, lines: trees[0].children(0).map(line).collect(), rest, is_settled: !budget.is_out() }
    }

    /// Searches until the budget ends or the choice is clear.
    fn grow<'a>(&'a self, thread: u64, most_nodes: usize, budget: &'a Budget) -> Tree<'a> {
        let rng = Rng::seed_from_u64(self.seed ^ scramble(thread));
        let evaluation = self.network.map(|network| Evaluation::new(network, self.board.region.cells.len()));
        let mut tree = Tree {
            nodes: vec![Node { visits: 1, ..Node::default() }],
            rng,
            most_nodes,
            evaluation,
            forcing: Forcing::new(0),
            threats: self.threats.min(MOST_THREATS) as u64,
            meter: Meter::new(budget, 16),
            squares: Vec::new(),
            priors: Vec::new(),
        };
        let mut squares = Vec::new();
        if self.scope == Scope::Best {
            tree.expand(0, &mut self.board.clone(), ROOT_WIDTH);
        } else {
            self.board.nearby(&mut squares);
            let is_wanted = |&&square: &&Square| self.scope == Scope::BestAnd(self.board.move_at(square));
            let wanted = self.board.open().iter().find(is_wanted).copied();
            let landing =
                |action| self.board.open().iter().copied().find(|&it| self.board.move_at(it) == action);
            self.scope.restrict(&mut squares, |square| self.board.move_at(square), landing);
            squares.sort_by_key(|&square| Reverse(appeal(self.board, square)));
            squares.truncate(4 * ROOT_WIDTH);
            squares.extend(wanted.filter(|square| !squares.contains(square)));
            tree.adopt(0, self.board, &squares, usize::MAX);
        }
        let children = 1..=usize::from(tree.nodes[0].children);
        if self.network.is_some() && !self.scope.is_all() {
            for child in &mut tree.nodes[children.clone()] {
                child.prior *= tree.rng.random_range(0.5..1.5);
            }
        }
        let is_in_scope = |node: &Node| {
            self.scope.is_all() || self.scope == Scope::BestAnd(self.board.move_at(node.square))
        };
        let scoped: Vec<usize> = children.clone().filter(|&child| is_in_scope(&tree.nodes[child])).collect();
        let mut path = Vec::new();
        for round in 0..u32::MAX as usize / 2 {
            let is_clear =
                tree.nodes[0].certain.is_some() || tree.nodes[0].children == 1 && scoped.is_empty();
            if is_clear && scoped.iter().all(|&child| tree.nodes[child].certain.is_some()) {
                break;
            }
            // Every other playout goes to the moves whose estimates were asked for.
            let first = (!scoped.is_empty() && (round % 2 == 0 || is_clear))
                .then(|| scoped[round / 2 % scoped.len()]);
            let are_careless = self.builders != 0 && tree.rng.random_bool(CARELESS_SHARE);
            let careless = if are_careless { self.builders } else { 0 };
            let moves = tree.simulate(self.board.clone(), first, careless, &mut path);
            // Four moves of a playout take about as long as a node of the search for two.
            if budget.spend(moves as u64 / 4 + 1).is_err() {
                break;
            }
        }
        tree
    }
}

fn reward(ending: Ending, player: usize, players: f32) -> f32 {
    ending.map_or(1.0 / players, |winner| f32::from(usize::from(winner) == player))
}

struct Tree<'a> {
    nodes: Vec<Node>,
    rng: Rng,
    most_nodes: usize,
    evaluation: Option<Evaluation<'a>>,
    forcing: Forcing<Square>,
    threats: u64,
    meter: Meter<'a>,
    squares: Vec<Square>,
    priors: Vec<i32>,
}

impl Tree<'_> {
    /// Gives a node its children, and returns the network's judgement if there was a choice among them.
    fn expand(&mut self, parent: usize, board: &mut LineCounts<'_>, width: usize) -> Option<Shares> {
        let mut squares = std::mem::take(&mut self.squares);
        squares.clear();
        let wins = board.winning_squares(board.player()).chain(long_win(board));
        squares.extend(wins.chain(board.winning_squares(board.next_opponent())).next());
        let mut forced_win = None;
        if squares.is_empty() && board.region.rules.schedule().has_long_turns() {
            squares.extend(long_blocks(board).into_iter().flatten());
        } else if squares.is_empty() && board.open().len() > WIDTH {
            // The priors may leave out the one move that wins, or that stops a win.
            self.forcing.restart(self.threats);
            forced_win = self.forcing.find(&mut Attacker::new(board), LONGEST_SEQUENCE, &mut self.meter);
            match forced_win {
                Some(square) => squares.push(square),
                None => duties(board, &mut squares),
            }
        }
        if squares.is_empty() {
            board.nearby(&mut squares);
            keep_safe(board, &mut squares);
            if squares.len() > width && self.evaluation.is_none() {
                let salt: u64 = self.rng.random();
                squares.sort_by_cached_key(|&square| {
                    (Reverse(appeal(board, square)), scramble(salt ^ u64::from(square)))
                });
                squares.truncate(width);
            }
        }
        let shares = self.adopt(parent, board, &squares, width);
        if forced_win.is_some() {
            let (child, win) = (self.children(parent).start, Some(Some(board.player() as u8)));
            (self.nodes[parent].certain, self.nodes[child].certain) = (win, win);
        }
        self.squares = squares;
        shares
    }

    fn adopt(
        &mut self,
        parent: usize,
        board: &LineCounts<'_>,
        squares: &[Square],
        width: usize,
    ) -> Option<Shares> {
        let first = self.nodes.len();
        self.nodes.extend(squares.iter().map(|&square| {
            let certain = board.wins_at(square, board.player()).then_some(Some(board.player() as u8));
            let prior = if self.evaluation.is_some() { 1.0 } else { appeal(board, square) as f32 };
            Node {
                square,
                prior,
                certain,
                visits: 1,
                reward: 1.0 / board.players() as f32,
                ..Node::default()
            }
        }));
        let shares = self.evaluation.as_mut().filter(|_| squares.len() > 1).map(|evaluation| {
            let (shares, children) = (Party(board).shares(evaluation), &mut self.nodes[first..]);
            self.priors.clear();
            evaluation.priors(squares, &mut self.priors);
            let top = self.priors.iter().copied().max().unwrap_or(0);
            for (child, prior) in children.iter_mut().zip(&self.priors) {
                child.reward = shares[board.player()];
                child.prior = exp((prior - top) as f32 / POLICY_UNIT as f32 / TEMPERATURE);
            }
            if children.len() > width {
                children.select_nth_unstable_by_key(width, |child| Reverse(child.prior.to_bits()));
            }
            let (total, count) =
                (children.iter().map(|child| child.prior).sum::<f32>(), children.len().min(width));
            children.iter_mut().for_each(|child| child.prior += total * EVEN_SHARE / count as f32);
            self.nodes.truncate(first + count);
            shares
        });
        let total: f32 = self.nodes[first..].iter().map(|child| child.prior).sum();
        self.nodes[first..].iter_mut().for_each(|child| child.prior /= total);
        (self.nodes[parent].first_child, self.nodes[parent].children) =
            (first as u32, (self.nodes.len() - first) as u16);
        self.settle(parent, board.player());
        shares
    }

    fn children(&self, parent: usize) -> std::ops::Range<usize> {
        let Node { first_child, children, .. } = self.nodes[parent];
        first_child as usize..first_child as usize + usize::from(children)
    }

    /// A node's move, and the most visited ones below it.
    fn line(&self, node: usize) -> impl Iterator<Item = Square> {
        let next = |&node: &usize| self.children(node).max_by_key(|&child| self.nodes[child].visits);
        std::iter::successors(Some(node), next).map(|node| self.nodes[node].square)
    }

    /// A node is certain if its player has a sure win, or if all their moves end alike.
    fn settle(&mut self, parent: usize, player: usize) {
        let children = &self.nodes[self.children(parent)];
        let (win, first) =
            (Some(Some(player as u8)), children.first().map_or(Some(None), |child| child.certain));
        if children.iter().any(|child| child.certain == win) {
            self.nodes[parent].certain = win;
        } else if children.iter().all(|child| child.certain == first) {
            self.nodes[parent].certain = first;
        }
    }

    fn select(&self, parent: usize, player: usize, players: f32) -> usize {
        let exploration = (self.nodes[parent].visits as f32).sqrt()
            * if self.evaluation.is_some() { EXPLORATION } else { 1.0 };
        let urgency = |&child: &usize| {
            let Node { prior, visits, reward: total, certain, .. } = self.nodes[child];
            let open = || (total + exploration * prior) / visits as f32;
            // Floats that are not negative sort as their bits do.
            certain.map_or_else(open, |ending| reward(ending, player, players)).to_bits()
        };
        self.children(parent).max_by_key(urgency).unwrap_or(parent)
    }

    /// Walks down the tree, plays the game out, and credits the result. Returns how many moves that took.
    fn simulate(
        &mut self,
        mut board: LineCounts<'_>,
        mut first: Option<usize>,
        careless: u16,
        path: &mut Vec<(usize, usize)>,
    ) -> usize {
        let (players, start) = (board.players() as f32, board.stone_count());
        let mut node = 0;
        path.clear();
        let verdict = loop {
            let player = board.player();
            let child = first.take().unwrap_or_else(|| self.select(node, player, players));
            path.push((child, player));
            node = child;
            if let Some(ending) = self.nodes[node].certain {
                break Verdict::Ended(ending);
            }
            board.place(self.nodes[node].square);
            let Node { children, visits, .. } = self.nodes[node];
            let is_due = children == 0 && (visits > 2 || self.evaluation.is_some());
            let shares =
                (is_due && self.nodes.len() < self.most_nodes).then(|| self.expand(node, &mut board, WIDTH));
            break match (self.nodes[node], shares.flatten()) {
                (Node { certain: Some(ending), .. }, _) => Verdict::Ended(ending),
                _ if careless != 0 => {
                    Verdict::Ended(play_out(&mut self.rng, &mut board, |player| careless >> player & 1 == 1))
                }
                (_, Some(shares)) => Verdict::Judged(shares),
                (Node { children: 0, .. }, _) => match &mut self.evaluation {
                    Some(evaluation) => Verdict::Judged(Party(&board).shares(evaluation)),
                    None => Verdict::Ended(play_out(&mut self.rng, &mut board, |_| false)),
                },
                _ => continue,
            };
        };
        self.nodes[0].visits += 1;
        for (depth, &(node, player)) in path.iter().enumerate().rev() {
            self.nodes[node].visits += 1;
            self.nodes[node].reward += match verdict {
                Verdict::Ended(ending) => reward(ending, player, players),
                Verdict::Judged(shares) => shares[player],
            };
            if self.nodes[node].certain.is_some() {
                self.settle(depth.checked_sub(1).map_or(0, |above| path[above].0), player);
            }
        }
        board.stone_count() - start + EVALUATION_MOVES * usize::from(self.evaluation.is_some())
    }
}
