//! An expression that a user gives on its own, to select, sum or claim something of positions.

use pilebase::position::{Numbering, Positions};

use crate::eval::Machine;
use crate::ir::{Expr, Slot};
use crate::lower::{Context, Scope};
use crate::{Error, Game};

/// A checked expression that gives a number. Each thread needs its own clone.
#[derive(Clone, Debug)]
pub struct Formula {
    expr: Expr,
    /// That of the game, if there is one.
    numbering: Option<Numbering>,
    variables: Vec<Slot>,
    machine: Machine,
}

impl Formula {
    /// Checks `text`. It may use `variables`, and with a game its parameters, `let` names and axes
    /// or piles.
    pub fn new(text: &str, game: Option<&Game>, variables: &[&str]) -> Result<Formula, Error> {
        let mut scope = game.map_or_else(|| Scope::new(0), |game| game.scope().clone());
        scope.context = match game.map(Game::positions) {
            Some(Positions::Coordinates(_)) => Context::Axes,
            Some(Positions::Bags(_)) => Context::Bag,
            None => Context::Constant,
        };
        let (expr, slots) = scope.formula(text, variables)?;
        Ok(Formula {
            expr,
            numbering: game.map(|game| game.numbering().clone()),
            variables: slots,
            machine: Machine::new(scope.slots()),
        })
    }

    /// The checked expression, the slots of its variables, and how many slots it needs in all.
    pub fn parts(&self) -> (&Expr, &[Slot], usize) {
        (&self.expr, &self.variables, self.machine.numbers.len())
    }

    /// The value at a position of the game, if one was given, and for these values of the
    /// variables.
    #[inline]
    pub fn evaluate(&mut self, position: &[i64], variables: &[i64]) -> Result<i64, Error> {
        if let Some(numbering) = &self.numbering {
            self.machine.load(numbering.positions(), position);
        }
        for (&slot, &value) in self.variables.iter().zip(variables) {
            self.machine.numbers[slot] = value;
        }
        let value = self.machine.number(&self.expr);
        value.map_err(|_| self.failure(position, variables))
    }

    #[cold]
    fn failure(&self, position: &[i64], variables: &[i64]) -> Error {
        let place = if position.is_empty() {
            variables
        } else {
            position
        };
        let fault = self.machine.fault();
        Error::new(format!("the expression fails at {place:?}: {fault}"))
            .with_help("guard that case with `and`, `or` or `if C then A else B`")
    }
}

/// A quicker way to evaluate a [`Formula`] of at most one variable on many positions of a row.
pub trait RowFormula: Send + Sync {
    /// One thread's use of it. That clears the marks of the positions where the formula is 0, and
    /// gives the sum of its values. After `None`, the marks mean nothing and the interpreter must
    /// take the row.
    fn evaluator(&self) -> Box<RowEvaluator<'_>>;

    /// Whether it reads [`MarkedRow::variable`].
    fn reads_variable(&self) -> bool;
}

/// See [`RowFormula::evaluator`].
pub type RowEvaluator<'a> = dyn FnMut(MarkedRow) -> Option<i128> + 'a;

/// Positions that differ only on the last axis.
pub struct MarkedRow<'a> {
    /// The first, whether or not it is marked.
    pub first: &'a [i64],
    /// A bit for each, set if it is wanted.
    pub marks: &'a mut [u64],
    /// The variable's value for each of those bits, if it is read.
    pub variable: &'a [i64],
}
