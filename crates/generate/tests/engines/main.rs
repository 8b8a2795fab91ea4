//! The engines against each other, against a brute force, and against larger tables.
//!
//! Random games are seeded. `PILEBASE_SEEDS=n` runs n times as many, and `--nocapture` shows how
//! many reached each path.

// What the tests are made with.
mod census;
mod compare;
mod model;
mod random;

mod agreement;
mod bags;
mod claims;
mod compiled;
mod custom;
mod general;
mod periods;
mod reduction;
mod translation;
mod warnings;
mod work;
mod writing;
