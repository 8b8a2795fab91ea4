//! Answering for a position as people write it: its value, its best moves, and a game from it.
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
//! # Ok::<(), pilebase_analyze::Error>(())
//! ```

mod adviser;
mod best;
mod larger;
mod moves;
mod play;
mod position;
mod read;
mod select;
mod words;

pub use adviser::Adviser;
pub use best::Advice;
pub use larger::with_value_kind;
pub use moves::Choice;
pub use play::Match;
pub use position::{Form, Part, Position};
pub use select::{Expression, Item, Selection};
pub use words::{Misread, Words};
