//! The table file, as docs/format.md specifies it.
//!
//! This module is shared with the sibling crates that write and analyse tables.
//! It is not part of the public API, and may change in any release.

#![allow(missing_docs)]

pub mod bags;
pub mod cells;
pub mod code;
pub mod grid;
pub mod head;
pub mod header;
pub mod space;

/// The format version that this release writes.
pub const VERSION: u32 = 1;

/// The bytes under one checksum.
pub const BLOCK: usize = 1 << 14;

/// The most cells in a table, which keeps every bit offset far below 2^64.
pub const MAX_CELLS: u64 = 1 << 52;
