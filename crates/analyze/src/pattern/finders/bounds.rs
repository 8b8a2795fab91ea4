//! Sets that are a few ranges of one number, such as `abs(x - y) <= 1`.

use super::lookup::{in_runs, lookup, runs};
use crate::pattern::guess::{Family, Guess};
use crate::pattern::sample::Series;

/// Up to this many ranges are written out with `or`.
const MAX_RANGES: usize = 8;

pub(super) fn find(series: &Series) -> Vec<Guess> {
    let Series {
        topic,
        variable,
        low,
        values,
        ..
    } = series;
    if !topic.is_set() || !has_few_ranges(values) {
        return Vec::new();
    }
    // A feature such as a sum of digits may take few new values beyond the sample to test this.
    if series.axis.is_none() && !ends_in_long_run(values) {
        return Vec::new();
    }
    let runs = runs(values.iter().map(|&value| value == 1));
    // What lies between two ranges may be shorter to say than they are.
    let term = if runs.len() <= 2 {
        let values: Vec<i64> = values.iter().copied().map(i64::from).collect();
        lookup(topic, variable, *low, &values)
    } else {
        in_runs(variable, *low, values.len(), &runs)
    };
    let words = match &runs[..] {
        [run] if run.start() == run.end() => format!("are those where {}", topic.spell(&term)),
        [_] => format!("lie within a bound on {}", series.name()),
        _ => format!("lie in {} ranges of {}", runs.len(), series.name()),
    };
    vec![Guess::new(Family::Bound, words, term)]
}

/// Whether the last run of equal values outlasts all between it and the first, so that it is no
/// mere part of a period.
fn ends_in_long_run(values: &[u32]) -> bool {
    let mut lengths = values.chunk_by(|a, b| a == b).map(<[u32]>::len);
    let last = lengths.next_back().unwrap_or(0);
    lengths.skip(1).all(|length| length < last)
}

/// Whether the values change, but seldom.
fn has_few_ranges(values: &[u32]) -> bool {
    let too_many = 2 * MAX_RANGES;
    let changes = values.windows(2).filter(|pair| pair[0] != pair[1]);
    (1..too_many).contains(&changes.take(too_many).count())
}
