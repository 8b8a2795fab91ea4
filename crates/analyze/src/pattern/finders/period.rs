//! Periods of one number, with a preperiod, and perhaps with a constant added each time.

use super::lookup::{constant, lookup};
use crate::pattern::evidence::MAX_EXCEPTIONS;
use crate::pattern::guess::{Family, Guess, Threshold};
use crate::pattern::sample::{Series, size};
use crate::pattern::term::Term;

/// How often a period must be seen in the sample.
const REPEATS: usize = 2;
/// A constant end must be this many times as long as all before it, and as the longest run there.
const TIMES_START: usize = 4;
const TIMES_LONGEST_RUN: usize = 12;

/// From index `start` on, each value plus `step` is the one `period` later.
#[derive(Clone, Copy)]
struct Repetition {
    start: usize,
    period: usize,
    step: i64,
}

pub(super) fn find(series: &Series) -> Vec<Guess> {
    let repetition = plain(series).or_else(|| growing(series));
    Vec::from_iter(repetition.map(|repetition| repetition.guess(series)))
}

fn plain(series: &Series) -> Option<Repetition> {
    let repetition = longest_repetition(series.values, shortest_end(series))?;
    let is_telling = repetition.period > 1 || has_settled(series, repetition.start);
    is_telling.then_some(repetition)
}

/// Values that gain a constant in each period are those whose differences repeat.
fn growing(series: &Series) -> Option<Repetition> {
    if series.topic.is_set() {
        return None;
    }
    let values = series.values;
    let differences = values.windows(2).map(|pair| pair[1].wrapping_sub(pair[0]));
    let Repetition { start, period, .. } =
        longest_repetition(&differences.collect::<Vec<_>>(), shortest_end(series))?;
    let step = i64::from(values[start + period]) - i64::from(values[start]);
    (step != 0).then_some(Repetition {
        start,
        period,
        step,
    })
}

/// The least period and preperiod, given that the series ends with one whole period, from index
/// `start` on. Losing positions may repeat sooner and more often than the Grundy values whose
/// period was proved.
pub(in crate::pattern) fn least_period(series: &Series, mut start: usize) -> Guess {
    let values = series.values;
    let cycle = &values[start..];
    let repeats = |&period: &usize| {
        cycle.len().is_multiple_of(period) && cycle[period..] == cycle[..cycle.len() - period]
    };
    let period = (1..cycle.len()).find(repeats).unwrap_or(cycle.len());
    while start > 0 && values[start - 1] == values[start - 1 + period] {
        start -= 1;
    }
    Repetition {
        start,
        period,
        step: 0,
    }
    .guess(series)
}

/// How many values must repeat. A feature may take few new values beyond the sample, so it must
/// show more within it than an axis.
fn shortest_end(series: &Series) -> usize {
    let parts = if series.axis.is_some() { 4 } else { 2 };
    series.values.len().div_ceil(parts)
}

/// The longest repetition without a step that runs to the end, if it has `shortest` values.
///
/// This is the Z algorithm, from the back.
fn longest_repetition(values: &[u32], shortest: usize) -> Option<Repetition> {
    let length = values.len();
    let from_back = |at: usize| values[length - 1 - at];
    // `matched[p]` values at the end equal those `p` before them.
    let mut matched = vec![0; length / REPEATS + 1];
    // Of the matches so far, the one that reaches furthest back.
    let mut furthest = 0..0;
    let mut best = 0;
    for period in 1..matched.len() {
        let mut run = 0;
        if period < furthest.end {
            run = matched[period - furthest.start].min(furthest.end - period);
        }
        while period + run < length && from_back(run) == from_back(period + run) {
            run += 1;
        }
        if period + run > furthest.end {
            furthest = period..period + run;
        }
        matched[period] = run;
        if run > matched[best] && run >= (REPEATS - 1) * period {
            best = period;
        }
    }
    let covered = matched[best] + best;
    if best == 0 || covered < shortest {
        return None;
    }
    Some(Repetition {
        start: length - covered,
        period: best,
        step: 0,
    })
}

