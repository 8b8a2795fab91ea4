//! What the `pilebase` command and the Python package work out from a table and its rules:
//! best moves, sums, verification, patterns, pictures and exports.
//!
//! This crate serves those two. Nothing in it is a stable API; programs use the crates
//! `pilebase` and `pilebase-generate`.

#![forbid(unsafe_code)]

#[doc(hidden)]
pub mod answer;
mod error;
#[doc(hidden)]
pub mod export;
#[doc(hidden)]
pub mod pattern;
#[doc(hidden)]
pub mod picture;
mod scan;
mod solution;
#[doc(hidden)]
pub mod verify;

#[doc(hidden)]
pub use {error::Error, solution::Solution};
