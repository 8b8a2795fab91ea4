//! Periods of one number, with a preperiod, and perhaps with a constant added each time.

use super::Guess;
use super::lookup::{constant, lookup};
use crate::pattern::evidence::MAX_EXCEPTIONS;
use crate::pattern::sample::Line;
use crate::pattern::term::Term;

/// How often a period must be seen.
const REPEATS: usize = 4;

pub(super) fn find(line: &Line) -> Vec<Guess> {
    let values = line.values;
    if let Some((start, period)) = repetition(values)
        && (period > 1 || line.axis().is_some() && has_settled(values, start))
    {
        return vec![guess(line, start, period, 0)];
    }
    if line.sample.is_set {
        return Vec::new();
    }
    let differences: Vec<u32> = values
        .windows(2)
        .map(|pair| pair[1].wrapping_sub(pair[0]))
        .collect();
    let Some((start, period)) = repetition(&differences) else {
        return Vec::new();
    };
    match i64::from(values[start + period]) - i64::from(values[start]) {
        0 => Vec::new(),
        step => vec![guess(line, start, period, step)],
    }
}

/// The least period and preperiod, given that the line ends with one whole period, from index `start` on.
/// Losing positions may repeat sooner and more often than the Grundy values whose period was proved.
pub(in crate::pattern) fn least_period(line: &Line, mut start: usize) -> Guess {
    let (values, cycle) = (line.values, &line.values[start..]);
    let repeats = |&period: &usize| {
        cycle.len() % period == 0 && cycle[period..] == cycle[..cycle.len() - period]
    };
    let period = (1..cycle.len()).find(repeats).unwrap_or(cycle.len());
    while start > 0 && values[start - 1] == values[start - 1 + period] {
        start -= 1;
    }
    guess(line, start, period, 0)
}

/// The start and the period of the longest repetition that runs to the end, if it fills half of `values`.
fn repetition(values: &[u32]) -> Option<(usize, usize)> {
    // The Z algorithm, from the back: `matched[p]` values at the end equal those `p` before them.
    let (length, back) = (values.len(), |at: usize| values[values.len() - 1 - at]);
    let mut matched = vec![0; length / REPEATS + 1];
    let (mut left, mut right, mut best) = (0, 0, 0);
    for period in 1..matched.len() {
        let mut run = if period < right {
            matched[period - left].min(right - period)
        } else {
            0
        };
        while period + run < length && back(run) == back(period + run) {
            run += 1;
        }
        if period + run > right {
            (left, right) = (period, period + run);
        }
        matched[period] = run;
        if run > matched[best] && run >= (REPEATS - 1) * period {
            best = period;
        }
    }
    let covered = matched[best] + best;
    (best > 0 && 2 * covered >= length).then_some((length - covered, best))
}

/// Whether a constant end is too long to be one more gap in a sequence that thins out.
fn has_settled(values: &[u32], start: usize) -> bool {
    let longest = values[..start]
        .chunk_by(|a, b| a == b)
        .map(<[u32]>::len)
        .max()
        .unwrap_or(0);
    values.len() - start >= (4 * start).max(12 * longest)
}

fn guess(line: &Line, start: usize, period: usize, step: i64) -> Guess {
    let (variable, name, is_set) = (&line.variable, line.name(), line.sample.is_set);
    let (first, length) = (line.low + start as i64, period as i64);
    // The values by residue, less what the periods before them have added.
    let mut cycle = vec![0; period];
    for (x, &value) in (0..length).map(|at| first + at).zip(&line.values[start..]) {
        let added = if step == length {
            x
        } else {
            step.wrapping_mul(x.div_euclid(length))
        };
        cycle[x.rem_euclid(length) as usize] = i64::from(value).wrapping_sub(added);
    }
    let growth = if step == length {
        variable.clone()
    } else {
        Term::from(step) * (variable.clone() / length)
    };
    let term = growth + lookup(&(variable.clone() % length), 0, &cycle, is_set);
    let preperiod = if start == 0 {
        String::new()
    } else {
        format!(" and preperiod {first}")
    };
    let repeat = format!("repeat with period {period}{preperiod} in {name}");
    let guess = match (period, step) {
        (1, 0) => constant(cycle[0], is_set),
        (1, _) => Guess::new(
            "period",
            format!("equal {}", line.sample.spell(&term)),
            term,
        ),
        (_, 0) => Guess::new("period", repeat, term),
        _ => Guess::new("period", format!("{repeat}, adding {step} each time"), term),
    };
    if start == 0 {
        return guess;
    }
    let continued = |at: usize| {
        let periods = (start - at).div_ceil(period);
        i64::from(line.values[at + periods * period]) - step * periods as i64
    };
    let breaks = (0..start)
        .filter(|&at| continued(at) != i64::from(line.values[at]))
        .count();
    let words = if period == 1 {
        format!("{} from {name} = {first} on", guess.words)
    } else {
        guess.words.clone()
    };
    match line.axis() {
        Some(_) if breaks <= MAX_EXCEPTIONS => guess,
        Some(axis) => Guess { words, ..guess }.starting(vec![(axis, first)]),
        // One value of the variable stands for many positions, too many to list as exceptions.
        None => {
            let before: Vec<i64> = line.values[..start]
                .iter()
                .map(|&value| value.into())
                .collect();
            let term = variable
                .clone()
                .at_least(first)
                .choose(guess.term, lookup(variable, line.low, &before, is_set));
            Guess::new("period", words, term)
        }
    }
}
