//! Why an expression has no value.

use crate::ir::{Fold, Op, Sequence, Unary};
use crate::limits::{MAX_LIST, MAX_RANGE};

/// Why an operation or a built-in sequence has no result for its arguments.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Undefined {
    /// The result is no `i64`.
    #[error("the result overflows 64 bits")]
    Overflow,
    /// Of `/` and `%`.
    #[error("division by zero")]
    DivisionByZero,
    /// Of `**`.
    #[error("the exponent is negative")]
    NegativeExponent,
    /// Of `<<` and `>>`.
    #[error("the shift is negative")]
    NegativeShift,
    /// Of `isqrt`, `popcount`, `digits` and `divisors`.
    #[error("the argument is negative")]
    NegativeArgument,
    /// Of `powers`.
    #[error("the base must be at least 2")]
    SmallBase,
    /// The argument of `primes` is above [`MAX_PRIME`](crate::limits::MAX_PRIME).
    #[error("primes are listed up to 1,000,000,000; use `is_prime`")]
    TooManyPrimes,
}

/// What went wrong in an evaluation. The caller adds the line and the position.
#[derive(Clone, Copy, Debug, thiserror::Error)]
pub(crate) enum EvalFault {
    #[error("{}: {why}", .op.show(*.a))]
    Unary { op: Unary, a: i64, why: Undefined },
    #[error("{}: {why}", .op.show(*.a, *.b))]
    Binary {
        op: Op,
        a: i64,
        b: i64,
        why: Undefined,
    },
    #[error("{}: {why}", .sequence.show(*.base, *.n))]
    Sequence {
        sequence: Sequence,
        base: i64,
        n: i64,
        why: Undefined,
    },
    #[error("`{}` of nothing: the sequence is empty", .0.name())]
    NothingToFold(Fold),
    #[error("index {index} is outside a list of {length} item(s), which counts from 0")]
    Index { index: i64, length: usize },
    #[error("the position has {found} coordinate(s), and the game has {axes} axis(es)")]
    CoordinateCount { found: usize, axes: usize },
    #[error("a list may hold at most {MAX_LIST} items")]
    LongList,
    #[error("the range {first}..={last} has more than {MAX_RANGE} items")]
    LongRange { first: i64, last: i64 },
    #[error("this takes too long to work out")]
    OutOfFuel,
}
