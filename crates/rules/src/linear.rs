//! Linear expressions over whole numbers. As a constraint, one says that its value is at least 0.
//!
//! For the sibling crates: this is not part of the public API, and may change in any release.
//!
//! All algebra is done on [`Linear`]. The file's [`Constraint`] is only stored and evaluated, and
//! converts both ways.

use std::ops::{Add, Neg, Sub};

use num_integer::Integer;
use pilebase::position::Constraint;

/// A variable's number. The axes come first.
pub type Var = usize;

/// The largest coefficient and constant of a [tame](Linear::tame) expression.
const TAME_COEFFICIENT: u128 = 1 << 56;
const TAME_CONSTANT: u128 = 1 << 96;

/// [`Linear::combine`] stays below this, which leaves room to add a small constant unchecked.
const NEAR_OVERFLOW: u128 = 1 << 124;

/// A coefficient or a constant grew past what can be handled exactly.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TooLarge;

/// A constant plus a multiple of each variable.
///
/// Expressions sort by their terms and then by their constant, so the tightest of some
/// constraints with equal terms comes first. `+` and `-` are for [tame](Linear::tame) expressions
/// and sums of a few such; they panic where [`combine`](Linear::combine) would fail.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Linear {
    /// Sorted by variable, and without zeros.
    terms: Vec<(Var, i128)>,
    constant: i128,
}

impl Linear {
    /// An expression without variables.
    pub fn constant(constant: impl Into<i128>) -> Linear {
        Linear {
            terms: Vec::new(),
            constant: constant.into(),
        }
    }

    /// One variable alone.
    pub fn var(var: Var) -> Linear {
        Linear {
            terms: vec![(var, 1)],
            constant: 0,
        }
    }

    /// The room that a `where` term leaves, which is at least 0 exactly where the term holds.
    pub fn from_constraint(constraint: &Constraint) -> Linear {
        let coefficients = constraint.coefficients.iter().enumerate();
        let terms = coefficients
            .filter(|&(_, &coefficient)| coefficient != 0)
            .map(|(axis, &coefficient)| (axis, -i128::from(coefficient)));
        Linear {
            terms: terms.collect(),
            constant: constraint.bound.into(),
        }
    }

    /// The inverse of [`from_constraint`](Linear::from_constraint).
    ///
    /// # Panics
    ///
    /// If a variable is not one of the `axes`.
    pub fn to_constraint(&self, axes: usize) -> Result<Constraint, TooLarge> {
        let narrow = |number: i128| i64::try_from(number).map_err(|_| TooLarge);
        let mut coefficients = vec![0; axes];
        for &(axis, coefficient) in &self.terms {
            coefficients[axis] = narrow(-coefficient)?;
        }
        Ok(Constraint {
            coefficients,
            bound: narrow(self.constant)?,
        })
    }

    /// Each variable, in order, with its coefficient, which is not 0.
    #[inline]
    pub fn terms(&self) -> &[(Var, i128)] {
        &self.terms
    }

    /// The value where every variable is 0.
    #[inline]
    pub fn constant_term(&self) -> i128 {
        self.constant
    }

    /// The value, if there are no variables.
    #[inline]
    pub fn as_constant(&self) -> Option<i128> {
        self.terms.is_empty().then_some(self.constant)
    }

    /// The multiple of `var`, which is 0 if it does not appear.
    #[inline]
    pub fn coefficient(&self, var: Var) -> i128 {
        let term = self.terms.iter().find(|&&(own, _)| own == var);
        term.map_or(0, |&(_, coefficient)| coefficient)
    }

    /// The variables that appear.
    pub fn vars(&self) -> impl Iterator<Item = Var> {
        self.terms.iter().map(|&(var, _)| var)
    }

    /// The expression with 0 in place of `var`.
    pub fn without(&self, var: Var) -> Linear {
        let mut rest = self.clone();
        rest.terms.retain(|&(own, _)| own != var);
        rest
    }

    /// Whether the numbers are small enough to be added, and evaluated at any 64-bit values,
    /// without a check.
    pub fn is_tame(&self) -> bool {
        let is_small = |&(_, c): &(Var, i128)| c.unsigned_abs() <= TAME_COEFFICIENT;
        self.terms.iter().all(is_small) && self.constant.unsigned_abs() <= TAME_CONSTANT
    }

    /// The expression itself, if it [is tame](Linear::is_tame).
    pub fn tame(self) -> Result<Linear, TooLarge> {
        if self.is_tame() {
            Ok(self)
        } else {
            Err(TooLarge)
        }
    }

    /// `own * self + theirs * other`, unless that comes near to overflowing.
    pub fn combine(&self, own: i128, other: &Linear, theirs: i128) -> Result<Linear, TooLarge> {
        let mix = |a: i128, b: i128| {
            let sum = a.checked_mul(own)?.checked_add(b.checked_mul(theirs)?)?;
            (sum.unsigned_abs() < NEAR_OVERFLOW).then_some(sum)
        };
        let mut vars: Vec<Var> = self.vars().chain(other.vars()).collect();
        vars.sort_unstable();
        vars.dedup();

        let mut terms = Vec::with_capacity(vars.len());
        for var in vars {
            let coefficient = mix(self.coefficient(var), other.coefficient(var)).ok_or(TooLarge)?;
            if coefficient != 0 {
                terms.push((var, coefficient));
            }
        }
        let constant = mix(self.constant, other.constant).ok_or(TooLarge)?;
        Ok(Linear { terms, constant })
    }

