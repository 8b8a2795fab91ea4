//! Why the search for patterns failed.

/// Why the search for patterns failed. Finding none is no failure.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// The table or its rules could not be read.
    #[error(transparent)]
    Solution(#[from] crate::Error),
    /// The table records a proved period that its own values do not have.
    #[error(
        "the table's values break the period that it records; \
         regenerate it with `pilebase generate`"
    )]
    BrokenPeriod,
    /// A cut does not suit the table.
    #[error(transparent)]
    Cut(#[from] crate::picture::WindowError),
    /// The condition is no expression about the table's positions or openings.
    #[error(transparent)]
    Condition(pilebase_rules::Error),
    /// The cuts and the condition leave nothing to look at.
    #[error("no position was selected")]
    NothingSelected,
}
