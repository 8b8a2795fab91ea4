//! Checking that exactly the losing positions satisfy a user's expression.

use pilebase::{Outcome, Value};

use crate::answer::{Expression, Selection};
use crate::{Error, Solution};

/// The check stops after this many counterexamples.
const FEW: usize = 5;

/// A position that is lost although the claim is false there, or the reverse.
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
) -> Result<Verdict, Error> {
    let mut verdict = Verdict::default();
    selection.each(solution, |item| {
        verdict.checked += 1;
        if (claim.evaluate(item)? != 0) != (item.value.outcome() == Outcome::Lose) {
            let (opening, position, value) = (item.opening, item.position.to_vec(), item.value);
            verdict.counterexamples.push(Counterexample {
                opening,
                position,
                value,
            });
        }
        Ok(verdict.counterexamples.len() < FEW)
    })?;
    Ok(verdict)
}
