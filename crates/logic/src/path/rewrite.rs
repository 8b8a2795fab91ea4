//! Saying the same of a path in other words: without quotients or roots, or in other variables.

use pilebase_rules::ir::{Op, Unary};
use pilebase_rules::linear::{Linear, TooLarge, Var};

use super::{Atom, Path, Role};
use crate::{Budget, Interval, prover};

impl Path {
    /// The same guard in lowest terms, with quotients by constants multiplied out where possible.
    pub(super) fn without_quotients(&self, guard: Linear) -> Linear {
        let guard = guard.tightened();
        let mut latest_first = guard.terms().iter().rev();
        match latest_first.find_map(|&(var, _)| self.multiply_out(&guard, var)) {
            Some(rewritten) => self.without_quotients(rewritten),
            None => guard,
        }
    }

    /// The guard without `var`, if that is a quotient `e / d` which it has once or minus once.
    fn multiply_out(&self, guard: &Linear, var: Var) -> Option<Linear> {
        let Atom::Binary(Op::Divide, e, d) = self.atom(var)? else {
            return None;
        };
        let d = d.as_constant().filter(|&d| d > 0)?;
        let rest = guard.without(var);
        let rewritten = match guard.coefficient(var) {
            // `k <= e / d` is `k * d <= e`.
            1 => rest.combine(d, e, 1).ok()?,
            // `e / d <= k` is `e < (k + 1) * d`.
            -1 => rest.combine(d, e, -1).ok()? + (d - 1),
            _ => return None,
        };
        rewritten.tame().ok()
    }

    /// Rewrites each guard `k <= isqrt(e)` in which `e` changes with `x` as `k * k <= e`, which is
    /// a linear bound on `x`. Each rewriting adds at most one variable.
    pub fn square_out_roots(&mut self, x: Var, budget: &Budget) {
        for at in 0..self.guards.len() {
            let Some((root, e)) = self.root_in(&self.guards[at], x) else {
                continue;
            };
            let k = -&self.guards[at].without(root);
            // Only the other guards may show that `k` is not negative: the facts may rest on the
            // guard that is replaced.
            let others = self.guards[..at].iter().chain(&self.guards[at + 1..]);
            if prover::prove(others.chain(&self.domain).cloned(), &k, budget).is_ok() {
                let square = self.square(k);
                self.guards[at] = &e - &square;
            }
        }
    }

    /// A variable `isqrt(e)` that a guard has once, and `e`, if `x` appears in that.
    fn root_in(&self, guard: &Linear, x: Var) -> Option<(Var, Linear)> {
        for &(var, coefficient) in guard.terms() {
            if let Some(Atom::Unary(Unary::Isqrt, e)) = self.atom(var)
                && coefficient == 1
                && e.coefficient(x) != 0
            {
                return Some((var, e.clone()));
            }
        }
        None
    }

    fn square(&mut self, k: Linear) -> Linear {
        let atom = Atom::Binary(Op::Multiply, k.clone(), k);
        match self.find_atom(&atom) {
            Some(known) => known,
            None => self.add_variable(Role::Atom(atom), Interval::new(0, i128::MAX)),
        }
    }

    /// The path on which a loop variable that nothing reads any longer is a constant, its lower
    /// bound. There is none if the guards cannot hold.
    pub(crate) fn without_loop(mut self, k: Var, budget: &Budget) -> Option<Path> {
        let item = Linear::constant(self.variables[k].bounds.low);
        self.variables[k].role = Role::Atom(Atom::Binary(Op::Add, item, Linear::default()));
        let guards = std::mem::take(&mut self.guards);
        (guards.into_iter()).try_fold(self, |path, guard| path.assume(guard, budget))
    }

    /// Changes a variable: the old one is `value`, which speaks of the new one, and `bounds` hold
    /// of the new one. After an error the path is of no use.
    pub(crate) fn substitute(
        &mut self,
        var: Var,
        value: &Linear,
        bounds: Interval,
    ) -> Result<(), TooLarge> {
        let mut exact: Vec<&mut Linear> = self.domain.iter_mut().chain(&mut self.guards).collect();
        for variable in &mut self.variables {
            if let Role::Atom(atom) = &mut variable.role {
                exact.extend(atom.arguments_mut());
            }
        }
        for of in exact {
            *of = of.substitute(var, value)?.tame()?;
        }
        // Losing a fact loses only proofs.
        let facts = self.facts.iter().map(|fact| fact.substitute(var, value));
        self.facts = facts.filter_map(Result::ok).collect();
        self.variables[var].bounds = bounds;
        Ok(())
    }
}
