//! Operations on numbers: linear where they can be, and otherwise atoms.

use pilebase_rules::ir::{Op, Unary};
use pilebase_rules::linear::Linear;

use super::{Executor, Paths, atoms};
use crate::{Atom, Doubt, Path, Role, Unreadable};

/// Up to these, a shift or a remainder by a constant is written with a multiple or a quotient.
/// Larger ones would soon make coefficients too large, and stay atoms.
const MAX_SHIFT: i64 = 40;
const MAX_MODULUS: i64 = u32::MAX as i64;

impl Executor<'_> {
    /// `op(a)`, for any operation but `not`.
    pub(super) fn unary(&mut self, mut path: Path, op: Unary, a: Linear) -> Paths<Linear> {
        let folded = as_i64(&a).and_then(|a| op.apply(a).ok());
        let results = match (op, folded) {
            (_, Some(result)) => vec![(path, Linear::constant(result))],
            (Unary::Negate, None) => vec![(path, -&a)],
            (Unary::Abs, None) => self.choose(path, a.clone(), a.clone(), -&a),
            (_, None) => {
                let result = self.atom(&mut path, Atom::Unary(op, a));
                vec![(path, result)]
            }
        };
        let mut checked = Vec::new();
        for (path, result) in results {
            let result = self.check_overflow(&path, result)?;
            checked.push((path, result));
        }
        Ok(checked)
    }

    /// `a op b`, for any operation that does not branch.
    pub(super) fn binary(
        &mut self,
        path: &mut Path,
        op: Op,
        a: Linear,
        b: Linear,
    ) -> Result<Linear, Unreadable> {
        if let (Some(a), Some(b)) = (as_i64(&a), as_i64(&b))
            && let Ok(result) = op.apply(a, b)
        {
            return Ok(Linear::constant(result));
        }
        let result = match (op, as_i64(&a), as_i64(&b)) {
            (Op::Add, ..) => &a + &b,
            (Op::Subtract, ..) => &a - &b,
            (Op::Multiply, Some(factor), _) => b.times(factor.into())?,
            (Op::Multiply, _, Some(factor)) => a.times(factor.into())?,
            (Op::Divide | Op::Power, _, Some(1)) => a,
            (Op::Power, _, Some(2)) => return self.binary(path, Op::Multiply, a.clone(), a),
            (Op::ShiftLeft, _, Some(shift @ 0..=MAX_SHIFT)) => a.times(1 << shift)?,
            (Op::ShiftRight, _, Some(shift @ 0..=MAX_SHIFT)) => {
                return self.binary(path, Op::Divide, a, Linear::constant(1i64 << shift));
            }
            (Op::Remainder, _, Some(modulus @ 1..=MAX_MODULUS)) => {
                let quotient = self.binary(path, Op::Divide, a.clone(), b)?;
                a.combine(1, &quotient, -i128::from(modulus))?
            }
            _ => self.atom(path, Atom::Binary(op, a, b)),
        };
        self.check_overflow(path, result)
    }

    /// Notes whether a result may overflow.
    fn check_overflow(&mut self, path: &Path, result: Linear) -> Result<Linear, Unreadable> {
        let result = result.tame()?;
        let fits =
            path.rough_range(&result).fits_i64() || path.range(&result, self.budget).fits_i64();
        self.require(fits, Doubt::Overflow);
        Ok(result)
    }

    /// The variable that stands for an atom, which is brought in with its facts if it is new.
    fn atom(&mut self, path: &mut Path, atom: Atom) -> Linear {
        if let Some(known) = path.find_atom(&atom) {
            return known;
        }
        let result = Linear::var(path.variables().len());
        let estimate = atoms::estimate(&atom, &result, |of| path.value_range(of, self.budget));
        if let Some(doubt) = estimate.doubt {
            self.require(false, doubt);
        }
        self.require(estimate.range.fits_i64(), Doubt::Growth);
        for fact in estimate.facts {
            path.add_fact(fact);
        }
        path.add_variable(Role::Atom(atom), estimate.range.clamped_to_i64())
    }
}

fn as_i64(of: &Linear) -> Option<i64> {
    i64::try_from(of.as_constant()?).ok()
}
