//! Text that people wrote: reading it, showing it back to them, and guessing what they meant.
//!
//! For the sibling crates: this is not part of the public API, and may change in any release.

mod encoding;
mod names;
mod printable;
mod spelling;

pub use encoding::{Encoding, decode};
pub use names::{find_name, is_in_name, is_same_name};
pub use printable::{is_obeyed, printable};
pub use spelling::nearest;

pub(crate) use encoding::{normalise, on_one_line, without_comment};
pub(crate) use printable::masked;
