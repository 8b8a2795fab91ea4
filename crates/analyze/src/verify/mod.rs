//! Checking a table: its bytes against their checksums, its values against the rules, and a
//! user's claim against its values.
//!
//! For the sibling crates: this is not part of the public API, and may change in any release.

mod claim;
mod error;
mod parallel;
mod values;

pub use claim::{Counterexample, TrueOf, Verdict, claim};
pub use error::{Discrepancy, Error};
pub use parallel::Crew;
pub use values::{Sample, against_moves, checksums, period, same_values};
