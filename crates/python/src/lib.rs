//! `pilebase._native`. The package's public face, with its argument checks, is in python/pilebase.

mod batch;
mod errors;
mod generate;
mod table;

use pyo3::prelude::*;

#[pymodule]
mod _native {
    #[pymodule_export]
    use crate::{generate::generate, table::Table, table::open};

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}
