//! Choosing positions or openings by outcome and by a user's expression, and counting or adding
//! over them.

use std::sync::Arc;

use pilebase::{Axis, Outcome, Value};
use pilebase_rules::Game;
use pilebase_rules::interpreter::{Formula, RowFormula, Walker};

use super::marker::RowMarker;
use super::totals::{Question, Totals};
use super::{Adviser, PartNotation, Position, Unanswerable};
use crate::verify::Crew;
use crate::{Error, Solution};

/// What an expression sees as the number of a value that has none: the remoteness of a draw.
const NO_NUMBER: i64 = -1;

/// What an expression sees as the number of a value in a table, which has at most 32 bits.
#[inline]
pub(super) fn number_of(value: Value) -> i64 {
    value.number().map_or(NO_NUMBER, u64::cast_signed)
}

/// One position of a selection.
#[derive(Clone, Copy, Debug)]
pub struct Selected<'a> {
    /// Its number, if openings were selected.
    pub opening: Option<i64>,
    /// Its coordinates, or its piles.
    pub position: &'a [i64],
    /// What the table holds for it.
    pub value: Value,
}

impl<'a> Selected<'a> {
    /// A position that is not taken as an opening.
    #[inline]
    pub(crate) fn at(position: &'a [i64], value: Value) -> Selected<'a> {
        Selected {
            opening: None,
            position,
            value,
        }
    }

    /// What stands for it in a list: its number if it is an opening, and else its position.
    #[inline]
    pub fn numbers(&self) -> &[i64] {
        match &self.opening {
            Some(opening) => std::slice::from_ref(opening),
            None => self.position,
        }
    }
}

/// An expression over a [`Selected`] position: the names of the rules, the opening's, and `grundy`
/// or `remoteness` if the table holds that and the rules have no such name. A draw's remoteness
/// is -1.
#[derive(Clone)]
pub struct Expression {
    formula: Formula,
    /// The same for a row of positions at a time.
    pub(super) on_rows: Option<Arc<dyn RowFormula>>,
    /// Whether the coordinates must be passed as variables, because no rules declare them.
    passes_coordinates: bool,
    /// What the rules do not declare: the coordinates, the opening, and last the value's number.
    variables: Vec<i64>,
}

impl Expression {
    /// Checks `text` for items of this table, which are `openings` or else positions.
    pub fn new(
        solution: &Solution,
        text: &str,
        openings: bool,
    ) -> Result<Expression, pilebase_rules::Error> {
        let game = solution.game();
        let mut names = Vec::new();
        match game {
            None => names.extend(solution.positions().axes().iter().map(Axis::name)),
            Some(game) if openings => {
                let opening = game.program().opening.as_ref();
                names.extend(opening.map(|opening| opening.name.as_str()));
            }
            Some(_) => {}
        }
        let valuation = solution.valuation();
        if valuation.has_number() && !is_declared(valuation.name(), game, &names) {
            names.push(valuation.name());
        }
        Ok(Expression {
            formula: Formula::new(text, game, &names)?,
            on_rows: None,
            passes_coordinates: game.is_none(),
            variables: Vec::new(),
        })
    }

    /// Lets it take a row of positions at a time, if `compile` can make that of it. Openings are
    /// always taken one by one.
    pub fn compile(
        &mut self,
        solution: &Solution,
        compile: fn(&Game, &Formula) -> Option<Box<dyn RowFormula>>,
    ) {
        let on_rows = solution
            .game()
            .and_then(|game| compile(game, &self.formula));
        self.on_rows = on_rows.map(Arc::from);
    }

    /// Its value for one item.
    #[inline]
    pub fn evaluate(&mut self, item: Selected) -> Result<i64, Error> {
        self.variables.clear();
        if self.passes_coordinates {
            self.variables.extend(item.position);
        }
        self.variables.extend(item.opening);
        let number = number_of(item.value);
        self.variables.push(number);
        Ok(self.formula.evaluate(item.position, &self.variables)?)
    }
}

/// Whether a name already stands for a number or for a list.
fn is_declared(name: &str, game: Option<&Game>, variables: &[&str]) -> bool {
    let is_valid = |text: &str| Formula::new(text, game, variables).is_ok();
    is_valid(name) || is_valid(&format!("len({name})"))
}

/// Some of a table's positions, in order.
#[derive(Clone, Default)]
pub struct Selection {
    /// Only those with this outcome.
    pub outcome: Option<Outcome>,
    /// The openings of the rules, in place of every position.
    pub openings: bool,
    /// Only those where this is not 0.
    pub condition: Option<Expression>,
}

impl Selection {
    /// Visits them while `visit` returns `true`.
    pub fn each(
        &mut self,
        solution: &Solution,
        mut visit: impl FnMut(Selected) -> Result<bool, Error>,
    ) -> Result<(), Error> {
        if self.openings {
            return each_opening(solution, self.outcome, |item| {
                Ok(!self.admits(item)? || visit(item)?)
            });
        }
        if self.condition.is_none() {
            return solution.each(self.outcome, |position, value| {
                visit(Selected::at(position, value))
            });
        }
        let mut marker = RowMarker::new(solution, self);
        solution.spans(|first, cells| {
            marker.mark(first, cells)?;
            marker.each(first, &mut visit)
        })
    }

    /// Whether the condition holds of an item.
    #[inline]
    pub(super) fn admits(&mut self, item: Selected) -> Result<bool, Error> {
        match &mut self.condition {
            Some(condition) => Ok(condition.evaluate(item)? != 0),
            None => Ok(true),
        }
    }

    /// How many there are.
    pub fn count(&self, solution: &Solution, crew: &Crew) -> Result<u64, Error> {
        // Telling how large a class is takes long enough to be worth the threads.
        let counts_members = solution.classes().is_some() && self.outcome.is_some();
        if !self.openings && self.condition.is_none() && !counts_members {
            return solution.count(self.outcome);
        }
        Ok(Totals::of(solution, self, Question::Count, crew)?.count)
    }

    /// The exact sum of `term` over them. At most 2^52 terms of 64 bits cannot overflow 128.
    pub fn sum(&self, solution: &Solution, term: &Expression, crew: &Crew) -> Result<i128, Error> {
        Ok(Totals::of(solution, self, Question::Sum(term), crew)?.sum)
    }
}

/// Visits the openings with this outcome, or with `None` all of them, while `visit` returns `true`.
fn each_opening(
    solution: &Solution,
    wanted: Option<Outcome>,
    mut visit: impl FnMut(Selected) -> Result<bool, Error>,
) -> Result<(), Error> {
    let Some(game) = solution.game_with_openings() else {
        return Err(Unanswerable::NoOpenings.into());
    };
    let mut adviser = Adviser::new(solution);
    let mut start = Position::default();
    let mut offer = |opening: i64, position: &[i64]| {
        start.clear();
        start.push(PartNotation::Coordinates, position);
        let value = adviser.value_reached(&start)?;
        if wanted.is_some_and(|wanted| wanted != value.outcome()) {
            return Ok(true);
        }
        visit(Selected {
            opening: Some(opening),
            position,
            value,
        })
    };
    let mut failure = None;
    Walker::new(game).openings(|opening, position| match offer(opening, position) {
        Ok(go_on) => go_on,
        Err(error) => {
            failure = Some(error);
            false
        }
    })?;
    failure.map_or(Ok(()), Err)
}
