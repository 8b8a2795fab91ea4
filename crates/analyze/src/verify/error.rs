//! Why a table did not pass.

use pilebase::{Period, Value};

/// Why a check of a table's values failed.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// The bytes are whole, and say something false.
    #[error("the table is wrong: {0}")]
    Wrong(Box<Discrepancy>),
    /// There are no rules to say what is right.
    #[error(
        "this table's game was defined in Rust, so it carries no rules to check its values against"
    )]
    NoRules,
    /// The table is damaged, or its rules fail.
    #[error(transparent)]
    Other(#[from] crate::Error),
}

/// The first false thing in a table.
#[derive(Debug, thiserror::Error)]
pub enum Discrepancy {
    /// A cell that holds no position is not blank.
    #[error("a `where` line leaves out {place}, and its cell does not hold 0")]
    FilledGap {
        /// The cell, as messages name a position.
        place: String,
    },
    /// A position's value does not follow from those that its moves lead to.
    #[error("it holds `{stored}` for {place}, and its moves give `{right}`")]
    AgainstMoves {
        /// The position, as messages name it.
        place: String,
        /// What the table holds.
        stored: Value,
        /// What the moves give.
        right: Value,
    },
    /// A position's value is not the one in a table that was solved afresh.
    #[error("it holds `{stored}` for {place}, and solving again gives `{right}`")]
    AgainstFreshTable {
        /// The position, as messages name it.
        place: String,
        /// What the table holds.
        stored: Value,
        /// What the fresh table holds.
        right: Value,
    },
    /// The table holds other positions than one that was solved afresh.
    #[error("it does not hold the positions that solving again finds")]
    OtherPositions,
    /// The table records a period that a fresh one does not.
    #[error("it claims {}, which solving again does not prove", describe(.0))]
    UnprovedPeriod(Period),
    /// The values do not repeat as the recorded period says.
    #[error("it claims {}, and {heap} differs from {first}", describe(.period))]
    BrokenPeriod {
        /// What the table records.
        period: Period,
        /// The least heap that breaks it.
        heap: i64,
        /// The heap of the first round whose value it should have.
        first: i64,
    },
}

impl From<Discrepancy> for Error {
    #[cold]
    fn from(discrepancy: Discrepancy) -> Error {
        Error::Wrong(Box::new(discrepancy))
    }
}

fn describe(period: &Period) -> String {
    format!("period {} from {}", period.length(), period.preperiod())
}
