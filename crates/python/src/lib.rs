//! `pilebase._native`. The package's public face, which checks arguments, is in python/pilebase.

mod batch;
mod errors;
mod generate;
mod moves;
mod source;
mod study;
mod table;

use pyo3::prelude::*;

#[pymodule]
mod _native {
    #[pymodule_export]
    use crate::{
        generate::generate, source::games, study::array, study::check, study::pattern, study::plot,
        study::prove, study::prove_table, table::NativeTable, table::from_bytes, table::open,
    };

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}
