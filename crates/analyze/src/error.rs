//! The failures that every analysis shares. An area that has further ones wraps these.
//!
//! A message gives the cause. Where the remedy is an option or a command, the error holds it as
//! data, and each front end words it in its own terms.

use std::io;

use crate::FileFault;
use crate::answer::Unanswerable;

/// Why an analysis failed.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// The table is damaged.
    #[error(transparent)]
    Table(#[from] pilebase::Error),
    /// The table's file could not be read as it was when it was opened.
    #[error(transparent)]
    File(Box<FileFault>),
    /// The rules or a user's expression fail.
    #[error(transparent)]
    Rules(#[from] pilebase_rules::Error),
    /// Output could not be written.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// The table is sound, and does not hold the answer. The box keeps a lookup's result small.
    #[error(transparent)]
    Unanswerable(Box<Unanswerable>),
}

impl From<Unanswerable> for Error {
    #[cold]
    fn from(why: Unanswerable) -> Error {
        Error::Unanswerable(Box::new(why))
    }
}

impl From<FileFault> for Error {
    #[cold]
    fn from(fault: FileFault) -> Error {
        Error::File(Box::new(fault))
    }
}
