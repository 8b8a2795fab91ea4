//! One way through a rule: the variables that it brings in, and what holds of them.

use std::sync::Arc;

use pilebase_rules::ir::{Datum, Op, Sequence, Slot, Unary};

use super::linear::{Linear, Var};
use super::prover;

/// An operation that is not linear, on arguments that are.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Atom {
    Unary(Unary, Linear),
    Binary(Op, Linear, Linear),
}

impl Atom {
    pub fn arguments(&self) -> Vec<&Linear> {
        match self {
            Atom::Unary(_, a) => vec![a],
            Atom::Binary(_, a, b) => vec![a, b],
        }
    }
}

/// What a loop runs over, besides what the guards say.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Set {
    Integers,
    /// Ascending, without repeats.
    Listed(Arc<[i64]>),
    /// An ascending sequence without its upper limit, and its base.
    Endless(Sequence, i64),
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Kind {
    Axis,
    Loop(Set),
    Atom(Atom),
    /// Known only by its facts.
    Opaque,
}

/// The value of a name in the rules.
#[derive(Clone, Debug)]
pub(crate) enum Symbol {
    Number(Linear),
    /// One of these constant lists.
    Lists(Arc<[Datum]>),
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Path {
    /// Each variable's kind, and bounds on it that are quick to use.
    pub vars: Vec<(Kind, i128, i128)>,
    /// The axes' bounds and the `where` terms.
    pub domain: Vec<Linear>,
    /// The conditions under which a position takes this path.
    pub guards: Vec<Linear>,
    /// What follows for atoms and opaque values. It may rest on the guards, so it can never
    /// show that a guard is needless.
    pub facts: Vec<Linear>,
    pub slots: Vec<(Slot, Symbol)>,
}

impl Path {
    pub fn add(&mut self, kind: Kind, low: i128, high: i128) -> Linear {
        let (low, high) = (low.max(i64::MIN.into()), high.min(i64::MAX.into()));
        let var = Linear::var(self.vars.len());
        let bounds = if kind == Kind::Axis {
            &mut self.domain
        } else {
            &mut self.facts
        };
        bounds.extend([var.clone() - low, -&var + high]);
        self.vars.push((kind, low, high));
        var
    }

    pub fn known(&self) -> impl Iterator<Item = Linear> {
        self.domain
            .iter()
            .chain(&self.guards)
            .chain(&self.facts)
            .cloned()
    }

    pub fn implies(&self, claim: &Linear) -> bool {
        self.rough(claim).0 >= 0 || prover::implies(self.known(), claim)
    }

    /// This path with one more guard, unless no position can take it.
    pub fn assume(mut self, guard: Linear) -> Option<Path> {
        let guard = self.without_quotient(guard.tightened());
        if let Some(constant) = guard.as_constant() {
            return (constant >= 0).then_some(self);
        }
        let (low, high) = self.rough(&guard);
        self.guards.push(guard);
        (low >= 0 || high >= 0 && !prover::impossible(self.known())).then_some(self)
    }

    /// `k <= e / d` is `k * d <= e`, and `e / d <= k` is `e < (k + 1) * d`.
    fn without_quotient(&self, guard: Linear) -> Linear {
        let rewritten = guard.terms.iter().rev().find_map(|&(var, sign)| {
            let Kind::Atom(Atom::Binary(Op::Divide, e, d)) = &self.vars[var].0 else {
                return None;
            };
            let d = d.as_constant().filter(|&d| d > 0 && sign.abs() == 1)?;
            (guard.without(var).combine(d, e, sign)? + if sign < 0 { d - 1 } else { 0 }).tame()
        });
        rewritten.map_or(guard, |guard| self.without_quotient(guard.tightened()))
    }

