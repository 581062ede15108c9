//! The session's views, with this server's refusals.

use nmoku::record::Record;
use nmoku::{Cell, Rules};
use nmoku_messages::message;
pub use nmoku_session::view::{Lines, PositionView, RecordFile, RecordFormat, RulesView, start_text};

use crate::refusal::{Code, Refusal};

pub fn lines(rules: &Rules, cell: usize) -> Result<Lines, Refusal> {
    if cell >= rules.cell_count() {
        return Err(Code::Invalid.because(message!("no-such-cell", last = rules.cell_count() - 1)));
    }
    Ok(Lines::new(rules, Cell::new(cell)))
}

/// A record as a file to download.
pub fn file(record: &Record, format: RecordFormat) -> Result<RecordFile, Refusal> {
    Ok(RecordFile::new(record, format)?)
}
