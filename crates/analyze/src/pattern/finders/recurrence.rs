//! Thinning sequences whose members follow a linear recurrence, such as `x(k) = x(k-1) + x(k-4)`.

use pilebase::position::FEW_AXES;

use crate::pattern::guess::{Family, Guess, commas};
use crate::pattern::sample::{Series, SetSide, points, size};
use crate::pattern::term::{Probe, Term, number_bits};

/// The members in the table that a recurrence must give, beyond those that set it going. One of
/// them only tells its constant, and so is not needed if that is 0.
const PREDICTED: usize = 4;
/// How many of them must be in the sample.
const FITTED: usize = 2;
/// The members that a finding lists at least.
const LISTED: usize = 4;
/// A few members fit many recurrences. So many of the simplest are put to the test.
const MOST_GUESSES: usize = 4;
/// The largest factor in `x(k) = factor * x(k-1)`.
const LARGEST_FACTOR: i64 = 16;
/// The furthest back that `x(k-1) + x(k-lag)` may reach. Take-away games have such recurrences.
const LONGEST_LAG: usize = 16;
/// The most members that are worked out.
const MOST_MEMBERS: usize = 1 << 20;
/// The bits that choose a recurrence over other patterns.
const FORM_BITS: f64 = 2.0;

// A recurrence is spelled as a term whose axes are the earlier members.
const _: () = assert!(LONGEST_LAG <= FEW_AXES);

/// Each member is a weighted sum of those before it, plus a constant.
struct Recurrence<'a> {
    /// For the nearest member first.
    weights: &'a [i64],
    constant: i64,
    /// The first members, which it does not predict.
    seeds: &'a [i64],
}

pub(super) fn find(series: &Series) -> Vec<Guess> {
    let Some(axis) = series.axis.filter(|_| series.topic.is_set()) else {
        return Vec::new();
    };
    let side = series.minority();
    let places = series.places(side);
    if places.len() <= FITTED || !are_sparse(&places, series.high()) {
        return Vec::new();
    }
    let mut guesses = Vec::new();
    for weights in choices_of_weights() {
        if let Some(recurrence) = Recurrence::fit(&weights, &places)
            && let Some(members) = recurrence.continued(&places, axis.reach)
            && recurrence.is_testable(&places, &members)
            && are_sparse(&members, axis.reach)
            && gaps_widen(&members)
        {
            guesses.push(recurrence.guess(series, side, &members));
        }
    }
    guesses.sort_by(|a, b| a.bits.total_cmp(&b.bits));
    guesses.truncate(MOST_GUESSES);
    guesses
}

fn choices_of_weights() -> Vec<Vec<i64>> {
    let mut choices: Vec<Vec<i64>> = (2..=LARGEST_FACTOR).map(|factor| vec![factor]).collect();
    for lag in 2..=LONGEST_LAG {
        let mut weights = vec![0; lag];
        weights[0] = 1;
        weights[lag - 1] = 1;
        choices.push(weights);
    }
    for (order, largest) in [(2, 18), (3, 4), (4, 2)] {
        let all = points(-largest..=largest, order).into_iter();
        choices.extend(all.filter(|weights| weights[order - 1] != 0));
    }
    choices
}

/// The weighted sum of the last members; `None` if it overflows.
fn weigh(weights: &[i64], members: &[i64]) -> Option<i64> {
    let mut sum = 0i64;
    for (weight, &member) in weights.iter().zip(members.iter().rev()) {
        sum = sum.checked_add(weight.checked_mul(member)?)?;
    }
    Some(sum)
}

/// Whether the members up to `end` are about as few as the squares. Even gaps are a period's business.
fn are_sparse(members: &[i64], end: i64) -> bool {
    members.len().saturating_pow(2) / 8 <= size(&(members[0]..=end))
}

/// Whether the last gap is more than twice the first.
fn gaps_widen(members: &[i64]) -> bool {
    let last = members.len() - 1;
    members[last] - members[last - 1] > 2 * (members[1] - members[0])
}

impl<'a> Recurrence<'a> {
    /// The recurrence with these weights that predicts all but the first few of `places`.
    fn fit(weights: &'a [i64], places: &'a [i64]) -> Option<Recurrence<'a>> {
        let excess = |at: usize| places[at].checked_sub(weigh(weights, &places[..at])?);
        let constant = excess(places.len() - 1)?;
        let predicted = (weights.len()..places.len())
            .rev()
            .take_while(|&at| excess(at) == Some(constant))
            .count();
        let seeds = &places[..places.len() - predicted];
        let most_seeds = 2 * weights.len() + 2;
        if predicted < FITTED || seeds.len() > most_seeds {
            return None;
        }
        Some(Recurrence {
            weights,
            constant,
            seeds,
        })
    }

    /// `places` and the members after them, up to `reach`; `None` if they fall or are too many.
    fn continued(&self, places: &[i64], reach: i64) -> Option<Vec<i64>> {
        let mut members = places.to_vec();
        while let Some(next) = self.next_after(&members)
            && next <= reach
        {
            if next <= members[members.len() - 1] || members.len() == MOST_MEMBERS {
                return None;
            }
            members.push(next);
        }
        Some(members)
    }

    /// Whether the table has enough `members` to bear it out, and some beyond the sample's `places`.
    fn is_testable(&self, places: &[i64], members: &[i64]) -> bool {
        let needed = PREDICTED - usize::from(self.constant == 0);
        members.len() > places.len() && members.len() >= self.seeds.len() + needed
    }

    fn next_after(&self, members: &[i64]) -> Option<i64> {
        weigh(self.weights, members)?.checked_add(self.constant)
    }

    fn guess(&self, series: &Series, side: SetSide, members: &[i64]) -> Guess {
        let order = self.weights.len();
        let earlier: Vec<Term> = (0..order).map(Term::coordinate).collect();
        let names: Vec<String> = (1..=order).map(|lag| format!("x(k-{lag})")).collect();
        let rule = Term::weighted_sum(self.weights, &earlier) + self.constant;
        let words = format!(
            "are {}{} = {}, ... by the recurrence x(k) = {}",
            side.prefix(),
            series.name(),
            commas(&members[..self.seeds.len().max(LISTED)]),
            rule.spell(&names)
        );
        let formula = self.geometric(&series.variable);
        let is_formula = formula.is_some();
        let test = formula.unwrap_or_else(|| series.variable.clone().among(members));
        let seed_bits: f64 = self.seeds.iter().copied().map(number_bits).sum();
        Guess {
            is_formula,
            bits: FORM_BITS + rule.bits() + seed_bits,
            ..Guess::new(Family::Sequence, words, side.set_from(test))
        }
    }

    /// A formula for `x(k) = base * x(k-1) + constant`, under which `(base - 1) * x + constant` is
    /// multiplied by `base` at each step. The language has none for longer recurrences.
    fn geometric(&self, variable: &Term) -> Option<Term> {
        let &[base] = self.weights else {
            return None;
        };
        let (&last_seed, earlier_seeds) = self.seeds.split_last()?;
        let common = num_integer::gcd(base - 1, self.constant);
        let scale = |x: Term| Term::from((base - 1) / common) * x + self.constant / common;

        let first = Probe::on_coordinates(&scale(last_seed.into())).at(&[])?;
        if first <= 0 {
            return None;
        }
        let scaled = || scale(variable.clone());
        let mut is_later = (scaled() / first).among_powers_of(base);
        if first > 1 {
            is_later = (scaled() % first).equals(0).and(is_later);
        }
        let is_earlier = earlier_seeds.iter().map(|&x| variable.clone().equals(x));
        Some(Term::any(is_earlier).or(is_later))
    }
}
