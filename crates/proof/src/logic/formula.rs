//! Formulas, built without the parts that plainly change nothing.

use std::collections::BTreeSet;
use std::ops::Not;
use std::rc::Rc;

use pilebase_rules::linear::{Linear, Var};

use super::Predicate;

/// A statement about variables, each of which is a natural number.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Formula {
    NotNegative(Linear),
    Zero(Linear),
    Holds(Predicate, Vec<Var>),
    Not(Rc<Formula>),
    All(Vec<Formula>),
    Any(Vec<Formula>),
    /// A variable that is bound here hides one of the same number outside.
    Exists(Vec<Var>, Rc<Formula>),
}

impl Formula {
    pub const TRUE: Formula = Formula::All(Vec::new());
    pub const FALSE: Formula = Formula::Any(Vec::new());

    pub fn is_true(&self) -> bool {
        *self == Formula::TRUE
    }

    pub fn is_false(&self) -> bool {
        *self == Formula::FALSE
    }

    pub fn truth(holds: bool) -> Formula {
        if holds { Formula::TRUE } else { Formula::FALSE }
    }

    pub fn not_negative(form: Linear) -> Formula {
        if is_always_negative(&form) {
            return Formula::FALSE;
        }
        if is_always_negative(&form.complement()) {
            return Formula::TRUE;
        }
        Formula::NotNegative(form.tightened())
    }

    pub fn zero(form: Linear) -> Formula {
        let Some(&(_, leading)) = form.terms().first() else {
            return Formula::truth(form.constant_term() == 0);
        };
        let form = if leading < 0 { -&form } else { form };
        let (lowest, opposite) = (form.clone().tightened(), (-&form).tightened());
        // Rounding makes the two differ where the constant lacks the coefficients' common factor.
        if lowest != -&opposite || is_always_negative(&opposite) {
            return Formula::FALSE;
        }
        Formula::Zero(lowest)
    }

    pub fn at_most(small: &Linear, large: &Linear) -> Formula {
        Formula::not_negative(large - small)
    }

    pub fn less(small: &Linear, large: &Linear) -> Formula {
        Formula::not_negative((large - small) - 1)
    }

    pub fn equal(a: &Linear, b: &Linear) -> Formula {
        Formula::zero(a - b)
    }

    pub fn all(parts: impl IntoIterator<Item = Formula>) -> Formula {
        let mut kept: Vec<Formula> = Vec::new();
        for part in parts.into_iter().flat_map(Formula::into_conjuncts) {
            if part.is_false() {
                return part;
            }
            if !kept.contains(&part) {
                kept.push(part);
            }
        }
        match <[Formula; 1]>::try_from(kept) {
            Ok([only]) => only,
            Err(kept) => Formula::All(kept),
        }
    }

    pub fn any(parts: impl IntoIterator<Item = Formula>) -> Formula {
        let mut kept: Vec<Formula> = Vec::new();
        for part in parts.into_iter().flat_map(Formula::into_disjuncts) {
            if part.is_true() {
                return part;
            }
            kept.push(part);
        }
        match <[Formula; 1]>::try_from(kept) {
            Ok([only]) => only,
            Err(kept) => Formula::Any(kept),
        }
    }

    pub fn and(&self, other: &Formula) -> Formula {
        Formula::all([self.clone(), other.clone()])
    }

    pub fn or(&self, other: &Formula) -> Formula {
        Formula::any([self.clone(), other.clone()])
    }

    pub fn conjuncts(&self) -> &[Formula] {
        match self {
            Formula::All(parts) => parts,
            _ => std::slice::from_ref(self),
        }
    }

    pub fn into_conjuncts(self) -> Vec<Formula> {
        match self {
            Formula::All(parts) => parts,
            _ => vec![self],
        }
    }

    fn into_disjuncts(self) -> Vec<Formula> {
        match self {
            Formula::Any(parts) => parts,
            _ => vec![self],
        }
    }

    /// The variables that are not bound.
    pub fn vars(&self) -> BTreeSet<Var> {
        match self {
            Formula::NotNegative(form) | Formula::Zero(form) => form.vars().collect(),
            Formula::Holds(_, vars) => vars.iter().copied().collect(),
            Formula::Not(inner) => inner.vars(),
            Formula::All(parts) | Formula::Any(parts) => {
                parts.iter().flat_map(Formula::vars).collect()
            }
            Formula::Exists(bound, body) => {
                let mut vars = body.vars();
                vars.retain(|var| !bound.contains(var));
                vars
            }
        }
    }

