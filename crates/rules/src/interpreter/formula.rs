//! An expression that a user gives on its own, as for `--where`, `--sum` and `--claim`.

use pilebase::position::Numbering;

use crate::eval::Machine;
use crate::ir::{Expr, Slot};
use crate::lower::{Context, Scope};
use crate::syntax::parse_expression;
use crate::{Error, Game};

/// A checked expression that gives a number. Each thread needs its own clone.
#[derive(Clone, Debug)]
pub struct Formula {
    expr: Expr,
    numbering: Option<Numbering>,
    variables: Vec<Slot>,
    machine: Machine,
}

impl Formula {
    /// Checks `text`. It may use `variables`, and with a game its parameters, `let` names and axes or piles.
    pub fn new(text: &str, game: Option<&Game>, variables: &[&str]) -> Result<Formula, Error> {
        let text = text.replace(['\n', '\r'], " ");
        let mut scope = game.map_or_else(|| Scope::new(0), |game| game.scope.clone());
        scope.context = if game.is_some_and(|game| game.axes().is_empty()) {
            Context::Bag
        } else {
            Context::Axes
        };
        scope.admit(&text);
        let variables = variables
            .iter()
            .map(|name| scope.bind_number(name))
            .collect();
        let node = parse_expression(&text).map_err(|error| error.locate(&text))?;
        let expr = scope.number(&node).map_err(|error| error.locate(&text))?;
        Ok(Formula {
            expr,
            numbering: game.map(|game| game.numbering().clone()),
            variables,
            machine: Machine::new(scope.slots),
        })
    }

    /// The value at a position of the game, if one was given, and for these values of the variables.
    #[inline]
    pub fn evaluate(&mut self, position: &[i64], variables: &[i64]) -> Result<i64, Error> {
        if let Some(numbering) = &self.numbering {
            super::place(numbering, &mut self.machine, position);
        }
        self.variables
            .iter()
            .zip(variables)
            .for_each(|(&slot, &value)| self.machine.numbers[slot] = value);
        self.machine.number(&self.expr).map_err(|_| {
            let place = if position.is_empty() {
                variables
            } else {
                position
            };
            Error::new(format!(
                "the expression fails at {place:?}: {}",
                self.machine.fault
            ))
            .with_help("guard that case with `and`, `or` or `if C then A else B`")
        })
    }
}
