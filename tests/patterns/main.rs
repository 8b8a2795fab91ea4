//! `pattern`, `show` and `plot`, as their users meet them.

mod claims;
mod command;
mod findings;
mod noise;
mod plot;
mod show;
mod support;
