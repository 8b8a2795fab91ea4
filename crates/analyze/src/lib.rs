//! What the `pilebase` command and the Python package work out from a table and its rules:
//! best moves, sums, verification, patterns, pictures and exports.
//!
//! This crate serves those two. Nothing in it is a stable API; programs use the crates
//! `pilebase` and `pilebase-generate`.

#![forbid(unsafe_code)]

#[cfg_attr(not(sibling_docs), doc(hidden))]
pub mod answer;
mod beyond;
mod error;
#[cfg_attr(not(sibling_docs), doc(hidden))]
pub mod export;
#[cfg_attr(not(sibling_docs), doc(hidden))]
pub mod pattern;
#[cfg_attr(not(sibling_docs), doc(hidden))]
pub mod picture;
mod scan;
mod solution;
mod store;
mod tail;
#[cfg_attr(not(sibling_docs), doc(hidden))]
pub mod verify;

#[cfg_attr(not(sibling_docs), doc(hidden))]
pub use {
    beyond::{ProofStatus, Prover},
    error::Error,
    solution::Solution,
    store::FileFault,
    tail::PeriodicTail,
};
