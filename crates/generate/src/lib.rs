//! Solve a combinatorial game and write its pilebase table.
//!
//! ```
//! use pilebase_generate::{Game, Generator, Outcome, Settings};
//!
//! let rules = "
//! state n in 0..=1000
//! move take for k in squares(n) -> [n - k]
//! ";
//! let table = Generator::new().solve(&Game::new(rules, &Settings::new())?)?;
//! assert_eq!(table.outcome(&[34])?, Outcome::Lose);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! [`Generator::write`] makes a file, also from a build script, and [`CustomGame`] defines a
//! game in Rust. The feature `compiled` makes irregular rules several times faster and takes
//! minutes to build; tables are the same without it.

mod compiled;
mod custom;
mod error;
mod generator;
mod graph;
mod memory;
mod period;
mod plan;
mod progress;
mod reference;
mod rows;
mod simd;
mod solve;
mod splitting;
mod threads;
mod write;

pub use custom::{CustomGame, Moves};
pub use error::Error;
pub use generator::{Definition, Generator, Report};
pub use pilebase::{Layout, Outcome, Table, ValueKind};
pub use pilebase_rules::{Error as RulesError, Game, Settings};
pub use progress::Progress;

/// What the sibling crates and the tests need. It is not part of the public API, and may
/// change in any release.
#[doc(hidden)]
pub mod internal {
    pub use crate::plan::{Engine, explain, warnings};
    pub use crate::simd::Simd;
    pub use crate::write::atomic::{AtomicFile, abandon_all};
}
