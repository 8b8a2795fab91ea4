//! Checking a table: its bytes against their checksums, its values against the rules, and a
//! user's claim against its values.

mod claim;
mod parallel;
mod values;

pub use claim::{Counterexample, Verdict, claim};
pub use parallel::Crew;
pub use values::{against_moves, checksums, period, same_values};
