//! Linear equalities, such as `b == 17 * a + 5` or `a == b and c == d`, found by solving for them.
//!
//! At first every coordinate is taken to be constant, which is one equality for each. A point that
//! breaks some of them uses one up, to put the others right.

use std::cmp::Reverse;

use num_integer::gcd;
use pilebase_rules::ir::Op;

use crate::pattern::evidence::MAX_EXCEPTIONS;
use crate::pattern::guess::{Family, Guess};
use crate::pattern::sample::{BoxSample, Sample, SetSide};
use crate::pattern::term::Term;

/// The cells whose values are solved for. Sets use the whole sample, since their members are few.
const VALUE_CELLS: usize = 1 << 12;
/// This puts `b == 2 * a + 1` before the bound `2 * a - b == -1`, which is as long.
const PLAINER_BITS: f64 = 0.25;

/// `weights · point == constant`.
#[derive(PartialEq)]
struct Equality {
    /// The coordinate that it settles. Its weight is positive, and in the other equalities 0.
    own: usize,
    weights: Vec<i64>,
    constant: i64,
}

pub(super) fn find(sample: &BoxSample) -> Vec<Guess> {
    let free = sample.free_axes().into_iter();
    let axes: Vec<Term> = free.map(Term::coordinate).collect();
    if axes.len() < 2 {
        return Vec::new();
    }
    let mut choices = vec![axes.clone()];
    if axes.len() == 2 {
        // A line and its mirror image are one line in these.
        choices.push(vec![Term::fold(Op::Min, &axes), Term::fold(Op::Max, &axes)]);
    }
    let guess = if sample.topic.is_set() {
        of_set
    } else {
        of_values
    };
    let guesses = choices.iter().filter_map(|numbers| guess(sample, numbers));
    guesses.collect()
}

/// The equalities between some numbers that hold on the smaller side of a set.
fn of_set(sample: &BoxSample, numbers: &[Term]) -> Option<Guess> {
    let count = |wanted: u32| sample.values.iter().filter(|&&it| it == wanted).count();
    let side = SetSide::of((count(1) <= count(0)).into());
    // The positions that meet an equality have at most one in each line along some axis.
    let shortest = sample
        .free_axes()
        .into_iter()
        .map(|axis| sample.high(axis) - sample.low(axis) + 1)
        .min()?;
    let most = 2 * sample.values.len() / shortest as usize + MAX_EXCEPTIONS;
    if count(0).min(count(1)) > most {
        return None;
    }
    let mut points = points(sample, numbers, |value| side.has(value))?;
    for point in &mut points {
        point.pop();
    }
    let tests = solve(points)?.into_iter().map(|it| it.test(numbers));
    // The table's own `where`, or the user's, may be an equality too.
    let tests = tests.filter(|test| !holds_everywhere(sample, test));
    let test = tests.reduce(Term::and)?;
    let words = format!(
        "are {}those where {}",
        side.prefix(),
        sample.topic.spell(&test)
    );
    let mut guess = Guess::new(Family::Linear, words, side.set_from(test));
    guess.bits -= PLAINER_BITS;
    Some(guess)
}

/// The value as a linear function of some numbers.
fn of_values(sample: &BoxSample, numbers: &[Term]) -> Option<Guess> {
    let points = points(&sample.corner(VALUE_CELLS), numbers, |_| true)?;
    let equality = solve(points)?
        .into_iter()
        .find(|it| it.own == numbers.len())?;
    let (&divisor, weights) = equality.weights.split_last()?;
    let weights: Vec<i64> = weights.iter().map(|weight| -weight).collect();
    if weights.iter().all(|&weight| weight == 0) {
        return None;
    }
    let term = (Term::weighted_sum(&weights, numbers) + equality.constant) / divisor;
    let words = format!("equal {}", sample.topic.spell(&term));
    Some(Guess::new(Family::Linear, words, term))
}

