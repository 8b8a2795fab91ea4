//! A build without MPI.

use std::env;

use pilebase_generate::ranks::Ranks;

use crate::failure::remark;

const HOW_TO_GET_IT: &str = "this build has no MPI, so each process that mpirun starts solves the \
    whole game\n  help: install an MPI library and libclang (on Debian, libopenmpi-dev and \
    libclang-dev), and build pilebase with `--features mpi`";

pub struct World;

impl World {
    pub fn join() -> World {
        let is_one = |name| env::var_os(name).is_some_and(|size| size == "1");
        let is_alone = ["OMPI_COMM_WORLD_SIZE", "PMI_SIZE"].into_iter().any(is_one);
        if super::launched_as() == Some(0) && !is_alone {
            remark("warning", HOW_TO_GET_IT);
        }
        World
    }

    pub fn ranks(&self) -> Option<&dyn Ranks> {
        None
    }

    pub fn leave(self) {}
}
