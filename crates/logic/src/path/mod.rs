//! One way through a rule: the variables that it brings in, and what holds of them.

mod rewrite;
mod variable;

pub use variable::{Atom, Role, Set, Variable};

use std::sync::Arc;

use pilebase_rules::ir::{Datum, Op, Slot};
use pilebase_rules::linear::{Linear, Var};

use crate::{Budget, Construct, Interval, Unreadable, prover};

/// The value of a name in the rules.
#[derive(Clone, Debug)]
pub(crate) enum Symbol {
    Number(Linear),
    /// One of these constant lists.
    Lists(Arc<[Datum]>),
    /// A list of exactly these items.
    Written(Arc<[Symbol]>),
    /// A list of numbers of which only the bounds are known.
    Built(Interval),
}

impl Symbol {
    pub fn of(datum: &Datum) -> Symbol {
        match datum {
            Datum::Number(number) => Symbol::Number(Linear::constant(*number)),
            Datum::List(_) => Symbol::Lists([datum.clone()].into()),
        }
    }

    pub fn into_number(self) -> Result<Linear, Unreadable> {
        match self {
            Symbol::Number(number) => Ok(number),
            Symbol::Lists(_) | Symbol::Written(_) | Symbol::Built(_) => {
                Err(Construct::WrongType.into())
            }
        }
    }
}

/// One way through the branches and loops of a line of the rules.
///
/// Variable `n` is the coordinate on axis `n`, and the others follow in the order in which the
/// rules bring them in. Each constraint says that its expression is at least 0.
#[derive(Clone, Debug, Default)]
pub struct Path {
    variables: Vec<Variable>,
    domain: Vec<Linear>,
    guards: Vec<Linear>,
    facts: Vec<Linear>,
    /// The value of each name. A later entry hides an earlier one.
    names: Vec<(Slot, Symbol)>,
}

/// Building a path.
impl Path {
    /// Brings in a variable. Like every value of the rules, it has 64 bits.
    pub(crate) fn add_variable(&mut self, role: Role, bounds: Interval) -> Linear {
        let bounds = bounds.intersection(Interval::I64);
        let var = Linear::var(self.variables.len());
        let constraints = [var.clone() - bounds.low, -&var + bounds.high];
        match role {
            Role::Axis => self.domain.extend(constraints),
            Role::Loop(_) | Role::Atom(_) | Role::Opaque => self.facts.extend(constraints),
        }
        self.variables.push(Variable { role, bounds });
        var
    }

    /// Brings in a value of which only the bounds are known.
    pub(crate) fn add_opaque(&mut self, bounds: Interval) -> Linear {
        self.add_variable(Role::Opaque, bounds)
    }

    pub(crate) fn add_to_domain(&mut self, constraint: Linear) {
        self.domain.push(constraint);
    }

    pub(crate) fn add_fact(&mut self, fact: Linear) {
        self.facts.push(fact);
    }

    pub(crate) fn bind(&mut self, slot: Slot, value: Symbol) {
        self.names.push((slot, value));
    }

    /// Makes the names of the axes stand for these coordinates.
    pub(crate) fn bind_axes(&mut self, position: &[Linear]) {
        for (axis, coordinate) in position.iter().enumerate() {
            self.bind(axis, Symbol::Number(coordinate.clone()));
        }
    }

    pub(crate) fn value_of(&self, slot: Slot) -> Option<&Symbol> {
        let (_, value) = self.names.iter().rfind(|(own, _)| *own == slot)?;
        Some(value)
    }

    /// The variable that already stands for an atom.
    pub(crate) fn find_atom(&self, atom: &Atom) -> Option<Linear> {
        let var = (0..self.variables.len()).find(|&var| self.atom(var) == Some(atom))?;
        Some(Linear::var(var))
    }

    /// This path with one more guard, unless no position can take it.
    pub fn assume(mut self, guard: Linear, budget: &Budget) -> Option<Path> {
        let guard = self.without_quotients(guard);
        if let Some(constant) = guard.as_constant() {
            return (constant >= 0).then_some(self);
        }
        let rough = self.rough_range(&guard);
        if rough.high < 0 {
            return None;
        }
        self.guards.push(guard);
        let is_refuted = rough.low < 0 && prover::refute(self.known(), budget).is_ok();
        (!is_refuted).then_some(self)
    }
}

/// What a path is made of.
impl Path {
    /// The variables, by number.
    pub fn variables(&self) -> &[Variable] {
        &self.variables
    }

    /// What a variable stands for.
    pub fn role(&self, var: Var) -> &Role {
        &self.variables[var].role
    }

    /// The operation that a variable stands for, if it is an atom.
    pub fn atom(&self, var: Var) -> Option<&Atom> {
        match self.role(var) {
            Role::Atom(atom) => Some(atom),
            Role::Axis | Role::Loop(_) | Role::Opaque => None,
        }
    }

    /// The axes' bounds and the `where` terms.
    pub fn domain(&self) -> &[Linear] {
        &self.domain
    }

    /// The conditions under which a position takes this path.
    pub fn guards(&self) -> &[Linear] {
        &self.guards
    }

    /// What follows for the variables that are not axes. It may rest on the guards, so it can
    /// never show that a guard is needless.
    pub fn facts(&self) -> &[Linear] {
        &self.facts
    }

    /// The domain, the guards and the facts.
    pub fn known(&self) -> impl Iterator<Item = Linear> {
        let all = self.domain.iter().chain(&self.guards).chain(&self.facts);
        all.cloned()
    }

