//! The formulas that finders build.
//!
//! One tree is both checked against the table and printed in the rule language, so what is
//! claimed is what was checked. Its operators are the language's own.

mod forecast;
mod spell;

use std::ops;
use std::rc::Rc;

use pilebase_rules::ir::{Op, Unary};

pub(super) use forecast::Piece;

/// A number that depends on a position.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum Term {
    Number(i64),
    /// A coordinate, or the pile with this index in a bag.
    Coordinate(usize),
    Unary(Unary, Rc<Term>),
    Binary(Op, Rc<Term>, Rc<Term>),
    /// `and` and `or` of truth values.
    And(Rc<Term>, Rc<Term>),
    Or(Rc<Term>, Rc<Term>),
    If(Rc<Term>, Rc<Term>, Rc<Term>),
    /// An item of a list.
    Item(Rc<[i64]>, Rc<Term>),
    /// Whether a number is in an ascending list.
    Among(Rc<Term>, Rc<[i64]>, Listing),
    DigitSum(Rc<Term>),
    /// The sum, XOR or maximum over a bag of a term in which coordinate 0 is the pile.
    Piles(Op, Rc<Term>),
}

/// How the list of [`Term::Among`] is written.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Listing {
    Literal,
    Fibonacci,
    Powers(i64),
}

impl Term {
    /// `self op other`, without operations that change nothing.
    pub fn apply(self, op: Op, other: impl Into<Term>) -> Term {
        match (self, op, other.into()) {
            (term, Op::Add | Op::Subtract, Term::Number(0))
            | (term, Op::Multiply | Op::Divide, Term::Number(1))
            | (Term::Number(0), Op::Add, term)
            | (Term::Number(1), Op::Multiply, term) => term,
            (Term::Number(0), Op::Multiply, _) | (_, Op::Remainder, Term::Number(1)) => {
                Term::Number(0)
            }
            (term, Op::Add, Term::Number(n)) if (-i64::MAX..0).contains(&n) => term - -n,
            (term, Op::Subtract, Term::Number(n)) if (-i64::MAX..0).contains(&n) => term + -n,
            (Term::Binary(Op::Subtract, a, b), op, Term::Number(0)) if op.is_comparison() => {
                Term::Binary(op, a, b)
            }
            (a, op, b) => Term::Binary(op, a.into(), b.into()),
        }
    }

