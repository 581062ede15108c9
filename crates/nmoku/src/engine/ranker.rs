//! Chooses the model, the weights and the search that suit a game and a level.

use std::sync::LazyLock;

use super::Level;
use super::crowd::Crowd;
use super::duel::{Duel, Table};
use super::level::Oversight;
use super::models::Model;
use super::models::cube::Cube;
use super::models::five::Five;
use super::models::lines::{Scene, Tally};
use super::network::Network;
use super::ranking::{Ranking, Request};
use crate::search::Budget;

/// A test checks that each of the built-in files can be read.
fn built_in<M: Model>(bytes: &[u8]) -> Network {
    Network::read::<M>(bytes).unwrap_or_else(Network::blank::<M>)
}

pub(super) static CUBE: LazyLock<Network> =
    LazyLock::new(|| built_in::<Cube>(include_bytes!("weights/cube.bin")));
pub(super) static FIVE: LazyLock<Network> =
    LazyLock::new(|| built_in::<Five>(include_bytes!("weights/five.bin")));
pub(super) static LINES: LazyLock<Network> =
    LazyLock::new(|| built_in::<Tally>(include_bytes!("weights/lines.bin")));

/// Threads beyond this only get in each other's way.
const MOST_THREADS: usize = 64;

/// The searches that estimate, and the table that they keep between positions.
#[derive(Default)]
pub(super) struct Ranker {
    table: Option<Table>,
}

impl Ranker {
    pub fn rank(&mut self, request: Request<'_>, budget: &Budget) -> Ranking {
        let Request { position, scope, level, seed } = request;
        let (rules, oversight) = (position.rules(), level.skill().oversight);
        // Only the general model can be made to overlook a line.
        let is_specialist = rules.player_count() == 2 && oversight == Oversight::NONE;
        if is_specialist && Cube::suits(rules) {
            return self.duel(&Cube::new(position), &CUBE, request, budget);
        }
        if is_specialist && Five::suits(rules) {
            return self.duel(&Five::new(position), &FIVE, request, budget);
        }
        let scene = Scene::new(position, oversight, seed, budget);
        let tally = &Tally::new(&scene);
        if rules.player_count() == 2 {
            self.duel(tally, &LINES, request, budget)
        } else {
            Crowd { tally, scope, seed, memory: memory(budget) }.rank(threads(level, budget), budget)
        }
    }

    fn duel<M: Model>(
        &mut self,
        model: &M,
        network: &Network,
        request: Request<'_>,
        budget: &Budget,
    ) -> Ranking {
        let Request { scope, level, seed, .. } = request;
        let (skill, threads) = (level.skill(), threads(level, budget));
        // A level below the top starts afresh, so that nothing but the seed and the position decides its move.
        let mut fresh = skill.nodes.map(|nodes| Table::new(4 * nodes as usize));
        let table = fresh.as_mut().unwrap_or_else(|| self.table(model.empty_count(), threads, budget));
        table.grow_old();
        Duel { model, network, table, skill, scope, seed }.rank(threads, budget)
    }

    /// The lasting table, grown to what this search can fill.
    fn table(&mut self, empty: usize, threads: usize, budget: &Budget) -> &mut Table {
        const BYTES_A_SECOND: f64 = 16e6;
        let controls = budget.controls();
        let by_time = controls.time.map(|time| time.as_secs_f64() * BYTES_A_SECOND * threads as f64);
        let limits = by_time.into_iter().chain(controls.nodes.map(|nodes| nodes as f64 * 8.0));
        let wanted = limits.fold(8.0 * 3f64.powi(empty.min(15) as i32), f64::min) as usize;
        let bytes = wanted.max(1 << 16).next_power_of_two().min(memory(budget));
        self.table.take_if(|table| table.bytes() <= bytes / 2);
        self.table.get_or_insert_with(|| Table::new(bytes))
    }
}

/// The solver has the other three quarters.
fn memory(budget: &Budget) -> usize {
    budget.controls().memory_bytes() / 4
}

fn threads(level: Level, budget: &Budget) -> usize {
    let is_brief = budget.controls().nodes.is_some_and(|nodes| nodes < 50_000);
    if level < Level::MAX || is_brief { 1 } else { budget.controls().thread_count().min(MOST_THREADS) }
}
