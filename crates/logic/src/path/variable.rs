//! What the variables of a path stand for.

use std::sync::Arc;

use pilebase_rules::ir::{Op, Sequence, Unary};
use pilebase_rules::linear::Linear;

use crate::Interval;

/// One unknown of a path.
#[derive(Clone, Debug)]
pub struct Variable {
    /// What it stands for.
    pub role: Role,
    /// Bounds that are quick to use. The prover may find better ones.
    pub bounds: Interval,
}

/// What a variable stands for.
#[derive(Clone, Debug, PartialEq)]
pub enum Role {
    /// A coordinate of the position.
    Axis,
    /// Each member of a set that the guards allow.
    Loop(Set),
    /// The result of an operation on other variables.
    Atom(Atom),
    /// Some value that is known only by its facts.
    Opaque,
}

/// What a loop runs over, besides what the guards say.
#[derive(Clone, Debug, PartialEq)]
pub enum Set {
    /// Every whole number.
    Integers,
    /// These numbers, ascending and without repeats.
    Listed(Arc<[i64]>),
    /// An ascending sequence without its upper limit.
    Endless {
        /// Squares, primes, Fibonacci numbers or powers.
        sequence: Sequence,
        /// The base, which matters only to powers.
        base: i64,
    },
}

/// An operation that is not linear, on arguments that are.
#[derive(Clone, Debug, PartialEq)]
pub enum Atom {
    /// A function of one number.
    Unary(Unary, Linear),
    /// A function of two.
    Binary(Op, Linear, Linear),
}

impl Atom {
    /// The arguments, from left to right.
    pub fn arguments(&self) -> Vec<&Linear> {
        match self {
            Atom::Unary(_, a) => vec![a],
            Atom::Binary(_, a, b) => vec![a, b],
        }
    }

    pub(super) fn arguments_mut(&mut self) -> Vec<&mut Linear> {
        match self {
            Atom::Unary(_, a) => vec![a],
            Atom::Binary(_, a, b) => vec![a, b],
        }
    }

    /// The result where each `var` is `values[var]`; `None` where the rules would fail. The
    /// arguments must be [tame](Linear::is_tame).
    #[inline]
    pub fn evaluate(&self, values: &[i64]) -> Option<i64> {
        let argument = |of: &Linear| i64::try_from(of.evaluate(values)).ok();
        match self {
            Atom::Unary(op, a) => op.apply(argument(a)?).ok(),
            Atom::Binary(op, a, b) => op.apply(argument(a)?, argument(b)?).ok(),
        }
    }
}
