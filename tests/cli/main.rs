//! The `pilebase` command as its users meet it. Expected values come from theorems and brute force.

mod advice;
mod batches;
mod boards;
mod changing;
mod columns;
mod common;
#[cfg(unix)]
mod destinations;
mod far;
mod founding;
mod generate;
mod judge;
mod list;
mod long_ranges;
mod periods;
mod play;
mod prove;
mod query;
#[cfg(all(unix, feature = "mpi"))]
mod ranks;
mod reports;
#[cfg(unix)]
mod resuming;
#[cfg(target_os = "linux")]
mod shortage;
#[cfg(unix)]
mod signals;
mod sources;
mod sums;
mod typing;
mod verify;
