//! The value of a position: from the table, through `reduce`, or as the sum of its parts.

use pilebase::value::{Valuation, grundy};
use pilebase::{Axis, Outcome, Value};
use pilebase_rules::interpreter::{Target, Walker};

use super::{PartNotation, Position, SumPart, Unanswerable, Words};
use crate::{Error, Solution};

/// Answers questions about one table. It holds working memory, so each thread needs its own.
pub struct Adviser<'s> {
    pub(super) solution: &'s Solution,
    /// `None` for a game defined in Rust.
    pub(super) walker: Option<Walker<'s>>,
    /// Taken out while a line is read. The box makes that one word to move.
    pub(super) words: Option<Box<Words>>,
    /// The coordinates that `reduce` or the `opening` line gave last.
    pub(super) scratch: Vec<i64>,
    pub(super) only_coordinates: bool,
}

impl<'s> Adviser<'s> {
    /// An adviser that reads bare numbers as piles or as an opening, in a game that has them.
    pub fn new(solution: &'s Solution) -> Adviser<'s> {
        Adviser {
            solution,
            walker: solution.game().map(Walker::new),
            words: None,
            scratch: Vec::new(),
            only_coordinates: false,
        }
    }

    /// Whether bare numbers are always coordinates.
    pub fn coordinates(mut self, only_coordinates: bool) -> Adviser<'s> {
        self.only_coordinates = only_coordinates;
        self
    }

    /// The table that it answers from.
    pub fn solution(&self) -> &'s Solution {
        self.solution
    }

    /// What the table holds for a position; for a sum, what its parts' values add up to.
    #[inline]
    pub fn value(&mut self, position: &Position) -> Result<Value, Error> {
        self.total(position, Adviser::held)
    }

    /// As `value`, for a position that moves have led to: outside the table, an end line decides.
    pub(super) fn value_reached(&mut self, position: &Position) -> Result<Value, Error> {
        self.total(position, Adviser::reached)
    }

    /// The value of a position, from a lookup of one part that gives `None` outside the table.
    #[inline]
    fn total(
        &mut self,
        position: &Position,
        look_up: impl Fn(&mut Self, SumPart) -> Result<Option<Value>, Error>,
    ) -> Result<Value, Error> {
        let is_sum = position.part_count() != 1;
        if is_sum && !self.solution.valuation().adds_up() {
            return Err(self.no_sums());
        }
        let mut value_of = |part| match look_up(self, part)? {
            Some(value) => Ok(value),
            None => Err(self.outside(part)),
        };
        if is_sum {
            grundy::sum(position.parts().map(value_of))
        } else {
            value_of(position.part(0))
        }
    }

    #[cold]
    fn no_sums(&self) -> Error {
        let game = self.solution.game();
        let why = Unanswerable::SumWithoutGrundy {
            held: self.solution.valuation(),
            on_one_axis: self.axes().len() == 1,
            obstacle: game.and_then(|game| game.with_valuation(Valuation::Grundy).err()),
        };
        why.into()
    }

    /// The value of a part, unless it is outside the table.
    #[inline]
    fn held(&mut self, part: SumPart) -> Result<Option<Value>, Error> {
        let solution = self.solution;
        solution.value_if_held(self.in_table_terms(part)?)
    }

    /// The value of a part that a move leads to, unless it is outside the table and no end line
    /// holds there.
    pub(super) fn reached(&mut self, part: SumPart) -> Result<Option<Value>, Error> {
        let Some(walker) = &mut self.walker else {
            return self.held(part);
        };
        let position = reduced(walker, part, &mut self.scratch)?;
        match walker.land(self.solution.folded(position, &mut 0))? {
            Some(Target::Cell(cell)) => Ok(Some(self.solution.value_at(cell)?)),
            Some(Target::Class) => self.solution.value_if_held(position),
            Some(Target::Ended(outcome)) => Ok(Some(self.solution.valuation().ended(outcome))),
            None => self.solution.proved_value(position),
        }
    }

    /// The result for the player to move, if an end line says that this part is over.
    pub(super) fn ending(&mut self, part: SumPart) -> Result<Option<Outcome>, Error> {
        let Some(walker) = &mut self.walker else {
            return Ok(None);
        };
        let position = reduced(walker, part, &mut self.scratch)?;
        Ok(walker.ending(position)?)
    }

    /// A part as a position of the table.
    #[inline]
    pub(super) fn in_table_terms<'a>(&'a mut self, part: SumPart<'a>) -> Result<&'a [i64], Error> {
        match &mut self.walker {
            Some(walker) => Ok(reduced(walker, part, &mut self.scratch)?),
            None => Ok(part.numbers),
        }
    }

    #[inline]
    pub(super) fn axes(&self) -> &'s [Axis] {
        self.solution.positions().axes()
    }
}

/// The numbers of a part; or for piles, if the rules have `reduce`, what that writes to `room`.
#[inline]
fn reduced<'a>(
    walker: &mut Walker,
    part: SumPart<'a>,
    room: &'a mut Vec<i64>,
) -> Result<&'a [i64], pilebase_rules::Error> {
    let is_reduced = match part.notation {
        PartNotation::Coordinates => false,
        PartNotation::Piles => walker.reduce(part.numbers, room)?,
    };
    Ok(if is_reduced { room } else { part.numbers })
}
