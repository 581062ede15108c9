//! A transcript of what engines and their manager say.

use std::fs::File;
use std::io::Write;
use std::path::Path;
use std::sync::Arc;
use std::time::Instant;

use crate::Error;

/// A file of lines such as `1.250 4711 > go movetime 100`: seconds, process, direction and text.
#[derive(Clone, Debug)]
pub struct Log {
    file: Arc<File>,
    started: Instant,
}

impl Log {
    /// Opens a file to append to.
    pub fn open(path: &Path) -> Result<Self, Error> {
        let file = File::options()
            .create(true)
            .append(true)
            .open(path)
            .map_err(|cause| Error::of_file(path, &cause))?;
        Ok(Self { file: Arc::new(file), started: Instant::now() })
    }

    pub(super) fn write(&self, process: u32, direction: char, text: &str) {
        let line = format!("{:.3} {process} {direction} {text}\n", self.started.elapsed().as_secs_f64());
        // A match is worth more than its transcript.
        let _ = (&*self.file).write_all(line.as_bytes());
    }
}
