//! Positions that come as numbers, and not as text.

use pilebase_analyze::Solution;
use pilebase_analyze::answer::{Misspelling, PartNotation, Position};

use crate::wording::Dialect;

/// The sum of some parts, or what is wrong with one.
pub fn from_numbers(
    solution: &Solution,
    notation: PartNotation,
    parts: &[Vec<i64>],
    dialect: Dialect,
) -> Result<Position, String> {
    let (mut position, axes) = (Position::default(), solution.axes().len());
    for part in parts {
        match (notation, part.iter().find(|&&pile| pile < 0)) {
            (PartNotation::Piles, Some(&size)) => {
                return Err(Misspelling::NegativePile(size).to_string());
            }
            (PartNotation::Coordinates, _) if part.len() != axes => {
                let given = part.len();
                let hint = dialect.hint_for_piles(solution);
                return Err(format!(
                    "a position in this table has {axes} coordinate(s), not {given}{hint}"
                ));
            }
            _ => position.push(notation, part),
        }
    }
    Ok(position)
}
