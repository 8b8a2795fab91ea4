//! Checked rules: names are slots, parameters are constants, and `let` names are written out.

#![allow(missing_docs)]

use std::fmt;
use std::sync::Arc;

use pilebase::Outcome;

pub use crate::error::Span;
pub use crate::eval::arithmetic::{Op, Unary};
pub use crate::eval::sequences::{Primes, Sequence};

/// Where a variable lives. The axes take the first slots, and every binding has its own.
pub type Slot = usize;

/// A number or a list.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Datum {
    Number(i64),
    List(Arc<[Datum]>),
}

impl Datum {
    /// The number; checked rules never ask this of a list.
    #[inline]
    pub fn number(&self) -> i64 {
        if let Datum::Number(number) = self {
            *number
        } else {
            0
        }
    }

    /// The items; checked rules never ask this of a number.
    pub fn items(&self) -> &[Datum] {
        if let Datum::List(items) = self {
            items
        } else {
            &[]
        }
    }
}

impl fmt::Display for Datum {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Datum::List(items) = self else {
            return self.number().fmt(f);
        };
        f.write_str("[")?;
        for (at, item) in items.iter().enumerate() {
            write!(f, "{}{item}", if at > 0 { "," } else { "" })?;
        }
        f.write_str("]")
    }
}

/// A function from a sequence to a number.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fold {
    /// Joins the items with an operation. Of no items, `min` and `max` fail and the others give 0.
    With(Op),
    Any,
    All,
    Count,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Expr {
    Constant(Datum),
    /// A variable that holds a number.
    Variable(Slot),
    ListVariable(Slot),
    Piles,
    Unary(Unary, Box<Expr>),
    Binary(Op, Box<Expr>, Box<Expr>),
    And(Box<Expr>, Box<Expr>),
    Or(Box<Expr>, Box<Expr>),
    If(Box<[Expr; 3]>),
    Fold(Fold, Box<Expr>),
    Index(Box<Expr>, Box<Expr>),
    Range {
        low: Box<Expr>,
        high: Box<Expr>,
        inclusive: bool,
    },
    List(Vec<Expr>),
    /// A built-in sequence of its base, which only `powers` reads, and its argument.
    Sequence(Sequence, Box<Expr>, Box<Expr>),
    Sorted(Box<Expr>),
    Comprehension(Box<Expr>, Vec<Clause>),
}

impl Expr {
    pub fn number(number: i64) -> Expr {
        Expr::Constant(Datum::Number(number))
    }

    pub fn binary(op: Op, left: Expr, right: Expr) -> Expr {
        Expr::Binary(op, left.into(), right.into())
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum Clause {
    For(Slot, Expr),
    Let(Slot, Expr),
    If(Expr),
}

/// One position in a move's target, or with clauses any number of them.
#[derive(Clone, Debug)]
pub struct Part {
    pub clauses: Vec<Clause>,
    /// A list of coordinates or piles. Coordinates are an `Expr::List` wherever their number is known.
    pub position: Expr,
}

/// A `move` or a `play` line.
#[derive(Clone, Debug)]
pub struct Rule {
    pub name: String,
    pub span: Span,
    /// The piles that a play picks up.
    pub with: Vec<Slot>,
    pub clauses: Vec<Clause>,
    pub parts: Vec<Part>,
    /// The `with` and `for` names, and how to read each.
    pub shown: Vec<(String, Expr)>,
}

impl Rule {
    pub fn is_sum(&self) -> bool {
        !matches!(&self.parts[..], [part] if part.clauses.is_empty())
    }
}

/// A `win`, `lose` or `draw` line.
#[derive(Clone, Debug)]
pub struct End {
    pub outcome: Outcome,
    pub condition: Expr,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub struct Opening {
    pub name: String,
    pub slot: Slot,
    pub numbers: Expr,
    pub position: Expr,
    pub span: Span,
}

#[derive(Clone, Debug, Default)]
pub struct Program {
    pub slots: usize,
    pub moves: Vec<Rule>,
    pub plays: Vec<Rule>,
    pub ends: Vec<End>,
    pub opening: Option<Opening>,
    pub reduce: Option<(Expr, Span)>,
    /// Where a number is written as `10^6`, which is likely meant as a power.
    pub xor_powers: Vec<Span>,
    /// The `misere` line, if there is one.
    pub misere: Option<Span>,
    /// Whether a parameter that bounds an axis also appears in a move or an end line, so that
    /// a larger table would be of another game.
    pub moves_depend_on_bounds: bool,
}
