//! The logic of a game's rules: what its moves do at every position at once.
//!
//! For the sibling crates: this is not part of the public API, and may change in any release.
//!
//! [`analyse`] runs each line of the rules on unknown coordinates, branching at every `if`, `min`
//! and comparison. The [`Reading`] of a line is a few [`Case`]s, each a [`Path`] of linear guards
//! and a linear target. What is not linear becomes a variable with linear facts about it. The
//! [`prover`] then answers questions about a path, within a [`Budget`].
//!
//! ```
//! use pilebase::position::Positions;
//! use pilebase_logic::{Budget, Premise, analyse, retreats};
//! use pilebase_rules::{Game, Settings};
//!
//! let rules = "
//! state n in 0..=1000
//! move take for k in 1..=n / 2 -> [n - k]
//! ";
//! let game = Game::new(rules, &Settings::new())?;
//! let Positions::Coordinates(coordinates) = game.positions() else {
//!     unreachable!("the game has an axis");
//! };
//! let budget = Budget::new(100_000);
//! let analysis = analyse(&game, coordinates, Premise::WhereNeeded, &budget);
//!
//! // The move cannot fail, and it always takes at least 1.
//! let [case] = analysis.moves[0].safe().unwrap() else { panic!() };
//! let taken = retreats(&case.parts()[0]).remove(0);
//! assert!(case.path.implies(&(taken - 1), &budget));
//! # Ok::<(), pilebase_rules::Error>(())
//! ```
//!
//! # What can be relied on
//!
//! - Whatever is proved is true. Where the prover fails to prove something, [`Unproved`] says why.
//! - A reading without a [`Doubt`] is of a line that cannot fail.
//! - If, besides, no path [has an opaque variable](Path::has_opaque), the cases are exactly the
//!   line's moves. With one, they include its moves and perhaps others.
//! - Rules that cannot be followed give a reason, [`Unreadable`], and never a guess.

#![forbid(unsafe_code)]

mod analysis;
pub mod bits;
mod budget;
mod case;
mod doubt;
mod interval;
mod path;
pub mod prover;
mod symbolic;
mod unreadable;

pub use analysis::{Analysis, Premise, Reading, analyse, doubt_of_play, room};
pub use budget::Budget;
pub use case::{Case, Goal, retreats};
pub use doubt::Doubt;
pub use interval::Interval;
pub use path::{Atom, Path, Role, Set, Variable};
pub use prover::Unproved;
pub use unreadable::{Construct, Unreadable};
