//! The terms that factor a number, and quick ways to their values.
//!
//! The language finds prime factors among all the divisors, which takes the square root of the
//! number in steps. A [`Probe`](super::Probe) takes these terms apart again, and divides instead.

use pilebase_rules::ir::{Clause, Expr, Fold, Op, Primes, Sequence, Unary};

use super::lists::{UNREAD_BASE, sequence};
use super::{PILE, Term};

/// The primes that count.
#[derive(Clone, Copy)]
pub(in crate::pattern) enum PrimeKind {
    Any,
    Odd,
}

impl Term {
    /// How often `base` divides this, or 0 if this is not positive:
    /// `count(k for k in powers(base, self) if k > 1 and self % k == 0)`.
    pub fn multiplicity(self, base: Term) -> Term {
        let slot = self.slots.max(base.slots);
        let power = || Term::leaf(Expr::Variable(slot), 0.0);
        let divides = (self.clone() % power()).equals(0);
        let test = power().apply(Op::Greater, 1).and(divides);
        let mut term = Term::node([self, base, test], |[number, base, test]| {
            let powers = Expr::Sequence(Sequence::Powers, base.into(), number.into());
            let clauses = vec![Clause::For(slot, powers), Clause::If(test)];
            let items = Expr::Comprehension(Expr::Variable(slot).into(), clauses);
            Expr::Fold(Fold::Count, items.into())
        });
        term.slots = slot + 1;
        term
    }

    /// The number of prime factors, each as often as it divides this.
    pub fn prime_factors(self, kind: PrimeKind) -> Term {
        let times = self.clone().multiplicity(prime());
        self.over_primes(Fold::With(Op::Add), times, kind)
    }

    pub fn distinct_primes(self, kind: PrimeKind) -> Term {
        self.over_primes(Fold::Count, prime(), kind)
    }

    /// 1 if the least prime factor is 2, 2 if it is 3, 3 if it is 5, and so on; 0 if there is none.
    pub fn least_prime_index(self) -> Term {
        self.prime_index(Op::Min)
    }

    pub fn greatest_prime_index(self) -> Term {
        self.prime_index(Op::Max)
    }

    fn prime_index(self, pick: Op) -> Term {
        let has_factor = self.clone().at_least(2);
        let factor = self.over_primes(Fold::With(pick), prime(), PrimeKind::Any);
        let index = Term::node([factor], |[factor]| {
            let primes = sequence(Sequence::Primes, UNREAD_BASE, factor);
            Expr::Fold(Fold::Count, primes.into())
        });
        has_factor.choose(index, 0.into())
    }

    /// `fold(each for p in divisors(self) if is_prime(p))`.
    fn over_primes(self, fold: Fold, each: Term, kind: PrimeKind) -> Term {
        let is_prime = prime().call(Unary::IsPrime);
        let test = match kind {
            PrimeKind::Any => is_prime,
            PrimeKind::Odd => is_prime.and(prime().apply(Op::Greater, 2)),
        };
        Term::node([self, each, test], |[number, each, test]| {
            let divisors = sequence(Sequence::Divisors, UNREAD_BASE, number);
            let clauses = vec![Clause::For(PILE, divisors), Clause::If(test)];
            Expr::Fold(fold, Expr::Comprehension(each.into(), clauses).into())
        })
    }
}

/// Each prime factor in turn. No term has both these and piles, so they share a variable.
fn prime() -> Term {
    Term::pile()
}

/// A loop over the prime factors of a number.
pub(super) struct PrimeLoop<'a> {
    pub fold: Fold,
    pub number: &'a Expr,
    pub each: &'a Expr,
    /// What it asks of a factor besides being prime.
    pub test: Option<&'a Expr>,
}

impl<'a> PrimeLoop<'a> {
    /// The loop that part of a [`Term`] is, if any. In a term, no other part reads divisors.
    pub fn of(expr: &'a Expr) -> Option<PrimeLoop<'a>> {
        if let Expr::Fold(fold, items) = expr
            && let Expr::Comprehension(each, clauses) = &**items
            && let [Clause::For(PILE, list), Clause::If(test)] = &clauses[..]
            && let Expr::Sequence(Sequence::Divisors, _, number) = list
        {
            let test = match test {
                Expr::And(_is_prime, further) => Some(&**further),
                _ => None,
            };
            return Some(PrimeLoop {
                fold: *fold,
                number,
                each,
                test,
            });
        }
        None
    }
}

/// The base and the number, if part of a term is a [`Term::multiplicity`]. No other counts powers.
pub(super) fn multiplicity_of(expr: &Expr) -> Option<(&Expr, &Expr)> {
    if let Expr::Fold(Fold::Count, items) = expr
        && let Expr::Comprehension(_, clauses) = &**items
        && let [Clause::For(_, list), Clause::If(_)] = &clauses[..]
        && let Expr::Sequence(Sequence::Powers, base, number) = list
    {
        return Some((base, number));
    }
    None
}

/// `None` for a base that has no powers.
pub(super) fn times_divisible(mut n: i64, base: i64) -> Option<i64> {
    if base < 2 {
        return None;
    }
    let mut times = 0;
    while n > 0 && n % base == 0 {
        n /= base;
        times += 1;
    }
    Some(times)
}

/// Each once, least first. `None` for a negative number, which has no divisors.
pub(super) fn prime_factors(n: i64) -> Option<Vec<i64>> {
    let mut rest = u64::try_from(n).ok()?;
    let mut factors = Vec::new();
    let mut trial = 2;
    while trial * trial <= rest {
        if rest.is_multiple_of(trial) {
            factors.push(trial as i64);
        }
        while rest.is_multiple_of(trial) {
            rest /= trial;
        }
        // 2, 3, and then the numbers next to multiples of 6.
        trial += match trial % 6 {
            2 => 1,
            1 => 4,
            _ => 2,
        };
    }
    factors.extend((rest > 1).then_some(rest as i64));
    Some(factors)
}

/// Counts primes by a search of their list, where the language would walk it.
#[derive(Default)]
pub(super) struct PrimeCounter {
    /// Every prime up to `reach`.
    listed: Vec<i64>,
    reach: i64,
}

impl PrimeCounter {
    /// `None` where the language refuses to list so many.
    pub fn up_to(&mut self, n: i64) -> Option<i64> {
        if n > self.reach {
            // Doubling keeps the work linear when `n` creeps up.
            let reach = n.max(self.reach.saturating_mul(2));
            let primes = Sequence::Primes.items(UNREAD_BASE, reach, &mut Primes::default());
            self.listed = primes.ok()?.collect();
            self.reach = reach;
        }
        Some(self.listed.partition_point(|&prime| prime <= n) as i64)
    }
}
