//! A table's clocks and its opening rule.

use std::time::Duration;

use nmoku::Player;
use nmoku::table::{Stage, Table, TimeControl};
use serde::Serialize;

/// The seconds that each player starts with, and those that a turn adds.
#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(rename = "TimeControl"))]
pub struct TimeControlView {
    base: f64,
    increment: f64,
}

impl From<TimeControl> for TimeControlView {
    fn from(control: TimeControl) -> Self {
        Self { base: control.base().as_secs_f64(), increment: control.increment().as_secs_f64() }
    }
}

/// The clocks at one moment.
#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(rename = "Clock"))]
pub struct ClockView {
    #[serde(flatten)]
    control: TimeControlView,
    /// Each player's seconds.
    left: Vec<f64>,
    /// The player whose time is passing.
    running: Option<usize>,
}

impl ClockView {
    /// The clocks of a timed game. `unspent` is how long one has run since the table was told, if one runs.
    pub fn new(table: &Table, unspent: Option<Duration>) -> Option<Self> {
        let (clock, running) = (table.clock()?, unspent.and(table.to_act()));
        let left = |player: Player| {
            let passed = unspent.filter(|_| Some(player) == running).unwrap_or_default();
            clock.left(player).saturating_sub(passed).as_secs_f64()
        };
        Some(Self {
            control: clock.control().into(),
            left: table.rules().players().map(left).collect(),
            running: running.map(Player::number),
        })
    }
}

/// An opening rule, and how far it has come.
#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(rename = "OpeningRule"))]
pub struct OpeningView {
    name: String,
    /// How many stones the seat to act has yet to place under the rule.
    to_place: usize,
    /// What it may choose, if a choice is due.
    options: Vec<String>,
    choices: Vec<String>,
    /// Whether the seats have changed places.
    swapped: bool,
}

impl OpeningView {
    /// The opening rule of a game that has one.
    pub fn new(table: &Table) -> Option<Self> {
        Some(Self {
            name: table.opening()?.to_string(),
            to_place: if let Some(Stage::Place { left, .. }) = table.stage() { left } else { 0 },
            options: table.options().iter().map(ToString::to_string).collect(),
            choices: table.choices().iter().map(ToString::to_string).collect(),
            swapped: table.is_swapped(),
        })
    }
}
