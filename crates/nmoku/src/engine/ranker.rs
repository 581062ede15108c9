//! Chooses the model, the weights and the search that suit a game and a level.

use std::sync::LazyLock;

use super::Level;
use super::alphabeta::AlphaBeta;
use super::endgame::{BYTES_A_NODE, good_moves};
use super::level::{Oversight, Skill};
use super::mcts::Mcts;
use super::models::{Cube, Five, Model, Party, Turns};
use super::playout::builders;
use super::ranking::{Ranking, Request, Scope};
use crate::Rules;
use crate::board::region::{LineCounts, Region};
use crate::game::{FastPath, fast_path, general_path};
use crate::nn::built_in;
use crate::nn::value::ValueNetwork;
use crate::platform::data_file;
use crate::search::Budget;
use crate::search::transposition::EstimateTable;

const ALPHABETA: FastPath =
    fast_path!("alphabeta": GRAVITY | PLACEMENT | WRAP | OVERLINES | MISERE | FOULS | CLOSED_ENDS);
const TURNS: FastPath =
    fast_path!("alphabeta": GRAVITY | PLACEMENT | WRAP | OVERLINES | MISERE | CLOSED_ENDS | LONG_TURNS);
// What alpha-beta cannot play goes to the tree search, which goes by the schedule.
general_path!(
    GRAVITY | PLACEMENT | WRAP | OVERLINES | MISERE | MANY_PLAYERS | LONG_TURNS | FOULS | CLOSED_ENDS
);

pub(super) static CUBE: LazyLock<ValueNetwork> =
    LazyLock::new(|| built_in(Cube::read_network(data_file!("weights/cube.safetensors"))));
pub(crate) static FIVE: LazyLock<ValueNetwork> =
    LazyLock::new(|| built_in(Five::read_network(data_file!("weights/five.safetensors"))));
pub(super) static RENJU: LazyLock<ValueNetwork> =
    LazyLock::new(|| built_in(Five::read_network(data_file!("weights/renju.safetensors"))));
pub(super) static CARO: LazyLock<ValueNetwork> =
    LazyLock::new(|| built_in(Five::read_network(data_file!("weights/caro.safetensors"))));
pub(super) static LINES: LazyLock<ValueNetwork> =
    LazyLock::new(|| built_in(LineCounts::read_network(data_file!("weights/lines.safetensors"))));
pub(super) static SHALLOW: LazyLock<ValueNetwork> =
    LazyLock::new(|| built_in(LineCounts::read_network(data_file!("weights/shallow.safetensors"))));
pub(crate) static SPACE: LazyLock<ValueNetwork> =
    LazyLock::new(|| built_in(LineCounts::read_network(data_file!("weights/space.safetensors"))));
pub(super) static LONG_TURNS: LazyLock<ValueNetwork> =
    LazyLock::new(|| built_in(Turns::read_network(data_file!("weights/turns.safetensors"))));
pub(super) static PARTY: LazyLock<ValueNetwork> =
    LazyLock::new(|| built_in(Party::read_network(data_file!("weights/party.safetensors"), false)));
pub(super) static STACKS: LazyLock<ValueNetwork> =
    LazyLock::new(|| built_in(Party::read_network(data_file!("weights/stacks.safetensors"), true)));

/// Threads beyond this only get in each other's way.
const MOST_THREADS: usize = 64;

/// The searches that estimate, and the table that they keep between positions.
#[derive(Default)]
pub(super) struct Ranker {
    table: Option<EstimateTable>,
}

