//! Two axes whose values repeat along a slanted step, as where each move takes from both piles.
//!
//! The line of that step splits the plane into two wedges. Each has the periods of the edge that
//! play there ends on, and a narrow band between them has values of its own.

use std::ops::RangeInclusive;

use num_integer::gcd;

use super::congruence;
use super::lookup::lookup;
use super::project::project;
use crate::pattern::guess::{Family, Guess};
use crate::pattern::sample::{BoxSample, HOLE, Sample, size};
use crate::pattern::term::Term;

/// The longest step on either axis.
const LONGEST_STEP: i64 = 32;
/// The cells searched.
const CELLS: usize = 1 << 14;
/// A wedge's periods are sought beyond this share of the way from the line to the far corner.
const MARGIN: i64 = 3;
/// Coordinates up to this cannot overflow when they are weighted by a step.
const LARGEST: u64 = 1 << 40;

/// A step on two axes that changes no value.
#[derive(Clone, Copy)]
struct Slant {
    axes: [usize; 2],
    step: [i64; 2],
}

pub(super) fn find(sample: &BoxSample) -> Vec<Guess> {
    let [a, b] = sample.free_axes()[..] else {
        return Vec::new();
    };
    if [a, b]
        .iter()
        .any(|&axis| sample.low(axis).unsigned_abs() > LARGEST)
    {
        return Vec::new();
    }
    let sample = sample.corner(CELLS);
    Vec::from_iter(Slant::shortest(&sample, [a, b]).and_then(|slant| slant.guess(&sample)))
}

impl Slant {
    fn shortest(sample: &BoxSample, axes: [usize; 2]) -> Option<Slant> {
        let [across, down] =
            axes.map(|axis| LONGEST_STEP.min(size(&sample.ranges[axis]) as i64 / 2));
        let mut steps: Vec<[i64; 2]> = (1..=across)
            .flat_map(|a| (1..=down).map(move |b| [a, b]))
            .collect();
        steps.sort_by_key(|[a, b]| a + b);
        let mut slants = steps.into_iter().map(|step| Slant { axes, step });
        slants.find(|slant| slant.keeps_values(sample))
    }

    fn keeps_values(&self, sample: &BoxSample) -> bool {
        let mut next = Vec::new();
        sample.all(|position, value| {
            position.clone_into(&mut next);
            next[self.axes[0]] += self.step[0];
            next[self.axes[1]] += self.step[1];
            sample.get(&next).is_none_or(|there| there == value)
        })
    }

    /// How many points of the grid one step passes: 4 for (4, 4), and 1 for (3, 4).
    fn phases(self) -> i64 {
        gcd(self.step[0], self.step[1])
    }

    /// The weights of the linear form that the step does not change.
    fn weights(self) -> [i64; 2] {
        [self.step[1] / self.phases(), -self.step[0] / self.phases()]
    }

    /// That form at a position, which tells how far it is from the line, and on which side.
    fn offset(self, position: &[i64]) -> i64 {
        let [first, second] = self.weights();
        first * position[self.axes[0]] + second * position[self.axes[1]]
    }

    fn offset_term(self) -> Term {
        Term::weighted_sum(&self.weights(), &self.axes.map(Term::coordinate))
    }

    fn guess(self, sample: &BoxSample) -> Option<Guess> {
        let (above, last) = self.wedge(sample, 1)?;
        let (below, first) = self.wedge(sample, -1)?;
        let offset = || self.offset_term();
        let mut term = below.term;
        if first <= last {
            let band = self.band(sample, first..=last)?;
            term = offset().at_most(first - 1).choose(term, band);
        }
        let is_above = offset().at_least(last + 1);
        let words = format!(
            "repeat when {} gains {} and {} gains {}",
            sample.name(self.axes[0]),
            self.step[0],
            sample.name(self.axes[1]),
            self.step[1]
        );
        Some(Guess::new(
            Family::Cases,
            words,
            is_above.choose(above.term, term),
        ))
    }

    /// The periods on the side where the offset has this sign, and the offset furthest that way
    /// at which they fail.
    fn wedge(self, sample: &BoxSample, sign: i64) -> Option<(Guess, i64)> {
        let distance = |position: &[i64]| sign * self.offset(position);
        let start = distance(&sample.origin());
        let furthest = greatest(sample, |position, _| Some(distance(position)))?;
        let margin = start + (furthest - start) / MARGIN;
        let guess = congruence::guess(&sample.only(|position| distance(position) > margin))?;

        let mut probe = sample.topic.probe(&guess.term);
        let last_failure = greatest(sample, |position, value| {
            (probe.at(position) != Some(value.into())).then(|| distance(position))
        })?;
        (last_failure <= margin).then_some((guess, sign * last_failure))
    }

    /// The values at some offsets, by the offset and the phase of the step.
    fn band(self, sample: &BoxSample, offsets: RangeInclusive<i64>) -> Option<Term> {
        let phases = self.phases();
        let phase = Term::coordinate(self.axes[0]) / (self.step[0] / phases) % phases;
        let index = if offsets.start() == offsets.end() {
            phase
        } else {
            Term::from(phases) * self.offset_term() + phase
        };
        let band = sample.only(|position| offsets.contains(&self.offset(position)));
        let by_index = project(&band, &index)?;
        let known = |&value: &u32| (value != HOLE).then_some(i64::from(value));
        let values: Vec<i64> = by_index.values.iter().map(known).collect::<Option<_>>()?;
        Some(lookup(sample.topic, &index, by_index.low, &values))
    }
}

/// The greatest number that any position gives.
fn greatest(sample: &BoxSample, mut number: impl FnMut(&[i64], u32) -> Option<i64>) -> Option<i64> {
    let mut greatest = None;
    sample.all(|position, value| {
        greatest = greatest.max(number(position, value));
        true
    });
    greatest
}
