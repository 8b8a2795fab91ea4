//! Working out, within a budget, the expressions that read no variable.

use super::scope::{Context, Scope};
use crate::Error;
use crate::error::Span;
use crate::eval::{EvalFault, Machine};
use crate::ir::{Datum, Expr};
use crate::limits::MAX_CONSTANT_WORK;
use crate::syntax::ast::Node;

/// Loop steps spent on constants that could also be worked out where they are used.
const FOLDING_WORK: u64 = 1 << 22;

/// A machine for constants, and the loop steps that a file has left for them.
#[derive(Clone, Debug)]
pub(super) struct Calculator {
    machine: Machine,
    /// For those that only save time later.
    folding_fuel: u64,
    /// For those that must be known now: parameters and bounds.
    constant_fuel: u64,
}

impl Calculator {
    pub fn new() -> Calculator {
        Calculator {
            machine: Machine::new(0),
            folding_fuel: FOLDING_WORK,
            constant_fuel: MAX_CONSTANT_WORK,
        }
    }

    /// Pays for writing a value out, and says whether that could be afforded. Lists share their
    /// items, so it may take far longer than building the value did.
    pub fn pay_for_items(&mut self, value: &Datum) -> bool {
        let items = value.items();
        let Some(left) = self.constant_fuel.checked_sub(items.len() as u64) else {
            return false;
        };
        self.constant_fuel = left;
        for item in items {
            if !self.pay_for_items(item) {
                return false;
            }
        }
        true
    }
}

impl Scope {
    /// Replaces an expression that reads no variable by its value. One that fails is kept,
    /// because it is an error only where it is used.
    pub(super) fn fold(&mut self, expr: Expr) -> Expr {
        // A range is walked, never built, and an axis is declared by its two ends.
        if matches!(expr, Expr::Constant(_) | Expr::Range { .. }) {
            return expr;
        }
        // A written list costs no more than its text, however many of them there are.
        if let Some(list) = written_list(&expr) {
            return Expr::Constant(list);
        }
        let slots = self.slots();
        let Calculator {
            machine,
            folding_fuel,
            ..
        } = &mut self.calculator;
        run(machine, slots, folding_fuel, &expr).map_or(expr, Expr::Constant)
    }

    /// The value of an expression that reads no variable.
    pub(super) fn evaluate(&mut self, expr: &Expr, span: Span) -> Result<Datum, Error> {
        let slots = self.slots();
        let Calculator {
            machine,
            constant_fuel,
            ..
        } = &mut self.calculator;
        run(machine, slots, constant_fuel, expr).map_err(|fault| {
            Error::at(span, fault.to_string()).with_help("check the parameters that it uses")
        })
    }

    /// The value of a number that may depend on parameters alone.
    pub(super) fn constant_number(&mut self, node: &Node) -> Result<i64, Error> {
        self.context = Context::Constant;
        let expr = self.number(node)?;
        Ok(self.evaluate(&expr, node.span)?.number())
    }
}

/// Evaluates `expr`, and takes its loop steps from `fuel`.
fn run(
    machine: &mut Machine,
    slots: usize,
    fuel: &mut u64,
    expr: &Expr,
) -> Result<Datum, EvalFault> {
    machine.grow(slots);
    machine.fuel = *fuel;
    let value = machine.datum(expr);
    *fuel = machine.fuel;
    value.map_err(|_| machine.fault())
}

/// The value of a list whose items are all constants.
fn written_list(expr: &Expr) -> Option<Datum> {
    let Expr::List(items) = expr else {
        return None;
    };
    let constants = items.iter().map(|item| match item {
        Expr::Constant(datum) => Some(datum.clone()),
        _ => None,
    });
    Some(Datum::List(constants.collect::<Option<_>>()?))
}
