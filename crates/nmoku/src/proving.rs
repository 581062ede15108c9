//! What `nmoku-prove` and the front ends need to grow and check proofs. Not part of the stable interface.

use std::io::Write;
use std::path::Path;

use nmoku_messages::{Message, message};

pub use crate::engine::examiner::{Examiner, Finding, Job, Lead, Leaves};
pub use crate::game::Orientations;
pub use crate::proof::{Claim, Counts, Node, Proof, Step};
use crate::record::files;
pub use crate::solve::verify::{Check, Verification};
use crate::{Error, ErrorKind};

/// The size of the largest book or proof that is read.
const MOST_GIB: usize = 1;

/// An error about a file, whose message is in the library's catalog.
pub fn file_error(path: &Path, kind: ErrorKind, message: Message) -> Error {
    files::in_file(path, Error::new(kind, message))
}

/// Reads a book or a proof with `decode`, whose errors then name the file.
pub fn read<T>(path: &Path, decode: impl FnOnce(&[u8]) -> Result<T, Error>) -> Result<T, Error> {
    let too_large = || file_error(path, ErrorKind::Limit, message!("proof-too-long", gib = MOST_GIB));
    decode(&files::read(path, MOST_GIB << 30)?.ok_or_else(too_large)?)
        .map_err(|error| files::in_file(path, error))
}

/// Puts a proof in the place of a file, atomically.
pub fn save(path: &Path, proof: &Proof) -> Result<(), Error> {
    files::replace(path, |file| file.write_all(&proof.to_bytes()))
}
