//! Looking up an array of positions.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use pilebase::position::Numbering;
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
        let table = solution.table();
        let earlier = self.lookups.fetch_add(lookups, Relaxed);
        let break_even = table.as_bytes().len() / BYTES_PER_LOOKUP;
        if earlier.saturating_add(lookups) < break_even {
            return false;
        }
        *self.is_whole.get_or_init(|| table.verify().is_ok())
    }
}

/// An item of the result: `i8` is an outcome, and `i64` a Grundy value or a remoteness.
pub trait Answer: numpy::Element {
    /// Whether it needs only the outcome, which a view gives faster than the whole value.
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
        value.number().map_or(ENDLESS.into(), i64::from)
    }
}

/// The first position of a batch that has no answer.
pub struct BatchFault {
    pub index: usize,
    pub error: Error,
}

/// Answers positions of equal length that lie end to end.
pub fn look_up<A: Answer>(
    solution: &Solution,
    trust: &Trust,
    positions: &[i64],
    answers: &mut [A],
) -> Result<(), BatchFault> {
    let length = positions.len() / answers.len().max(1);
    let has_views = match solution.numbering() {
        Numbering::Grid(grid) => grid.axes().len() == length,
        Numbering::Ranks(_) => false,
    };
    let mut answered = 0;
    if has_views && trust.allows_views(solution, answers.len()) {
        answered = match length {
            1 => through_view::<A, 1>(solution, positions, answers),
            2 => through_view::<A, 2>(solution, positions, answers),
            3 => through_view::<A, 3>(solution, positions, answers),
            4 => through_view::<A, 4>(solution, positions, answers),
            _ => 0,
        };
    }
    // Checked lookups answer the rest, or say why a view stopped.
    for (index, answer) in answers.iter_mut().enumerate().skip(answered) {
        match solution.value(&positions[index * length..][..length]) {
            Ok(value) => *answer = A::of(value),
            Err(error) => return Err(BatchFault { index, error }),
        }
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
    let (positions, _) = positions.as_chunks::<N>();
    match solution.tail() {
        // Only a table of one axis has a tail, and saying so spares the others this loop's code.
        Some(tail) if N == 1 => fill(positions, answers, |at| {
            view.value(at.map(|heap| tail.fold(heap))).ok()
        }),
        _ if A::IS_OUTCOME => fill(positions, answers, |at| {
            view.outcome(at).map(Value::from_outcome).ok()
        }),
        _ => fill(positions, answers, |at| view.value(at).ok()),
    }
}

/// Answers until `value` gives none, and returns how many that were.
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
