//! Formulas about natural numbers, and the automata that decide them. Nothing here knows of games.

mod formula;
mod inequalities;
mod predicate;
mod quantify;
mod solver;

pub(crate) use formula::{Formula, plain_var};
pub(crate) use inequalities::Inequalities;
pub(crate) use predicate::{Given, Predicate};
pub(crate) use solver::Solver;
