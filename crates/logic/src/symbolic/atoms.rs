//! What can be said, linearly, of operations that are not linear, and whether they can fail.

use pilebase_rules::ir::{Op, Unary};
use pilebase_rules::linear::{Linear, TooLarge};

use crate::{Atom, Doubt, Interval};

/// What holds of an atom's result wherever the operation succeeds.
pub(super) struct Estimate {
    /// If it does not fit in 64 bits, the operation may overflow.
    pub range: Interval,
    pub facts: Vec<Linear>,
    /// How else it may fail.
    pub doubt: Option<Doubt>,
}

impl Estimate {
    fn within(range: Interval) -> Estimate {
        Estimate {
            range,
            facts: Vec::new(),
            doubt: None,
        }
    }

    fn with_facts(mut self, facts: impl IntoIterator<Item = Linear>) -> Estimate {
        self.facts.extend(facts);
        self
    }

    fn requiring(mut self, is_ruled_out: bool, doubt: Doubt) -> Estimate {
        if !is_ruled_out {
            self.doubt = Some(doubt);
        }
        self
    }
}

/// An argument, and bounds on it that fit in 64 bits.
#[derive(Clone, Copy)]
struct Operand<'a> {
    value: &'a Linear,
    low: i128,
    high: i128,
}

impl Operand<'_> {
    fn magnitude(self) -> i128 {
        Interval::new(self.low, self.high).magnitude()
    }
}

/// Describes the atom that `result` stands for. `range_of` bounds an argument, within 64 bits.
pub(super) fn estimate(
    atom: &Atom,
    result: &Linear,
    range_of: impl Fn(&Linear) -> Interval,
) -> Estimate {
    let operand = |value| {
        let Interval { low, high } = range_of(value);
        Operand { value, low, high }
    };
    match atom {
        Atom::Unary(Unary::IsPrime | Unary::Not, _) => Estimate::within(Interval::new(0, 1)),
        Atom::Unary(Unary::Isqrt, a) => square_root(operand(a), result),
        Atom::Unary(Unary::Popcount, a) => popcount(operand(a), result),
        Atom::Unary(Unary::BitLength, a) => bit_length(operand(a), result),
        // These two are linear on each side of 0, and never become atoms.
        Atom::Unary(Unary::Negate | Unary::Abs, _) => Estimate::within(Interval::ANY),
        Atom::Binary(op, a, b) => binary(*op, operand(a), operand(b), result),
    }
}

fn binary(op: Op, a: Operand, b: Operand, result: &Linear) -> Estimate {
    match op {
        Op::Multiply => product(a, b, result),
        Op::Divide if b.low > 0 => quotient(a, b, result),
        Op::Divide => Estimate::within(Interval::around_zero(a.magnitude()))
            .requiring(b.high < 0, Doubt::Division),
        Op::Remainder if b.low > 0 => remainder(a, b, result),
        Op::Remainder => Estimate::within(Interval::around_zero(b.magnitude()))
            .requiring(b.high < 0, Doubt::Division),
        Op::Power | Op::ShiftLeft => exponential(op, a, b, result),
        Op::ShiftRight => right_shift(a, b, result),
        Op::Gcd => gcd(a, b, result),
        Op::BitAnd if a.low >= 0 || b.low >= 0 => mask(a, b, result),
        Op::BitOr | Op::BitXor if a.low >= 0 && b.low >= 0 => merged_bits(a, b, result),
        Op::BitAnd | Op::BitOr | Op::BitXor => {
            let distance = power_of_two_above(a.magnitude().max(b.magnitude()));
            Estimate::within(Interval::around_zero(distance).intersection(Interval::I64))
        }
        // The others are linear or branch, and never become atoms.
        _ => Estimate::within(Interval::ANY),
    }
}

fn square_root(a: Operand, result: &Linear) -> Estimate {
    let root = |end: i128| end.max(0).isqrt();
    Estimate::within(Interval::new(root(a.low), root(a.high)))
        .with_facts([a.value - result])
        .requiring(a.low >= 0, Doubt::Domain)
}

