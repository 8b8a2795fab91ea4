//! The formulas that finders build.
//!
//! A formula is an expression of the rule language. The one tree is both checked against the table
//! and printed, so what is claimed is what was checked.

mod envelope;
mod factors;
mod forecast;
mod lists;
mod probe;

use std::ops;

use pilebase::position::FEW_AXES;
use pilebase_rules::ir::{Expr, Op, Precedence, Slot, Unary};

pub(super) use factors::PrimeKind;
pub(super) use forecast::{Forecaster, Prediction};
pub(super) use probe::Probe;

/// The variable of a loop over the piles, or over prime factors. The axes come before it, and those
/// of other loops after.
const PILE: Slot = FEW_AXES;
/// What an operator or a function adds to [`Term::bits`].
const OPERATOR_BITS: f64 = 1.5;
/// What a coordinate or a pile adds.
const VARIABLE_BITS: f64 = 1.0;

/// An [`Expr`] that gives a number, built without operations that change nothing.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Term {
    expr: Expr,
    bits: f64,
    /// The variables of `expr` are below this slot.
    slots: usize,
    /// Whether `expr` walks a list, which a [`Probe`] does in its own way.
    has_loop: bool,
}

impl Term {
    fn leaf(expr: Expr, bits: f64) -> Term {
        Term {
            expr,
            bits,
            slots: PILE + 1,
            has_loop: false,
        }
    }

    /// One operation on some operands.
    fn node<const N: usize>(operands: [Term; N], build: impl FnOnce([Expr; N]) -> Expr) -> Term {
        let mut bits = OPERATOR_BITS;
        let mut slots = 0;
        for operand in &operands {
            bits += operand.bits;
            slots = slots.max(operand.slots);
        }
        let operands_loop = operands.iter().any(|operand| operand.has_loop);
        let expr = build(operands.map(|operand| operand.expr));
        let has_loop = operands_loop || matches!(expr, Expr::Fold(..));
        Term {
            expr,
            bits,
            slots,
            has_loop,
        }
    }

    pub fn coordinate(axis: usize) -> Term {
        Term::leaf(Expr::Variable(axis), VARIABLE_BITS)
    }

    /// The number, if the term is nothing more.
    pub fn as_number(&self) -> Option<i64> {
        match &self.expr {
            Expr::Constant(datum) => Some(datum.number()),
            _ => None,
        }
    }

    /// Roughly the bits that it takes to pick this formula among those that finders build.
    pub fn bits(&self) -> f64 {
        self.bits
    }

    /// The same formula as one of a few well-known ones, which take less to pick than to spell.
    pub fn priced(self, bits: f64) -> Term {
        Term { bits, ..self }
    }

    /// `self op other`.
    pub fn apply(self, op: Op, other: impl Into<Term>) -> Term {
        let other = other.into();
        let has_positive_opposite = |n: i64| n < 0 && n != i64::MIN;
        match (self.as_number(), op, other.as_number()) {
            (_, Op::Add | Op::Subtract, Some(0)) | (_, Op::Multiply | Op::Divide, Some(1)) => self,
            (Some(0), Op::Add, _) | (Some(1), Op::Multiply, _) => other,
            (Some(0), Op::Multiply, _) | (_, Op::Remainder, Some(1)) => Term::from(0),
            (_, Op::Add, Some(n)) if has_positive_opposite(n) => self - -n,
            (_, Op::Subtract, Some(n)) if has_positive_opposite(n) => self + -n,
            // `a - b <= 0` is `a <= b`.
            (_, _, Some(0)) if op.is_comparison() && self.last_op() == Some(Op::Subtract) => {
                self.with_last_op(op)
            }
            _ => Term::node([self, other], |[a, b]| Expr::binary(op, a, b)),
        }
    }

    /// The operation at the root, if it is one on two numbers.
    fn last_op(&self) -> Option<Op> {
        match self.expr {
            Expr::Binary(op, ..) => Some(op),
            _ => None,
        }
    }

    fn with_last_op(mut self, replacement: Op) -> Term {
        if let Expr::Binary(op, ..) = &mut self.expr {
            *op = replacement;
        }
        self
    }

    pub fn call(self, function: Unary) -> Term {
        Term::node([self], |[a]| Expr::Unary(function, a.into()))
    }

    pub fn equals(self, other: impl Into<Term>) -> Term {
        self.apply(Op::Equal, other)
    }

    pub fn at_most(self, other: impl Into<Term>) -> Term {
        self.apply(Op::LessEqual, other)
    }

    pub fn at_least(self, other: impl Into<Term>) -> Term {
        self.apply(Op::GreaterEqual, other)
    }

