//! A file for each command, with its `Args` and its `run`.

pub mod completions;
pub mod export;
pub mod games;
pub mod generate;
pub mod info;
pub mod judge;
pub mod list;
pub mod pattern;
pub mod play;
pub mod plot;
pub mod prove;
pub mod query;
pub mod show;
pub mod verify;
