//! The moves of any position, from a table and the rules that it carries. See [`Player`].
//!
//! That is all of this crate that is a stable API. The rest serves the `pilebase` command and the
//! Python package: sums, verification, patterns, pictures and exports.

#![forbid(unsafe_code)]

#[cfg_attr(not(sibling_docs), doc(hidden))]
pub mod answer;
mod beyond;
mod classes;
mod error;
#[cfg_attr(not(sibling_docs), doc(hidden))]
pub mod export;
#[cfg_attr(not(sibling_docs), doc(hidden))]
pub mod pattern;
#[cfg_attr(not(sibling_docs), doc(hidden))]
pub mod picture;
mod player;
mod scan;
mod solution;
mod store;
mod tail;
#[cfg_attr(not(sibling_docs), doc(hidden))]
pub mod verify;

pub use player::{Move, Player, PlayerError};

#[cfg_attr(not(sibling_docs), doc(hidden))]
pub use {
    beyond::{ProofStatus, Prover},
    error::Error,
    solution::Solution,
    store::FileFault,
    tail::PeriodicTail,
};
