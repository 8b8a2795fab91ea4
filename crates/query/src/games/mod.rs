//! Typed fronts for the two founding games: real piles in, real moves out.
//!
//! A front refuses a table of other rules. Comments, spacing, parameter values,
//! the value kind and the layout may differ; misère play may not.

mod fibonacci;
mod merge;

pub use fibonacci::Fibonacci;
pub use merge::{Merge, MergeMove};

/// Whether these are the rules of merge, whatever their comments and parameters.
#[doc(hidden)]
pub fn is_merge(rules: &str) -> bool {
    essence(rules).eq(essence(merge::RULES))
}

use crate::{Error, Table, View};

/// A won position must have a move to a lost one.
const NO_WINNING_MOVE: Error = Error::Damaged { part: "values" };

/// The view of a table that was made from `rules`.
fn view_of<'a, B: AsRef<[u8]>>(
    table: &'a Table<B>,
    game: &'static str,
    rules: &str,
) -> Result<View<'a, 2>, Error> {
    let stored = table.rules()?;
    let has_same_rules = stored.is_some_and(|stored| essence(stored).eq(essence(rules)));
    if !has_same_rules || table.is_misere() {
        return Err(Error::OtherRules { game });
    }
    table.view()
}

/// Rule text without comments, spaces, and the lines that settings can replace.
fn essence(rules: &str) -> impl Iterator<Item = char> {
    rules
        .lines()
        .filter(|line| !is_replaceable(line))
        .flat_map(|line| line.chars().take_while(|&c| c != '#'))
        .filter(|c| !c.is_whitespace())
}

/// Whether a line starts a `param` or `value` statement. One that is indented continues another.
fn is_replaceable(line: &str) -> bool {
    let first_word = line.split(char::is_whitespace).next();
    matches!(first_word, Some("param" | "value"))
}
