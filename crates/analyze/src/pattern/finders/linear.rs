//! Bounds and congruences on a small linear form of the coordinates, or on their least or greatest.

use pilebase_rules::ir::{Op, Unary};

use super::project::project_each;
use crate::pattern::guess::{Family, Guess};
use crate::pattern::sample::{BoxSample, HOLE, points};
use crate::pattern::term::Term;

pub(super) fn find(sample: &BoxSample) -> Vec<Guess> {
    let axes: Vec<Term> = sample
        .free_axes()
        .into_iter()
        .map(Term::coordinate)
        .collect();
    if axes.len() < 2 {
        return project_each(sample, step_count(sample));
    }
    let fold = |op| Term::fold(op, &axes);
    let mut features = linear_forms(&axes);
    features.extend([
        fold(Op::Add),
        fold(Op::Min),
        fold(Op::Max),
        fold(Op::Max) - fold(Op::Min),
    ]);
    let mut guesses = project_each(sample, features);

    // A period of the greatest common divisor is one of the coordinates, and plainer said so.
    let of_gcd = project_each(sample, [fold(Op::Gcd)]);
    guesses.extend(
        of_gcd
            .into_iter()
            .filter(|guess| guess.family == Family::Bound),
    );
    guesses
}

/// The only axis over the even spacing of its positions, as when only odd piles are asked about.
fn step_count(sample: &BoxSample) -> Option<Term> {
    let [axis] = sample.free_axes()[..] else {
        return None;
    };
    let places = (0..)
        .zip(&sample.values)
        .filter(|&(_, &value)| value != HOLE);
    let spacing: i64 = places.map(|(at, _)| at).fold(0, num_integer::gcd);
    (spacing > 1).then(|| Term::coordinate(axis) / spacing)
}

/// The weighted sums of the axes, and the absolute values of those that subtract.
fn linear_forms(axes: &[Term]) -> Vec<Term> {
    // This keeps the choices of weights to a few hundred.
    let largest = match axes.len() {
        2 => 4,
        3 => 2,
        4 | 5 => 1,
        _ => return Vec::new(),
    };
    let mut forms = Vec::new();
    for weights in points(-largest..=largest, axes.len()) {
        if !is_in_lowest_terms(&weights) {
            continue;
        }
        let form = Term::weighted_sum(&weights, axes);
        if weights.iter().any(|&weight| weight < 0) {
            forms.push(form.clone().call(Unary::Abs));
        }
        forms.push(form);
    }
    forms
}

/// Whether the weights have no common factor and start positive. Their multiples tell no more.
fn is_in_lowest_terms(weights: &[i64]) -> bool {
    let common = weights.iter().copied().fold(0, num_integer::gcd);
    let leading = weights.iter().find(|&&weight| weight != 0);
    common == 1 && leading.is_some_and(|&weight| weight > 0)
}
