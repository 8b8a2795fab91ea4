//! Looking up an array of positions.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use pilebase::{Error, Value};
use pilebase_analyze::Solution;
use pilebase_analyze::export::{ENDLESS, outcome_number};

/// About the bytes that can be verified in the time that checking adds to one lookup.
const BYTES_PER_LOOKUP: usize = 32;

/// Lookups check their own blocks until they have cost as much as verifying the whole table.
/// It is then verified once, and they go through an unchecked view.
#[derive(Default)]
pub struct Trust {
    lookups: AtomicUsize,
    is_whole: OnceLock<bool>,
}

impl Trust {
    fn allows_views(&self, solution: &Solution, lookups: usize) -> bool {
        let (table, lookups) = (
            solution.table(),
            self.lookups
                .fetch_add(lookups, Relaxed)
                .saturating_add(lookups),
        );
        lookups >= table.as_bytes().len() / BYTES_PER_LOOKUP
            && *self.is_whole.get_or_init(|| table.verify().is_ok())
    }
}

/// An item of the result: `i8` is an outcome, and `i64` a Grundy value or a remoteness.
pub trait Answer: numpy::Element {
    const IS_OUTCOME: bool;
    fn of(value: Value) -> Self;
}

impl Answer for i8 {
    const IS_OUTCOME: bool = true;

    #[inline(always)]
    fn of(value: Value) -> i8 {
        outcome_number(value.outcome())
    }
}

impl Answer for i64 {
    const IS_OUTCOME: bool = false;

    #[inline(always)]
    fn of(value: Value) -> i64 {
        value
            .grundy()
            .or(value.remoteness())
            .map_or(ENDLESS.into(), i64::from)
    }
}

/// Answers positions of equal length that lie end to end. An error comes with its position's index.
pub fn look_up<A: Answer>(
    solution: &Solution,
    trust: &Trust,
    positions: &[i64],
    answers: &mut [A],
) -> Result<(), (usize, Error)> {
    let length = positions.len() / answers.len().max(1);
    let axes = solution.table().axes().len();
    let viewed = match length {
        _ if length != axes || axes == 0 || !trust.allows_views(solution, answers.len()) => 0,
        1 => through_view::<A, 1>(solution, positions, answers),
        2 => through_view::<A, 2>(solution, positions, answers),
        3 => through_view::<A, 3>(solution, positions, answers),
        4 => through_view::<A, 4>(solution, positions, answers),
        _ => 0,
    };
    for (at, answer) in answers.iter_mut().enumerate().skip(viewed) {
        let value = match (&positions[at * length..][..length], solution.period()) {
            (piles, _) if axes == 0 => solution.checked().bag_value(piles),
            (&[heap], Some(period)) => solution.checked().value(&[period.fold(heap)]),
            (position, _) => solution.checked().value(position),
        };
        *answer = A::of(value.map_err(|error| (at, error))?);
    }
    Ok(())
}

/// Returns how many were answered: all of them, or those before the first error.
fn through_view<A: Answer, const N: usize>(
    solution: &Solution,
    positions: &[i64],
    answers: &mut [A],
) -> usize {
    let Ok(view) = solution.table().view::<N>() else {
        return 0;
    };
    let (positions, high) = (
        positions.as_chunks::<N>().0,
        solution.table().axes()[0].high(),
    );
    match solution.period() {
        Some(period) if N == 1 => fill(positions, answers, |at| {
            view.value(at.map(|n| if n > high { period.fold(n) } else { n }))
                .ok()
        }),
        _ if A::IS_OUTCOME => fill(positions, answers, |at| {
            view.outcome(at).map(Value::from_outcome).ok()
        }),
        _ => fill(positions, answers, |at| view.value(at).ok()),
    }
}

#[inline(always)]
fn fill<A: Answer, P: Copy>(
    positions: &[P],
    answers: &mut [A],
    value: impl Fn(P) -> Option<Value>,
) -> usize {
    for (at, (&position, answer)) in positions.iter().zip(answers.iter_mut()).enumerate() {
        let Some(value) = value(position) else {
            return at;
        };
        *answer = A::of(value);
    }
    answers.len()
}
