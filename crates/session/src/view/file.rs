//! Records as files to download.

use nmoku::record::{Format, Record};
use nmoku::{Error, Position};
use serde::{Deserialize, Serialize};

use crate::formats::formats_for;

/// A [`Format`], by its file ending.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[expect(missing_docs)]
pub enum RecordFormat {
    Json,
    Sgf,
    Psq,
}

impl RecordFormat {
    pub(super) fn all_for(game: &Position) -> Vec<Self> {
        let formats = formats_for(game);
        [Self::Json, Self::Sgf, Self::Psq]
            .into_iter()
            .filter(|each| formats.contains(&each.format()))
            .collect()
    }

    fn format(self) -> Format {
        match self {
            Self::Json => Format::Json,
            Self::Sgf => Format::Sgf,
            Self::Psq => Format::Psq,
        }
    }
}

/// A file's name and content.
#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct RecordFile {
    name: String,
    text: String,
}

impl RecordFile {
    /// Writes a record, unless the format cannot hold its game.
    pub fn new(record: &Record, format: RecordFormat) -> Result<Self, Error> {
        let (stem, format) = (record.position().rules().preset_name().unwrap_or("game"), format.format());
        Ok(Self { name: format!("{stem}.{}", format.extension()), text: record.to_text(format)? })
    }
}
