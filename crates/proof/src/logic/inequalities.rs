//! A quick and incomplete test of whether some inequalities contradict each other.
//!
//! It only saves the automata work: a loose bound such as `k <= size` follows from `k <= n` and
//! `n <= size`, and without it the size needs no track.

use pilebase_rules::linear::{Linear, Var};

use super::Formula;
use super::formula::is_always_negative;

/// The most inequalities that are added to the one in question.
const DEPTH: usize = 4;
/// The most sums that are tried for one question.
const TRIES: usize = 200;

/// Forms that are known not to be negative.
pub(crate) struct Inequalities(Vec<Linear>);

impl Inequalities {
    /// Those that some formulas state outright.
    pub fn among<'a>(formulas: impl IntoIterator<Item = &'a Formula>) -> Inequalities {
        let mut forms = Vec::new();
        for formula in formulas.into_iter().flat_map(Formula::conjuncts) {
            match formula {
                Formula::NotNegative(form) => forms.push(form.clone()),
                Formula::Zero(form) => forms.extend([form.clone(), -form]),
                _ => {}
            }
        }
        Inequalities(forms)
    }

    /// `true` only if the formula cannot hold beside them.
    pub fn rule_out(&self, formula: &Formula) -> bool {
        match formula {
            Formula::NotNegative(form) => self.make_negative(form),
            Formula::Zero(form) => self.make_negative(form) || self.make_negative(&-form),
            Formula::All(parts) => parts.iter().any(|part| self.rule_out(part)),
            Formula::Any(parts) => parts.iter().all(|part| self.rule_out(part)),
            Formula::Not(inner) => self.imply(inner),
            Formula::Holds(..) | Formula::Exists(..) => false,
        }
    }

    /// `true` only if the formula follows from them.
    pub fn imply(&self, formula: &Formula) -> bool {
        match formula {
            Formula::NotNegative(form) => self.make_negative(&form.complement()),
            Formula::Zero(form) => {
                self.make_negative(&form.complement()) && self.make_negative(&(form.clone() - 1))
            }
            Formula::All(parts) => parts.iter().all(|part| self.imply(part)),
            Formula::Any(parts) => parts.iter().any(|part| self.imply(part)),
            Formula::Not(inner) => self.rule_out(inner),
            Formula::Holds(..) | Formula::Exists(..) => false,
        }
    }

    /// The least bound that one of them puts on a variable by itself.
    pub fn most(&self, var: Var) -> Option<i128> {
        let bound = |form: &Linear| {
            let only_falls = form.terms().iter().all(|&(_, c)| c < 0);
            let pull = -form.coefficient(var);
            (only_falls && pull > 0).then(|| form.constant_term().div_euclid(pull))
        };
        self.0.iter().filter_map(bound).min()
    }

    fn make_negative(&self, form: &Linear) -> bool {
        let mut tries = TRIES;
        (0..=DEPTH).any(|depth| self.cancel(form, depth, &mut tries))
    }

    /// Whether adding up to `depth` of them to a form can leave one that is always negative. Each
    /// is chosen to cancel the first variable that could still raise it.
    fn cancel(&self, form: &Linear, depth: usize, tries: &mut usize) -> bool {
        let Some(&(var, gain)) = form.terms().iter().find(|&&(_, c)| c > 0) else {
            return is_always_negative(form) || self.lower_constant(form, depth, tries);
        };
        let lowering = self.0.iter().filter(|known| known.coefficient(var) < 0);
        let mut sums = lowering.map(|known| form.combine(-known.coefficient(var), known, gain));
        depth > 0 && sums.any(|sum| sum.is_ok_and(|sum| self.try_sum(sum, depth, tries)))
    }

    /// For a form that only falls: tries those that keep one of its variables away from 0.
    fn lower_constant(&self, form: &Linear, depth: usize, tries: &mut usize) -> bool {
        let raises = |known: &&Linear| {
            known.constant_term() < 0 && form.vars().any(|var| known.coefficient(var) > 0)
        };
        let mut sums = (self.0.iter().filter(raises)).map(|known| form.combine(1, known, 1));
        depth > 0 && sums.any(|sum| sum.is_ok_and(|sum| self.try_sum(sum, depth, tries)))
    }

    fn try_sum(&self, sum: Linear, depth: usize, tries: &mut usize) -> bool {
        if *tries == 0 {
            return false;
        }
        *tries -= 1;
        self.cancel(&sum.tightened(), depth - 1, tries)
    }
}

impl Formula {
    /// A formula that is the same wherever `given` holds, without the conjuncts that plainly follow.
    pub fn given(self, given: &Formula) -> Formula {
        let mut parts = self.into_conjuncts();
        for at in (0..parts.len()).rev() {
            let part = parts.remove(at);
            let others = Inequalities::among(parts.iter().chain([given]));
            if others.rule_out(&part) {
                return Formula::FALSE;
            }
            if !others.imply(&part) {
                parts.insert(at, part);
            }
        }
        Formula::all(parts)
    }
}
