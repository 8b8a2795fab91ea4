//! The arguments that say which positions a command is about.

use pilebase::Outcome;
use pilebase_analyze::Solution;
use pilebase_analyze::answer::{Adviser, Expression, Misread, Position, Selection, Unanswerable};
use pilebase_front::claims;

use super::wording::{self, Wording};
use crate::failure::Failure;

/// The position that the arguments spell; `None` if there are none.
pub fn position(
    adviser: &mut Adviser,
    wording: Wording,
    words: &[String],
) -> Result<Option<Position>, Failure> {
    if words.is_empty() {
        return Ok(None);
    }
    let mut position = Position::default();
    match adviser.read(words.join(" ").as_bytes(), &mut position) {
        Ok(()) if position.part_count() == 0 => {
            Err(Failure::usage("the position is blank; write its numbers"))
        }
        Ok(()) => Ok(Some(position)),
        Err(Misread::Spelling(why)) => Err(Failure::Usage(wording::misspelling(&why))),
        Err(Misread::Other(error)) => Err(wording.failure(error)),
    }
}

/// The expression that was given to `option`, if one was.
pub fn expression(
    solution: &Solution,
    option: &str,
    text: Option<&str>,
    openings: bool,
) -> Result<Option<Expression>, Failure> {
    let Some(text) = text else {
        return Ok(None);
    };
    let expression = claims::expression(solution, text, openings).map(Some);
    expression.map_err(|error| Failure::usage(error.in_file(option)))
}

/// The positions that `--openings` and `--where` choose, of those with this outcome.
pub fn selection(
    solution: &Solution,
    outcome: Option<Outcome>,
    openings: bool,
    condition: Option<&str>,
) -> Result<Selection, Failure> {
    if openings && solution.game_with_openings().is_none() {
        let message = Wording::UNNAMED.unanswerable(&Unanswerable::NoOpenings);
        return Err(Failure::Usage(message));
    }
    Ok(Selection {
        outcome,
        openings,
        condition: expression(solution, "--where", condition, openings)?,
    })
}
