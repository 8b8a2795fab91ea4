//! The table file, as docs/format.md specifies it.
//!
//! For the sibling crates: this is not part of the public API, and may change in any release.

pub mod automaton;
pub mod cells;
pub mod head;
pub mod header;
pub mod keys;
pub mod sections;
#[cfg(feature = "std")]
mod start;

#[cfg(feature = "std")]
pub use {crate::file::open as open_file, start::FileStart};

/// The format version that this release writes.
pub const VERSION: u32 = 1;

/// The bytes under one checksum.
pub const BLOCK: usize = 1 << 14;

/// The bytes of a checksum.
pub const CHECKSUM_BYTES: usize = 4;
/// The bytes of an entry in the index of a compact table.
pub const INDEX_ENTRY_BYTES: usize = 4;
