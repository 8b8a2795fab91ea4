//! Cases, and the few ways in which they are split, chained and merged.

use pilebase_rules::linear::{Linear, Var};

use super::{Reach, Translated, Translator};
use crate::logic::{Formula, plain_var};

/// More cases of a number than this are merged into a variable.
const FEW_CASES: usize = 8;
const MOST_CASES: usize = 1 << 12;
/// The most values that a number is split into, where only a constant will do.
const MOST_VALUES: i128 = 256;
/// What looking at one case is worth, in steps of a budget.
const STEPS_OF_A_CASE: usize = 1 << 9;

/// A value that is taken where some values of `vars` make `guard` true.
#[derive(Clone, Debug)]
pub(crate) struct Case<T> {
    pub vars: Vec<Var>,
    pub guard: Formula,
    pub value: T,
}

/// Of an expression, all cases that hold at once have one value. Of a loop, each is an item.
pub(crate) type Cases<T> = Vec<Case<T>>;

impl<T> Case<T> {
    pub fn only(value: T) -> Cases<T> {
        vec![Case::when(Formula::TRUE, value)]
    }

    pub fn when(guard: Formula, value: T) -> Case<T> {
        Case {
            vars: Vec::new(),
            guard,
            value,
        }
    }

    pub fn either(condition: Formula, yes: T, no: T) -> Cases<T> {
        let otherwise = Case::when(!condition.clone(), no);
        vec![Case::when(condition, yes), otherwise]
    }

    pub fn map<U>(cases: Cases<T>, change: impl Fn(T) -> U) -> Cases<U> {
        let changed = |Case { vars, guard, value }| Case {
            vars,
            guard,
            value: change(value),
        };
        cases.into_iter().map(changed).collect()
    }

    /// That some case holds, and its value passes a test.
    pub fn some(cases: &[Case<T>], test: impl Fn(&T) -> Formula) -> Formula {
        let passes =
            |case: &Case<T>| Formula::exists(&case.vars, case.guard.and(&test(&case.value)));
        Formula::any(cases.iter().map(passes))
    }

    /// The case that holds where both this and an outer one do.
    pub(super) fn within(mut self, vars: &[Var], guard: &Formula) -> Case<T> {
        self.vars.extend(vars);
        self.guard = guard.and(&self.guard);
        self
    }
}

impl Translator {
    /// The cases of what follows each of some cases.
    pub fn then<T, U>(
        &mut self,
        cases: Cases<T>,
        mut next: impl FnMut(&mut Translator, T) -> Translated<Cases<U>>,
    ) -> Translated<Cases<U>> {
        let mut all = Vec::new();
        for Case { vars, guard, value } in cases {
            if !self.may_hold(&guard)? {
                continue;
            }
            let inner = self.under(&guard, |own| next(own, value))?;
            all.extend(inner.into_iter().map(|case| case.within(&vars, &guard)));
            if all.len() > MOST_CASES {
                return Err(self.refusal(format!("more than {MOST_CASES} cases")));
            }
        }
        Ok(all)
    }

    /// `false` only if a formula cannot hold here.
    pub(super) fn may_hold(&self, formula: &Formula) -> Translated<bool> {
        if formula.is_true() {
            return Ok(true);
        }
        self.budget.spend(STEPS_OF_A_CASE)?;
        Ok(!self.known().rule_out(formula))
    }

    /// The cases of each way to choose one case from each of several.
    pub(super) fn each_way<T: Clone>(&mut self, parts: Vec<Cases<T>>) -> Translated<Cases<Vec<T>>> {
        let mut ways = Case::only(Vec::new());
        for part in parts {
            ways = self.then(ways, |own, earlier| {
                own.then(part.clone(), |_, next| {
                    Ok(Case::only([&earlier[..], &[next]].concat()))
                })
            })?;
        }
        Ok(ways)
    }

    /// A case for each value of a number, if it has few.
    pub(super) fn values_of(&self, form: &Linear) -> Option<Cases<i128>> {
        let span = self.span(form);
        if !span.is_certain || span.most.saturating_sub(span.least) >= MOST_VALUES {
            return None;
        }
        let case = |value: i128| Case::when(Formula::zero(form.clone() - value), value);
        Some((span.least..=span.most).map(case).collect())
    }

    /// The same number, in few cases.
    pub(super) fn merged(&mut self, cases: Cases<Linear>) -> Cases<Linear> {
        if cases.len() <= FEW_CASES {
            return cases;
        }
        Case::map(self.named(&cases), Signed::form)
    }

    /// The same number, as a variable for each sign that it may have.
    pub fn named(&mut self, cases: &[Case<Linear>]) -> Cases<Signed> {
        if let [case] = cases
            && let Some(var) = plain_var(&case.value)
            && case.guard.is_true()
        {
            return Case::only(Signed {
                var,
                is_negative: false,
            });
        }
        let mut named = Vec::new();
        for is_negative in [false, true] {
            let size = |form: &Linear| {
                if is_negative {
                    form.complement()
                } else {
                    form.clone()
                }
            };
            let reaches = cases.iter().map(|case| self.reach_of(&size(&case.value)));
            let reach = reaches.fold(Reach::up_to(0), |a, b| Reach {
                most: a.most.max(b.most),
                is_certain: a.is_certain && b.is_certain,
            });
            let var = self.new_var(reach);
            let known = self.known();
            let guard = Case::some(cases, |form| {
                match known.rule_out(&Formula::not_negative(size(form))) {
                    true => Formula::FALSE,
                    false => Formula::equal(&size(form), &Linear::var(var)),
                }
            });
            if !guard.is_false() {
                named.push(Case {
                    vars: vec![var],
                    guard,
                    value: Signed { var, is_negative },
                });
            }
        }
        named
    }
}

/// A variable, or if it is negative the number that has the opposite of its bits: -1 less it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Signed {
    pub var: Var,
    pub is_negative: bool,
}

impl Signed {
    pub fn form(self) -> Linear {
        let size = Linear::var(self.var);
        if self.is_negative {
            size.complement()
        } else {
            size
        }
    }
}