    /// `factor * self`.
    pub fn times(&self, factor: i128) -> Result<Linear, TooLarge> {
        self.combine(factor, &Linear::default(), 0)
    }

    /// With `value`, which may itself mention `var`, in place of `var`.
    pub fn substitute(&self, var: Var, value: &Linear) -> Result<Linear, TooLarge> {
        self.without(var).combine(1, value, self.coefficient(var))
    }

    /// With `values[var]` in place of each variable, all at once.
    pub fn substitute_all(&self, values: &[Linear]) -> Result<Linear, TooLarge> {
        let mut sum = Linear::constant(self.constant);
        for &(var, coefficient) in &self.terms {
            sum = sum.combine(1, &values[var], coefficient)?;
        }
        Ok(sum)
    }

    /// The constraint that holds exactly where this one does not.
    pub fn complement(&self) -> Linear {
        -self - 1
    }

    /// The same constraint on whole numbers, in lowest terms: `2x - 3 >= 0` becomes `x - 2 >= 0`.
    pub fn tightened(mut self) -> Linear {
        // Nearly every constraint has a coefficient of 1, and wide division is slow.
        if self.terms.is_empty() || self.terms.iter().any(|&(_, c)| c.abs() == 1) {
            return self;
        }
        let common = self.terms.iter().fold(0, |common, (_, c)| c.gcd(&common));
        for (_, coefficient) in &mut self.terms {
            *coefficient /= common;
        }
        self.constant = self.constant.div_euclid(common);
        self
    }

    /// The exact value of a [tame](Linear::is_tame) expression, where `var` is `values[var]`.
    #[inline(always)]
    pub fn evaluate(&self, values: &[i64]) -> i128 {
        debug_assert!(self.is_tame());
        // The row engine does this for every row. A tame coefficient fits in 64 bits, and saying
        // so makes each term one multiplication in place of three.
        self.terms.iter().fold(self.constant, |sum, &(var, c)| {
            sum + i128::from(c as i64) * i128::from(values[var])
        })
    }

    /// The value modulo 2^64, which is exact if the result is known to fit.
    #[inline(always)]
    pub fn wrapping(&self, values: &[i64]) -> i64 {
        let start = self.constant as i64;
        self.terms.iter().fold(start, |sum, &(var, c)| {
            sum.wrapping_add((c as i64).wrapping_mul(values[var]))
        })
    }
}

const SUM: &str = "a sum of tame expressions cannot overflow";

impl Add for &Linear {
    type Output = Linear;

    fn add(self, other: &Linear) -> Linear {
        self.combine(1, other, 1).expect(SUM)
    }
}

impl Sub for &Linear {
    type Output = Linear;

    fn sub(self, other: &Linear) -> Linear {
        self.combine(1, other, -1).expect(SUM)
    }
}

impl Neg for &Linear {
    type Output = Linear;

    fn neg(self) -> Linear {
        Linear {
            terms: self.terms.iter().map(|&(var, c)| (var, -c)).collect(),
            constant: -self.constant,
        }
    }
}

impl Add<i128> for Linear {
    type Output = Linear;

    fn add(mut self, amount: i128) -> Linear {
        self.constant += amount;
        self
    }
}

impl Sub<i128> for Linear {
    type Output = Linear;

    fn sub(self, amount: i128) -> Linear {
        self + -amount
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    fn constraint() -> impl Strategy<Value = Constraint> {
        (prop::collection::vec(-6..=6i64, 3), -30..=30i64).prop_map(|(coefficients, bound)| {
            Constraint {
                coefficients,
                bound,
            }
        })
    }

    fn linear() -> impl Strategy<Value = Linear> {
        constraint().prop_map(|constraint| Linear::from_constraint(&constraint))
    }

    fn point() -> impl Strategy<Value = [i64; 3]> {
        prop::array::uniform3(-9..=9i64)
    }

    proptest! {
        #[test]
        fn a_stored_constraint_converts_both_ways(stored in constraint(), point in point()) {
            let room = Linear::from_constraint(&stored);
            prop_assert_eq!(room.evaluate(&point) >= 0, stored.holds(&point));
            prop_assert_eq!(room.to_constraint(3), Ok(stored));
        }

        #[test]
        fn tightening_keeps_and_complementing_flips(own in linear(), point in point()) {
            let holds = own.evaluate(&point) >= 0;
            prop_assert_eq!(own.complement().evaluate(&point) >= 0, !holds);
            prop_assert_eq!(own.tightened().evaluate(&point) >= 0, holds);
        }

        #[test]
        fn substituting_is_evaluating_twice(
            outer in linear(),
            inner in prop::array::uniform3(linear()),
            point in point(),
        ) {
            let all = inner.each_ref().map(|own| own.wrapping(&point));
            let all_at_once = outer.substitute_all(&inner).unwrap();
            prop_assert_eq!(all_at_once.evaluate(&point), outer.evaluate(&all));

            let one = [point[0], all[1], point[2]];
            let only_one = outer.substitute(1, &inner[1]).unwrap();
            prop_assert_eq!(only_one.evaluate(&point), outer.evaluate(&one));
        }
    }

    #[test]
    fn large_numbers_are_refused() {
        let large = Linear::var(0).times(1 << 64).unwrap();
        assert_eq!(large.times(1 << 60), Err(TooLarge));
        assert_eq!(large.to_constraint(1), Err(TooLarge));
        assert_eq!(large.tame(), Err(TooLarge));
    }
}
