//! Rules, positions and records as the browser is told them. The browser knows no rule beyond these.

use nmoku::record::{Format, Record};
use nmoku::{Cell, Player, Position, Rules};
use nmoku_messages::message;
use serde::Serialize;

use crate::protocol::RecordFormat;
use crate::refusal::{Code, Refusal};

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "Rules"))]
pub struct RulesView {
    /// The canonical name.
    game: String,
    preset: Option<&'static str>,
    size: Vec<usize>,
    k: usize,
    players: usize,
    gravity: bool,
    wrap: Vec<usize>,
    exact: bool,
    misere: bool,
    cells: usize,
    lines: u64,
    /// How many of a cell's coordinates a move names.
    move_axes: usize,
}

impl RulesView {
    pub fn new(rules: &Rules) -> Self {
        Self {
            game: rules.to_string(),
            preset: rules.preset_name(),
            size: rules.size().to_vec(),
            k: rules.k(),
            players: rules.player_count(),
            gravity: rules.has_gravity(),
            wrap: (1..=rules.size().len()).filter(|axis| rules.wraps(axis - 1)).collect(),
            exact: rules.is_exact(),
            misere: rules.is_misere(),
            cells: rules.cell_count(),
            lines: rules.line_count(),
            move_axes: rules.move_size().len(),
        }
    }
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "Position"))]
pub struct PositionView {
    rules: RulesView,
    /// The set-up board, if there is one.
    start: Option<String>,
    moves: Vec<String>,
    /// The cell that each move filled.
    played: Vec<usize>,
    /// A character a cell: `.` is empty, `+` is where a legal move lands, and any other is a player.
    board: String,
    #[cfg_attr(test, ts(type = r#""playing" | "won" | "drawn""#))]
    status: &'static str,
    to_move: Option<usize>,
    winner: Option<usize>,
    winning_lines: Vec<Vec<usize>>,
}

impl PositionView {
    pub fn new(position: &Position) -> Self {
        let rules = position.rules();
        let symbol = |player: Player| char::from_digit(player.number() as u32, 17);
        let mut board: Vec<char> =
            position.stones().iter().map(|stone| stone.and_then(symbol).unwrap_or('.')).collect();
        for cell in position.legal_moves().filter_map(|action| position.landing(action)) {
            board[cell.index()] = '+';
        }
        Self {
            rules: RulesView::new(rules),
            start: start_text(position),
            moves: position.moves().map(|action| rules.format_move(action)).collect(),
            played: indexes(position.played_cells()),
            board: board.into_iter().collect(),
            status: position.status().as_str(),
            to_move: position.to_move().map(Player::number),
            winner: position.winner().map(Player::number),
            winning_lines: position.winning_lines().iter().map(|line| indexes(line)).collect(),
        }
    }
}

/// The set-up board that a position began with, if any.
pub fn start_text(position: &Position) -> Option<String> {
    (position.stone_count() > position.moves().len()).then(|| position.start().board_text())
}

fn indexes(cells: &[Cell]) -> Vec<usize> {
    cells.iter().map(|cell| cell.index()).collect()
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Lines {
    lines: Vec<Vec<usize>>,
}

pub fn lines(rules: &Rules, cell: usize) -> Result<Lines, Refusal> {
    if cell >= rules.cell_count() {
        return Err(Code::Invalid.because(message!("no-such-cell", last = rules.cell_count() - 1)));
    }
    let lines: Vec<_> = rules.lines_through(Cell::new(cell)).map(|line| indexes(&line)).collect();
    Ok(Lines { lines })
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Threat {
    cell: usize,
    players: Vec<usize>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Threats {
    threats: Vec<Threat>,
}

/// Every empty cell where some player's stone would make a line, whether or not it can be played yet.
pub fn threats(position: &Position) -> Threats {
    let rules = position.rules();
    let cells = if position.is_over() { 0 } else { rules.cell_count() };
    let empty = (0..cells).map(Cell::new).filter(|&cell| position.stone(cell).is_none());
    let threats = empty.filter_map(|cell| {
        let players = rules.players().filter(|&player| position.completes_line(cell, player));
        let players: Vec<usize> = players.map(Player::number).collect();
        (!players.is_empty()).then(|| Threat { cell: cell.index(), players })
    });
    Threats { threats: threats.collect() }
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct RecordFile {
    name: String,
    text: String,
}

/// A record as a file to download.
pub fn file(record: &Record, format: RecordFormat) -> Result<RecordFile, Refusal> {
    let format = match format {
        RecordFormat::Json => Format::Json,
        RecordFormat::Sgf => Format::Sgf,
        RecordFormat::Psq => Format::Psq,
    };
    let name =
        format!("{}.{}", record.position().rules().preset_name().unwrap_or("game"), format.extension());
    Ok(RecordFile { name, text: record.to_text(format)? })
}
