//! The value of a position: from the table, through `reduce`, or by a proved period.

use pilebase::{Axis, Outcome, Value, ValueKind};
use pilebase_rules::interpreter::Walker;
use pilebase_rules::ir::Program;

use super::{Form, Part, Position, Words};
use crate::{Error, Solution};

/// Answers questions about one table. It holds working memory, so each thread needs its own.
pub struct Adviser<'s> {
    pub(super) solution: &'s Solution,
    pub(super) walker: Option<Walker<'s>>,
    pub(super) words: Option<Box<Words>>,
    pub(super) scratch: Vec<i64>,
    pub(super) name: String,
    coordinates: bool,
}

impl<'s> Adviser<'s> {
    /// An adviser that reads bare numbers as piles or as an opening, in a game that has them.
    pub fn new(solution: &'s Solution) -> Adviser<'s> {
        let walker = solution.game().map(Walker::new);
        Adviser {
            solution,
            walker,
            words: None,
            scratch: Vec::new(),
            name: "GAME".into(),
            coordinates: false,
        }
    }

    /// Whether bare numbers are always coordinates.
    pub fn coordinates(self, coordinates: bool) -> Adviser<'s> {
        Adviser {
            coordinates,
            ..self
        }
    }

    /// What to call the game in a command that a message suggests.
    pub fn named(self, name: &str) -> Adviser<'s> {
        Adviser {
            name: name.into(),
            ..self
        }
    }

    /// What the table holds for a position; for a sum, the XOR of its parts' Grundy values.
    #[inline]
    pub fn value(&mut self, position: &Position) -> Result<Value, Error> {
        self.total(position.parts(), |adviser, part| {
            adviser.look_up(part)?.ok_or_else(|| adviser.outside(part))
        })
    }

    /// As `value`, for a position that moves have led to: outside the table, an end line decides.
    pub(super) fn value_reached(&mut self, position: &Position) -> Result<Value, Error> {
        self.total(position.parts(), |adviser, part| {
            adviser.reached(part)?.ok_or_else(|| adviser.outside(part))
        })
    }

    #[inline]
    fn total<'p>(
        &mut self,
        mut parts: impl ExactSizeIterator<Item = Part<'p>>,
        mut value: impl FnMut(&mut Self, Part) -> Result<Value, Error>,
    ) -> Result<Value, Error> {
        if parts.len() == 1
            && let Some(part) = parts.next()
        {
            return value(self, part);
        }
        if self.kind() != ValueKind::Grundy {
            return Err(self.no_sums());
        }
        parts
            .try_fold(0, |sum, part| {
                Ok(sum ^ value(self, part)?.grundy().unwrap_or(0))
            })
            .map(Value::from_grundy)
    }

    #[cold]
    fn no_sums(&self) -> Error {
        let why = match self
            .solution
            .game()
            .map(|game| super::with_value_kind(game, ValueKind::Grundy))
        {
            Some(Err(error)) => error.message().to_owned(),
            _ => "name the game with `--value grundy`".into(),
        };
        let several = if self.axes().len() == 1 {
            " (several numbers on one axis are a sum)"
        } else {
            ""
        };
        Error::Refused(format!(
            "a sum{several} needs Grundy values, and this table holds only the {}: \
             two won parts may add up to a win or to a loss\n  help: {why}",
            self.kind()
        ))
    }

    /// The value of a part, unless it is outside the table.
    #[inline]
    fn look_up(&mut self, part: Part) -> Result<Option<Value>, Error> {
        let solution = self.solution;
        let mut at = self.place(part)?;
        let folded;
        if let (Some(period), &[heap], [axis]) = (solution.period(), at, solution.table().axes())
            && heap > axis.high()
        {
            folded = [period.fold(heap)];
            at = &folded;
        }
        if solution.table().axes().is_empty() {
            return solution
                .numbering()
                .index(at)
                .map(|cell| solution.value_at(cell))
                .transpose();
        }
        match solution.checked().value(at) {
            Ok(value) => Ok(Some(value)),
            Err(pilebase::Error::Outside { .. } | pilebase::Error::LeftOut) => Ok(None),
            Err(error) => Err(error.into()),
        }
    }

    /// The value of a part that a move leads to, unless it is outside the table and no end line holds.
    pub(super) fn reached(&mut self, part: Part) -> Result<Option<Value>, Error> {
        match self.look_up(part)? {
            Some(value) => Ok(Some(value)),
            None => Ok(self
                .ending(part)?
                .map(|outcome| self.solution.table().valuation().ended(outcome))),
        }
    }

    /// The result for the player to move, if an end line says that this part is over.
    pub(super) fn ending(&mut self, part: Part) -> Result<Option<Outcome>, Error> {
        if self
            .solution
            .game()
            .is_none_or(|game| game.program().ends.is_empty())
        {
            return Ok(None);
        }
        let at = self.place(part)?.to_vec();
        Ok(self
            .walker
            .as_mut()
            .map_or(Ok(None), |walker| walker.ending(&at))?)
    }

    /// A part as the table indexes it: a bag goes through `reduce` if the rules have that.
    #[inline]
    pub(super) fn place<'a>(&'a mut self, part: Part<'a>) -> Result<&'a [i64], Error> {
        let reduced = match (part.form, &mut self.walker) {
            (Form::Piles, Some(walker)) => walker.reduce(part.numbers, &mut self.scratch)?,
            _ => false,
        };
        Ok(if reduced { &self.scratch } else { part.numbers })
    }

    /// The rules that give bare numbers a meaning other than coordinates.
    #[inline]
    pub(super) fn bare_rules(&self) -> Option<&'s Program> {
        self.solution
            .game()
            .filter(|_| !self.coordinates)
            .map(|game| game.program())
    }

    #[inline]
    pub(super) fn axes(&self) -> &'s [Axis] {
        self.solution.table().axes()
    }

    #[inline]
    pub(super) fn kind(&self) -> ValueKind {
        self.solution.table().value_kind()
    }
}
