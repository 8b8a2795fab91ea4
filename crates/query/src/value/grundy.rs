//! Grundy values. The code is the value itself.

use alloc::vec::Vec;

use super::judge::Tally;
use super::outcome::Outcomes;
use super::valuation::Scheme;
use super::{Outcome, Value};

pub(super) struct GrundyValues;

impl Scheme for GrundyValues {
    const NAME: &str = "grundy";
    const WIDEST: u8 = 32;
    const HAS_NUMBER: bool = true;
    const ADDS_UP: bool = true;
    const NEEDS_NORMAL_PLAY: bool = true;
    const RANKS_DEFENCES: bool = false;

    #[inline]
    fn encode(value: Value) -> u32 {
        value.grundy().unwrap_or(0)
    }

    #[inline]
    fn decode(code: u32) -> Value {
        Value::from_grundy(code)
    }

    #[inline]
    fn ended(_: Outcome) -> Value {
        NOTHING
    }

    fn is_best(before: Value, after: Value) -> bool {
        Outcomes::is_best(before, after)
    }

    fn haste(after: Value) -> u32 {
        Outcomes::haste(after)
    }
}

/// The value of a sum of no parts.
pub const NOTHING: Value = Value::from_grundy(0);

/// The value of two games side by side. A game cancels itself, so this also takes a part out of
/// a sum.
#[inline]
pub fn add(a: Value, b: Value) -> Value {
    Value::from_wide_grundy(a.wide_grundy().unwrap_or(0) ^ b.wide_grundy().unwrap_or(0))
}

/// The value of a sum, or the first error among its parts.
#[inline]
pub fn sum<E>(parts: impl IntoIterator<Item = Result<Value, E>>) -> Result<Value, E> {
    parts
        .into_iter()
        .try_fold(NOTHING, |sum, part| Ok(add(sum, part?)))
}

/// Working memory for finding the least Grundy value that no move leaves.
#[derive(Clone, Debug, Default)]
pub struct Mex {
    seen: Vec<bool>,
}

impl Mex {
    /// Starts on a position with at most so many moves.
    #[inline]
    pub fn start(&mut self, moves: usize) -> Marks<'_> {
        // Of n values the least that is missing is at most n, so larger ones share a last mark.
        self.seen.clear();
        self.seen.resize(moves + 2, false);
        Marks(&mut self.seen)
    }
}

/// The values that the moves of one position leave.
pub struct Marks<'a>(&'a mut [bool]);

impl Marks<'_> {
    /// Takes the value after one move.
    #[inline]
    pub fn mark(&mut self, after: Value) {
        let last = self.0.len() - 1;
        self.0[last.min(GrundyValues::encode(after) as usize)] = true;
    }

    /// The position's value.
    #[inline]
    pub fn least_missing(self) -> Value {
        Value::from_grundy(self.0.iter().take_while(|&&seen| seen).count() as u32)
    }
}

/// The values that the moves so far leave, kept until their number is known.
#[derive(Clone, Debug, Default)]
pub(super) struct ValuesLeft {
    values: Vec<u32>,
    mex: Mex,
}

impl Tally for ValuesLeft {
    #[inline]
    fn add(&mut self, after: Value) {
        self.values.push(GrundyValues::encode(after));
    }

    #[inline]
    fn is_settled(&self) -> bool {
        false
    }

    fn verdict(&mut self, _: Outcome) -> Value {
        let mut marks = self.mex.start(self.values.len());
        for code in self.values.drain(..) {
            marks.mark(GrundyValues::decode(code));
        }
        marks.least_missing()
    }
}
