//! Saying why a position is outside the table, and what can be done about it.

use pilebase::position::{Numbering, Positions};

use super::larger::Lack;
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
        let too_low = self.coordinate_below(&position);
        let is_below = too_low.is_some();
        let absence = Absence {
            reduced_to: self
                .is_reduced(part)
                .then(|| self.solution.describe(&position)),
            exclusion: too_low.unwrap_or_else(|| self.exclusion(&position)),
        };
        if is_below {
            return Unanswerable::Below(absence).into();
        }
        if let Ok(Some(outcome)) = self.ending(part) {
            return Unanswerable::GameOver { absence, outcome }.into();
        }
        let notation = self.solution.notation();
        if !notation.starts().is_empty() || notation.has_symbols() {
            return Unanswerable::OffBoard(absence).into();
        }
        let remedy = Remedy::find(self.solution, Lack::Position(&position));
        let proof = self.solution.proof_status();
        Unanswerable::Beyond {
            absence,
            remedy,
            proof,
        }
        .into()
    }

    /// The error for a number that the `opening` line does not list.
    #[cold]
    pub(super) fn no_opening(&self, opening: i64) -> Error {
        let remedy = Remedy::find(self.solution, Lack::Opening(opening));
        let proof = self.solution.proof_status();
        Unanswerable::OpeningBeyond {
            opening,
            remedy,
            proof,
        }
        .into()
    }

    fn is_reduced(&self, part: SumPart) -> bool {
        match self.solution.positions() {
            Positions::Coordinates(_) => part.notation == PartNotation::Piles,
            Positions::Bags(_) => false,
        }
    }

    /// The first coordinate that is too low. No larger table mends that, whatever else is too high.
    fn coordinate_below(&self, position: &[i64]) -> Option<Exclusion> {
        let mut coordinates = self.axes().iter().zip(position);
        let (axis, &value) = coordinates.find(|&(axis, &value)| value < axis.low())?;
        Some(Exclusion::Range {
            name: axis.name().into(),
            value,
            low: axis.low(),
            high: axis.high(),
        })
    }

    fn exclusion(&self, position: &[i64]) -> Exclusion {
        let located = match self.solution.numbering() {
            Numbering::Grid(grid) => grid.locate(position, grid.row_length()),
            Numbering::Ranks(ranks) => ranks.locate(position),
            Numbering::Classes(classes) => classes.coordinates().check(position).map(|()| 0),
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
