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
    /// A b-file was asked of the values of a table that lacks some positions.
    #[error(
        "the table holds only the positions that play can reach, and a b-file may have no gaps"
    )]
    GapInSequence,
    /// An array was asked of a sparse table whose box is far larger than itself.
    #[error("an array has an item for every point of the axes, and these have more than 2^32")]
    ArrayTooLarge,
    /// An automaton was asked of a table that has none.
    #[error("the table has no proof, and so no automaton")]
    NoProof,
    /// The index of a compact or a sparse table points past its data, where C would read unchecked.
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
