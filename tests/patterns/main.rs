//! `pattern`, `show` and `plot`, as their users meet them.

mod arithmetic;
mod claims;
mod command;
mod equalities;
mod findings;
mod noise;
mod plot;
mod prediction;
mod scope;
mod show;
mod support;
