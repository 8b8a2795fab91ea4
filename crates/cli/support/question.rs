//! The arguments that say which positions a command is about.

use pilebase::Outcome;
use pilebase_analyze::Solution;
use pilebase_analyze::answer::{Adviser, Expression, Misread, Position, Selection};

use crate::failure::Failure;

/// The position that the arguments spell; `None` if there are none.
pub fn position(adviser: &mut Adviser, words: &[String]) -> Result<Option<Position>, Failure> {
    if words.is_empty() {
        return Ok(None);
    }
    let mut position = Position::default();
    adviser
        .read(words.join(" ").as_bytes(), &mut position)
        .map_err(|error| match error {
            Misread::Spelling(why) => Failure::Usage(why),
            Misread::Other(error) => error.into(),
        })?;
    if position.parts().len() == 0 {
        return Err(Failure::Usage(
            "the position is blank; write its numbers".into(),
        ));
    }
    Ok(Some(position))
}

/// The expression that was given to `option`.
pub fn expression(
    solution: &Solution,
    option: &str,
    text: &str,
    openings: bool,
) -> Result<Expression, Failure> {
    Expression::new(solution, text, openings)
        .map_err(|error| Failure::Usage(error.in_file(option).to_string()))
}

/// The positions that `--openings` and `--where` choose, of those with this outcome.
pub fn selection(
    solution: &Solution,
    outcome: Option<Outcome>,
    openings: bool,
    condition: Option<&str>,
) -> Result<Selection, Failure> {
    if openings
        && solution
            .game()
            .is_none_or(|game| game.program().opening.is_none())
    {
        return Err(Failure::Usage(
            "this game has no `opening` line; leave out --openings".into(),
        ));
    }
    let condition = condition
        .map(|text| expression(solution, "--where", text, openings))
        .transpose()?;
    Ok(Selection {
        outcome,
        openings,
        condition,
    })
}
