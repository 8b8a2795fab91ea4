//! Text that people wrote: reading it, showing it back to them, and guessing what they meant.
//!
//! For the sibling crates: this is not part of the public API, and may change in any release.

mod encoding;
mod printable;
mod spelling;

pub use encoding::{Encoding, decode};
pub use printable::printable;
pub use spelling::nearest;

pub(crate) use encoding::{normalise, on_one_line};
pub(crate) use printable::masked;
