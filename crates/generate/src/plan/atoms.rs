//! What can be said, linearly, of operations that are not linear, and whether they can fail.

use pilebase_rules::ir::{Op, Unary};

use super::linear::Linear;
use super::path::{Atom, Kind, Path};
use super::symbolic::{Doubt, Executor};

const WIDE: (i128, i128) = (i64::MIN as i128, i64::MAX as i128);

impl Executor {
    /// `a op b`, for any operation that does not branch.
    pub(crate) fn binary(
        &mut self,
        path: &mut Path,
        op: Op,
        a: Linear,
        b: Linear,
    ) -> Option<Linear> {
        let constant = |of: &Linear| {
            of.as_constant()
                .and_then(|constant| i64::try_from(constant).ok())
        };
        let result = match (op, constant(&a), constant(&b)) {
            (_, Some(a), Some(b)) if op.apply(a, b).is_ok() => {
                Linear::constant(op.apply(a, b).ok()?)
            }
            (Op::Add, ..) => &a + &b,
            (Op::Subtract, ..) => &a - &b,
            (Op::Multiply, Some(factor), _) => b.times(factor.into())?,
            (Op::Multiply, _, Some(factor)) => a.times(factor.into())?,
            (Op::Divide | Op::Power, _, Some(1)) => a,
            (Op::Power, _, Some(2)) => return self.binary(path, Op::Multiply, a.clone(), a),
            (Op::ShiftLeft, _, Some(shift @ 0..=40)) => a.times(1 << shift)?,
            (Op::ShiftRight, _, Some(shift @ 0..=40)) => {
                return self.binary(path, Op::Divide, a, Linear::constant(1i64 << shift));
            }
            (Op::Remainder, _, Some(divisor @ 1..0x1_0000_0000)) => a.combine(
                1,
                &self.binary(path, Op::Divide, a.clone(), b)?,
                -i128::from(divisor),
            )?,
            _ => self.atom(path, Atom::Binary(op, a, b)),
        };
        self.fits(path, result)
    }

    /// Notes whether a result may overflow.
    pub(crate) fn fits(&mut self, path: &Path, result: Linear) -> Option<Linear> {
        let result = result.tame()?;
        let within = |(low, high): (i128, i128)| WIDE.0 <= low && high <= WIDE.1;
        self.require(
            within(path.rough(&result)) || within(path.range(&result)),
            Doubt::Overflow,
        );
        Some(result)
    }

    pub(crate) fn atom(&mut self, path: &mut Path, atom: Atom) -> Linear {
        if let Some(var) = path
            .vars
            .iter()
            .position(|(kind, ..)| matches!(kind, Kind::Atom(own) if *own == atom))
        {
            return Linear::var(var);
        }
        let result = Linear::var(path.vars.len());
        let mut facts = Vec::new();
        let (low, high) = match &atom {
            Atom::Unary(op, a) => self.unary_bounds(path, *op, a, &result, &mut facts),
            Atom::Binary(op, a, b) => self.binary_bounds(path, *op, [a, b], &result, &mut facts),
        };
        self.require(WIDE.0 <= low && high <= WIDE.1, Doubt::Growth);
        path.facts.extend(facts);
        path.add(Kind::Atom(atom), low.min(WIDE.1), high.max(WIDE.0))
    }

    fn unary_bounds(
        &mut self,
        path: &Path,
        op: Unary,
        a: &Linear,
        result: &Linear,
        facts: &mut Vec<Linear>,
    ) -> (i128, i128) {
        if op == Unary::IsPrime {
            return (0, 1);
        }
        let (low, high) = path.value_range(a);
        self.require(low >= 0, Doubt::Domain);
        facts.push(a - result);
        if op == Unary::Isqrt {
            (low.max(0).isqrt(), high.max(0).isqrt())
        } else {
            (low.clamp(0, 1), 63)
        }
    }

