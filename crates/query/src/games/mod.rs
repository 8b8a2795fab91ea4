//! Typed fronts for the two founding games: real piles in, real moves out.
//!
//! A front refuses a table of other rules. Comments, spacing, parameter values,
//! the value kind and the layout may differ; misère play may not.

mod fibonacci;
mod merge;

pub use fibonacci::Fibonacci;
pub use merge::{Merge, MergeMove};

use crate::{Error, Table, View};

/// The view of a table that was made from `rules`.
fn view_of<'a, B: AsRef<[u8]>>(
    table: &'a Table<B>,
    game: &'static str,
    rules: &str,
) -> Result<View<'a, 2>, Error> {
    match table.rules()? {
        Some(text) if !table.is_misere() && essence(text).eq(essence(rules)) => table.view(),
        _ => Err(Error::OtherRules { game }),
    }
}

/// Rule text without comments, spaces, and the `param` and `value` lines that options can replace.
fn essence(rules: &str) -> impl Iterator<Item = char> {
    let replaceable = |line: &str| {
        !line.starts_with(char::is_whitespace)
            && matches!(line.split_whitespace().next(), Some("param" | "value"))
    };
    rules
        .lines()
        .filter(move |line| !replaceable(line))
        .flat_map(|line| line.chars().take_while(|&c| c != '#'))
        .filter(|c| !c.is_whitespace())
}

/// A won position must have a move to a lost one.
const NO_WINNING_MOVE: Error = Error::Damaged { part: "values" };