fn popcount(a: Operand, result: &Linear) -> Estimate {
    let least = i128::from(a.low > 0);
    Estimate::within(Interval::new(least, i64::MAX.count_ones().into()))
        .with_facts([a.value - result])
        .requiring(a.low >= 0, Doubt::Domain)
}

fn bit_length(a: Operand, result: &Linear) -> Estimate {
    let length = |natural: i128| i128::from(i128::BITS - natural.leading_zeros());
    Estimate::within(Interval::new(length(a.low.max(0)), length(a.magnitude())))
        .with_facts((a.low >= 0).then(|| a.value - result))
}

/// A factor's distance from one of its bounds has a known sign, and so has the product of two
/// such distances: `a >= 2` and `b >= 3` give `(a - 2) * (b - 3) >= 0`, which is linear in `a`,
/// `b` and the result.
fn product(a: Operand, b: Operand, result: &Linear) -> Estimate {
    let distances = |p: i128, q: i128| -> Result<Linear, TooLarge> {
        let cross_terms = a.value.combine(q, b.value, p)?;
        let variable_part = result.combine(1, &cross_terms, -1)?;
        variable_part.combine(1, &Linear::constant(p * q), 1)
    };
    let facts = [
        distances(a.low, b.low),
        distances(a.high, b.high),
        distances(a.low, b.high).map(|never_positive| -&never_positive),
        distances(a.high, b.low).map(|never_positive| -&never_positive),
    ];

    let mut corners = [
        a.low * b.low,
        a.low * b.high,
        a.high * b.low,
        a.high * b.high,
    ];
    corners.sort_unstable();
    let [least, _, _, greatest] = corners;
    let is_square = a.value == b.value;
    let least = if is_square { least.max(0) } else { least };
    Estimate::within(Interval::new(least, greatest)).with_facts(facts.into_iter().flatten())
}

/// For a positive divisor.
fn quotient(a: Operand, b: Operand, result: &Linear) -> Estimate {
    let least = a.low.div_euclid(if a.low < 0 { b.low } else { b.high });
    let greatest = a.high.div_euclid(if a.high < 0 { b.high } else { b.low });
    let estimate = Estimate::within(Interval::new(least, greatest));
    if b.low < b.high && a.low < 0 {
        return estimate;
    }
    // `result * b.low <= a < (result + 1) * b.high`
    let not_too_high = a.value.combine(1, result, -b.low);
    let not_too_low = result.combine(b.high, a.value, -1);
    estimate
        .with_facts(not_too_high)
        .with_facts(not_too_low.map(|fact| fact + (b.high - 1)))
}

/// For a positive divisor.
fn remainder(a: Operand, b: Operand, result: &Linear) -> Estimate {
    Estimate::within(Interval::new(0, b.high - 1))
        .with_facts([(b.value - result) - 1])
        .with_facts((a.low >= 0).then(|| a.value - result))
}

/// `a ** b` or `a << b`.
fn exponential(op: Op, a: Operand, b: Operand, result: &Linear) -> Estimate {
    let at = |a: i128, b: i128| {
        let (a, b) = (i64::try_from(a).ok()?, i64::try_from(b.max(0)).ok()?);
        op.apply(a, b).ok().map(i128::from)
    };
    let greatest = at(a.magnitude(), b.high).unwrap_or(i128::MAX).max(1);
    let least = match a.low {
        ..0 => -greatest,
        0 => 0,
        1.. => at(a.low, b.low).unwrap_or(i128::MAX),
    };
    // From such a base, each step of the exponent at least doubles the result.
    let doubles = a.low >= if op == Op::Power { 2 } else { 1 };
    Estimate::within(Interval::new(least, greatest))
        .with_facts(doubles.then(|| (result - b.value) - 1))
        .requiring(b.low >= 0, Doubt::Domain)
}

fn right_shift(a: Operand, b: Operand, result: &Linear) -> Estimate {
    let estimate = if a.low >= 0 {
        Estimate::within(Interval::new(0, a.high)).with_facts([a.value - result])
    } else {
        Estimate::within(Interval::around_zero(a.magnitude()))
    };
    estimate.requiring(b.low >= 0, Doubt::Domain)
}