    pub fn call(self, function: Unary) -> Term {
        Term::Unary(function, self.into())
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

    pub fn and(self, other: Term) -> Term {
        match (self, other) {
            (Term::Number(0), _) | (_, Term::Number(0)) => Term::Number(0),
            (Term::Number(_), term) | (term, Term::Number(_)) => term,
            (a, b) => Term::And(a.into(), b.into()),
        }
    }

    pub fn or(self, other: Term) -> Term {
        match (self, other) {
            (Term::Number(0), term) | (term, Term::Number(0)) => term,
            (Term::Number(_), _) | (_, Term::Number(_)) => Term::Number(1),
            (a, b) => Term::Or(a.into(), b.into()),
        }
    }

    pub fn all(terms: impl IntoIterator<Item = Term>) -> Term {
        terms.into_iter().fold(Term::Number(1), Term::and)
    }

    pub fn any(terms: impl IntoIterator<Item = Term>) -> Term {
        terms.into_iter().fold(Term::Number(0), Term::or)
    }

    /// `terms` joined by `op`.
    pub fn fold(op: Op, terms: &[Term]) -> Term {
        terms
            .iter()
            .cloned()
            .reduce(|all, term| all.apply(op, term))
            .unwrap_or(Term::Number(0))
    }

    /// `if self then yes else no`.
    pub fn choose(self, yes: Term, no: Term) -> Term {
        Term::If(self.into(), yes.into(), no.into())
    }

    /// This truth value, or its opposite.
    pub fn holds(self, wanted: bool) -> Term {
        if wanted { self } else { !self }
    }

    pub fn among_powers_of(self, base: i64) -> Term {
        let powers = std::iter::successors(Some(1i64), |power| power.checked_mul(base));
        Term::Among(self.into(), powers.collect(), Listing::Powers(base))
    }

    pub fn pile_count() -> Term {
        Term::Piles(Op::Add, Term::Number(1).into())
    }

    /// The value at a position; `None` where the language would fail.
    pub fn at(&self, position: &[i64]) -> Option<i64> {
        match self {
            Term::Number(n) => Some(*n),
            Term::Coordinate(axis) => position.get(*axis).copied(),
            Term::Unary(op, a) => op.apply(a.operand(position)?).ok(),
            Term::Binary(op, a, b) => op.apply(a.operand(position)?, b.operand(position)?).ok(),
            Term::And(a, b) => a
                .at(position)
                .and_then(|a| if a == 0 { Some(0) } else { b.at(position) }),
            Term::Or(a, b) => a
                .at(position)
                .and_then(|a| if a == 0 { b.at(position) } else { Some(1) }),
            Term::If(test, yes, no) => if test.at(position)? == 0 { no } else { yes }.at(position),
            Term::Item(list, index) => list
                .get(usize::try_from(index.at(position)?).ok()?)
                .copied(),
            Term::Among(a, list, _) => Some(list.binary_search(&a.at(position)?).is_ok().into()),
            Term::DigitSum(a) => {
                let n = a.at(position).filter(|&n| n >= 0)?;
                Some(
                    std::iter::successors(Some(n), |&n| (n > 9).then_some(n / 10))
                        .map(|n| n % 10)
                        .sum(),
                )
            }
            Term::Piles(op, each) => position
                .iter()
                .try_fold(0, |all, &pile| op.apply(all, each.operand(&[pile])?).ok()),
        }
    }

    /// As `at`, without a call for the leaves, which are most of a tree.
    #[inline(always)]
    fn operand(&self, position: &[i64]) -> Option<i64> {
        match self {
            Term::Number(n) => Some(*n),
            Term::Coordinate(axis) => position.get(*axis).copied(),
            _ => self.at(position),
        }
    }

    /// Roughly the bits that it takes to pick this formula among those that finders build.
    pub fn bits(&self) -> f64 {
        const OPERATOR: f64 = 1.5;
        match self {
            Term::Number(n) => number_bits(*n),
            Term::Coordinate(_) => 1.0,
            Term::Unary(_, a) | Term::DigitSum(a) | Term::Piles(_, a) => OPERATOR + a.bits(),
            Term::Binary(_, a, b) | Term::And(a, b) | Term::Or(a, b) => {
                OPERATOR + a.bits() + b.bits()
            }
            Term::If(test, yes, no) => OPERATOR + test.bits() + yes.bits() + no.bits(),
            Term::Item(list, index) => {
                OPERATOR + index.bits() + list.iter().copied().map(number_bits).sum::<f64>()
            }
            Term::Among(a, list, Listing::Literal) => {
                let gaps = list.windows(2).map(|pair| pair[1].saturating_sub(pair[0]));
                OPERATOR
                    + a.bits()
                    + gaps
                        .chain(list.first().copied())
                        .map(number_bits)
                        .sum::<f64>()
            }
            Term::Among(a, _, Listing::Fibonacci) => OPERATOR + a.bits() + 1.0,
            Term::Among(a, _, Listing::Powers(base)) => OPERATOR + a.bits() + (*base as f64).log2(),
        }
    }
}

pub(super) fn number_bits(n: i64) -> f64 {
    1.0 + (n.unsigned_abs() as f64 + 1.0).log2()
}

impl From<i64> for Term {
    fn from(n: i64) -> Term {
        Term::Number(n)
    }
}

impl ops::Not for Term {
    type Output = Term;

    fn not(self) -> Term {
        match self {
            Term::Number(n) => Term::Number((n == 0).into()),
            Term::Binary(Op::Equal, a, b) => Term::Binary(Op::NotEqual, a, b),
            Term::Binary(Op::NotEqual, a, b) => Term::Binary(Op::Equal, a, b),
            Term::Binary(Op::LessEqual, a, b) => Term::Binary(Op::Greater, a, b),
            Term::Binary(Op::GreaterEqual, a, b) => Term::Binary(Op::Less, a, b),
            term => term.call(Unary::Not),
        }
    }
}

macro_rules! operators {
    ($($name:ident $method:ident $op:ident),*) => {$(
        impl<T: Into<Term>> ops::$name<T> for Term {
            type Output = Term;

            fn $method(self, other: T) -> Term {
                self.apply(Op::$op, other)
            }
        }
    )*};
}

operators!(Add add Add, Sub sub Subtract, Mul mul Multiply, Div div Divide, Rem rem Remainder, BitXor bitxor BitXor);
