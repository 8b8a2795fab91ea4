//! Values that depend on the digits of one number, in binary or decimal.

use pilebase_rules::ir::{Op, Unary};

use super::project::project_each;
use crate::pattern::guess::Guess;
use crate::pattern::sample::BoxSample;
use crate::pattern::term::Term;

pub(super) fn find(sample: &BoxSample) -> Vec<Guess> {
    let [axis] = sample.free_axes()[..] else {
        return Vec::new();
    };
    let n = || Term::coordinate(axis);
    // 12 is 1100 in binary. Its lowest bit is 100, and one less has a one for each trailing zero.
    let lowest_bit = n().apply(Op::BitAnd, n().call(Unary::Negate));
    let trailing_zeros = (lowest_bit - 1).apply(Op::Max, 0).call(Unary::Popcount);
    let features = [n().call(Unary::Popcount), trailing_zeros, n().digit_sum()];
    project_each(sample, features)
}
