//! Finite automata that read the digits of several natural numbers side by side.
//!
//! For the sibling crates: this is not a public API, and may change in any release.
//!
//! Each number is on a *track*. All are written in one [`Numeration`], padded with leading zeros to
//! one length, and read from the most significant place. Sums and comparisons are automata, `and`
//! is a product, and "for some" is a projection, so every sentence about them can be decided.
//!
//! ```
//! use pilebase_automata::{Automaton, Budget, Comparison, Numeration};
//!
//! // The x for which some y has x - 3y = 1.
//! let budget = Budget::unlimited();
//! let terms = [(0, 1), (1, -3)];
//! let pairs = Automaton::linear(Numeration::FIBONACCI, &terms, -1, Comparison::Zero, &budget)?;
//! let x = pairs.project(&[1], &budget)?;
//! assert_eq!((x.label(&[100]), x.label(&[101])), (1, 0));
//! # Ok::<(), pilebase_automata::Exhausted>(())
//! ```

#![forbid(unsafe_code)]

mod arithmetic;
mod automaton;
mod budget;
pub mod clock;
mod count;
mod diagram;
mod explore;
mod learn;
mod members;
mod minimise;
mod numeration;
mod product;
mod project;

pub use arithmetic::Comparison;
pub use automaton::{Automaton, Label, State, Track};
pub use budget::{Budget, Exhausted};
pub use count::Totals;
pub use learn::{Reading, Sample, Side, UNKNOWN};
pub use members::Members;
pub use numeration::Numeration;

/// The numbers up to this are listed and counted.
pub const LARGEST: u128 = 1 << 120;

type Map<K, V> = foldhash::HashMap<K, V>;
