//! The shortest way to say a list of values, which several finders need.

use std::ops::RangeInclusive;

use crate::pattern::guess::{Family, Guess};
use crate::pattern::sample::SetSide;
use crate::pattern::term::Term;
use crate::pattern::topic::Topic;

/// With more runs than this, the members of a set are listed.
const MAX_RUNS: usize = 3;
/// The bits that describing the other side of a set must save.
const NEGATION_BITS: f64 = 2.0;

/// That every position has one value.
pub(super) fn constant(topic: &Topic, value: i64) -> Guess {
    let words = if !topic.is_set() {
        format!("are all {value}")
    } else if value == 0 {
        "do not occur".into()
    } else {
        "are all that there are".into()
    };
    Guess::new(Family::Constant, words, value.into())
}

/// A term that gives `values[variable - low]`.
pub(super) fn lookup(topic: &Topic, variable: &Term, low: i64, values: &[i64]) -> Term {
    let first = values.first().copied().unwrap_or(0);
    if values.iter().all(|&value| value == first) {
        return first.into();
    }
    if topic.is_set() {
        return lookup_in_set(variable, low, values);
    }
    let index = variable.clone() - low;
    let counts_up = values.is_sorted_by(|a, b| a.checked_add(1) == Some(*b));
    if counts_up {
        index + first
    } else {
        index.index_into(values)
    }
}

/// As [`lookup`], for values of which some are 1 and the others 0.
fn lookup_in_set(variable: &Term, low: i64, values: &[i64]) -> Term {
    let [plain, negated] = SetSide::BOTH.map(|side| {
        let runs = runs(values.iter().map(|&value| side.has(value)));
        let test = if runs.len() <= MAX_RUNS {
            in_runs(variable, low, values.len(), &runs)
        } else {
            let places: Vec<i64> = runs
                .into_iter()
                .flatten()
                .map(|at| low + at as i64)
                .collect();
            variable.clone().among(&places)
        };
        side.set_from(test)
    });
    if negated.bits() + NEGATION_BITS < plain.bits() {
        negated
    } else {
        plain
    }
}

/// The indices of each run of `true`.
pub(super) fn runs(flags: impl Iterator<Item = bool>) -> Vec<RangeInclusive<usize>> {
    let mut runs: Vec<RangeInclusive<usize>> = Vec::new();
    for (at, _) in flags.enumerate().filter(|&(_, flag)| flag) {
        match runs.last_mut() {
            Some(run) if run.end() + 1 == at => *run = *run.start()..=at,
            _ => runs.push(at..=at),
        }
    }
    runs
}

/// Whether `variable - low` is in one of the runs. Those that touch an end of `0..length` are open
/// there.
pub(super) fn in_runs(
    variable: &Term,
    low: i64,
    length: usize,
    runs: &[RangeInclusive<usize>],
) -> Term {
    let x = || variable.clone();
    Term::any(runs.iter().map(|run| {
        let (first, last) = (low + *run.start() as i64, low + *run.end() as i64);
        if first == last {
            x().equals(first)
        } else if *run.start() == 0 {
            x().at_most(last)
        } else if run.end() + 1 == length {
            x().at_least(first)
        } else {
            x().at_least(first).and(x().at_most(last))
        }
    }))
}
