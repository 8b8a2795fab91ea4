//! Saying why a position is outside the table, and what can be done about it.

use pilebase::position::{Numbering, Positions, Side};
use pilebase_rules::Game;
use pilebase_rules::interpreter::Walker;

use super::{Absence, Adviser, Exclusion, PartNotation, Remedy, SumPart, Unanswerable};
use crate::Error;

impl Adviser<'_> {
    /// The error for a part that the table does not hold.
    #[cold]
    pub(super) fn outside(&mut self, part: SumPart) -> Error {
        let position = match self.in_table_terms(part) {
            Ok(position) => position.to_vec(),
            Err(error) => return error,
        };
        let absence = Absence {
            reduced_to: self
                .is_reduced(part)
                .then(|| self.solution.describe(&position)),
            exclusion: self.exclusion(&position),
        };
        // A message that names too high a coordinate gets its help, even if a later one is too low.
        if self.is_below(&position) && !absence.exclusion.is_excess() {
            return Unanswerable::Below(absence).into();
        }
        if let Ok(Some(outcome)) = self.ending(part) {
            return Unanswerable::GameOver { absence, outcome }.into();
        }
        let remedy = Remedy::find(self.solution, |game| holds(game, &position));
        Unanswerable::Beyond { absence, remedy }.into()
    }

    /// The error for a number that the `opening` line does not list.
    #[cold]
    pub(super) fn no_opening(&self, opening: i64) -> Error {
        let remedy = Remedy::find(self.solution, |game| holds_opening(game, opening));
        Unanswerable::OpeningBeyond { opening, remedy }.into()
    }

    fn is_reduced(&self, part: SumPart) -> bool {
        match self.solution.positions() {
            Positions::Coordinates(_) => part.notation == PartNotation::Piles,
            Positions::Bags(_) => false,
        }
    }

    fn is_below(&self, position: &[i64]) -> bool {
        match self.solution.positions() {
            Positions::Coordinates(coordinates) => coordinates.side(position) == Side::Below,
            Positions::Bags(_) => false,
        }
    }

    fn exclusion(&self, position: &[i64]) -> Exclusion {
        let located = match self.solution.numbering() {
            Numbering::Grid(grid) => grid.locate(position, grid.row_length()),
            Numbering::Ranks(ranks) => ranks.locate(position),
        };
        match located {
            Err(pilebase::Error::Outside {
                name,
                value,
                low,
                high,
                ..
            }) => Exclusion::Range {
                name: name.to_string(),
                value,
                low,
                high,
            },
            _ => Exclusion::Where {
                place: self.solution.describe(position),
            },
        }
    }
}

impl Exclusion {
    fn is_excess(&self) -> bool {
        match self {
            Exclusion::Range { value, high, .. } => value > high,
            Exclusion::Where { .. } => false,
        }
    }
}

fn holds(game: &Game, position: &[i64]) -> bool {
    game.numbering().index(position).is_some()
}

fn holds_opening(game: &Game, opening: i64) -> bool {
    let mut position = Vec::new();
    let is_listed = Walker::new(game).opening(opening, &mut position);
    is_listed.unwrap_or(false) && holds(game, &position)
}
