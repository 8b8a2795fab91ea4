//! Looking up an array of positions.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use pilebase::position::Numbering;
use pilebase::{Table, Value};
use pilebase_analyze::export::{ENDLESS, OUTSIDE, outcome_number};
use pilebase_analyze::{Error, Solution};
use pilebase_front::wording::is_about_position;

/// About the bytes that can be read and verified in the time that checking adds to one lookup.
const BYTES_PER_LOOKUP: u64 = 16;

/// Lookups check their own blocks until they have cost as much as reading the whole table.
/// If there is room, it is then read once, and they go through an unchecked view of that copy.
#[derive(Default)]
pub struct Trust {
    lookups: AtomicUsize,
    is_whole: OnceLock<bool>,
}

impl Trust {
    fn whole_table<'a>(&self, solution: &'a Solution, lookups: usize) -> Option<&'a Table> {
        let earlier = self.lookups.fetch_add(lookups, Relaxed);
        if (earlier.saturating_add(lookups) as u64) < solution.bytes() / BYTES_PER_LOOKUP {
            return None;
        }
        let read = || solution.fits_in_memory() && solution.table().is_ok();
        self.is_whole
            .get_or_init(read)
            .then(|| solution.table().ok())?
    }
}

/// An item of the result: `i8` is an outcome, and `i64` a Grundy value or a remoteness.
pub trait Answer: numpy::Element {
    /// For a position that is masked. No value is this.
    const OUTSIDE: Self;
    /// Whether it needs only the outcome, which a view gives faster than the whole value.
    const IS_OUTCOME: bool;

    /// It is right for every value that a cell can hold.
    fn of(value: Value) -> Self;

    /// Whether it is right for a value that a proof may have given.
    fn holds(value: Value) -> bool {
        Self::IS_OUTCOME || value.number().is_none_or(|own| i64::try_from(own).is_ok())
    }
}

impl Answer for i8 {
    const OUTSIDE: i8 = OUTSIDE;
    const IS_OUTCOME: bool = true;

    #[inline(always)]
    fn of(value: Value) -> i8 {
        outcome_number(value.outcome())
    }
}

impl Answer for i64 {
    const OUTSIDE: i64 = OUTSIDE as i64;
    const IS_OUTCOME: bool = false;

    #[inline(always)]
    fn of(value: Value) -> i64 {
        value.number().map_or(ENDLESS.into(), u64::cast_signed)
    }
}

/// The first position of a batch that has no answer.
pub struct BatchFault {
    pub index: usize,
    pub cause: Cause,
}

pub enum Cause {
    Lookup(Error),
    /// Its Grundy value does not fit the array.
    Overflow,
}

/// Answers positions of equal length that lie end to end. If it `masks`, one that the table does not
/// answer is no fault, and gets [`Answer::OUTSIDE`].
pub fn look_up<A: Answer>(
    solution: &Solution,
    trust: &Trust,
    positions: &[i64],
    answers: &mut [A],
    masks: bool,
) -> Result<(), BatchFault> {
    let length = positions.len() / answers.len().max(1);
    let has_views = match solution.numbering() {
        Numbering::Grid(grid) => grid.axes().len() == length,
        Numbering::Ranks(_) | Numbering::Classes(_) => false,
    };
    let table = has_views
        .then(|| trust.whole_table(solution, answers.len()))
        .flatten();
    let mut position = Vec::new();
    let mut index = 0;
    loop {
        let (rest, room) = (&positions[index * length..], &mut answers[index..]);
        index += match (table, length) {
            (Some(table), 1) => through_view::<A, 1>(solution, table, rest, room),
            (Some(table), 2) => through_view::<A, 2>(solution, table, rest, room),
            (Some(table), 3) => through_view::<A, 3>(solution, table, rest, room),
            (Some(table), 4) => through_view::<A, 4>(solution, table, rest, room),
            _ => 0,
        };
        let Some(answer) = answers.get_mut(index) else {
            return Ok(());
        };
        // A checked lookup answers where a view stops, or says why. It gets a copy, since another thread
        // may be changing the array.
        positions[index * length..][..length].clone_into(&mut position);
        *answer =
            checked(solution, &position, masks).map_err(|cause| BatchFault { index, cause })?;
        index += 1;
    }
}

#[inline]
fn checked<A: Answer>(solution: &Solution, position: &[i64], masks: bool) -> Result<A, Cause> {
    match solution.value(position) {
        Ok(value) if A::holds(value) => Ok(A::of(value)),
        Ok(_) => Err(Cause::Overflow),
        Err(Error::Table(error)) if masks && is_about_position(&error) => Ok(A::OUTSIDE),
        Err(error) => Err(Cause::Lookup(error)),
    }
}

/// Returns how many were answered: all of them, or those before the first error.
fn through_view<A: Answer, const N: usize>(
    solution: &Solution,
    table: &Table,
    positions: &[i64],
    answers: &mut [A],
) -> usize {
    let Ok(view) = table.view::<N>() else {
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
