//! Checking a user's expression against a table's values.

use pilebase::Value;

use super::Crew;
use crate::answer::totals::{Question, Totals};
use crate::answer::{Expression, Selection};
use crate::{Error, Solution};

/// Which positions a claim says that its expression is true of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TrueOf {
    /// The losing ones, and no others.
    Losses,
    /// All of them.
    All,
}

/// A position at which the expression is not as claimed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Counterexample {
    /// Its number, if the claim is about openings.
    pub opening: Option<i64>,
    /// Its coordinates, or its piles.
    pub position: Vec<i64>,
    /// What the table holds for it.
    pub value: Value,
}

/// What became of a claim.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Verdict {
    /// The positions that were looked at.
    pub checked: u64,
    /// The first few; none if the claim holds.
    pub counterexamples: Vec<Counterexample>,
}

/// Checks `claim` on the positions of `selection`.
pub fn claim(
    solution: &Solution,
    selection: &Selection,
    claim: &Expression,
    true_of: TrueOf,
    crew: &Crew,
) -> Result<Verdict, Error> {
    let totals = Totals::of(solution, selection, Question::Claim(claim, true_of), crew)?;
    Ok(Verdict {
        checked: totals.count,
        counterexamples: totals.counterexamples,
    })
}
