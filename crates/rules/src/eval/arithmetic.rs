//! The operations on numbers, with Python's meaning, in 64 bits.

#![allow(missing_docs)]

const OVERFLOW: &str = "the result overflows 64 bits";

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Unary {
    Negate,
    Not,
    Abs,
    Isqrt,
    Popcount,
    IsPrime,
}

impl Unary {
    /// The result, or why there is none.
    #[inline]
    pub fn apply(self, a: i64) -> Result<i64, &'static str> {
        match self {
            Unary::Negate => a.checked_neg().ok_or(OVERFLOW),
            Unary::Not => Ok((a == 0).into()),
            Unary::Abs => a.checked_abs().ok_or(OVERFLOW),
            Unary::Isqrt | Unary::Popcount if a < 0 => Err("the argument is negative"),
            Unary::Isqrt => Ok(a.isqrt()),
            Unary::Popcount => Ok(a.count_ones().into()),
            Unary::IsPrime => Ok((a >= 2 && is_prime(a as u64)).into()),
        }
    }

    pub(crate) fn show(self, a: i64) -> String {
        let name = match self {
            Unary::Negate => "-",
            Unary::Not => "not ",
            Unary::Abs => "abs",
            Unary::Isqrt => "isqrt",
            Unary::Popcount => "popcount",
            Unary::IsPrime => "is_prime",
        };
        format!("{name}({a})")
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Op {
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
    Power,
    BitOr,
    BitXor,
    BitAnd,
    ShiftLeft,
    ShiftRight,
    Min,
    Max,
    Gcd,
    Equal,
    NotEqual,
    Less,
    LessEqual,
    Greater,
    GreaterEqual,
}

impl Op {
    /// The result, or why there is none.
    #[inline(always)]
    pub fn apply(self, a: i64, b: i64) -> Result<i64, &'static str> {
        // Rust rounds towards zero, which differs from rounding down when this holds of the remainder.
        let crossed = |remainder: i64| remainder != 0 && (remainder < 0) != (b < 0);
        Ok(match self {
            Op::Add => a.checked_add(b).ok_or(OVERFLOW)?,
            Op::Subtract => a.checked_sub(b).ok_or(OVERFLOW)?,
            Op::Multiply => a.checked_mul(b).ok_or(OVERFLOW)?,
            Op::Divide | Op::Remainder if b == 0 => return Err("division by zero"),
            Op::Divide => a.checked_div(b).ok_or(OVERFLOW)? - i64::from(crossed(a.wrapping_rem(b))),
            Op::Remainder => a.wrapping_rem(b) + if crossed(a.wrapping_rem(b)) { b } else { 0 },
            Op::Power if b < 0 => return Err("the exponent is negative"),
            // Past 64 only the exponent's parity can matter.
            Op::Power => a.checked_pow(b.min(64 + b % 2) as u32).ok_or(OVERFLOW)?,
            Op::BitOr => a | b,
            Op::BitXor => a ^ b,
            Op::BitAnd => a & b,
            Op::ShiftLeft | Op::ShiftRight if b < 0 => return Err("the shift is negative"),
            Op::ShiftLeft => i64::try_from(i128::from(a) << b.min(64)).map_err(|_| OVERFLOW)?,
            Op::ShiftRight => a >> b.min(63),
            Op::Min => a.min(b),
            Op::Max => a.max(b),
            Op::Gcd => {
                i64::try_from(gcd(a.unsigned_abs(), b.unsigned_abs())).map_err(|_| OVERFLOW)?
            }
            Op::Equal => (a == b).into(),
            Op::NotEqual => (a != b).into(),
            Op::Less => (a < b).into(),
            Op::LessEqual => (a <= b).into(),
            Op::Greater => (a > b).into(),
            Op::GreaterEqual => (a >= b).into(),
        })
    }

    pub fn is_comparison(self) -> bool {
        matches!(
            self,
            Op::Equal | Op::NotEqual | Op::Less | Op::LessEqual | Op::Greater | Op::GreaterEqual
        )
    }

    /// An application that failed, as the rules would write it.
    pub(crate) fn show(self, a: i64, b: i64) -> String {
        let symbol = match self {
            Op::Add => "+",
            Op::Subtract => "-",
            Op::Multiply => "*",
            Op::Divide => "/",
            Op::Remainder => "%",
            Op::Power => "**",
            Op::ShiftLeft => "<<",
            Op::ShiftRight => ">>",
            _ => return format!("{}({a}, {b})", format!("{self:?}").to_lowercase()),
        };
        format!("{a} {symbol} {b}")
    }
}

fn gcd(mut a: u64, mut b: u64) -> u64 {
    while b != 0 {
        (a, b) = (b, a % b);
    }
    a
}

/// Miller-Rabin. The first four primes as bases decide every number below 3,215,031,751,
/// and the first twelve every number of 64 bits.
fn is_prime(n: u64) -> bool {
    const BASES: [u64; 12] = [2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37];
    if let Some(&base) = BASES.iter().find(|&&base| n.is_multiple_of(base)) {
        return n == base;
    }
    let small = n < 3_215_031_751;
    let times = |a: u64, b: u64| {
        if small {
            a * b % n
        } else {
            (u128::from(a) * u128::from(b) % u128::from(n)) as u64
        }
    };
    let twos = (n - 1).trailing_zeros();
    let passes = |&base: &u64| {
        let odd = (n - 1) >> twos;
        let power = (0..=odd.ilog2()).rev().fold(1, |x, bit| {
            times(times(x, x), if odd >> bit & 1 == 1 { base } else { 1 })
        });
        power == 1
            || std::iter::successors(Some(power), |&x| Some(times(x, x)))
                .take(twos as usize)
                .any(|x| x == n - 1)
    };
    n < 41 * 41 || BASES[..if small { 4 } else { 12 }].iter().all(passes)
}
