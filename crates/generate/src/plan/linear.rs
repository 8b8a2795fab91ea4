//! Linear expressions over whole numbers. As a constraint, one says that its value is at least 0.

use std::ops::{Add, Neg, Sub};

/// A variable's number. The axes come first.
pub(crate) type Var = usize;

/// Coefficients up to this can be added, and multiplied by any coordinate, without a check.
const TAME: u128 = 1 << 56;

#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Linear {
    /// Sorted by variable, and without zeros.
    pub terms: Vec<(Var, i128)>,
    pub constant: i128,
}

impl Linear {
    pub fn constant(constant: impl Into<i128>) -> Linear {
        Linear {
            terms: Vec::new(),
            constant: constant.into(),
        }
    }

    pub fn var(var: Var) -> Linear {
        Linear {
            terms: vec![(var, 1)],
            constant: 0,
        }
    }

    pub fn as_constant(&self) -> Option<i128> {
        self.terms.is_empty().then_some(self.constant)
    }

    pub fn coefficient(&self, var: Var) -> i128 {
        self.terms
            .iter()
            .find(|&&(own, _)| own == var)
            .map_or(0, |&(_, coefficient)| coefficient)
    }

    pub fn vars(&self) -> impl Iterator<Item = Var> {
        self.terms.iter().map(|&(var, _)| var)
    }

    pub fn without(&self, var: Var) -> Linear {
        Linear {
            terms: self
                .terms
                .iter()
                .copied()
                .filter(|&(own, _)| own != var)
                .collect(),
            constant: self.constant,
        }
    }

    pub fn tame(self) -> Option<Linear> {
        (self.terms.iter().all(|&(_, c)| c.unsigned_abs() <= TAME)
            && self.constant.unsigned_abs() <= TAME << 40)
            .then_some(self)
    }

    /// `own * self + theirs * other`, unless that comes near to overflowing.
    pub fn combine(&self, own: i128, other: &Linear, theirs: i128) -> Option<Linear> {
        let mix = |a: i128, b: i128| {
            a.checked_mul(own)?
                .checked_add(b.checked_mul(theirs)?)
                .filter(|sum| sum.unsigned_abs() < 1 << 124)
        };
        let mut vars: Vec<Var> = self.vars().chain(other.vars()).collect();
        vars.sort_unstable();
        vars.dedup();
        let mut terms = Vec::with_capacity(vars.len());
        for var in vars {
            terms.extend(
                Some((var, mix(self.coefficient(var), other.coefficient(var))?))
                    .filter(|&(_, c)| c != 0),
            );
        }
        Some(Linear {
            terms,
            constant: mix(self.constant, other.constant)?,
        })
    }

    pub fn times(&self, factor: i128) -> Option<Linear> {
        self.combine(factor, &Linear::default(), 0)
    }

    /// With `value`, which may itself mention `var`, in place of `var`.
    pub fn substitute(&self, var: Var, value: &Linear) -> Option<Linear> {
        self.without(var).combine(1, value, self.coefficient(var))
    }

    /// The constraint that holds exactly where this one does not.
    pub fn complement(&self) -> Linear {
        -self - 1
    }

    /// The same constraint on whole numbers, in lowest terms: `2x - 3 >= 0` becomes `x - 2 >= 0`.
    pub fn tightened(mut self) -> Linear {
        let gcd = |mut a: i128, mut b: i128| {
            while b != 0 {
                (a, b) = (b, a % b);
            }
            a
        };
        if self.terms.iter().all(|&(_, c)| c.abs() > 1) {
            let common = self
                .terms
                .iter()
                .fold(0, |common, &(_, c)| gcd(common, c.abs()))
                .max(1);
            self.terms.iter_mut().for_each(|(_, c)| *c /= common);
            self.constant = self.constant.div_euclid(common);
        }
        self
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
    fn add(self, amount: i128) -> Linear {
        Linear {
            constant: self.constant + amount,
            ..self
        }
    }
}

impl Sub<i128> for Linear {
    type Output = Linear;
    fn sub(self, amount: i128) -> Linear {
        self + -amount
    }
}
