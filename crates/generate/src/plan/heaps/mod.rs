//! A game on one heap that shrinks by fixed amounts or splits in two.

mod recognise;
mod splits;
mod unlisted;

pub(crate) use recognise::{HeapsCovered, recognise};

use std::ops::RangeInclusive;

/// A game on one heap, as the planner reads it from the rules. Every listed move leads to smaller
/// heaps.
///
/// No number in it exceeds `isize::MAX`, but for the `usize::MAX` that ends a range without an
/// upper limit. So any two can be added.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Heaps {
    /// The coordinate of heap 0. It is 0, unless the axis starts below that.
    pub origin: i64,
    /// The least and greatest heap in the table. No move leads below `low`.
    pub low: usize,
    pub high: usize,
    /// Heaps at which an end line holds: their value is 0, whatever moves are listed.
    pub ended: Vec<RangeInclusive<usize>>,
    pub singles: Vec<Single>,
    pub splits: Vec<Split>,
    /// Only heaps of every size have any, so an engine never meets them.
    pub unlisted: Unlisted,
}

/// All that a proof of a period needs to know of the rules that are too many or too odd to list.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Unlisted {
    /// From this heap on they end no game, and each of their moves either takes a fixed amount
    /// from every heap, or leads from every heap to a fixed one below this.
    pub settled: usize,
    /// None of those amounts is larger.
    pub reach: usize,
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
