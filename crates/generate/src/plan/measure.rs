//! Finding a measure that falls with each of some moves: the axes in an order, perhaps after a
//! linear form of them.

use std::cmp::Ordering;

use pilebase_rules::linear::Linear;

use super::frame::Step;
use super::skew::Skew;

/// The most linear forms that are tried, and the greatest weight in any.
const FORMS: u64 = 1 << 15;
const MAX_WEIGHT: i64 = 12;
/// So many of those under which no move rises are tried with the axes after them.
const FINALISTS: usize = 8;
/// Changes past this take no part in a form, which keeps its sums within 64 bits.
const MAX_FALL: u64 = 1 << 52;

/// How much each coordinate falls in one move.
pub(super) type Fall = Vec<i64>;

pub(super) struct Measure {
    pub skew: Skew,
    pub order: Vec<Step>,
    /// Whether every move falls in it. If not, it is the order that the fewest go against.
    pub fits: bool,
}

/// The plainest measure in which these moves fall, on axes of these sizes.
pub(super) fn find(mut falls: Vec<Fall>, sizes: &[u64]) -> Measure {
    falls.sort_unstable();
    falls.dedup();
    let plain = after(Skew::default(), &falls, sizes.len());
    if plain.fits
        || falls
            .iter()
            .flatten()
            .any(|fall| fall.unsigned_abs() > MAX_FALL)
    {
        return plain;
    }
    let never_rises = |weights: &Vec<i64>| falls.iter().all(|fall| weigh(weights, fall) >= 0);
    let finalists = forms(sizes.len()).filter(never_rises).take(FINALISTS);
    let mut skewed =
        finalists.map(|weights| after(Skew::towards(weights, sizes), &falls, sizes.len()));
    skewed.find(|measure| measure.fits).unwrap_or(plain)
}

fn weigh(weights: &[i64], fall: &[i64]) -> i64 {
    weights.iter().zip(fall).map(|(a, b)| a * b).sum()
}

/// The weights of forms on several axes, the lightest first. The total comes before all.
fn forms(axes: usize) -> impl Iterator<Item = Vec<i64>> {
    let count = move |most: i64| (2 * most as u64 + 1).saturating_pow(axes as u32);
    let with_heaviest = move |most: i64| {
        let base = 2 * most as u64 + 1;
        let weights = move |number: u64| {
            let digit = |axis| (number / base.pow(axis as u32) % base) as i64 - most;
            (0..axes).map(digit).collect::<Vec<i64>>()
        };
        let is_new = move |weights: &Vec<i64>| weights.iter().any(|own| own.abs() == most);
        (0..count(most)).map(weights).filter(is_new)
    };
    let heaviest = (1..=MAX_WEIGHT).take_while(move |&most| count(most) <= FORMS);
    let totals = [vec![1; axes], vec![-1; axes]];
    let all = totals.into_iter().chain(heaviest.flat_map(with_heaviest));
    all.filter(|weights| weights.iter().filter(|&&own| own != 0).count() > 1)
}

/// The best order of the axes after a skew. Each next axis is the one that the fewest moves go
/// against, among those that leave the earlier ones alone.
fn after(skew: Skew, falls: &[Fall], axes: usize) -> Measure {
    let forms = skew.forms(axes);
    let skewed = |fall: &Fall| {
        forms
            .iter()
            .map(|form: &Linear| form.wrapping(fall))
            .collect()
    };
    let mut ties: Vec<Fall> = falls.iter().map(skewed).collect();
    let mut left: Vec<usize> = (0..axes).collect();
    let (mut order, mut fits) = (Vec::new(), true);
    while let Some((step, against)) = least_opposed(&left, &ties) {
        fits &= against == 0;
        ties.retain(|fall| fall[step.axis] == 0);
        left.retain(|&axis| axis != step.axis);
        order.push(step);
    }
    let fits = fits && ties.is_empty();
    Measure { skew, order, fits }
}

fn least_opposed(axes: &[usize], falls: &[Fall]) -> Option<(Step, usize)> {
    let with_opposition = |axis: usize, descending| {
        let wrong = if descending {
            Ordering::Greater
        } else {
            Ordering::Less
        };
        let against = falls.iter().filter(|fall| fall[axis].cmp(&0) == wrong);
        (Step { axis, descending }, against.count())
    };
    let both_ways =
        |&axis: &usize| [false, true].map(|descending| with_opposition(axis, descending));
    axes.iter()
        .flat_map(both_ways)
        .min_by_key(|&(_, against)| against)
}
