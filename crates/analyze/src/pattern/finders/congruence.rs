//! Values that depend on the residues of the coordinates: a period along every axis.

use super::lookup::{constant, lookup};
use super::project::vote;
use super::{Guess, list};
use crate::pattern::evidence::MAX_EXCEPTIONS;
use crate::pattern::sample::{HOLE, Sample, size};
use crate::pattern::term::Term;

const LONGEST: usize = 128;
/// An axis this short, such as whose turn it is, need not repeat.
const SHORT: usize = 4;

pub(super) fn find(sample: &Sample) -> Vec<Guess> {
    if sample.names.is_empty() {
        return Vec::new();
    }
    let periods: Option<Vec<_>> = sample
        .free_axes()
        .into_iter()
        .map(|axis| Some((axis, period(sample, axis)?)))
        .collect();
    periods
        .and_then(|periods| describe(sample, periods))
        .into_iter()
        .collect()
}

/// The shift along an axis that changes the fewest values, if they are few.
fn period(sample: &Sample, axis: usize) -> Option<usize> {
    let length = size(&sample.ranges[axis]);
    let stride: usize = sample.ranges[axis + 1..].iter().map(size).product();
    // An exception differs from the cells on both sides of it.
    let (mut best, mut fewest) = (
        None,
        if length <= SHORT {
            1
        } else {
            2 * MAX_EXCEPTIONS + 1
        },
    );
    for shift in 1..=(length / 3).clamp(1, LONGEST) {
        let pairs = sample
            .values
            .chunks(length * stride)
            .flat_map(|block| block.iter().zip(&block[shift * stride..]));
        let changes = pairs
            .filter(|&(&a, &b)| a != b && a != HOLE && b != HOLE)
            .take(fewest)
            .count();
        if changes < fewest {
            (best, fewest) = (Some(shift), changes);
        }
    }
    best.or((length <= SHORT).then_some(length))
}

fn describe(sample: &Sample, mut periods: Vec<(usize, usize)>) -> Option<Guess> {
    periods.retain(|&(_, period)| period > 1);
    let is_whole = |axis: usize, period: usize| {
        sample.ranges[axis] == (0..=period as i64 - 1) && period <= SHORT
    };
    let residue = |&(axis, period): &(usize, usize)| match is_whole(axis, period) {
        true => Term::Coordinate(axis),
        false => Term::Coordinate(axis) % period as i64,
    };
    let index = periods.iter().fold(Term::from(0), |index, next| {
        index * next.1 as i64 + residue(next)
    });
    let (low, votes) = vote(sample, &index)?;
    let mut block = vec![0; periods.iter().map(|&(_, period)| period).product()];
    block
        .iter_mut()
        .skip(low as usize)
        .zip(votes)
        .filter(|(_, vote)| *vote != HOLE)
        .for_each(|(cell, vote)| *cell = vote.into());
    if block.iter().all(|&value| value == block[0]) {
        return Some(constant(block[0], sample.is_set));
    }
    let mut terms = vec![lookup(&index, 0, &block, sample.is_set)];
    if sample.is_set {
        let residues: Vec<Term> = periods.iter().map(residue).collect();
        terms.extend(
            [true, false]
                .into_iter()
                .find_map(|side| product(&block, side, &periods, &residues)),
        );
    }
    // A condition on each axis reads better than an index, unless it is much longer.
    let term = terms
        .into_iter()
        .enumerate()
        .min_by_key(|(at, term)| term.bits() as u64 + if *at == 0 { 8 } else { 0 })?
        .1;
    let each = periods
        .iter()
        .filter(|&&(axis, period)| period < size(&sample.ranges[axis]));
    let words = match list(
        each.map(|&(axis, period)| format!("{period} in {}", sample.names[axis])),
        "and",
    ) {
        none if none.is_empty() => {
            format!(
                "depend only on {}",
                list(periods.iter().map(|&(axis, _)| &sample.names[axis]), "and")
            )
        }
        some => format!("repeat with period {some}"),
    };
    Some(Guess::new("period", words, term))
}

/// The set as a condition on each residue, if one `side` of it is a product of such.
fn product(
    block: &[i64],
    side: bool,
    periods: &[(usize, usize)],
    residues: &[Term],
) -> Option<Term> {
    let cells = || (0..block.len()).filter(|&cell| (block[cell] == 1) == side);
    let (mut stride, mut combinations, mut conditions) = (block.len(), 1, Vec::new());
    for (&(_, period), residue) in periods.iter().zip(residues) {
        stride /= period;
        let mut seen = vec![0; period];
        cells().for_each(|cell| seen[cell / stride % period] = 1);
        combinations *= seen.iter().sum::<i64>();
        conditions.push(lookup(residue, 0, &seen, true));
    }
    (combinations == cells().count() as i64).then(|| Term::all(conditions).holds(side))
}
