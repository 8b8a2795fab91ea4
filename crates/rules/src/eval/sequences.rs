//! The built-in sequences.

#![allow(missing_docs)]

use std::iter::successors;
use std::sync::Arc;

use crate::limits::MAX_PRIME;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Sequence {
    Squares,
    Primes,
    Fibonacci,
    Powers,
    Divisors,
    Digits,
}

/// The primes found so far, kept between calls.
#[derive(Clone, Debug, Default)]
pub struct Primes {
    found: Arc<[u32]>,
    reach: i64,
}

impl Primes {
    /// At least the primes up to `n`.
    fn through(&mut self, n: i64) -> Arc<[u32]> {
        if n > self.reach {
            self.reach = n.max(2 * self.reach).clamp(2, MAX_PRIME);
            let end = self.reach as usize;
            // A bit for each odd number.
            let mut composite = vec![0u64; end / 128 + 1];
            let mut found = vec![2];
            for odd in (3..=end).step_by(2) {
                if composite[odd / 128] >> (odd / 2 % 64) & 1 == 0 {
                    found.push(odd as u32);
                    for multiple in (odd.saturating_mul(odd)..=end).step_by(2 * odd) {
                        composite[multiple / 128] |= 1 << (multiple / 2 % 64);
                    }
                }
            }
            self.found = found.into();
        }
        self.found.clone()
    }
}

/// The items of a sequence, in order.
pub enum Items {
    Digits { digits: [u8; 19], left: usize },
    Squares(std::ops::RangeInclusive<i64>),
    Other(Box<dyn Iterator<Item = i64>>),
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
    pub fn items(self, base: i64, n: i64, primes: &mut Primes) -> Result<Items, &'static str> {
        let up_to = move |&item: &i64| item <= n;
        Ok(match self {
            Sequence::Digits | Sequence::Divisors if n < 0 => {
                return Err("the argument is negative");
            }
            Sequence::Powers if base < 2 => return Err("the base must be at least 2"),
            Sequence::Primes if n > MAX_PRIME => {
                return Err("primes are listed up to 1,000,000,000; use `is_prime`");
            }
            Sequence::Squares => Items::Squares(1..=n.max(0).isqrt()),
            Sequence::Primes => {
                let found = primes.through(n);
                Items::Other(Box::new(
                    (0..found.len())
                        .map(move |at| found[at].into())
                        .take_while(up_to),
                ))
            }
            Sequence::Fibonacci => {
                let pairs = successors(Some((1i64, 1i64)), |&(a, b)| Some((b, a.checked_add(b)?)));
                Items::Other(Box::new(pairs.map(|(_, b)| b).take_while(up_to)))
            }
            Sequence::Powers => Items::Other(Box::new(
                successors(Some(1i64), move |power| power.checked_mul(base)).take_while(up_to),
            )),
            Sequence::Divisors => {
                let small: Vec<i64> = (1..=n.isqrt()).filter(|d| n % d == 0).collect();
                let large = small
                    .clone()
                    .into_iter()
                    .rev()
                    .filter(move |d| d * d != n)
                    .map(move |d| n / d);
                Items::Other(Box::new(small.into_iter().chain(large)))
            }
            Sequence::Digits => {
                let (mut digits, mut left) = ([0; 19], 0);
                for rest in successors(Some(n), |&rest| (rest >= 10).then_some(rest / 10)) {
                    digits[left] = (rest % 10) as u8;
                    left += 1;
                }
                Items::Digits { digits, left }
            }
        })
    }

    /// The work done before the first item, in loop steps.
    pub(crate) fn start_up(self, n: i64, primes: &Primes) -> u64 {
        match self {
            Sequence::Primes if n > primes.reach && n <= MAX_PRIME => n as u64 / 8,
            Sequence::Divisors => n.max(0).isqrt() as u64,
            _ => 0,
        }
    }

    pub(crate) fn show(self, base: i64, n: i64) -> String {
        let base = if self == Sequence::Powers {
            format!("{base}, ")
        } else {
            String::new()
        };
        format!("{}({base}{n})", format!("{self:?}").to_lowercase())
    }
}