    fn binary_bounds(
        &mut self,
        path: &Path,
        op: Op,
        [a, b]: [&Linear; 2],
        result: &Linear,
        facts: &mut Vec<Linear>,
    ) -> (i128, i128) {
        let ((a_low, a_high), (b_low, b_high)) = (path.value_range(a), path.value_range(b));
        let (a_far, b_far) = (a_low.abs().max(a_high.abs()), b_low.abs().max(b_high.abs()));
        let natural = a_low >= 0 && b_low >= 0;
        match op {
            Op::Multiply => {
                // Each factor's distance from a bound has a known sign, and so has the product of two.
                let corners = [
                    (a_low, b_low, 1),
                    (a_high, b_high, 1),
                    (a_low, b_high, -1),
                    (a_high, b_low, -1),
                ];
                let fact = |&(p, q, sign): &(i128, i128, i128)| {
                    result.combine(1, &a.combine(q, b, p)?, -1)?.combine(
                        sign,
                        &Linear::constant(p * q),
                        sign,
                    )
                };
                facts.extend(corners.iter().filter_map(fact));
                let products = corners.map(|(p, q, _)| p * q);
                let low = products.into_iter().fold(i128::MAX, i128::min);
                (
                    if a == b { low.max(0) } else { low },
                    products.into_iter().fold(i128::MIN, i128::max),
                )
            }
            Op::Divide | Op::Remainder if b_low <= 0 => {
                self.require(b_high < 0, Doubt::Division);
                if op == Op::Divide {
                    (-a_far, a_far)
                } else {
                    (-b_far, b_far)
                }
            }
            Op::Divide => {
                if b_low == b_high || a_low >= 0 {
                    facts.extend(a.combine(1, result, -b_low));
                    facts.extend(
                        result
                            .combine(b_high, a, -1)
                            .map(|fact| fact + (b_high - 1)),
                    );
                }
                (
                    a_low.div_euclid(if a_low < 0 { b_low } else { b_high }),
                    a_high.div_euclid(if a_high < 0 { b_high } else { b_low }),
                )
            }
            Op::Remainder => {
                facts.push((b - result) - 1);
                facts.extend((a_low >= 0).then(|| a - result));
                (0, b_high - 1)
            }
            Op::Power | Op::ShiftLeft | Op::ShiftRight => {
                self.require(b_low >= 0, Doubt::Domain);
                let at = |a: i128, b: i128| {
                    i64::try_from(a)
                        .ok()
                        .and_then(|a| op.apply(a, b.max(0) as i64).ok())
                        .map_or(i128::MAX, i128::from)
                };
                let far = if op == Op::ShiftRight {
                    a_far
                } else {
                    at(a_far, b_high).max(1)
                };
                match (op, a_low) {
                    (Op::ShiftRight, 0..) => facts.push(a - result),
                    // Each step of the exponent at least doubles the result.
                    (Op::Power, 2..) | (Op::ShiftLeft, 1..) => facts.push((result - b) - 1),
                    _ => {}
                }
                (
                    if a_low < 0 {
                        -far
                    } else if op == Op::ShiftRight || a_low == 0 {
                        0
                    } else {
                        at(a_low, b_low)
                    },
                    far,
                )
            }
            Op::Gcd => {
                facts.extend(
                    [(a, a_low), (b, b_low)]
                        .into_iter()
                        .filter(|&(_, low)| low > 0)
                        .map(|(own, _)| own - result),
                );
                ((a_low > 0 || b_low > 0).into(), a_far.max(b_far))
            }
            Op::BitAnd if a_low >= 0 || b_low >= 0 => {
                facts.extend(
                    [(a, a_low), (b, b_low)]
                        .into_iter()
                        .filter(|&(_, low)| low >= 0)
                        .map(|(own, _)| own - result),
                );
                (0, a_high.max(b_high))
            }
            Op::BitOr | Op::BitXor if natural => {
                facts.push(&(a + b) - result);
                (
                    0,
                    ((a_high.max(b_high) + 1) as u128).next_power_of_two() as i128 - 1,
                )
            }
            Op::BitAnd | Op::BitOr | Op::BitXor => {
                let far = ((a_far.max(b_far) + 1) as u128).next_power_of_two() as i128;
                ((-far).max(WIDE.0), far.min(WIDE.1))
            }
            // Only constants that overflow come here.
            _ => (i128::MIN, i128::MAX),
        }
    }
}
