//! Checking a user's expression against a table's values.

use pilebase::{Outcome, Value};

use crate::answer::{Expression, Selection};
use crate::{Error, Solution};

/// The check stops after this many counterexamples.
const MAX_COUNTEREXAMPLES: usize = 5;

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
    selection: &mut Selection,
    claim: &mut Expression,
    true_of: TrueOf,
) -> Result<Verdict, Error> {
    let mut verdict = Verdict::default();
    selection.each(solution, |item| {
        verdict.checked += 1;
        let is_true = claim.evaluate(item)? != 0;
        let should_be_true = match true_of {
            TrueOf::Losses => item.value.outcome() == Outcome::Lose,
            TrueOf::All => true,
        };
        if is_true != should_be_true {
            verdict.counterexamples.push(Counterexample {
                opening: item.opening,
                position: item.position.to_vec(),
                value: item.value,
            });
        }
        Ok(verdict.counterexamples.len() < MAX_COUNTEREXAMPLES)
    })?;
    Ok(verdict)
}
