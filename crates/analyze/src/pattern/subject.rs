//! What patterns are sought in.

use std::fmt;

use pilebase::value::Valuation;
use pilebase::{Outcome, Value};
use pilebase_rules::interpreter::Walker;

use super::topic::Topic;
use crate::answer::Selected;
use crate::{Error, Solution};

/// What a finding speaks of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Subject {
    /// The positions in which the player to move loses.
    Losses,
    /// The numbers of the openings that lose.
    Openings,
    /// The positions that neither player can win.
    Draws,
    /// The Grundy value of every position.
    Grundy,
}

impl fmt::Display for Subject {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Subject::Losses => "losing positions",
            Subject::Openings => "losing openings",
            Subject::Draws => "drawn positions",
            Subject::Grundy => "Grundy values",
        })
    }
}

impl Subject {
    /// The subjects that a table has.
    pub(super) fn of(solution: &Solution) -> Result<Vec<Subject>, Error> {
        let mut subjects = vec![Subject::Losses];
        if opening_name(solution).is_some() {
            subjects.push(Subject::Openings);
        }
        match solution.valuation() {
            Valuation::Grundy => subjects.push(Subject::Grundy),
            // One bit has no room for a draw.
            Valuation::Outcome if solution.cell_width() == 1 => {}
            Valuation::Outcome | Valuation::Remoteness => {
                if has_draws(solution)? {
                    subjects.push(Subject::Draws);
                }
            }
        }
        Ok(subjects)
    }

    /// The outcome of the members, if this is a set.
    pub(super) fn outcome(self) -> Option<Outcome> {
        match self {
            Subject::Losses | Subject::Openings => Some(Outcome::Lose),
            Subject::Draws => Some(Outcome::Draw),
            Subject::Grundy => None,
        }
    }

    /// What a formula must give for a position with this value.
    pub(super) fn number(self, value: Value) -> u32 {
        match self.outcome() {
            Some(outcome) => u32::from(value.outcome() == outcome),
            None => value.grundy().unwrap_or(0),
        }
    }
}

fn has_draws(solution: &Solution) -> Result<bool, Error> {
    let mut found = false;
    solution.each(Some(Outcome::Draw), |_, _| {
        found = true;
        Ok(false)
    })?;
    Ok(found)
}

/// What the `opening` line calls the number of an opening.
pub(super) fn opening_name(solution: &Solution) -> Option<&str> {
    let opening = solution.game()?.program().opening.as_ref()?;
    Some(&opening.name)
}

/// Visits the number of each of a topic's openings that the table or an end line decides, with 1 if
/// it loses and 0 if not, while `visit` returns `true`.
pub(super) fn each_opening(
    solution: &Solution,
    topic: &Topic,
    mut visit: impl FnMut(i64, u32) -> bool,
) -> Result<(), Error> {
    let Some(game) = solution.game() else {
        return Ok(());
    };
    let mut end_lines = Walker::new(game);
    let mut admits = topic.admits();
    let mut offer = |n: i64, position: &[i64]| -> Result<bool, Error> {
        let Some(value) = decide(solution, &mut end_lines, position)? else {
            return Ok(true);
        };
        let item = Selected {
            opening: Some(n),
            position,
            value,
        };
        Ok(!admits(item)? || visit(n, Subject::Openings.number(value)))
    };
    let mut result = Ok(true);
    Walker::new(game).openings(|n, position| {
        result = offer(n, position);
        matches!(result, Ok(true))
    })?;
    result.map(drop)
}

/// The value of a position by the table, or outside it by the end lines.
fn decide(
    solution: &Solution,
    end_lines: &mut Walker,
    position: &[i64],
) -> Result<Option<Value>, Error> {
    Ok(match solution.stored_value(position)? {
        Some(value) => Some(value),
        None => end_lines.ending(position)?.map(Value::from_outcome),
    })
}
