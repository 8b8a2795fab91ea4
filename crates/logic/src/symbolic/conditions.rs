//! Conditions, which divide a path into those where they hold and those where they do not.

use pilebase_rules::ir::{Expr, Op, Unary};
use pilebase_rules::linear::Linear;

use super::{Executor, Paths, map_values};
use crate::Path;

impl Executor<'_> {
    pub fn condition(&mut self, expr: &Expr, path: Path) -> Paths<bool> {
        match expr {
            Expr::Binary(op, a, b) if op.is_comparison() => {
                self.both(a, b, path, |this, path, a, b| {
                    Ok(this.compare(path, *op, &a - &b))
                })
            }
            Expr::Unary(Unary::Not, a) => Ok(map_values(self.condition(a, path)?, |holds| !holds)),
            Expr::And(a, b) => self.short_circuit(a, false, b, path),
            Expr::Or(a, b) => self.short_circuit(a, true, b, path),
            _ => {
                let values = self.number(expr, path)?;
                self.then(values, |this, path, value| {
                    Ok(this.compare(path, Op::NotEqual, value))
                })
            }
        }
    }

    /// `a` where that is `decisive`, and `b` elsewhere.
    fn short_circuit(&mut self, a: &Expr, decisive: bool, b: &Expr, path: Path) -> Paths<bool> {
        let firsts = self.condition(a, path)?;
        self.then(firsts, |this, path, holds| {
            if holds == decisive {
                Ok(vec![(path, holds)])
            } else {
                this.condition(b, path)
            }
        })
    }

    /// `if condition then yes else no`, where `run` runs either arm.
    pub(super) fn branch<T>(
        &mut self,
        [condition, yes, no]: &[Expr; 3],
        path: Path,
        run: fn(&mut Self, &Expr, Path) -> Paths<T>,
    ) -> Paths<T> {
        let branches = self.condition(condition, path)?;
        self.then(branches, |this, path, holds| {
            run(this, if holds { yes } else { no }, path)
        })
    }

    /// `yes` where the guard holds, and `no` elsewhere. If only one can happen, it gets no guard.
    pub(super) fn choose<T>(&self, path: Path, guard: Linear, yes: T, no: T) -> Vec<(Path, T)> {
        let Some(fails) = path.clone().assume(guard.complement(), self.budget) else {
            return vec![(path, yes)];
        };
        let Some(holds) = path.clone().assume(guard, self.budget) else {
            return vec![(path, no)];
        };
        vec![(holds, yes), (fails, no)]
    }

    /// Where `difference op 0` holds, and where it does not.
    fn compare(&self, path: Path, op: Op, difference: Linear) -> Vec<(Path, bool)> {
        match op {
            Op::GreaterEqual => self.choose(path, difference, true, false),
            Op::Less => self.choose(path, difference, false, true),
            Op::Greater => self.choose(path, difference - 1, true, false),
            Op::LessEqual => self.choose(path, difference - 1, false, true),
            Op::Equal => self.is_zero(path, difference),
            Op::NotEqual => map_values(self.is_zero(path, difference), |is_zero| !is_zero),
            _ => unreachable!("{op:?} is not a comparison"),
        }
    }

    /// Up to three paths: where the value is zero, positive and negative.
    fn is_zero(&self, path: Path, value: Linear) -> Vec<(Path, bool)> {
        let mut paths = Vec::new();
        for (path, is_natural) in self.choose(path, value.clone(), true, false) {
            if is_natural {
                paths.extend(self.choose(path, -&value, true, false));
            } else {
                paths.push((path, false));
            }
        }
        paths
    }
}