/// Whether a constant end, if it lasts as long as the axis, is too long to be one more gap in a
/// sequence that thins out.
fn has_settled(series: &Series, start: usize) -> bool {
    let Some(axis) = series.axis else {
        return false;
    };
    let length = size(&(series.low..=axis.reach));
    let runs = series.values[..start].chunk_by(|a, b| a == b);
    let longest_run = runs.map(<[u32]>::len).max().unwrap_or(0);
    length - start >= (TIMES_START * start).max(TIMES_LONGEST_RUN * longest_run)
}

impl Repetition {
    /// The guess for the whole series, or for as much of it as can be said.
    fn guess(self, series: &Series) -> Guess {
        let mut guess = self.guess_from_start(series);
        let start_is_excepted = series.axis.is_some() && self.breaks(series) <= MAX_EXCEPTIONS;
        if self.start == 0 || start_is_excepted {
            return guess;
        }
        let first = self.first(series);
        // The words for a longer period name the preperiod already.
        if self.period == 1 {
            guess.words += &format!(" from {} = {first} on", series.name());
        }
        if let Some(axis) = series.axis {
            return guess.starting(vec![Threshold {
                axis: axis.index,
                least: first,
            }]);
        }
        // One value of the variable stands for many positions, too many to list as exceptions.
        let early: Vec<i64> = series.values[..self.start]
            .iter()
            .copied()
            .map(i64::from)
            .collect();
        let early = lookup(series.topic, &series.variable, series.low, &early);
        let has_started = series.variable.clone().at_least(first);
        Guess::new(
            Family::Period,
            guess.words,
            has_started.choose(guess.term, early),
        )
    }

    /// The guess that is right from the start of the repetition on.
    fn guess_from_start(self, series: &Series) -> Guess {
        let Repetition {
            start,
            period,
            step,
        } = self;
        if period == 1 && step == 0 {
            return constant(series.topic, series.values[start].into());
        }
        let term = self.term(series);
        if period == 1 {
            let words = format!("equal {}", series.topic.spell(&term));
            return Guess::new(Family::Period, words, term);
        }
        let mut words = format!("repeat with period {period}");
        if start > 0 {
            words += &format!(" and preperiod {}", self.first(series));
        }
        words += &format!(" in {}", series.name());
        if step != 0 {
            words += &format!(", adding {step} each time");
        }
        Guess::new(Family::Period, words, term)
    }

    /// The growth, plus a list by residue of what the values have beyond it.
    fn term(self, series: &Series) -> Term {
        let variable = || series.variable.clone();
        let (period, step) = (self.period as i64, self.step);
        // `n` is plainer than `4 * (n / 4)`.
        let keeps_pace = step == period;

        let mut by_residue = vec![0; self.period];
        for (offset, &value) in (0..period).zip(&series.values[self.start..]) {
            let x = self.first(series) + offset;
            let grown = if keeps_pace {
                x
            } else {
                step.wrapping_mul(x.div_euclid(period))
            };
            by_residue[x.rem_euclid(period) as usize] = i64::from(value).wrapping_sub(grown);
        }
        let growth = if keeps_pace {
            variable()
        } else {
            Term::from(step) * (variable() / period)
        };
        growth + lookup(series.topic, &(variable() % period), 0, &by_residue)
    }

    /// The variable where the repetition starts.
    fn first(self, series: &Series) -> i64 {
        series.low + self.start as i64
    }

    /// How many values before the start differ from the repetition, carried backwards.
    fn breaks(self, series: &Series) -> usize {
        let value = |at: usize| i64::from(series.values[at]);
        let carried_back = |at: usize| {
            let periods = (self.start - at).div_ceil(self.period);
            value(at + periods * self.period) - self.step * periods as i64
        };
        (0..self.start)
            .filter(|&at| carried_back(at) != value(at))
            .count()
    }
}
