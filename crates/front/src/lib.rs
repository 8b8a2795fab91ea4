//! What the command line, Python and JavaScript share: all that takes both a generator and an analysis,
//! and the shape of its answers.
//!
//! For the sibling crates: this is not a public API, and may change in any release.

#![forbid(unsafe_code)]

pub mod catalogue;
pub mod cautions;
pub mod claims;
pub mod header;
pub mod json;
pub mod patterns;
pub mod positions;
pub mod proving;
pub mod settings;
pub mod verdict;
pub mod wording;

use pilebase_rules::Error as RulesError;

/// Why a question about a game or a table has no answer.
#[derive(Debug, thiserror::Error)]
pub enum Fault {
    /// The rules fail.
    #[error(transparent)]
    Rules(#[from] RulesError),
    /// An expression that came with the question is faulty.
    #[error(transparent)]
    Expression(RulesError),
    /// The table cannot be read, or cannot say.
    #[error(transparent)]
    Solution(#[from] pilebase_analyze::Error),
    /// A further table could not be made.
    #[error(transparent)]
    Generate(#[from] pilebase_generate::Error),
    /// The table cannot be written in that form.
    #[error(transparent)]
    Export(#[from] pilebase_analyze::export::Error),
}
