//! An OEIS b-file: lines of `n a(n)`, with `n` going up by one.

use std::io::Write;

use pilebase::Outcome;
use pilebase::position::Positions;
use pilebase::value::Valuation;

use super::{Error, outcome_number};
use crate::Solution;
use crate::answer::Selection;

/// Which sequence to write.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BfileTerms {
    /// The value of each position of a one-axis table, and for any other its losing openings.
    Values,
    /// The losing openings, and without an `opening` line the losing positions of a one-axis table.
    Losses,
}

/// Writes a sequence. Values are numbered by their position, and losses from 1.
pub fn bfile(solution: &Solution, terms: BfileTerms, out: &mut impl Write) -> Result<(), Error> {
    let has_one_axis = match solution.positions() {
        Positions::Coordinates(coordinates) => coordinates.axes().len() == 1,
        Positions::Bags(_) => false,
    };
    let has_openings = solution.game_with_openings().is_some();
    if has_one_axis && terms == BfileTerms::Values {
        return write_values(solution, out);
    }
    if !has_one_axis && !has_openings {
        return Err(Error::NoSequence);
    }
    let mut losses = Selection {
        outcome: Some(Outcome::Lose),
        openings: has_openings,
        condition: None,
    };
    let mut count = 0u64;
    losses.each(solution, |loss| {
        count += 1;
        let term = loss.opening.unwrap_or(loss.position[0]);
        writeln!(out, "{count} {term}")?;
        Ok(true)
    })?;
    Ok(())
}

fn write_values(solution: &Solution, out: &mut impl Write) -> Result<(), Error> {
    if solution.classes().is_some() && solution.count(None)? != solution.axes()[0].size() {
        return Err(Error::GapInSequence);
    }
    let has_gaps = match solution.valuation() {
        Valuation::Outcome | Valuation::Grundy => false,
        Valuation::Remoteness => solution.count(Some(Outcome::Draw))? > 0,
    };
    if has_gaps {
        return Err(Error::DrawInSequence);
    }
    solution.each(None, |position, value| {
        let term = value
            .number()
            .unwrap_or(outcome_number(value.outcome()) as u64);
        writeln!(out, "{} {term}", position[0])?;
        Ok(true)
    })?;
    Ok(())
}
