//! The pilebase rule language: from a rule file to a checked [`Game`].
//!
//! ```
//! use pilebase_rules::{Game, Settings};
//!
//! let rules = "
//! param size = 100
//! state n in 0..=size
//! move take for k in squares(n) -> [n - k]
//! ";
//! let game = Game::new(rules, &Settings::new().set("size", 1000))?;
//! assert_eq!(game.axes()[0].high(), 1000);
//! # Ok::<(), pilebase_rules::Error>(())
//! ```

mod error;
mod eval;
mod formula;
mod game;
mod ir;
mod judge;
mod limits;
mod lower;
mod octal;
mod reduction;
mod settings;
mod syntax;
mod text;
mod walker;

pub use error::Error;
pub use game::Game;
pub use settings::Settings;

use judge::Judge;
use walker::Walker;

/// What the sibling crates need of the rules. It is not part of the public API, and may
/// change in any release.
#[doc(hidden)]
#[allow(missing_docs)]
pub mod internal {
    pub use crate::error::{Span, nearest, printable};
    pub use crate::eval::arithmetic::{Op, Unary};
    pub use crate::eval::sequences::{Primes, Sequence};
    pub use crate::formula::Formula;
    pub use crate::ir::*;
    pub use crate::judge::Judge;
    pub use crate::limits::*;
    pub use crate::octal::octal_rules;
    pub use crate::reduction::{Evidence, check_reduction};
    pub use crate::text::{Encoding, decode};
    pub use crate::walker::{Move, Target, Walker};
}
