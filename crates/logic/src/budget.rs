//! A bound on the prover's work.

use std::cell::Cell;

/// How many more constraints the prover may handle.
///
/// Work is counted, not timed, so that the same questions get the same answers on every machine.
/// Once it is spent the prover proves only what is obvious, which is still sound.
#[derive(Debug)]
pub struct Budget {
    left: Cell<u64>,
}

impl Budget {
    /// Allows so many constraints.
    pub fn new(constraints: u64) -> Budget {
        Budget {
            left: Cell::new(constraints),
        }
    }

    /// What is not yet spent.
    pub fn left(&self) -> u64 {
        self.left.get()
    }

    /// Whether nothing is left.
    pub fn is_spent(&self) -> bool {
        self.left() == 0
    }

    pub(crate) fn spend(&self, constraints: usize) {
        let left = self.left().saturating_sub(constraints as u64);
        self.left.set(left);
    }
}
