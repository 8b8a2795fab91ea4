//! The items of the built-in sequences.

use std::iter::successors;
use std::ops::RangeInclusive;
use std::sync::Arc;

use super::{Primes, Undefined};
use crate::ir::Sequence;
use crate::limits::MAX_PRIME;

/// The decimal digits of `i64::MAX`.
const MAX_DIGITS: usize = 19;
/// Sieving so many numbers counts as one loop step.
const SIEVED_PER_STEP: u64 = 8;

/// The items of a sequence, in order. The cheapest sequences take no allocation.
pub enum Items {
    /// What `digits` gives.
    Digits {
        /// The units first.
        digits: [u8; MAX_DIGITS],
        /// How many are still to come.
        left: usize,
    },
    /// The squares of these roots.
    Squares(RangeInclusive<i64>),
    /// Any other sequence.
    Other(Box<dyn Iterator<Item = i64>>),
}

impl Items {
    fn other(items: impl Iterator<Item = i64> + 'static) -> Items {
        Items::Other(Box::new(items))
    }

    /// The items of a rising sequence that are at most `n`.
    fn up_to(n: i64, rising: impl Iterator<Item = i64> + 'static) -> Items {
        Items::other(rising.take_while(move |&item| item <= n))
    }
}

impl Iterator for Items {
    type Item = i64;

    #[inline]
    fn next(&mut self) -> Option<i64> {
        match self {
            Items::Digits { digits, left } => {
                *left = left.checked_sub(1)?;
                Some(digits[*left].into())
            }
            Items::Squares(roots) => roots.next().map(|root| root * root),
            Items::Other(items) => items.next(),
        }
    }
}

impl Sequence {
    /// The items for the argument `n`, or why there are none. Only `powers` reads `base`.
    pub fn items(self, base: i64, n: i64, primes: &mut Primes) -> Result<Items, Undefined> {
        match self {
            Sequence::Squares => Ok(Items::Squares(1..=n.max(0).isqrt())),
            Sequence::Primes if n > MAX_PRIME => Err(Undefined::TooManyPrimes),
            Sequence::Primes => Ok(Items::up_to(n, listed(primes.through(n)))),
            Sequence::Fibonacci => Ok(Items::up_to(n, fibonacci())),
            Sequence::Powers if base < 2 => Err(Undefined::SmallBase),
            Sequence::Powers => Ok(Items::up_to(n, powers(base))),
            Sequence::Divisors | Sequence::Digits if n < 0 => Err(Undefined::NegativeArgument),
            Sequence::Divisors => Ok(Items::other(divisors(n))),
            Sequence::Digits => Ok(digits(n)),
        }
    }

    /// The work done before the first item, in loop steps.
    pub(super) fn start_up(self, n: i64, primes: &Primes) -> u64 {
        match self {
            Sequence::Primes if !primes.reaches(n) && n <= MAX_PRIME => n as u64 / SIEVED_PER_STEP,
            Sequence::Divisors => n.max(0).isqrt() as u64,
            _ => 0,
        }
    }

    /// A call that failed, as a message shows it.
    pub(super) fn show(self, base: i64, n: i64) -> String {
        if self.has_base() {
            format!("{}({base}, {n})", self.name())
        } else {
            format!("{}({n})", self.name())
        }
    }
}

fn listed(numbers: Arc<[u32]>) -> impl Iterator<Item = i64> {
    (0..numbers.len()).map(move |at| numbers[at].into())
}

fn fibonacci() -> impl Iterator<Item = i64> {
    let next = |&(before, last): &(i64, i64)| Some((last, before.checked_add(last)?));
    successors(Some((1, 1)), next).map(|(_, last)| last)
}

fn powers(base: i64) -> impl Iterator<Item = i64> {
    successors(Some(1), move |power: &i64| power.checked_mul(base))
}

/// Each divisor below the square root is paired with one above it.
fn divisors(n: i64) -> impl Iterator<Item = i64> {
    let small: Vec<i64> = (1..=n.isqrt()).filter(|d| n % d == 0).collect();
    let below_root = small.clone().into_iter().filter(move |d| d * d != n);
    let large = below_root.rev().map(move |d| n / d);
    small.into_iter().chain(large)
}

fn digits(n: i64) -> Items {
    let mut digits = [0; MAX_DIGITS];
    let mut left = 0;
    let mut rest = n;
    loop {
        digits[left] = (rest % 10) as u8;
        left += 1;
        rest /= 10;
        if rest == 0 {
            return Items::Digits { digits, left };
        }
    }
}
