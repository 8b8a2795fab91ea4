//! A table in the formats of other tools. docs/commands.md describes each.

mod bfile;
mod c;
mod counted;
mod csv;
mod dot;
mod error;
mod npy;

pub use bfile::{BfileTerms, bfile};
pub use c::{CLayouts, CName, InvalidCName, c};
pub use counted::Counted;
pub use csv::csv;
pub use dot::dot;
pub use error::Error;
pub use npy::npy;

use pilebase::Outcome;

/// In place of any number, for a position that the table does not hold.
pub const OUTSIDE: i8 = -1;
/// In place of the remoteness of a draw.
pub const ENDLESS: i8 = -2;

/// An outcome where only a number will do. Without draws it is a truth value.
#[inline]
pub const fn outcome_number(outcome: Outcome) -> i8 {
    match outcome {
        Outcome::Lose => 0,
        Outcome::Win => 1,
        Outcome::Draw => 2,
    }
}
