//! The engines.

pub(crate) mod graph;
pub(crate) mod reduction;
pub(crate) mod reference;
pub(crate) mod rows;
pub(crate) mod splitting;
