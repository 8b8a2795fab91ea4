//! Expressions, and the clauses that bind their variables.

use super::{Datum, Op, Unary};

/// Where a variable lives. The axes take the first slots, and every binding has its own.
pub type Slot = usize;

/// An expression whose names and types have been checked.
#[derive(Clone, Debug, PartialEq)]
pub enum Expr {
    /// A literal, a parameter, or what was worked out from those alone.
    Constant(Datum),
    /// A variable that holds a number.
    Variable(Slot),
    /// A variable that holds a list.
    ListVariable(Slot),
    /// The piles of the bag, largest first.
    Piles,
    /// An operation on one number.
    Unary(Unary, Box<Expr>),
    /// An operation on two numbers.
    Binary(Op, Box<Expr>, Box<Expr>),
    /// 1 or 0. The second is evaluated only if the first is true.
    And(Box<Expr>, Box<Expr>),
    /// 1 or 0. The second is evaluated only if the first is false.
    Or(Box<Expr>, Box<Expr>),
    /// A condition, the result if it is true, and the result if it is false.
    If(Box<[Expr; 3]>),
    /// A number from the items of a list.
    Fold(Fold, Box<Expr>),
    /// A list and the place of one item, from 0.
    Index(Box<Expr>, Box<Expr>),
    /// `low..high` or `low..=high`.
    Range {
        /// The first item.
        low: Box<Expr>,
        /// The end.
        high: Box<Expr>,
        /// Whether the end is an item.
        inclusive: bool,
    },
    /// A list that is written item by item.
    List(Vec<Expr>),
    /// A built-in sequence of its base, which only `powers` reads, and its argument.
    Sequence(Sequence, Box<Expr>, Box<Expr>),
    /// A list of numbers, least first.
    Sorted(Box<Expr>),
    /// An item for each way of satisfying the clauses.
    Comprehension(Box<Expr>, Vec<Clause>),
}

impl Expr {
    /// A constant number.
    pub fn number(number: i64) -> Expr {
        Expr::Constant(Datum::Number(number))
    }

    /// An operation on two numbers.
    pub fn binary(op: Op, left: Expr, right: Expr) -> Expr {
        Expr::Binary(op, left.into(), right.into())
    }

    /// Whether it is a variable, or lists of nothing else, as the name of an array is.
    pub fn is_array(&self) -> bool {
        match self {
            Expr::Variable(_) => true,
            Expr::List(items) => items.iter().all(Expr::is_array),
            _ => false,
        }
    }

    /// How many expressions it is made of, with itself. A constant list is one.
    pub fn terms(&self) -> usize {
        let mut terms = 0;
        self.has_term(&mut |_| {
            terms += 1;
            false
        });
        terms
    }

    /// Whether `test` holds of this expression, or of any inside it.
    pub fn has_term(&self, test: &mut impl FnMut(&Expr) -> bool) -> bool {
        if test(self) {
            return true;
        }
        match self {
            Expr::Constant(_) | Expr::Variable(_) | Expr::ListVariable(_) | Expr::Piles => false,
            Expr::Unary(_, a) | Expr::Fold(_, a) | Expr::Sorted(a) => a.has_term(test),
            Expr::Binary(_, a, b)
            | Expr::And(a, b)
            | Expr::Or(a, b)
            | Expr::Index(a, b)
            | Expr::Sequence(_, a, b)
            | Expr::Range {
                low: a, high: b, ..
            } => a.has_term(test) || b.has_term(test),
            Expr::If(parts) => parts.iter().any(|part| part.has_term(test)),
            Expr::List(items) => items.iter().any(|item| item.has_term(test)),
            Expr::Comprehension(item, clauses) => {
                clauses.iter().any(|clause| clause.expr().has_term(test)) || item.has_term(test)
            }
        }
    }
}

/// One step of a move or a comprehension. It governs all the steps after it.
#[derive(Clone, Debug, PartialEq)]
pub enum Clause {
    /// Binds the slot to each item of a list in turn.
    For(Slot, Expr),
    /// Binds the slot to a value.
    Let(Slot, Expr),
    /// Goes on only if the condition is true.
    If(Expr),
}

impl Clause {
    /// Its list, its value or its condition.
    pub fn expr(&self) -> &Expr {
        match self {
            Clause::For(_, expr) | Clause::Let(_, expr) | Clause::If(expr) => expr,
        }
    }
}

/// A function from a sequence to a number.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fold {
    /// Joins the items with `+`, `^`, `min`, `max` or `gcd`.
    /// Of no items, `min` and `max` fail and the others give 0.
    With(Op),
    /// Whether some item is true. It stops at the first that is.
    Any,
    /// Whether every item is true. It stops at the first that is not.
    All,
    /// The number of items.
    Count,
}

impl Fold {
    /// The function that the rules call. They may also write `len` for `count`.
    pub fn name(self) -> &'static str {
        match self {
            Fold::With(Op::Add) => "sum",
            Fold::With(Op::BitXor) => "xor",
            Fold::With(op) => op.spelling(),
            Fold::Any => "any",
            Fold::All => "all",
            Fold::Count => "count",
        }
    }
}

/// A built-in sequence of an argument `n`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Sequence {
    /// 1, 4, 9, ... up to `n`.
    Squares,
    /// 2, 3, 5, ... up to `n`.
    Primes,
    /// 1, 2, 3, 5, ... up to `n`.
    Fibonacci,
    /// 1 and the higher powers of a base, up to `n`.
    Powers,
    /// The divisors of `n`, least first.
    Divisors,
    /// The decimal digits of `n`, in the order of writing.
    Digits,
}

impl Sequence {
    /// The function that the rules call.
    pub fn name(self) -> &'static str {
        match self {
            Sequence::Squares => "squares",
            Sequence::Primes => "primes",
            Sequence::Fibonacci => "fibonacci",
            Sequence::Powers => "powers",
            Sequence::Divisors => "divisors",
            Sequence::Digits => "digits",
        }
    }

    /// Whether the rules write a base before the argument.
    pub fn has_base(self) -> bool {
        self == Sequence::Powers
    }
}
