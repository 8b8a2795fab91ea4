//! Whether one number worked out from a position settles its value.

use super::{Guess, on_line};
use crate::pattern::evidence::MAX_EXCEPTIONS;
use crate::pattern::sample::{HOLE, Line, Sample};
use crate::pattern::term::Term;

/// The furthest that a feature may stray from its first value.
const SPREAD: u64 = 1 << 20;

/// What the line finders make of the values as a function of `feature`, if they nearly are one.
pub(super) fn project(sample: &Sample, feature: Term) -> Vec<Guess> {
    let Some((low, values)) = vote(sample, &feature) else {
        return Vec::new();
    };
    Line::new(sample, feature, low, &values).map_or_else(Vec::new, |line| on_line(&line))
}

/// The least value of `feature`, and from there on the value that most positions have for each.
/// `None` if more than a few disagree, which most features show within a few rows.
pub(super) fn vote(sample: &Sample, feature: &Term) -> Option<(i64, Vec<u32>)> {
    // Boyer and Moore's majority vote, below and above the first value seen: a leader and its lead.
    let mut sides: [Vec<(u32, u32)>; 2] = Default::default();
    let (mut origin, mut disputes) = (None, 0);
    let agreed = sample.all(|position, value| {
        let Some(x) = feature.at(position) else {
            return false;
        };
        let origin = *origin.get_or_insert(x);
        if x.abs_diff(origin) > SPREAD {
            return false;
        }
        let (side, at) = (
            &mut sides[usize::from(x >= origin)],
            x.abs_diff(origin) as usize - usize::from(x < origin),
        );
        if at >= side.len() {
            side.resize(at + 1, (HOLE, 0));
        }
        match &mut side[at] {
            (leader, lead) if *leader == value => *lead += 1,
            tied @ (_, 0) => *tied = (value, 1),
            (_, lead) => (*lead, disputes) = (*lead - 1, disputes + 1),
        }
        disputes <= MAX_EXCEPTIONS
    });
    let [below, above] = sides;
    let low = origin.filter(|_| agreed)? - below.len() as i64;
    Some((
        low,
        below
            .iter()
            .rev()
            .chain(&above)
            .map(|&(leader, _)| leader)
            .collect(),
    ))
}
