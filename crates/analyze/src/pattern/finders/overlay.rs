//! A short period that a thinning sequence breaks, such as the odd numbers and also 2, 8, 32, ...

use super::lookup::lookup;
use super::{named, recurrence};
use crate::pattern::guess::{Family, Guess};
use crate::pattern::sample::{Series, SetSide};
use crate::pattern::term::Term;

const LONGEST_PERIOD: usize = 16;
/// How often the period must fit, for a majority to tell its values from the breaks.
const REPEATS: usize = 8;
/// The period must be right at this many times as many places as it is wrong.
const TIMES_BREAKS: usize = 4;
/// The values that choose the period.
const GLANCE: usize = 1 << 12;
/// What joining the two costs.
const JOIN_BITS: f64 = 2.0;

pub(super) fn find(series: &Series) -> Vec<Guess> {
    if !series.topic.is_set() || series.axis.is_none() {
        return Vec::new();
    }
    let Some(cycle) = nearest_cycle(&series.values[..series.values.len().min(GLANCE)]) else {
        return Vec::new();
    };
    let expected = cycle.iter().cycle();
    let breaks: Vec<u32> = series
        .values
        .iter()
        .zip(expected)
        .map(|(a, b)| a ^ b)
        .collect();
    let Some(side) = side_of_breaks(series, &breaks) else {
        return Vec::new();
    };
    let breaks = Series {
        variable: series.variable.clone(),
        values: &breaks,
        ..*series
    };
    let sequences = [named::find(&breaks), recurrence::find(&breaks)].concat();
    let regular = by_residue(series, &cycle);
    let joined = sequences
        .into_iter()
        .map(|it| join(series, &regular, side, it));
    joined.collect()
}

/// The cycle that the fewest values break, if some do, and it is no constant.
fn nearest_cycle(values: &[u32]) -> Option<Vec<u32>> {
    let breaks = |cycle: &Vec<u32>| {
        let pairs = values.iter().zip(cycle.iter().cycle());
        pairs.filter(|(value, expected)| value != expected).count()
    };
    let periods = 1..=LONGEST_PERIOD.min(values.len() / REPEATS);
    let cycle = periods
        .map(|it| majorities(values, it))
        .min_by_key(breaks)?;
    let are_few = (1..=values.len() / TIMES_BREAKS).contains(&breaks(&cycle));
    (cycle.len() > 1 && are_few).then_some(cycle)
}

/// For each place in a period, whether most values there are members.
fn majorities(values: &[u32], period: usize) -> Vec<u32> {
    let majority = |phase: usize| {
        let votes = values[phase..].iter().step_by(period);
        u32::from(2 * votes.clone().sum::<u32>() as usize > votes.len())
    };
    (0..period).map(majority).collect()
}

/// The side that the breaks are on, going by the last. Earlier ones may be exceptions.
fn side_of_breaks(series: &Series, breaks: &[u32]) -> Option<SetSide> {
    let last = breaks.iter().rposition(|&differs| differs == 1)?;
    Some(SetSide::of(series.values[last]))
}

/// The test for the members of a cycle that starts with the series.
fn by_residue(series: &Series, cycle: &[u32]) -> Term {
    let period = cycle.len() as i64;
    let mut members: Vec<i64> = cycle.iter().copied().map(i64::from).collect();
    members.rotate_right(series.low.rem_euclid(period) as usize);
    lookup(
        series.topic,
        &(series.variable.clone() % period),
        0,
        &members,
    )
}

fn join(series: &Series, regular: &Term, side: SetSide, sequence: Guess) -> Guess {
    let (term, link) = match side {
        SetSide::Members => (regular.clone().or(sequence.term), "and also"),
        SetSide::Others => (regular.clone().and(!sequence.term), "but not"),
    };
    let breaks = sequence.words.trim_start_matches("are ");
    let words = format!(
        "are those where {}, {link} {breaks}",
        series.topic.spell(regular)
    );
    Guess {
        is_formula: sequence.is_formula,
        bits: regular.bits() + sequence.bits + JOIN_BITS,
        ..Guess::new(Family::Sequence, words, term)
    }
}