fn gcd(a: Operand, b: Operand, result: &Linear) -> Estimate {
    let least = i128::from(a.low > 0 || b.low > 0);
    let positive = [a, b].into_iter().filter(|own| own.low > 0);
    Estimate::within(Interval::new(least, a.magnitude().max(b.magnitude())))
        .with_facts(positive.map(|own| own.value - result))
}

/// `a & b`, where at least one is not negative.
fn mask(a: Operand, b: Operand, result: &Linear) -> Estimate {
    let natural = [a, b].into_iter().filter(|own| own.low >= 0);
    Estimate::within(Interval::new(0, a.high.max(b.high)))
        .with_facts(natural.map(|own| own.value - result))
}

/// `a | b` or `a ^ b`, where neither is negative.
fn merged_bits(a: Operand, b: Operand, result: &Linear) -> Estimate {
    let all_ones = power_of_two_above(a.high.max(b.high)) - 1;
    Estimate::within(Interval::new(0, all_ones)).with_facts([&(a.value + b.value) - result])
}

fn power_of_two_above(natural: i128) -> i128 {
    let power = (natural.unsigned_abs() + 1).next_power_of_two();
    power.cast_signed()
}

#[cfg(test)]
mod tests {
    use fastrand::Rng;

    use super::*;

    /// A short interval near 0, near a power of two, or at an end of the numbers.
    fn random_interval(rng: &mut Rng) -> Interval {
        let centre = match rng.u32(..8) {
            0 => 1 << rng.u32(..64),
            1 => -(1 << rng.u32(..64)),
            2 => *rng
                .choice(&[Interval::I64.low, Interval::I64.high])
                .unwrap(),
            _ => rng.i128(-6..=12),
        };
        Interval::new(centre - rng.i128(0..5), centre + rng.i128(0..5)).clamped_to_i64()
    }

    /// Checks an atom of the variables 0 and 1 at every point of a box.
    fn check(atom: &Atom, ranges: [Interval; 2]) {
        let range_of = |of: &Linear| ranges[of.terms()[0].0];
        let estimate = estimate(atom, &Linear::var(2), range_of);
        let may_fail = estimate.doubt.is_some() || !estimate.range.fits_i64();
        for a in ranges[0].low..=ranges[0].high {
            for b in ranges[1].low..=ranges[1].high {
                let place = || format!("{atom:?} in {ranges:?} at {a}, {b}");
                let Some(result) = atom.evaluate(&[a as i64, b as i64]) else {
                    assert!(may_fail, "{}", place());
                    continue;
                };
                let values = [a, b, result.into()];
                assert!(estimate.range.contains(result.into()), "{}", place());
                for fact in &estimate.facts {
                    // A fact need not be tame. Its terms may overflow, but their sum does not.
                    let terms = fact.terms().iter().map(|&(var, c)| c * values[var]);
                    let value = terms.fold(fact.constant_term(), i128::wrapping_add);
                    assert!(value >= 0, "{fact:?} of {}", place());
                }
            }
        }
    }

    #[test]
    fn ranges_facts_and_doubts_agree_with_the_interpreter() {
        use Op::*;
        let (a, b) = (Linear::var(0), Linear::var(1));
        let mut atoms = vec![Atom::Binary(Multiply, a.clone(), a.clone())];
        for op in [
            Unary::Isqrt,
            Unary::Popcount,
            Unary::BitLength,
            Unary::IsPrime,
        ] {
            atoms.push(Atom::Unary(op, a.clone()));
        }
        for op in [
            Multiply, Divide, Remainder, Power, ShiftLeft, ShiftRight, Gcd, BitAnd, BitOr, BitXor,
        ] {
            atoms.push(Atom::Binary(op, a.clone(), b.clone()));
        }
        let mut rng = Rng::with_seed(4);
        for atom in &atoms {
            for _ in 0..1000 {
                check(atom, [(); 2].map(|()| random_interval(&mut rng)));
            }
        }
    }
}