    /// The loop variables, outermost first.
    pub fn loops(&self) -> Vec<(Var, &Set)> {
        let mut loops = Vec::new();
        for (var, variable) in self.variables.iter().enumerate() {
            if let Role::Loop(set) = &variable.role {
                loops.push((var, set));
            }
        }
        loops
    }

    /// An expression without its constant, and without every variable that is not a loop's.
    pub(crate) fn loop_terms(&self, of: &Linear) -> Linear {
        let others = of
            .vars()
            .filter(|&var| !matches!(self.role(var), Role::Loop(_)));
        others.fold(of.clone(), |rest, var| rest.without(var)) - of.constant_term()
    }

    /// Whether some value is known only by its facts, so that the path may allow more than the
    /// rules do.
    pub fn has_opaque(&self) -> bool {
        self.variables.iter().any(|own| own.role == Role::Opaque)
    }

    /// The atoms that some expressions need, each after those that it needs itself.
    pub fn atoms<'a>(&self, of: impl IntoIterator<Item = &'a Linear>) -> Vec<(Var, &Atom)> {
        let mut found = Vec::new();
        for var in of.into_iter().flat_map(Linear::vars) {
            self.collect_atoms(var, &mut found);
        }
        found
    }

    fn collect_atoms<'a>(&'a self, var: Var, found: &mut Vec<(Var, &'a Atom)>) {
        let Some(atom) = self.atom(var) else { return };
        if found.iter().any(|&(other, _)| other == var) {
            return;
        }
        for needed in atom.arguments().into_iter().flat_map(Linear::vars) {
            self.collect_atoms(needed, found);
        }
        found.push((var, atom));
    }

    /// Whether an expression changes with a variable, also through atoms.
    pub fn depends_on(&self, of: &Linear, var: Var) -> bool {
        self.depends_on_any(of, |other| other == var)
    }

    /// Whether an expression changes with any variable that `is` chooses, also through atoms.
    pub fn depends_on_any(&self, of: &Linear, is: impl Fn(Var) -> bool) -> bool {
        let atoms = self.atoms([of]);
        let arguments = atoms.iter().flat_map(|(_, atom)| atom.arguments());
        arguments.chain([of]).flat_map(Linear::vars).any(is)
    }
}

/// What follows from a path.
impl Path {
    /// Whether a claim can be proved to hold wherever the path is taken.
    pub fn implies(&self, claim: &Linear, budget: &Budget) -> bool {
        self.rough_range(claim).low >= 0 || prover::prove(self.known(), claim, budget).is_ok()
    }

    /// Bounds on an expression from those on its variables alone.
    pub fn rough_range(&self, of: &Linear) -> Interval {
        self.checked_rough_range(of).unwrap_or(Interval::ANY)
    }

    fn checked_rough_range(&self, of: &Linear) -> Option<Interval> {
        let mut sum = Interval::new(of.constant_term(), of.constant_term());
        for &(var, coefficient) in of.terms() {
            let bounds = self.variables[var].bounds;
            let at_low = coefficient.checked_mul(bounds.low)?;
            let at_high = coefficient.checked_mul(bounds.high)?;
            sum.low = sum.low.checked_add(at_low.min(at_high))?;
            sum.high = sum.high.checked_add(at_low.max(at_high))?;
        }
        Some(sum)
    }

    /// Bounds on an expression from all that is known. They are never empty.
    pub fn range(&self, of: &Linear, budget: &Budget) -> Interval {
        let rough = self.rough_range(of);
        if rough.low == rough.high {
            return rough;
        }
        let Some(proved) = prover::range(self.known(), of, budget) else {
            return rough;
        };
        let both = proved.intersection(rough);
        if both.is_empty() { rough } else { both }
    }

    /// As [`range`](Path::range), for a value of the rules, which has 64 bits.
    pub fn value_range(&self, of: &Linear, budget: &Budget) -> Interval {
        self.range(of, budget).clamped_to_i64()
    }

    /// The least and greatest value of a loop variable, sharpened by the bounds on any square:
    /// `k * k <= 100` gives `k <= 10`.
    pub fn loop_range(&self, k: Var, budget: &Budget) -> (i64, i64) {
        let mut sharpened = self.clone();
        for var in 0..self.variables.len() {
            if let Some(Atom::Binary(Op::Multiply, a, b)) = self.atom(var)
                && a == b
            {
                let square = sharpened.value_range(&Linear::var(var), budget);
                sharpened.add_fact(-a + square.high.max(0).isqrt());
            }
        }
        let range = sharpened.value_range(&Linear::var(k), budget);
        (range.low as i64, range.high as i64)
    }

    /// The path's guards, without those that the domain and the others imply.
    pub fn essential_guards(&self, budget: &Budget) -> Vec<Linear> {
        self.essential(&self.guards, &[], budget)
    }

    /// Some guards, without those that the domain, `given` and the others imply.
    pub fn essential(&self, guards: &[Linear], given: &[Linear], budget: &Budget) -> Vec<Linear> {
        let mut kept = guards.to_vec();
        for at in (0..kept.len()).rev() {
            let guard = kept.remove(at);
            let others = self.domain.iter().chain(given).chain(&kept).cloned();
            if prover::prove(others, &guard, budget).is_err() {
                kept.insert(at, guard);
            }
        }
        kept
    }
}

#[cfg(test)]
mod tests;
