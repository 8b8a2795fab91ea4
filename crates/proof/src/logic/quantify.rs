//! "For some", with those variables taken out by algebra that need no projection.

use pilebase_rules::linear::{Linear, Var};

use super::Formula;

impl Formula {
    /// That some values of these variables make the body true.
    pub fn exists(vars: &[Var], body: Formula) -> Formula {
        if let Formula::Any(parts) = body {
            return Formula::any(parts.into_iter().map(|part| Formula::exists(vars, part)));
        }
        let mut body = body;
        while let Some(simpler) = vars.iter().rev().find_map(|&var| body.solved_for(var)) {
            body = simpler;
        }
        body = body.given(&Formula::TRUE);
        while let Some(simpler) = vars.iter().find_map(|&var| body.without_one_sided(var)) {
            body = simpler;
        }

        let is_bound = |part: &Formula| vars.iter().any(|&var| part.reads(var));
        let (inside, outside): (Vec<_>, Vec<_>) =
            body.into_conjuncts().into_iter().partition(is_bound);
        if inside.is_empty() {
            return Formula::all(outside);
        }
        let inside = Formula::all(inside);
        let bound = inside.vars().into_iter().filter(|var| vars.contains(var));
        let quantified = Formula::Exists(bound.collect(), inside.into());
        Formula::all(outside.into_iter().chain([quantified]))
    }

    /// That some values of all but these variables make it true.
    pub fn shadow_on(self, kept: &[Var]) -> Formula {
        let hidden = self.vars().into_iter().filter(|var| !kept.contains(var));
        Formula::exists(&Vec::from_iter(hidden), self)
    }

    /// With a variable replaced by what one of the conjuncts says that it is.
    fn solved_for(&self, var: Var) -> Option<Formula> {
        self.conjuncts().iter().find_map(|part| {
            let Formula::Zero(form) = part else {
                return None;
            };
            let value = match form.coefficient(var) {
                1 => -&form.without(var),
                -1 => form.without(var),
                _ => return None,
            };
            let is_natural = Formula::not_negative(value.clone());
            Some(self.substituted(var, &value)?.and(&is_natural))
        })
    }

    /// Without a variable that the conjuncts only bound from below, or only from above.
    fn without_one_sided(&self, var: Var) -> Option<Formula> {
        let (own, others): (Vec<_>, Vec<_>) =
            self.conjuncts().iter().partition(|part| part.reads(var));
        let all_have = |sign: i128| {
            own.iter().all(|part| match part {
                Formula::NotNegative(form) => form.coefficient(var).signum() == sign,
                _ => false,
            })
        };
        if own.is_empty() {
            None
        } else if all_have(1) {
            Some(Formula::all(others.into_iter().cloned()))
        } else if all_have(-1) {
            self.substituted(var, &Linear::constant(0))
        } else {
            None
        }
    }
}
