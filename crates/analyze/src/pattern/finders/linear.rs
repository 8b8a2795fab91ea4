//! Bounds and congruences on a small linear form of the coordinates, or on their least or greatest.

use pilebase_rules::ir::{Op, Unary};

use super::Guess;
use super::project::project;
use crate::pattern::sample::{Sample, each_position};
use crate::pattern::term::Term;

pub(super) fn find(sample: &Sample) -> Vec<Guess> {
    let axes: Vec<Term> = sample
        .free_axes()
        .into_iter()
        .map(Term::Coordinate)
        .collect();
    let largest = match axes.len() {
        0 | 1 => return Vec::new(),
        2 => 4,
        3 => 2,
        4 | 5 => 1,
        _ => 0,
    };
    let mut features = Vec::new();
    each_position(&vec![-largest..=largest; axes.len()], |weights| {
        let common = weights
            .iter()
            .try_fold(0, |common, &weight| Op::Gcd.apply(common, weight));
        if common == Ok(1)
            && weights
                .iter()
                .find(|&&weight| weight != 0)
                .is_some_and(|&first| first > 0)
        {
            let form = form(weights, &axes);
            if weights.iter().any(|&weight| weight < 0) {
                features.push(form.clone().call(Unary::Abs));
            }
            features.push(form);
        }
        true
    });
    let fold = |op| Term::fold(op, &axes);
    features.extend([
        fold(Op::Add),
        fold(Op::Min),
        fold(Op::Max),
        fold(Op::Max) - fold(Op::Min),
    ]);
    // A period of the greatest common divisor is one of the coordinates, and plainer said so.
    let coprime = project(sample, fold(Op::Gcd))
        .into_iter()
        .filter(|guess| guess.kind == "bound");
    features
        .into_iter()
        .flat_map(|feature| project(sample, feature))
        .chain(coprime)
        .collect()
}

/// The weighted sum, with what is added before what is taken away.
pub(super) fn form(weights: &[i64], terms: &[Term]) -> Term {
    let side = |sign: i64| {
        let weighted = weights
            .iter()
            .zip(terms)
            .filter(move |(weight, _)| weight.signum() == sign);
        weighted.map(|(weight, term)| Term::from(weight.abs()) * term.clone())
    };
    side(-1).fold(
        side(1).fold(Term::from(0), |sum, term| sum + term),
        |sum, term| sum - term,
    )
}
