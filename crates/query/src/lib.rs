//! Read pilebase tablebases: win or lose in O(1), from a mapped or an embedded file.
//!
//! ```
//! use pilebase::{Outcome, Table};
//!
//! # let path = "tests/fixtures/v1-merge-dense.ptb";
//! let table = Table::read(path)?;
//! assert_eq!(table.outcome(&[2, 2])?, Outcome::Win); // a coordinate for each axis
//! # Ok::<(), pilebase::Error>(())
//! ```
//!
//! | To | Use |
//! | --- | --- |
//! | load and verify a file | [`Table::read`] |
//! | open a file of any size at once | [`Table::map`] |
//! | build a table into a program | [`include_table!`], [`Table::from_bytes`] |
//! | never answer from damaged bytes, without reading them all | [`Table::checked`] |
//! | look up in a hot loop | [`Table::view`] |
//! | look up past the edge, by a proof or a period | [`Table::extended`] |
//! | play merge or Fibonacci Nim with real piles | [`games`] |
//!
//! Lookups allocate nothing, and a table may be shared between threads. Without
//! the default feature `std` the crate needs only `alloc`.

#![no_std]

extern crate alloc;
#[cfg(feature = "std")]
extern crate std;

mod checked;
mod error;
mod extended;
#[cfg(feature = "std")]
mod file;
#[cfg_attr(not(sibling_docs), doc(hidden))]
pub mod format;
pub mod games;
mod name;
mod period;
#[cfg_attr(not(sibling_docs), doc(hidden))]
pub mod position;
mod storage;
mod table;
#[cfg_attr(not(sibling_docs), doc(hidden))]
pub mod value;
mod view;

pub use checked::Checked;
pub use error::Error;
pub use extended::Extended;
#[doc(inline)]
pub use format::header::Layout;
pub use period::{Period, Theorem};
#[doc(inline)]
pub use position::Axis;
pub use storage::Storage;
pub use table::Table;
#[doc(inline)]
pub use value::{Outcome, Value, ValueKind};
pub use view::View;

/// Builds a table file into the program and opens it, with no I/O at run time.
///
/// The path is that of [`include_bytes!`]. The result is a `Result<Table, Error>`.
///
/// ```
/// let table = pilebase::include_table!("../tests/fixtures/v1-merge-dense.ptb")?;
/// assert_eq!(table.outcome(&[3, 0])?, pilebase::Outcome::Lose);
/// # Ok::<(), pilebase::Error>(())
/// ```
#[macro_export]
macro_rules! include_table {
    ($path:expr $(,)?) => {
        $crate::Table::from_bytes($crate::Storage::from(&::core::include_bytes!($path)[..]))
    };
}
