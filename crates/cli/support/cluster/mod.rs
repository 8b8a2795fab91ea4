//! Being one of the processes that `mpirun` has started.

#[cfg(not(feature = "mpi"))]
mod absent;
#[cfg(feature = "mpi")]
mod world;

use std::env;

#[cfg(not(feature = "mpi"))]
pub use absent::World;
#[cfg(feature = "mpi")]
pub use world::World;

use pilebase_generate::ranks::{Ranks, first_to_fail};

use crate::failure::Failure;

/// Where Open MPI, MPICH and its kin, and PMIx tell a process its rank.
const RANK_VARIABLES: [&str; 3] = ["OMPI_COMM_WORLD_RANK", "PMI_RANK", "PMIX_RANK"];

/// This process's rank, if a launcher has started it.
fn launched_as() -> Option<u64> {
    let rank = |name| env::var(name).ok()?.parse().ok();
    RANK_VARIABLES.into_iter().find_map(rank)
}

/// Whether another process has the same arguments, and will say what is wrong with them.
pub fn is_later_rank() -> bool {
    cfg!(feature = "mpi") && launched_as().is_some_and(|rank| rank > 0)
}

/// Fails on all ranks if it does on any, and leaves the message to the first of those.
pub fn agree<T>(ranks: Option<&dyn Ranks>, result: Result<T, Failure>) -> Result<T, Failure> {
    let Some(ranks) = ranks else { return result };
    match first_to_fail(ranks, result.is_err()) {
        Some(rank) if rank != ranks.own() => Err(Failure::Elsewhere),
        _ => result,
    }
}
