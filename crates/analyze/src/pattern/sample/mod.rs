//! The part of a table that finders look at, held in memory.

mod bags;
mod boxes;
mod extent;
mod low_part;
mod series;

pub(super) use bags::BagSample;
pub(super) use boxes::{BoxSample, Ranges, points, size};
pub(super) use extent::Extent;
pub(super) use low_part::{LowPart, TIMES_LOW_PART};
pub(super) use series::{Series, SetSide};

use super::topic::Topic;

/// The value of a cell that is not a position.
pub(super) const HOLE: u32 = u32::MAX;

/// Some positions of any one kind, each with what a formula must give there.
pub(super) trait Sample {
    fn topic(&self) -> &Topic;

    /// Visits the positions and their values in order, while `visit` returns `true`. Says whether
    /// it always did.
    fn all(&self, visit: impl FnMut(&[i64], u32) -> bool) -> bool;
}
