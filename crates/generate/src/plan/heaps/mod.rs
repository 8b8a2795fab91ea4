//! A game on one heap that shrinks by fixed amounts or splits in two.

mod recognise;
mod splits;

pub(crate) use recognise::recognise;

use std::ops::RangeInclusive;

/// A game on one heap, as the planner reads it from the rules. Every move leads to smaller heaps.
///
/// No number in it exceeds `isize::MAX`, but for the `usize::MAX` that ends a range without an
/// upper limit. So any two can be added.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Heaps {
    /// The least and greatest heap in the table. No move leads below `low`.
    pub low: usize,
    pub high: usize,
    /// Heaps at which an end line holds: their value is 0, whatever moves are listed.
    pub ended: Vec<RangeInclusive<usize>>,
    pub singles: Vec<Single>,
    pub splits: Vec<Split>,
}

/// A move from each heap `n` in `from` to the one heap `n - take`, where `take` is at least 1.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Single {
    /// Starts at `low + take` or later. It ends at `usize::MAX` if the rules put no upper limit
    /// on it.
    pub from: RangeInclusive<usize>,
    pub take: usize,
}

/// Moves from each heap `n >= from` to every two heaps `a + b = n - take` with `a >= least` and
/// `b >= a + gap`.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Split {
    pub from: usize,
    /// `take + least` is at least 1, and `least` is at least `low`.
    pub take: usize,
    pub least: usize,
    pub gap: usize,
}
