//! Why an analysis failed.

use std::{fmt, io};

/// Why an analysis failed.
#[derive(Debug)]
pub enum Error {
    /// The table is damaged, or a position is outside it.
    Table(pilebase::Error),
    /// The rules or a user's expression fail.
    Rules(pilebase_rules::Error),
    /// Output could not be written.
    Io(io::Error),
    /// The request makes no sense for this table. The text gives the cause and the remedy.
    Refused(String),
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Error::Table(error) => error.fmt(f),
            Error::Rules(error) => error.fmt(f),
            Error::Io(error) => error.fmt(f),
            Error::Refused(text) => f.write_str(text),
        }
    }
}

impl std::error::Error for Error {}

impl From<pilebase::Error> for Error {
    fn from(error: pilebase::Error) -> Error {
        Error::Table(error)
    }
}

impl From<pilebase_rules::Error> for Error {
    fn from(error: pilebase_rules::Error) -> Error {
        Error::Rules(error)
    }
}

impl From<io::Error> for Error {
    fn from(error: io::Error) -> Error {
        Error::Io(error)
    }
}
