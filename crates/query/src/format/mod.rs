//! The table file, as docs/format.md specifies it.
//!
//! For the sibling crates: this is not part of the public API, and may change in any release.

pub mod cells;
pub mod head;
pub mod header;

/// The format version that this release writes.
pub const VERSION: u32 = 1;

/// The bytes under one checksum.
pub const BLOCK: usize = 1 << 14;