    /// `and` of two terms that give 1 or 0.
    pub fn and(self, other: Term) -> Term {
        match (self.as_number(), other.as_number()) {
            (Some(0), _) | (_, Some(0)) => Term::from(0),
            (Some(_), _) => other,
            (_, Some(_)) => self,
            (None, None) => Term::node([self, other], |[a, b]| Expr::And(a.into(), b.into())),
        }
    }

    /// `or` of two terms that give 1 or 0.
    pub fn or(self, other: Term) -> Term {
        match (self.as_number(), other.as_number()) {
            (Some(0), _) => other,
            (_, Some(0)) => self,
            (Some(_), _) | (_, Some(_)) => Term::from(1),
            (None, None) => Term::node([self, other], |[a, b]| Expr::Or(a.into(), b.into())),
        }
    }

    pub fn all(terms: impl IntoIterator<Item = Term>) -> Term {
        terms.into_iter().fold(Term::from(1), Term::and)
    }

    pub fn any(terms: impl IntoIterator<Item = Term>) -> Term {
        terms.into_iter().fold(Term::from(0), Term::or)
    }

    /// `terms` joined by `op`, or 0 if there are none.
    pub fn fold(op: Op, terms: &[Term]) -> Term {
        let joined = terms.iter().cloned().reduce(|a, b| a.apply(op, b));
        joined.unwrap_or(Term::from(0))
    }

    /// The sum of each term times its weight, with what is added before what is taken away.
    pub fn weighted_sum(weights: &[i64], terms: &[Term]) -> Term {
        let weighted = || weights.iter().copied().zip(terms);
        let mut sum = Term::from(0);
        for (weight, term) in weighted().filter(|&(weight, _)| weight > 0) {
            sum = sum + Term::from(weight) * term.clone();
        }
        for (weight, term) in weighted().filter(|&(weight, _)| weight < 0) {
            sum = sum - Term::from(-weight) * term.clone();
        }
        sum
    }

    /// `if self then yes else no`.
    pub fn choose(self, yes: Term, no: Term) -> Term {
        Term::node([self, yes, no], |parts| Expr::If(parts.into()))
    }

    /// The text in the rule language, given the names of the axes.
    pub fn spell(&self, axes: &[String]) -> String {
        self.spell_within(Precedence::Choice, axes)
    }

    /// The text as one side of a comparison.
    pub fn spell_operand(&self, axes: &[String]) -> String {
        self.spell_within(Precedence::Sum, axes)
    }

    fn spell_within(&self, loosest: Precedence, axes: &[String]) -> String {
        let (pile, item) = (unused_name('p', axes), unused_name('k', axes));
        let mut names: Vec<&str> = axes.iter().map(String::as_str).collect();
        names.resize(PILE, "");
        names.push(&pile);
        names.resize(self.slots, &item);
        self.expr.print(&names, loosest)
    }
}

/// A letter, repeated until it hides no axis.
fn unused_name(letter: char, axes: &[String]) -> String {
    let mut name = String::from(letter);
    while axes.contains(&name) {
        name.push(letter);
    }
    name
}

/// Roughly the bits that it takes to write a number.
pub(super) fn number_bits(n: i64) -> f64 {
    1.0 + (n.unsigned_abs() as f64 + 1.0).log2()
}

impl From<i64> for Term {
    fn from(n: i64) -> Term {
        Term::leaf(Expr::number(n), number_bits(n))
    }
}

impl ops::Not for Term {
    type Output = Term;

    fn not(self) -> Term {
        if let Some(n) = self.as_number() {
            return Term::from(i64::from(n == 0));
        }
        match self.last_op() {
            Some(Op::Equal) => self.with_last_op(Op::NotEqual),
            Some(Op::NotEqual) => self.with_last_op(Op::Equal),
            Some(Op::LessEqual) => self.with_last_op(Op::Greater),
            Some(Op::GreaterEqual) => self.with_last_op(Op::Less),
            _ => self.call(Unary::Not),
        }
    }
}

/// Makes a Rust operator build the language's.
macro_rules! overload {
    ($trait:ident, $method:ident, $op:expr) => {
        impl<T: Into<Term>> ops::$trait<T> for Term {
            type Output = Term;

            fn $method(self, other: T) -> Term {
                self.apply($op, other)
            }
        }
    };
}

overload!(Add, add, Op::Add);
overload!(Sub, sub, Op::Subtract);
overload!(Mul, mul, Op::Multiply);
overload!(Div, div, Op::Divide);
overload!(Rem, rem, Op::Remainder);
