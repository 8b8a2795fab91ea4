//! Values that depend on the sum of the digits of one number, in binary or decimal.

use pilebase_rules::ir::Unary;

use super::project::project_each;
use crate::pattern::guess::Guess;
use crate::pattern::sample::BoxSample;
use crate::pattern::term::Term;

/// The sum of digits is the number itself modulo 9, so a bound on it mimics that period for a while.
/// It must not be the simpler of the two.
const DIGIT_SUM_BITS: f64 = 8.0;

pub(super) fn find(sample: &BoxSample) -> Vec<Guess> {
    let [axis] = sample.free_axes()[..] else {
        return Vec::new();
    };
    let n = || Term::coordinate(axis);
    let features = [
        n().call(Unary::Popcount),
        n().digit_sum().priced(DIGIT_SUM_BITS),
    ];
    project_each(sample, features)
}
