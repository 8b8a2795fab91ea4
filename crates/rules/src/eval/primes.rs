//! Primes: a sieve that lists them, and a test of one number.

use std::sync::Arc;

use crate::limits::MAX_PRIME;

/// The primes found so far, kept between calls.
#[derive(Clone, Debug, Default)]
pub struct Primes {
    found: Arc<[u32]>,
    /// `found` holds every prime up to this.
    reach: i64,
}

impl Primes {
    /// Whether the primes up to `n` are known without more sieving.
    pub(super) fn reaches(&self, n: i64) -> bool {
        n <= self.reach
    }

    /// At least the primes up to `n`.
    pub(super) fn through(&mut self, n: i64) -> Arc<[u32]> {
        if !self.reaches(n) {
            // Doubling keeps the work linear when `n` creeps up.
            self.reach = n.max(2 * self.reach).clamp(2, MAX_PRIME);
            self.found = sieve(self.reach as usize).into();
        }
        self.found.clone()
    }
}

/// The primes up to `last`, which is at least 2.
fn sieve(last: usize) -> Vec<u32> {
    // A bit for each odd number, so a word covers 128 numbers: 131 is bit 1 of word 1.
    let word = |odd: usize| odd / 128;
    let bit = |odd: usize| 1u64 << (odd / 2 % 64);
    let mut composite = vec![0; word(last) + 1];
    let mut primes = vec![2];
    for odd in (3..=last).step_by(2) {
        if composite[word(odd)] & bit(odd) != 0 {
            continue;
        }
        primes.push(odd as u32);
        for multiple in (odd.saturating_mul(odd)..=last).step_by(2 * odd) {
            composite[word(multiple)] |= bit(multiple);
        }
    }
    primes
}

/// As bases of the Miller-Rabin test, these decide every number of 64 bits.
const FIRST_PRIMES: [u64; 12] = [2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37];
/// The least composite number that none of `FIRST_PRIMES` divides.
const FIRST_WITHOUT_SMALL_FACTOR: u64 = 41 * 41;
/// The least composite number that passes the test with the first four bases. It is below 2^32.
const FIRST_TO_PASS_FOUR: u64 = 3_215_031_751;

pub(super) fn is_prime(n: i64) -> bool {
    if n < 2 {
        return false;
    }
    let n = n as u64;
    if let Some(&factor) = FIRST_PRIMES.iter().find(|&&prime| n.is_multiple_of(prime)) {
        return n == factor;
    }
    if n < FIRST_WITHOUT_SMALL_FACTOR {
        return true;
    }
    if n < FIRST_TO_PASS_FOUR {
        let times = |a, b| a * b % n;
        return FIRST_PRIMES[..4].iter().all(|&base| passes(n, base, times));
    }
    let times = |a, b| (u128::from(a) * u128::from(b) % u128::from(n)) as u64;
    FIRST_PRIMES.iter().all(|&base| passes(n, base, times))
}

/// The loop steps that testing a large number was worth: one for each bit in each round.
pub(super) fn steps_of_test(n: i64, is_prime: bool) -> u64 {
    let n = n as u64;
    let rounds = if is_prime {
        FIRST_PRIMES.len() as u64
    } else {
        u64::from(!FIRST_PRIMES.iter().any(|&prime| n.is_multiple_of(prime)))
    };
    rounds * u64::from(n.ilog2())
}

/// One round of Miller-Rabin on an odd `n`. `times` multiplies modulo `n`.
fn passes(n: u64, base: u64, times: impl Fn(u64, u64) -> u64) -> bool {
    let twos = (n - 1).trailing_zeros();
    let odd = (n - 1) >> twos;

    let mut power = 1;
    for bit in (0..=odd.ilog2()).rev() {
        power = times(power, power);
        if odd >> bit & 1 == 1 {
            power = times(power, base);
        }
    }
    if power == 1 {
        return true;
    }

    // Modulo a prime, squaring `base ** odd` can reach 1 only by way of -1.
    for _ in 0..twos {
        if power == n - 1 {
            return true;
        }
        power = times(power, power);
    }
    false
}
