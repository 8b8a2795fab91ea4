//! From the syntax tree to checked rules: names, types, constants and the positions.

mod expression;
mod functions;
mod parameters;
mod positions;
mod scope;
mod statements;
mod target;

pub(crate) use scope::{Context, Scope};
pub(crate) use statements::{Lowered, lower};
