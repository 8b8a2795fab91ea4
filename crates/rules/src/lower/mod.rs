//! From the syntax tree to checked rules: names, types, constants and the table's shape.

mod expression;
mod functions;
mod parameters;
mod scope;
mod shape;
mod statements;
mod target;

pub(crate) use scope::{Context, Scope};
pub(crate) use statements::{Lowered, lower};
