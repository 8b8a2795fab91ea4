//! What `proved:` stands for. Expected values come from theorems and from tables, never from a proof.
//!
//! `PILEBASE_SEEDS=50` tries fifty times as many random games.

mod catalogue;
mod questions;
mod random;
mod support;
mod traps;
