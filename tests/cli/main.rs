//! The `pilebase` command as its users meet it. Expected values come from theorems and brute force.

mod batches;
mod common;
mod founding;
mod generate;
mod judge;
mod list;
mod periods;
mod play;
mod query;
mod reports;
#[cfg(unix)]
mod signals;
mod sources;
mod sums;
mod typing;
mod verify;