    /// Bounds on an expression from those on its variables alone.
    pub fn rough(&self, of: &Linear) -> (i128, i128) {
        let bounds =
            of.terms
                .iter()
                .try_fold((of.constant, of.constant), |(low, high), &(var, c)| {
                    let (a, b) = (
                        c.checked_mul(self.vars[var].1)?,
                        c.checked_mul(self.vars[var].2)?,
                    );
                    Some((low.checked_add(a.min(b))?, high.checked_add(a.max(b))?))
                });
        bounds.unwrap_or((i128::MIN, i128::MAX))
    }

    /// Bounds on an expression from all that is known.
    pub fn range(&self, of: &Linear) -> (i128, i128) {
        let rough = self.rough(of);
        let proved = (rough.0 < rough.1)
            .then(|| prover::range(self.known(), of, self.vars.len()))
            .flatten();
        proved
            .map(|(low, high)| (low.max(rough.0), high.min(rough.1)))
            .filter(|(low, high)| low <= high)
            .unwrap_or(rough)
    }

    /// As `range`, for a value of the rules, which has 64 bits.
    pub fn value_range(&self, of: &Linear) -> (i128, i128) {
        let (low, high) = self.range(of);
        let clamp = |bound: i128| bound.clamp(i64::MIN.into(), i64::MAX.into());
        (clamp(low), clamp(high))
    }

    /// Whether an expression changes with any variable that `is` chooses, also through atoms.
    pub fn depends(&self, of: &Linear, is: &impl Fn(Var) -> bool) -> bool {
        of.vars().any(|var| is(var) || self.atom_depends(var, is))
    }

    /// Whether a variable is an atom that changes with one that `is` chooses.
    pub fn atom_depends(&self, var: Var, is: &impl Fn(Var) -> bool) -> bool {
        self.atoms(&[&Linear::var(var)])
            .into_iter()
            .any(|(_, atom)| atom.arguments().iter().any(|a| a.vars().any(is)))
    }

    /// The atoms that some expressions need, each after those that it needs itself.
    pub fn atoms(&self, of: &[&Linear]) -> Vec<(Var, &Atom)> {
        let mut found = Vec::new();
        of.iter().for_each(|of| self.collect_atoms(of, &mut found));
        found
    }

    fn collect_atoms<'a>(&'a self, of: &Linear, found: &mut Vec<(Var, &'a Atom)>) {
        for var in of.vars() {
            if let Kind::Atom(atom) = &self.vars[var].0
                && found.iter().all(|&(other, _)| other != var)
            {
                atom.arguments()
                    .into_iter()
                    .for_each(|argument| self.collect_atoms(argument, found));
                found.push((var, atom));
            }
        }
    }

    /// The loop variables.
    pub fn loops(&self) -> Vec<(Var, &Set)> {
        let kinds = self.vars.iter().enumerate();
        kinds
            .filter_map(|(var, (kind, ..))| {
                if let Kind::Loop(set) = kind {
                    Some((var, set))
                } else {
                    None
                }
            })
            .collect()
    }

    pub fn has_opaque(&self) -> bool {
        self.vars.iter().any(|(kind, ..)| *kind == Kind::Opaque)
    }

    /// Changes a variable: the old one is `value`, which speaks of the new one, and `bounds` hold of the new.
    pub fn substitute(&mut self, var: Var, value: &Linear, bounds: (i128, i128)) -> Option<()> {
        let change = |of: &mut Linear| {
            of.substitute(var, value)?
                .tame()
                .map(|changed| *of = changed)
        };
        self.domain
            .iter_mut()
            .chain(&mut self.guards)
            .try_for_each(change)?;
        self.facts = self
            .facts
            .iter()
            .filter_map(|fact| fact.substitute(var, value))
            .collect();
        for (kind, ..) in &mut self.vars {
            match kind {
                Kind::Atom(Atom::Unary(_, a)) => change(a)?,
                Kind::Atom(Atom::Binary(_, a, b)) => change(a).and(change(b))?,
                _ => {}
            }
        }
        (self.vars[var].1, self.vars[var].2) = bounds;
        Some(())
    }
}
