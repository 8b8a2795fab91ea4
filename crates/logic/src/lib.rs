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
//!
//! # Words
//!
//! The examples are from `move take for k in 1..=min(a, b) if gcd(a, k) > 1 -> [a - k, b]`.
//!
//! - **Path**: One way through the branches and loops of a line: its variables, and what holds of
//!   them.
//! - **Domain**: What holds of every position: the axes' bounds and the `where` terms.
//! - **Guard**: A linear condition for taking a path, such as `b - k >= 0`.
//! - **Atom**: A variable for an operation that is not linear, such as `gcd(a, k)`. It can be
//!   evaluated.
//! - **Fact**: Something linear that follows for a variable, such as `gcd(a, k) <= k`.
//! - **Opaque**: Known only by its facts, as a digit or a `sum(...)` is.
//! - **Case**: A path and its goal: a linear target such as `[a - k, b]`, or an end line.
//! - **Retreat**: How far back along an axis a target lies: here `k` and 0.
//! - **Spelling**: The same case with its loop variable changed to count a retreat.
//! - **Reading**: The cases of one `move` line, or of all the end lines. It is *safe* if it has no
//!   doubt.
//! - **Doubt**: An error that could not be ruled out, such as division by zero.
//! - **Unreadable**: Of a line: without cases, for a reason such as too many paths.
//! - **Premise**: What an analysis assumes: that the game is not over, or that the axes have no
//!   end.
//! - **Fuel, budget**: The steps allowed for running the rules, and the constraints for the prover.
//! - **Cube**: The numbers that have some fixed bits. A move on sets leads from a cube, and
//!   overwrites some bits.
//! - **Tame**: Of a linear expression: with numbers small enough to need no overflow check.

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
