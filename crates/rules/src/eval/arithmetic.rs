//! What the operations on numbers give: Python's results, in 64 bits.

use num_integer::Integer;

use super::Undefined;
use super::primes::is_prime;
use crate::ir::{Op, Unary};

impl Unary {
    /// The result, or why there is none.
    #[inline]
    pub fn apply(self, a: i64) -> Result<i64, Undefined> {
        match self {
            Unary::Negate => a.checked_neg().ok_or(Undefined::Overflow),
            Unary::Not => Ok((a == 0).into()),
            Unary::Abs => a.checked_abs().ok_or(Undefined::Overflow),
            Unary::Isqrt | Unary::Popcount if a < 0 => Err(Undefined::NegativeArgument),
            Unary::Isqrt => Ok(a.isqrt()),
            Unary::Popcount => Ok(a.count_ones().into()),
            Unary::BitLength => Ok((u64::BITS - a.unsigned_abs().leading_zeros()).into()),
            Unary::IsPrime => Ok(is_prime(a).into()),
        }
    }
}

impl Op {
    /// The result, or why there is none.
    #[inline(always)]
    pub fn apply(self, a: i64, b: i64) -> Result<i64, Undefined> {
        match self {
            Op::Add => a.checked_add(b).ok_or(Undefined::Overflow),
            Op::Subtract => a.checked_sub(b).ok_or(Undefined::Overflow),
            Op::Multiply => a.checked_mul(b).ok_or(Undefined::Overflow),
            Op::Divide => divide(a, b),
            Op::Remainder => remainder(a, b),
            Op::Power => power(a, b),
            Op::BitOr => Ok(a | b),
            Op::BitXor => Ok(a ^ b),
            Op::BitAnd => Ok(a & b),
            Op::ShiftLeft | Op::ShiftRight if b < 0 => Err(Undefined::NegativeShift),
            Op::ShiftLeft => narrow(i128::from(a) << b.min(64)),
            Op::ShiftRight => Ok(a >> b.min(63)),
            Op::Min => Ok(a.min(b)),
            Op::Max => Ok(a.max(b)),
            // Unsigned, because the divisor of `i64::MIN` and 0 is too large for an `i64`.
            Op::Gcd => narrow(a.unsigned_abs().gcd(&b.unsigned_abs())),
            Op::Equal => Ok((a == b).into()),
            Op::NotEqual => Ok((a != b).into()),
            Op::Less => Ok((a < b).into()),
            Op::LessEqual => Ok((a <= b).into()),
            Op::Greater => Ok((a > b).into()),
            Op::GreaterEqual => Ok((a >= b).into()),
        }
    }
}

#[inline(always)]
fn divide(a: i64, b: i64) -> Result<i64, Undefined> {
    match (a, b) {
        (_, 0) => Err(Undefined::DivisionByZero),
        (i64::MIN, -1) => Err(Undefined::Overflow),
        _ => Ok(Integer::div_floor(&a, &b)),
    }
}

#[inline(always)]
fn remainder(a: i64, b: i64) -> Result<i64, Undefined> {
    match (a, b) {
        (_, 0) => Err(Undefined::DivisionByZero),
        // Only the quotient overflows, but Rust's `%` would panic too.
        (i64::MIN, -1) => Ok(0),
        _ => Ok(a.mod_floor(&b)),
    }
}

#[inline(always)]
fn power(base: i64, exponent: i64) -> Result<i64, Undefined> {
    if exponent < 0 {
        return Err(Undefined::NegativeExponent);
    }
    // From 64 on only the powers of -1, 0 and 1 fit, so only the exponent's parity can matter.
    let exponent = exponent.min(64 + exponent % 2);
    base.checked_pow(exponent as u32).ok_or(Undefined::Overflow)
}

#[inline(always)]
fn narrow(wide: impl TryInto<i64>) -> Result<i64, Undefined> {
    wide.try_into().map_err(|_| Undefined::Overflow)
}
