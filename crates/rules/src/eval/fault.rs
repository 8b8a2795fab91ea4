//! Why an expression has no value.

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
