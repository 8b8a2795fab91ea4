//! Evaluating expressions that a program has built, with no text and no game behind them.

use crate::eval::Machine;
use crate::ir::{Expr, Slot};

/// The variables and the piles that expressions read.
#[derive(Clone, Debug)]
pub struct ExprEvaluator {
    machine: Machine,
}

impl ExprEvaluator {
    /// For expressions whose variables, those of their loops too, are below the slot `slots`.
    pub fn new(slots: usize) -> ExprEvaluator {
        ExprEvaluator {
            machine: Machine::new(slots),
        }
    }

    /// Gives values to the first slots.
    #[inline]
    pub fn set_variables(&mut self, values: &[i64]) {
        for (slot, &value) in self.machine.numbers.iter_mut().zip(values) {
            *slot = value;
        }
    }

    /// Gives a value to one slot.
    #[inline]
    pub fn set_variable(&mut self, slot: Slot, value: i64) {
        self.machine.numbers[slot] = value;
    }

    /// Sets the bag.
    #[inline]
    pub fn set_piles(&mut self, piles: &[i64]) {
        self.machine.load_piles(piles);
    }

    /// The value of an expression that gives a number; `None` if it fails.
    #[inline]
    pub fn number(&mut self, expr: &Expr) -> Option<i64> {
        self.machine.number(expr).ok()
    }
}
