//! Values that depend on the digits of one number, in binary or decimal.

use pilebase_rules::ir::{Op, Unary};

use super::Guess;
use super::project::project;
use crate::pattern::sample::Sample;
use crate::pattern::term::Term;

pub(super) fn find(sample: &Sample) -> Vec<Guess> {
    let [axis] = sample.free_axes()[..] else {
        return Vec::new();
    };
    let n = Term::Coordinate(axis);
    let lowest_bit = n.clone().apply(Op::BitAnd, n.clone().call(Unary::Negate));
    let trailing_zeros = (lowest_bit - 1).apply(Op::Max, 0).call(Unary::Popcount);
    let features = [
        n.clone().call(Unary::Popcount),
        trailing_zeros,
        Term::DigitSum(n.into()),
    ];
    features
        .into_iter()
        .flat_map(|feature| project(sample, feature))
        .collect()
}
