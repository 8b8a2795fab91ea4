//! Sets that are a few ranges of one number, such as `abs(x - y) <= 1`.

use super::Guess;
use super::lookup::{MAX_RANGES, lookup, ranges, runs};
use crate::pattern::sample::Line;

pub(super) fn find(line: &Line) -> Vec<Guess> {
    let changes = line.values.windows(2).filter(|pair| pair[0] != pair[1]);
    if !line.sample.is_set || !(1..2 * MAX_RANGES).contains(&changes.take(2 * MAX_RANGES).count()) {
        return Vec::new();
    }
    let spans = runs(line.values.iter().map(|&value| value == 1));
    let term = if spans.len() <= 2 {
        lookup(
            &line.variable,
            line.low,
            &line
                .values
                .iter()
                .map(|&value| value.into())
                .collect::<Vec<_>>(),
            true,
        )
    } else {
        ranges(&line.variable, line.low, line.values.len(), &spans)
    };
    let words = match spans[..] {
        [(first, last)] if first == last => format!("are those where {}", line.sample.spell(&term)),
        [_] => format!("lie within a bound on {}", line.name()),
        _ => format!("lie in {} ranges of {}", spans.len(), line.name()),
    };
    vec![Guess::new("bound", words, term)]
}
