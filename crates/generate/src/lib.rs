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

mod circuit;
mod compiled;
mod custom;
mod engines;
mod error;
mod formula;
mod generator;
mod memory;
mod notes;
mod options;
mod packing;
mod period;
mod plan;
mod progress;
mod proving;
mod reach;
mod sample;
mod simd;
mod solve;
mod team;
mod threads;
mod trace;
mod warnings;
mod work;
mod write;

pub use custom::{CustomGame, Moves};
pub use error::Error;
pub use generator::{Definition, Generator, Report};
pub use pilebase::{Layout, Outcome, Table, ValueKind};
pub use pilebase_rules::{Error as RulesError, Game, Settings};
pub use progress::{Progress, Stage};

/// Files that appear whole or not at all.
///
/// For the sibling crates: this is not part of the public API, and may change in any release.
#[cfg_attr(not(sibling_docs), doc(hidden))]
pub mod atomic {
    pub use crate::write::atomic::{AtomicFile, open_stream};
    pub use crate::write::unfinished::abandon_all;
}

/// What can be said of a game besides its table: the plan, likely slips, whether `reduce` holds,
/// whether this machine can solve it, a proof, and the code of an expression.
///
/// For the sibling crates: this is not part of the public API, and may change in any release.
#[cfg_attr(not(sibling_docs), doc(hidden))]
pub mod inspect {
    pub use crate::engines::reduction::{Evidence, REDUCTION_BUDGET, check_reduction};
    pub use crate::error::readable as readable_size;
    pub use crate::formula::compile_formula;
    pub use crate::generator::explain;
    pub use crate::memory::{
        available as available_memory, expects_refusal, limit as limit_memory,
    };
    pub use crate::options::Engine;
    pub use crate::proving::{PROOF_TIME, prove, solve_by};
    pub use crate::reach::{Hurdle, gains_from_compiling, hurdle};
    pub use crate::warnings::{turn_axis, warnings};
}

/// Solving one game in several processes.
///
/// For the sibling crates: this is not part of the public API, and may change in any release.
#[cfg_attr(not(sibling_docs), doc(hidden))]
pub mod ranks {
    pub use crate::team::{Ranks, first_to_fail};
}

/// Ways to force a run down one path, and to see which it took.
///
/// For the tests: this is not part of the public API, and may change in any release.
#[cfg_attr(not(sibling_docs), doc(hidden))]
pub mod testing {
    pub use crate::options::Switches;
    pub use crate::simd::Simd;
    pub use crate::trace::{Trace, Work};
}
