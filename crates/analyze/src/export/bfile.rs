//! An OEIS b-file: lines of `n a(n)`, with `n` going up by one.

use std::io::Write;

use pilebase::{Outcome, ValueKind};

use super::{number, outcome_number};
use crate::Solution;
use crate::answer::Selection;
use crate::export::Error;

/// Which sequence to write.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Terms {
    /// The value of each position of a one-axis table, and for any other its losing openings.
    Values,
    /// The losing openings, and without an `opening` line the losing positions of a one-axis table.
    Losses,
}

/// Writes a sequence. Values are numbered by their position, and losses from 1.
pub fn bfile(solution: &Solution, terms: Terms, out: &mut impl Write) -> Result<(), Error> {
    let one_axis = solution.table().axes().len() == 1;
    let openings = solution
        .game()
        .is_some_and(|game| game.program().opening.is_some());
    if one_axis && terms == Terms::Values {
        return values(solution, out);
    }
    if !one_axis && !openings {
        return Err(Error::NoSequence);
    }
    let mut count = 0u64;
    Selection {
        outcome: Some(Outcome::Lose),
        openings,
        condition: None,
    }
    .each(solution, |loss| {
        count += 1;
        writeln!(out, "{count} {}", loss.opening.unwrap_or(loss.position[0]))?;
        Ok(true)
    })?;
    Ok(())
}

fn values(solution: &Solution, out: &mut impl Write) -> Result<(), Error> {
    let kind = solution.table().value_kind();
    if kind == ValueKind::Remoteness && solution.count(Some(Outcome::Draw))? > 0 {
        return Err(Error::DrawInSequence);
    }
    solution.each(None, |position, value| {
        writeln!(
            out,
            "{} {}",
            position[0],
            number(value).unwrap_or(outcome_number(value.outcome()) as u32)
        )?;
        Ok(true)
    })?;
    Ok(())
}
