//! The finders, a file for each kind of pattern.
//!
//! To add one, write a function from a [`Series`], a [`BoxSample`] or a [`BagSample`] to
//! [`Guess`]es, and list it below. Exceptions, the check against the table, the weight of evidence
//! and the claim are not its concern.
//!
//! # How far they look
//!
//! | What | At most |
//! | --- | --- |
//! | Positions that guesses come from | 4,194,304 on one axis; 262,144 on several; about 32,768 bags |
//! | A period on one axis | Half the low part. It must hold over the last quarter of that, or more. |
//! | A period along each of several axes; a slanted step | 128; 32. Neither passes half the low part's side. |
//! | A period that a sequence breaks | 16 |
//! | The shift of a named sequence; the base of its powers | 2; 10 |
//! | The base of trailing zeros, in `n`, `n + 1` or `n - 1` | 16 |
//! | A number whose prime factors are counted or ranked | 2^32 |
//! | Positions on which an automaton is observed | 2^26, and no bags |
//!
//! So memory does not grow with the table, and a guess that fits costs one pass over it. Only a
//! recurrence of order 1, and a slope that is a quadratic irrational, can be said as a claim.

mod arithmetic;
mod bags;
mod beatty;
mod bounds;
mod cases;
mod congruence;
mod digits;
mod equalities;
mod linear;
mod lookup;
mod named;
mod nim;
mod overlay;
mod period;
mod project;
mod recurrence;
mod slope;
mod wedges;

pub(super) use period::least_period;

use super::guess::{Candidate, Guess};
use super::sample::{BagSample, BoxSample, Sample, Series};

/// Finders for values that depend on one number. They are given the axis of a one-axis table, and
/// whatever else turns out to settle the values, such as `abs(x - y)` or `sum(piles)`.
const ON_SERIES: [fn(&Series) -> Vec<Guess>; 6] = [
    period::find,
    bounds::find,
    named::find,
    recurrence::find,
    overlay::find,
    beatty::sequence,
];

/// Finders for coordinates.
const ON_BOXES: [fn(&BoxSample) -> Vec<Guess>; 9] = [
    congruence::find,
    linear::find,
    equalities::find,
    wedges::find,
    nim::on_axes,
    digits::find,
    arithmetic::find,
    beatty::pairs,
    beatty::cone,
];

/// Finders for bags.
const ON_BAGS: [fn(&BagSample) -> Vec<Guess>; 2] = [nim::in_bags, bags::find];

/// The cells that finders for coordinates get, and that guesses are first tried on.
const TRIAL_CELLS: usize = 1 << 18;
/// Guesses of one family are mostly one pattern in several spellings, so a few are enough.
const OF_A_FAMILY: usize = 6;

/// The guesses that fit, simplest first. Those that leave part of the table out come last.
pub(super) fn in_box(sample: &BoxSample) -> Vec<Candidate> {
    let corner = sample.corner(TRIAL_CELLS);
    let mut candidates = without_cases(sample, &corner);
    candidates.extend(cases::find(&corner).and_then(|guess| guess.try_on(&corner)));
    candidates.sort_by(|a, b| a.bits.total_cmp(&b.bits));
    candidates.sort_by_key(|candidate| candidate.guess.is_partial());
    candidates
}

/// The guesses that fit with a slope that is only a number, simplest first.
pub(super) fn unnamed_slopes(sample: &BoxSample) -> Vec<Candidate> {
    rank(beatty::unnamed(sample), &sample.corner(TRIAL_CELLS))
}

/// The guesses that fit, simplest first.
pub(super) fn in_bags(sample: &BagSample) -> Vec<Candidate> {
    let guesses = ON_BAGS.iter().flat_map(|find| find(sample));
    rank(guesses.collect(), sample)
}

/// The guesses of every finder but [`cases`] that fit `corner`, which is the start of `sample`.
fn without_cases(sample: &BoxSample, corner: &BoxSample) -> Vec<Candidate> {
    let mut guesses = match sample.series() {
        Some(series) => on_series(&series),
        None => Vec::new(),
    };
    guesses.extend(ON_BOXES.iter().flat_map(|find| find(corner)));
    rank(guesses, corner)
}

fn on_series(series: &Series) -> Vec<Guess> {
    ON_SERIES.iter().flat_map(|find| find(series)).collect()
}

/// Tries guesses on a sample, and gives those that fit, simplest first.
fn rank(mut guesses: Vec<Guess>, sample: &impl Sample) -> Vec<Candidate> {
    guesses.sort_by(|a, b| a.bits.total_cmp(&b.bits));
    let mut ranked: Vec<Candidate> = Vec::new();
    for guess in guesses {
        let is_simpler =
            |other: &&Candidate| other.guess.family == guess.family && other.bits <= guess.bits;
        let is_surplus = ranked.iter().filter(is_simpler).count() >= OF_A_FAMILY;
        if is_surplus || ranked.iter().any(|other| other.guess.is_same_as(&guess)) {
            continue;
        }
        ranked.extend(guess.try_on(sample));
    }
    ranked.sort_by(|a, b| a.bits.total_cmp(&b.bits));
    ranked
}
