//! Answering for a position as people write it: its value, its best moves, and a game from it.
//!
//! For the sibling crates: this is not part of the public API, and may change in any release.
//!
//! ```
//! use pilebase_analyze::Solution;
//! use pilebase_analyze::answer::{Adviser, Position};
//!
//! # let path = "../query/tests/fixtures/v1-kayles-grundy.ptb";
//! let solution = Solution::new(pilebase::Table::read(path)?)?;
//! let (mut adviser, mut position) = (Adviser::new(&solution), Position::default());
//! adviser.read(b"3 + 4 + 5", &mut position)?;
//! assert_eq!(adviser.value(&position)?.to_string(), "win 6");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod adviser;
mod batch;
mod best;
mod board;
mod columns;
mod larger;
mod marker;
mod misread;
mod mistake;
mod moves;
mod notation;
mod outside;
mod play;
mod position;
mod read;
mod select;
pub(crate) mod totals;
mod typed;
mod unanswerable;
mod words;

pub use adviser::Adviser;
pub use batch::BatchReader;
pub use best::{Advice, MoveList};
pub use larger::{LargerTable, Remedy};
pub use misread::{AxisNames, Excerpt, Misread, Misspelling};
pub use mistake::{Mistake, MoveError, NoBestMove};
pub use moves::Choice;
pub use notation::Notation;
pub use play::Match;
pub use position::{PartNotation, Position, SumPart};
pub use select::{Expression, Selected, Selection};
pub use unanswerable::{Absence, Exclusion, Unanswerable};
pub use words::Words;
