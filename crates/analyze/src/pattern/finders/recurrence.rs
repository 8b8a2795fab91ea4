//! Thinning sequences whose members follow a linear recurrence, such as `x(k) = x(k-1) + x(k-4)`.

use pilebase_rules::ir::Op;

use super::Guess;
use super::linear::form;
use crate::pattern::sample::{Line, each_position};
use crate::pattern::term::{Listing, Term, number_bits};

/// The members that a recurrence must predict, beyond those that set it going.
const PREDICTED: usize = 4;
/// The furthest back that `x(k-1) + x(k-lag)` may reach. Take-away games have such recurrences.
const LONGEST_LAG: usize = 16;
/// The most members that are worked out.
const MOST: usize = 1 << 20;

pub(super) fn find(line: &Line) -> Vec<Guess> {
    if !line.sample.is_set || line.axis().is_none() {
        return Vec::new();
    }
    let (members, places) = line.minority();
    // Even gaps are a period's business.
    if places.len() <= PREDICTED || places.len().saturating_pow(2) > 8 * line.values.len() {
        return Vec::new();
    }
    let mut all: Vec<Vec<i64>> = (2..=16).map(|factor| vec![factor]).collect();
    all.extend((2..=LONGEST_LAG).map(|lag| {
        (1..=lag)
            .map(|back| (back == 1 || back == lag).into())
            .collect()
    }));
    for (order, largest) in [(2, 18), (3, 4), (4, 2)] {
        each_position(&vec![-largest..=largest; order], |weights| {
            all.extend((weights[order - 1] != 0).then(|| weights.to_vec()));
            true
        });
    }
    let guesses = all
        .iter()
        .filter_map(|weights| fit(line, members, &places, weights));
    guesses
        .min_by(|a, b| a.bits.total_cmp(&b.bits))
        .into_iter()
        .collect()
}

/// The guess that each of `places` is the weighted sum of those before it, nearest first, and a constant.
fn fit(line: &Line, members: bool, places: &[i64], weights: &[i64]) -> Option<Guess> {
    let weigh = |before: &[i64]| {
        weights
            .iter()
            .zip(before.iter().rev())
            .try_fold(0i64, |sum, (weight, &x)| {
                sum.checked_add(weight.checked_mul(x)?)
            })
    };
    let rest = |at: usize| places[at].checked_sub(weigh(&places[..at])?);
    let constant = rest(places.len() - 1)?;
    let predicted = (weights.len()..places.len())
        .rev()
        .take_while(|&at| rest(at) == Some(constant))
        .count();
    let seeds = &places[..places.len() - predicted];
    if predicted < PREDICTED || seeds.len() > 2 * weights.len() + 2 {
        return None;
    }
    let mut all = places.to_vec();
    while let Some(next) = weigh(&all)
        .and_then(|sum| sum.checked_add(constant))
        .filter(|&x| x <= line.sample.reach)
    {
        if next <= all[all.len() - 1] || all.len() == MOST {
            return None;
        }
        all.push(next);
    }
    if all[all.len() - 1] - all[all.len() - 2] <= 2 * (all[1] - all[0]) {
        return None;
    }
    let earlier: Vec<Term> = (0..weights.len()).map(Term::Coordinate).collect();
    let rule = form(weights, &earlier) + constant;
    let names: Vec<String> = (1..=weights.len())
        .map(|back| format!("x(k-{back})"))
        .collect();
    let (name, but) = (line.name(), if members { "" } else { "all but " });
    let start = &places[..seeds.len().max(PREDICTED)];
    let words = format!(
        "are {but}{name} = {}, ... by the recurrence x(k) = {}",
        start
            .iter()
            .map(i64::to_string)
            .collect::<Vec<_>>()
            .join(", "),
        rule.spell(&names)
    );
    let bits = 2.0 + rule.bits() + seeds.iter().copied().map(number_bits).sum::<f64>();
    let formula = geometric(&line.variable, weights, constant, seeds);
    let is_formula = formula.is_some();
    let term = formula
        .unwrap_or_else(|| Term::Among(line.variable.clone().into(), all.into(), Listing::Literal));
    Some(Guess {
        is_formula,
        bits,
        ..Guess::new("sequence", words, term.holds(members))
    })
}

/// A formula for `x(k) = base * x(k-1) + constant`, under which `(base - 1) * x + constant` is
/// multiplied by `base` at each step. The language has none for longer recurrences.
fn geometric(variable: &Term, weights: &[i64], constant: i64, seeds: &[i64]) -> Option<Term> {
    let (&[base], (&seed, earlier)) = (weights, seeds.split_last()?) else {
        return None;
    };
    let common = Op::Gcd.apply(base - 1, constant).ok()?;
    let scaled = |x: Term| Term::from((base - 1) / common) * x + constant / common;
    let first = scaled(seed.into()).at(&[]).filter(|&first| first > 0)?;
    let divides = if first == 1 {
        1.into()
    } else {
        (scaled(variable.clone()) % first).equals(0)
    };
    let later = divides.and((scaled(variable.clone()) / first).among_powers_of(base));
    Some(Term::any(
        earlier
            .iter()
            .map(|&x| variable.clone().equals(x))
            .chain([later]),
    ))
}
