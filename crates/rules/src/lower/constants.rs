//! Working out, within a budget, the expressions that read no variable.

use super::scope::{Context, Scope};
use crate::Error;
use crate::error::Span;
use crate::eval::{EvalFault, Machine};
use crate::ir::{Datum, Expr, LengthCheck};
use crate::limits::{MAX_CONSTANT_WORK, MAX_PARAMETER_ITEMS};
use crate::syntax::ast::Node;

/// Loop steps spent on constants that could also be worked out where they are used.
const FOLDING_WORK: u64 = 1 << 22;

/// Loop steps for rules that are read many times over, to find settings.
const GLANCE_WORK: u64 = 1 << 14;
/// A loop step counts once more for every so many terms of its expression.
const TERMS_PER_STEP: usize = 64;

/// How much work the constants of a file may take.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Allowance {
    Usual,
    /// Costly calls and long expressions count as one step. Tables exist whose rules need that.
    Lenient,
    /// Next to none.
    Glance,
}

/// A machine for constants, and what a file has left for them.
#[derive(Clone, Debug)]
pub(super) struct Calculator {
    machine: Machine,
    /// Loop steps for those that only save time later.
    folding_fuel: u64,
    /// Loop steps for those that must be known now: parameters and bounds.
    constant_fuel: u64,
    /// Items that parameters may still hold.
    items_left: usize,
}

impl Calculator {
    pub fn new(allowance: Allowance) -> Calculator {
        let (folding_fuel, constant_fuel) = match allowance {
            Allowance::Usual | Allowance::Lenient => (FOLDING_WORK, MAX_CONSTANT_WORK),
            Allowance::Glance => (GLANCE_WORK, GLANCE_WORK),
        };
        let mut machine = Machine::new(0);
        machine.weighs_work = allowance != Allowance::Lenient;
        Calculator {
            machine,
            folding_fuel,
            constant_fuel,
            items_left: MAX_PARAMETER_ITEMS,
        }
    }

    /// Pays for writing a value out, and says whether that could be afforded. Lists share their
    /// items, so it may take far longer than building the value did.
    pub fn pay_for_items(&mut self, value: &Datum) -> bool {
        let items = value.items();
        let Some(left) = self.items_left.checked_sub(items.len()) else {
            return false;
        };
        self.items_left = left;
        items.iter().all(|item| self.pay_for_items(item))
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
        run(machine, slots, constant_fuel, expr).map_err(|fault| failure(fault, span))
    }

    /// The value of a target whose axes have the coordinates of `position`.
    pub(super) fn evaluate_at(
        &mut self,
        expr: &Expr,
        position: &[i64],
        checks: &[LengthCheck],
        span: Span,
    ) -> Result<Datum, Error> {
        let slots = self.slots();
        self.calculator.machine.grow(slots);
        self.calculator.machine.numbers[..position.len()].copy_from_slice(position);
        self.evaluate(expr, span).map_err(|error| {
            if error.lacks_steps() {
                return error;
            }
            let help = "check it against the `state` lines and the parameters";
            Error::at(span, self.calculator.machine.reason(checks)).with_help(help)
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
    let weight = if machine.weighs_work { weight(expr) } else { 1 };
    machine.fuel = *fuel / weight;
    let value = machine.datum(expr);
    *fuel = machine.fuel * weight;
    value.map_err(|_| machine.fault())
}

/// How many steps one step of a loop in this expression counts as.
fn weight(expr: &Expr) -> u64 {
    let mut heaviest = 0;
    expr.has_term(&mut |term| {
        if let Expr::Comprehension(..) = term {
            heaviest = heaviest.max(term.terms() / TERMS_PER_STEP);
        }
        false
    });
    1 + heaviest as u64
}

fn failure(fault: EvalFault, span: Span) -> Error {
    let EvalFault::OutOfFuel = fault else {
        return Error::at(span, fault.to_string()).with_help("check the parameters that it uses");
    };
    let message = format!("{fault}: parameters and bounds may take {MAX_CONSTANT_WORK} loop steps");
    let help = "sieving, `divisors`, and `is_prime` and `gcd` of large numbers count as many steps; \
                write the result, or move a list that no bound needs into a `let`";
    Error::at(span, message).with_help(help).for_want_of_steps()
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
