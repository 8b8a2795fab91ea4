//! A pattern that starts some way along the axes, with patterns of their own on the slices before.

use std::ops::RangeInclusive;

use super::without_cases;
use crate::pattern::guess::{Candidate, Family, Guess, Threshold, list};
use crate::pattern::sample::{BoxSample, Ranges, Sample, size};
use crate::pattern::term::Term;

/// The most slices that are described one by one. Past that, the finding leaves them out.
const MAX_SLICES: i64 = 8;
/// The cells searched, here and again in each slice.
const CELLS: usize = 1 << 16;
/// The most parts of a sample that the other finders are run on.
const MAX_SEARCHES: u32 = 64;
/// What a case costs besides its guess.
const CASE_BITS: f64 = 2.0;

pub(super) fn find(sample: &BoxSample) -> Option<Guess> {
    let mut search = CaseSearch {
        searches_left: MAX_SEARCHES,
    };
    search.split(&sample.corner(CELLS))
}

struct CaseSearch {
    searches_left: u32,
}

/// The positions with one coordinate fixed, and their pattern.
struct Slice {
    axis: usize,
    coordinate: i64,
    guess: Guess,
}

/// Slices of one axis that are alike, with the guess of the first.
struct SliceGroup<'a> {
    axis: usize,
    coordinates: Vec<i64>,
    guess: &'a Guess,
}

impl CaseSearch {
    /// The simplest guess that is right on all of a sample.
    fn exact(&mut self, sample: &BoxSample) -> Option<Guess> {
        self.searches_left = self.searches_left.checked_sub(1)?;
        let mut candidates = without_cases(sample, sample).into_iter();
        Some(candidates.find(Candidate::explains_all)?.guess)
    }

    /// The pattern far from the low edges, and if they can be found those of the edges too.
    fn split(&mut self, sample: &BoxSample) -> Option<Guess> {
        if sample.free_axes().len() < 2 {
            return None;
        }
        let core: Ranges = sample.ranges.iter().map(last_three_quarters).collect();
        let main = self.exact(&sample.part(core.clone()))?;
        let thresholds = thresholds(sample, core, &main.term);
        if thresholds.is_empty() {
            return None;
        }
        let mut main = main.starting(thresholds);
        main.words += &format!(" where {}", sample.topic.spell(&main.condition()));
        match self.slices_before(sample, &main.thresholds) {
            Some(slices) => Some(join(sample, main, &slices)),
            // That nothing happens far from the edges is no pattern, unless they are explained.
            None if main.family == Family::Constant => None,
            None => Some(main),
        }
    }

    /// The slices that some thresholds leave out, if they are few and each has a pattern.
    fn slices_before(
        &mut self,
        sample: &BoxSample,
        thresholds: &[Threshold],
    ) -> Option<Vec<Slice>> {
        let left_out = |threshold: &Threshold| threshold.least - sample.low(threshold.axis);
        if thresholds.iter().map(left_out).sum::<i64>() > MAX_SLICES {
            return None;
        }
        let mut slices = Vec::new();
        // Where slices of two axes cross, the earlier axis has the positions.
        let mut ranges = sample.ranges.clone();
        for &Threshold { axis, least } in thresholds {
            for coordinate in sample.low(axis)..least {
                ranges[axis] = coordinate..=coordinate;
                let part = sample.part(ranges.clone());
                if part.is_empty() {
                    continue;
                }
                let guess = self.exact(&part).or_else(|| self.split(&part))?;
                if guess.is_partial() {
                    return None;
                }
                slices.push(Slice {
                    axis,
                    coordinate,
                    guess,
                });
            }
            ranges[axis] = least..=sample.high(axis);
        }
        Some(slices)
    }
}

fn last_three_quarters(range: &RangeInclusive<i64>) -> RangeInclusive<i64> {
    range.start() + (size(range) / 4) as i64..=*range.end()
}

/// Where a term that is right on `core` starts to be so. Each axis in turn gets back as much of
/// its start as the term stays right on.
fn thresholds(sample: &BoxSample, mut core: Ranges, term: &Term) -> Vec<Threshold> {
    let mut probe = sample.topic.probe(term);
    let mut thresholds = Vec::new();
    for axis in sample.free_axes().into_iter().rev() {
        let mut least = sample.low(axis);
        core[axis] = sample.ranges[axis].clone();
        sample.part(core.clone()).all(|position, value| {
            if position[axis] >= least && probe.at(position) != Some(value.into()) {
                least = position[axis] + 1;
            }
            true
        });
        core[axis] = least..=sample.high(axis);
        if least > sample.low(axis) {
            thresholds.push(Threshold { axis, least });
        }
    }
    thresholds.reverse();
    thresholds
}

/// One guess for the whole sample, from the main one and those for the slices that it leaves out.
fn join(sample: &BoxSample, main: Guess, slices: &[Slice]) -> Guess {
    let mut whole = Guess {
        family: Family::Cases,
        thresholds: Vec::new(),
        ..main
    };
    for case in group(slices, |a, b| a.term == b.term).into_iter().rev() {
        let is_at = |&x: &i64| Term::coordinate(case.axis).equals(x);
        let applies = Term::any(case.coordinates.iter().map(is_at));
        whole.term = applies.choose(case.guess.term.clone(), whole.term);
        whole.bits += case.guess.bits + CASE_BITS;
        whole.is_formula &= case.guess.is_formula;
    }
    for case in group(slices, |a, b| a.words == b.words) {
        let name = sample.name(case.axis);
        let coordinates = list(case.coordinates, "or");
        whole.words += &format!(", and {} where {name} is {coordinates}", case.guess.words);
    }
    whole
}

fn group(slices: &[Slice], are_alike: fn(&Guess, &Guess) -> bool) -> Vec<SliceGroup<'_>> {
    let mut groups: Vec<SliceGroup> = Vec::new();
    for slice in slices {
        let fits = |group: &&mut SliceGroup| {
            group.axis == slice.axis && are_alike(group.guess, &slice.guess)
        };
        match groups.iter_mut().find(fits) {
            Some(group) => group.coordinates.push(slice.coordinate),
            None => groups.push(SliceGroup {
                axis: slice.axis,
                coordinates: vec![slice.coordinate],
                guess: &slice.guess,
            }),
        }
    }
    groups
}