impl Ranker {
    pub fn rank(&mut self, request: Request<'_>, budget: &Budget) -> Ranking {
        let Request { position, scope, level, seed, is_played } = request;
        let (rules, oversight) = (position.rules(), Skill::of(level).oversight);
        // Only the general model can be made to overlook a line.
        let is_specialist = oversight == Oversight::NONE;
        if is_specialist && Cube::suits(rules) {
            return self.alphabeta(&Cube::new(position), &CUBE, request, budget);
        }
        if is_specialist && Five::suits(rules) {
            let network = if rules.is_renju() {
                &RENJU
            } else if rules.is_caro() {
                &CARO
            } else {
                &FIVE
            };
            return self.alphabeta(&Five::new(position), network, request, budget);
        }
        let mut region = Region::new(position, |line| oversight.hides(line, position, seed), budget);
        if oversight.is_nearsighted && !rules.has_gravity() {
            region.narrow_to_last_stones(position);
        }
        let board = &LineCounts::new(&region);
        if ALPHABETA.suits(rules.traits()) {
            self.alphabeta(board, lines_network(rules), request, budget)
        } else if TURNS.suits(rules.traits()) {
            self.alphabeta(&Turns::new(board.clone()), &LONG_TURNS, request, budget)
        } else {
            let network = (is_specialist && Party::suits(rules))
                .then(|| if rules.has_gravity() { &*STACKS } else { &*PARTY });
            let most = Some((memory(budget) / BYTES_A_NODE) as u64);
            let good = (is_played && is_specialist)
                .then(|| budget.share(0.7, most, |part| good_moves(board, part)))
                .flatten();
            Mcts {
                board,
                scope: good.as_deref().map_or(scope, Scope::BestOf),
                seed,
                network,
                builders: if is_played { builders(position, budget) } else { 0 },
                noise: 2 * Skill::of(level).noise,
                threats: Skill::of(level).threats,
                memory: memory(budget),
            }
            .rank(threads(level, budget), budget)
        }
    }

    fn alphabeta<M: Model>(
        &mut self,
        model: &M,
        network: &ValueNetwork,
        request: Request<'_>,
        budget: &Budget,
    ) -> Ranking {
        let Request { scope, level, seed, .. } = request;
        let (skill, threads) = (Skill::of(level), threads(level, budget));
        // A level below the top starts afresh, so that nothing but the seed and the position decides its move.
        let mut fresh = skill.nodes.map(|nodes| EstimateTable::new(4 * nodes as usize));
        let table = fresh.as_mut().unwrap_or_else(|| self.table(model.empty_count(), threads, budget));
        table.grow_old();
        AlphaBeta { model, network, table, pruning: model.pruning(), skill, scope, seed }
            .rank(threads, budget)
    }

    /// The lasting table, grown to what this search can fill.
    fn table(&mut self, empty: usize, threads: usize, budget: &Budget) -> &mut EstimateTable {
        const BYTES_A_SECOND: f64 = 16e6;
        let controls = budget.controls();
        let by_time = controls.time.map(|time| time.as_secs_f64() * BYTES_A_SECOND * threads as f64);
        let limits = by_time.into_iter().chain(controls.nodes.map(|nodes| nodes as f64 * 8.0));
        let wanted = limits.fold(8.0 * 3f64.powi(empty.min(15) as i32), f64::min) as usize;
        let bytes = wanted.max(1 << 16).next_power_of_two().min(memory(budget));
        self.table.take_if(|table| table.bytes() <= bytes / 2);
        self.table.get_or_insert_with(|| EstimateTable::new(bytes))
    }
}

/// Two kinds of four in a row are decided long before the general network sees it, and have weights of their own.
pub(super) fn lines_network(rules: &Rules) -> &'static ValueNetwork {
    match rules {
        _ if is_shallow(rules) => &SHALLOW,
        _ if is_space(rules) => &SPACE,
        _ => &LINES,
    }
}

/// Connect Four on four rows and many columns, which parity decides.
fn is_shallow(rules: &Rules) -> bool {
    let is_plain = fast_path!("shallow": GRAVITY).suits(rules.traits());
    is_plain && rules.k() == 4 && matches!(rules.size(), [(9..), 4])
}

/// Four in a row in three dimensions or more without gravity, which runs of threats decide.
pub(crate) fn is_space(rules: &Rules) -> bool {
    let dimensions = rules.size().iter().filter(|&&side| side >= 4).count();
    fast_path!("space": PLACEMENT).suits(rules.traits()) && rules.k() == 4 && dimensions > 2
}

/// The solver has the other three quarters.
fn memory(budget: &Budget) -> usize {
    budget.controls().memory_bytes() / 4
}

fn threads(level: Level, budget: &Budget) -> usize {
    let is_brief = budget.controls().nodes.is_some_and(|nodes| nodes < 50_000);
    if level < Level::MAX || is_brief { 1 } else { budget.controls().thread_count().min(MOST_THREADS) }
}
