//! `pilebase._native`. The package's public face, which checks arguments, is in python/pilebase.

mod batch;
mod cautions;
mod errors;
mod generate;
mod moves;
mod table;
mod wording;

use pyo3::prelude::*;

#[pymodule]
mod _native {
    #[pymodule_export]
    use crate::{generate::generate, table::NativeTable, table::open};

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}
