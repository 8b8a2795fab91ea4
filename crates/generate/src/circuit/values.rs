//! What an expression gives at every position at once.

use std::collections::BTreeMap;
use std::rc::Rc;

use pilebase_rules::ir::{Op, Undefined};

use super::gates::Wire;
use super::{Refusal, Translated, Translator};

/// Each number that an expression may give, ascending, and where it does. At most one holds at any
/// position, and none only where the expression fails or is not evaluated.
pub(super) type Cases = Rc<[(i64, Wire)]>;

/// Each item that a list may have, in order, and where it has it.
pub(super) type Items = Rc<[(Symbolic, Wire)]>;

#[derive(Clone, Debug)]
pub(super) enum Symbolic {
    Number(Cases),
    List(Items),
}

impl Symbolic {
    /// A list has none, which is also what stands for a value that fails.
    pub fn cases(&self) -> Cases {
        match self {
            Symbolic::Number(cases) => cases.clone(),
            Symbolic::List(_) => Rc::default(),
        }
    }

    /// A number has none.
    pub fn items(&self) -> Items {
        match self {
            Symbolic::Number(_) => Rc::default(),
            Symbolic::List(items) => items.clone(),
        }
    }
}

pub(super) fn constant(number: i64) -> Cases {
    [(number, Wire::TRUE)].into()
}

/// 1 where a condition holds, and 0 elsewhere.
pub(super) fn truth_value(condition: Wire) -> Cases {
    let cases = [(0, !condition), (1, condition)].into_iter();
    cases.filter(|&(_, wire)| wire != Wire::FALSE).collect()
}

impl Translator<'_> {
    /// Pays for some work.
    pub(super) fn spend(&mut self, steps: usize) -> Translated<()> {
        self.steps_left = self
            .steps_left
            .checked_sub(steps)
            .ok_or(Refusal::TooLarge)?;
        Ok(())
    }

    /// Leaves to the interpreter the positions that get here and meet a condition.
    pub(super) fn doubt_if(&mut self, condition: Wire) {
        let here = self.gates.and(self.path, condition);
        self.doubt = self.gates.or(self.doubt, here);
    }

    /// Translates what is evaluated only where a condition holds; `None` if that is nowhere.
    pub(super) fn assuming<T>(
        &mut self,
        condition: Wire,
        translate: impl FnOnce(&mut Self) -> Translated<T>,
    ) -> Translated<Option<T>> {
        let outer = self.path;
        let path = self.gates.and(outer, condition);
        if path == Wire::FALSE {
            return Ok(None);
        }
        self.path = path;
        let translated = translate(self)?;
        self.path = outer;
        Ok(Some(translated))
    }

    /// Where a number passes a test.
    pub(super) fn test(&mut self, cases: &[(i64, Wire)], passes: impl Fn(i64) -> bool) -> Wire {
        let passing = cases.iter().filter(|&&(number, _)| passes(number)).count();
        // Of "is one of these" and "is none of the others", the shorter.
        let negates = 2 * passing > cases.len();
        let chosen = cases
            .iter()
            .filter(|&&(number, _)| passes(number) != negates);
        let any = chosen.fold(Wire::FALSE, |any, &(_, wire)| self.gates.or(any, wire));
        any.negated_if(negates)
    }

    /// Applies a function to every pair of cases. Where it fails, the interpreter says why.
    pub(super) fn combine(
        &mut self,
        a: &[(i64, Wire)],
        b: &[(i64, Wire)],
        apply: impl Fn(i64, i64) -> Result<i64, Undefined>,
    ) -> Translated<Cases> {
        self.spend(a.len() * b.len())?;
        let mut results = Vec::new();
        for &(a, where_a) in a {
            for &(b, where_b) in b {
                let both = self.gates.and(where_a, where_b);
                match apply(a, b) {
                    Ok(result) => results.push((result, both)),
                    Err(_) => self.doubt_if(both),
                }
            }
        }
        Ok(self.gathered(results))
    }

    pub(super) fn binary(
        &mut self,
        op: Op,
        a: &[(i64, Wire)],
        b: &[(i64, Wire)],
    ) -> Translated<Cases> {
        if !op.is_comparison() {
            return self.combine(a, b, |a, b| op.apply(a, b));
        }
        self.spend(a.len() * b.len())?;
        let (few, many, is_swapped) = if a.len() <= b.len() {
            (a, b, false)
        } else {
            (b, a, true)
        };
        let mut holds = Wire::FALSE;
        for &(one, wire) in few {
            let apply = |other| {
                if is_swapped {
                    op.apply(other, one)
                } else {
                    op.apply(one, other)
                }
            };
            let others = self.test(many, |other| apply(other) == Ok(1));
            let both = self.gates.and(wire, others);
            holds = self.gates.or(holds, both);
        }
        Ok(truth_value(holds))
    }

    /// One case for each number among these.
    fn gathered(&mut self, cases: Vec<(i64, Wire)>) -> Cases {
        let mut by_number = BTreeMap::new();
        for (number, wire) in cases.into_iter().filter(|&(_, wire)| wire != Wire::FALSE) {
            let any = by_number.entry(number).or_insert(Wire::FALSE);
            *any = self.gates.or(*any, wire);
        }
        match by_number.first_key_value() {
            Some((&only, _)) if by_number.len() == 1 => constant(only),
            _ => by_number.into_iter().collect(),
        }
    }

    /// The value that is each of these where its condition holds. At most one condition does.
    pub(super) fn choice(&mut self, mut options: Vec<(Symbolic, Wire)>) -> Translated<Symbolic> {
        options.retain(|&(_, condition)| condition != Wire::FALSE);
        if let [(only, _)] = &options[..] {
            return Ok(only.clone());
        }
        if options
            .iter()
            .any(|(value, _)| matches!(value, Symbolic::List(_)))
        {
            return self.choice_of_lists(&options).map(Symbolic::List);
        }
        let mut cases = Vec::new();
        for (value, condition) in options {
            self.spend(value.cases().len())?;
            for &(number, wire) in value.cases().iter() {
                cases.push((number, self.gates.and(condition, wire)));
            }
        }
        Ok(Symbolic::Number(self.gathered(cases)))
    }

    fn choice_of_lists(&mut self, options: &[(Symbolic, Wire)]) -> Translated<Items> {
        let lists: Vec<(Items, Wire)> = options
            .iter()
            .map(|(list, wire)| (list.items(), *wire))
            .collect();
        let longest = lists
            .iter()
            .map(|(items, _)| items.len())
            .max()
            .unwrap_or(0);
        self.spend(longest * lists.len())?;
        let mut merged = Vec::new();
        for at in 0..longest {
            let mut values = Vec::new();
            let mut is_absent = Wire::FALSE;
            for (items, condition) in &lists {
                let item = items.get(at);
                let lacks = self
                    .gates
                    .and(*condition, item.map_or(Wire::TRUE, |&(_, has)| !has));
                is_absent = self.gates.or(is_absent, lacks);
                values.extend(item.map(|(value, _)| (value.clone(), *condition)));
            }
            merged.push((self.choice(values)?, !is_absent));
        }
        Ok(merged.into())
    }
}
