//! Why a table could not be exported.

use std::io;

/// Why a table could not be exported.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// The table or its rules could not be read, or the export could not be written.
    #[error(transparent)]
    Solution(#[from] crate::Error),
    /// A b-file was asked of a table that has no sequence.
    #[error(
        "a b-file holds one sequence, so it needs a table of one axis or rules with an \
         `opening` line"
    )]
    NoSequence,
    /// A b-file was asked of values of which some have no number.
    #[error("a draw has no remoteness, and a b-file may have no gaps")]
    DrawInSequence,
    /// An automaton was asked of a table that has none.
    #[error("the table has no proof, and so no automaton")]
    NoProof,
    /// The index of a compact table points past its data, where C would read unchecked.
    #[error(
        "the table is damaged in its index; copy it again, or regenerate it with \
         `pilebase generate`"
    )]
    DamagedIndex,
}

impl From<io::Error> for Error {
    fn from(error: io::Error) -> Error {
        Error::Solution(error.into())
    }
}

impl From<pilebase::Error> for Error {
    fn from(error: pilebase::Error) -> Error {
        Error::Solution(error.into())
    }
}
