//! From the syntax tree to checked rules: names, types, constants and the table's positions.
//!
//! `outline` first checks which statements appear together. `statements` then takes them in order,
//! with a [`Scope`] that holds the names declared so far and lowers their expressions.

mod calls;
mod changes;
mod classes;
mod constants;
mod dependence;
mod expression;
mod extent;
mod functions;
mod membership;
mod outline;
mod parameters;
mod positions;
mod rule;
mod scope;
mod setting;
mod state;
mod statements;
mod target;
mod types;

pub(crate) use scope::{Context, Scope};
pub(crate) use statements::{Lowered, Purpose, lower, lower_open};