/// The numbers and then the value, at each position whose value is wanted.
fn points(
    sample: &BoxSample,
    numbers: &[Term],
    is_wanted: impl Fn(u32) -> bool,
) -> Option<Vec<Vec<i64>>> {
    let mut probes: Vec<_> = numbers.iter().map(|it| sample.topic.probe(it)).collect();
    let mut points = Vec::new();
    sample.all(|position, value| {
        if is_wanted(value) {
            let numbers = probes.iter_mut().map(|probe| probe.at(position));
            points.push(numbers.chain([Some(value.into())]).collect::<Option<_>>());
        }
        true
    });
    points.into_iter().collect()
}

fn holds_everywhere(sample: &BoxSample, test: &Term) -> bool {
    let mut probe = sample.topic.probe(test);
    sample.all(|position, _| probe.at(position) == Some(1))
}

/// The most equalities that hold of all the points but a few of the lowest.
fn solve(mut points: Vec<Vec<i64>>) -> Option<Vec<Equality>> {
    points.sort_by_key(|point| Reverse(point.iter().map(|&x| i128::from(x)).sum::<i128>()));
    points.dedup();
    let skipped = MAX_EXCEPTIONS.min(points.len() / 3);
    let fitted = &points[..points.len() - skipped];
    let (first, others) = fitted.split_first()?;

    let constant = |own| Equality::of_constant(own, first);
    let mut equalities: Vec<Equality> = (0..first.len()).map(constant).collect();
    for point in others {
        admit(&mut equalities, point)?;
    }
    // Some points lie on a line only because they are two, or on a plane because they are three.
    let dimension = first.len() - equalities.len();
    (dimension > 0 && points.len() > dimension + 1).then_some(equalities)
}

/// Weakens the equalities until they hold at a point; `None` if none is left, or on overflow.
fn admit(equalities: &mut Vec<Equality>, point: &[i64]) -> Option<()> {
    let Some(broken) = equalities.iter().position(|it| it.error(point) != Some(0)) else {
        return Some(());
    };
    let spent = equalities.remove(broken);
    for equality in equalities.iter_mut() {
        equality.correct(&spent, point)?;
    }
    (!equalities.is_empty()).then_some(())
}

impl Equality {
    /// That one coordinate is what it is at a point.
    fn of_constant(own: usize, point: &[i64]) -> Equality {
        Equality {
            own,
            weights: (0..point.len()).map(|at| (at == own).into()).collect(),
            constant: point[own],
        }
    }

    /// By how much the sum exceeds the constant at a point.
    fn error(&self, point: &[i64]) -> Option<i64> {
        let mut sum = self.constant.checked_neg()?;
        for (weight, &x) in self.weights.iter().zip(point) {
            sum = sum.checked_add(weight.checked_mul(x)?)?;
        }
        Some(sum)
    }

    /// Takes away the multiple of another equality that cancels its error at a point.
    fn correct(&mut self, other: &Equality, point: &[i64]) -> Option<()> {
        let (error, other_error) = (self.error(point)?, other.error(point)?);
        let kept = other_error.checked_abs()?;
        let taken = error.checked_mul(other_error.signum())?;
        let combine = |a: i64, b: i64| {
            let sum = a.checked_mul(kept)?.checked_sub(b.checked_mul(taken)?)?;
            // The least number has no opposite, which the other side of `==` needs.
            (sum != i64::MIN).then_some(sum)
        };
        for (weight, &theirs) in self.weights.iter_mut().zip(&other.weights) {
            *weight = combine(*weight, theirs)?;
        }
        self.constant = combine(self.constant, other.constant)?;

        let common = self.weights.iter().copied().fold(self.constant, gcd);
        self.weights.iter_mut().for_each(|weight| *weight /= common);
        self.constant /= common;
        Some(())
    }

    /// With the positive weights on one side and the rest on the other, as people write them:
    /// `b == 2 * a + 1`, but `a + b == c`.
    fn test(&self, numbers: &[Term]) -> Term {
        let side = |sign: i64| {
            let weights: Vec<i64> = self.weights.iter().map(|it| (sign * it).max(0)).collect();
            Term::weighted_sum(&weights, numbers)
        };
        let is_sum = self.constant == 0
            && self.weights[self.own] == 1
            && self.weights.iter().all(|it| it.abs() <= 1);
        if is_sum {
            return side(-1).equals(side(1));
        }
        side(1).equals(side(-1) + self.constant)
    }
}
