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
#[cfg_attr(not(sibling_docs), doc(hidden))]
pub mod family;
mod game;
#[cfg_attr(not(sibling_docs), doc(hidden))]
pub mod interpreter;
#[cfg_attr(not(sibling_docs), doc(hidden))]
pub mod ir;
#[cfg_attr(not(sibling_docs), doc(hidden))]
pub mod limits;
#[cfg_attr(not(sibling_docs), doc(hidden))]
pub mod linear;
mod lower;
#[cfg_attr(not(sibling_docs), doc(hidden))]
pub mod octal;
mod settings;
mod syntax;
#[cfg_attr(not(sibling_docs), doc(hidden))]
pub mod text;

pub use error::Error;
pub use game::Game;
pub use settings::Settings;