    /// Whether one variable is among the [`vars`](Formula::vars).
    pub fn reads(&self, var: Var) -> bool {
        match self {
            Formula::NotNegative(form) | Formula::Zero(form) => form.coefficient(var) != 0,
            Formula::Holds(_, vars) => vars.contains(&var),
            Formula::Not(inner) => inner.reads(var),
            Formula::All(parts) | Formula::Any(parts) => parts.iter().any(|part| part.reads(var)),
            Formula::Exists(bound, body) => !bound.contains(&var) && body.reads(var),
        }
    }

    /// With a form in place of a variable, unless a predicate needs a variable there, a quantifier
    /// would capture the form's, or the numbers grow too large.
    pub fn substituted(&self, var: Var, value: &Linear) -> Option<Formula> {
        if !self.reads(var) {
            return Some(self.clone());
        }
        let in_form = |form: &Linear| form.substitute(var, value).ok()?.tame().ok();
        let in_parts = |parts: &[Formula]| -> Option<Vec<Formula>> {
            let parts = parts.iter().map(|part| part.substituted(var, value));
            parts.collect()
        };
        Some(match self {
            Formula::NotNegative(form) => Formula::not_negative(in_form(form)?),
            Formula::Zero(form) => Formula::zero(in_form(form)?),
            Formula::Holds(predicate, vars) => {
                let other = plain_var(value)?;
                let renamed = vars.iter().map(|&own| if own == var { other } else { own });
                Formula::Holds(predicate.clone(), renamed.collect())
            }
            Formula::Not(inner) => !inner.substituted(var, value)?,
            Formula::All(parts) => Formula::all(in_parts(parts)?),
            Formula::Any(parts) => Formula::any(in_parts(parts)?),
            Formula::Exists(bound, _) if value.vars().any(|own| bound.contains(&own)) => {
                return None;
            }
            Formula::Exists(bound, body) => {
                Formula::Exists(bound.clone(), body.substituted(var, value)?.into())
            }
        })
    }

    /// With `change` of each linear form, which must not bring in a variable that is bound.
    pub fn with_forms(&self, change: &mut impl FnMut(&Linear) -> Linear) -> Formula {
        let mut in_parts =
            |parts: &[Formula]| parts.iter().map(|part| part.with_forms(change)).collect();
        match self {
            Formula::All(parts) => Formula::All(in_parts(parts)),
            Formula::Any(parts) => Formula::Any(in_parts(parts)),
            Formula::NotNegative(form) => Formula::NotNegative(change(form)),
            Formula::Zero(form) => Formula::Zero(change(form)),
            Formula::Holds(..) => self.clone(),
            Formula::Not(inner) => Formula::Not(inner.with_forms(change).into()),
            Formula::Exists(bound, body) => {
                Formula::Exists(bound.clone(), body.with_forms(change).into())
            }
        }
    }
}

impl Not for Formula {
    type Output = Formula;

    fn not(self) -> Formula {
        match self {
            Formula::NotNegative(form) => Formula::not_negative(form.complement()),
            // A sum of natural numbers that is not 0 is at least 1.
            Formula::Zero(form) if is_always_negative(&form.complement()) => {
                Formula::not_negative(form - 1)
            }
            Formula::Not(inner) => Rc::unwrap_or_clone(inner),
            Formula::Any(parts) => Formula::all(parts.into_iter().map(Formula::not)),
            _ if self.is_true() => Formula::FALSE,
            _ => Formula::Not(self.into()),
        }
    }
}

/// Whether no natural numbers bring a form up to 0.
pub(super) fn is_always_negative(form: &Linear) -> bool {
    form.constant_term() < 0 && form.terms().iter().all(|&(_, c)| c < 0)
}

/// The variable, if a form is nothing more.
pub(crate) fn plain_var(form: &Linear) -> Option<Var> {
    match (form.terms(), form.constant_term()) {
        (&[(var, 1)], 0) => Some(var),
        _ => None,
    }
}
