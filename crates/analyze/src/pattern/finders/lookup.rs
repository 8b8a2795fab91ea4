//! The shortest way to say a list of values, which several finders need.

use super::Guess;
use crate::pattern::term::{Listing, Term};

/// Up to this many ranges are written out with `or`.
pub(super) const MAX_RANGES: usize = 8;

/// That every position has one value.
pub(super) fn constant(value: i64, is_set: bool) -> Guess {
    let words = match (is_set, value) {
        (true, 0) => "do not occur".into(),
        (true, _) => "are all that there are".into(),
        (false, _) => format!("are all {value}"),
    };
    Guess::new("constant", words, value.into())
}

/// A term that gives `values[variable - low]`.
pub(super) fn lookup(variable: &Term, low: i64, values: &[i64], is_set: bool) -> Term {
    let first = values.first().copied().unwrap_or(0);
    if values.iter().all(|&value| value == first) {
        return first.into();
    }
    if !is_set {
        let counts_up = values
            .windows(2)
            .all(|pair| pair[0].checked_add(1) == Some(pair[1]));
        let index = variable.clone() - low;
        return if counts_up {
            index + first
        } else {
            Term::Item(values.into(), index.into())
        };
    }
    let side = |members: bool| {
        let spans = runs(values.iter().map(|&value| (value != 0) == members));
        let term = if spans.len() <= 3 {
            ranges(variable, low, values.len(), &spans)
        } else {
            let places = spans
                .iter()
                .flat_map(|&(first, last)| first..=last)
                .map(|at| low + at as i64);
            Term::Among(variable.clone().into(), places.collect(), Listing::Literal)
        };
        term.holds(members)
    };
    let (plain, negated) = (side(true), side(false));
    if negated.bits() + 2.0 < plain.bits() {
        negated
    } else {
        plain
    }
}

/// The first and last index of each run of `true`.
pub(super) fn runs(flags: impl Iterator<Item = bool>) -> Vec<(usize, usize)> {
    let mut runs: Vec<(usize, usize)> = Vec::new();
    for (at, _) in flags.enumerate().filter(|&(_, flag)| flag) {
        match runs.last_mut() {
            Some((_, last)) if *last + 1 == at => *last = at,
            _ => runs.push((at, at)),
        }
    }
    runs
}

/// Whether `variable - low` is in one of the runs. Those that touch an end of `0..length` are open there.
pub(super) fn ranges(variable: &Term, low: i64, length: usize, runs: &[(usize, usize)]) -> Term {
    Term::any(runs.iter().map(|&(first, last)| {
        let (from, to) = (low + first as i64, low + last as i64);
        match (first, last) {
            _ if first == last => variable.clone().equals(from),
            (0, _) => variable.clone().at_most(to),
            _ if last + 1 == length => variable.clone().at_least(from),
            _ => variable
                .clone()
                .at_least(from)
                .and(variable.clone().at_most(to)),
        }
    }))
}
