//! The heaps past the end of a table, which a proved period answers.

use pilebase::{Axis, Period};

/// A proved period, and the one axis that it extends for ever.
///
/// Every lookup past the table goes through [`fold`](PeriodicTail::fold). This is small and
/// `Copy`, so that a hot loop can keep it in registers.
#[derive(Clone, Copy, Debug)]
pub struct PeriodicTail {
    period: Period,
    low: i64,
    high: i64,
}

impl PeriodicTail {
    pub(crate) fn new(period: Period, axis: &Axis) -> PeriodicTail {
        PeriodicTail {
            period,
            low: axis.low(),
            high: axis.high(),
        }
    }

    /// The period that the table records.
    pub fn period(self) -> Period {
        self.period
    }

    /// Whether a heap is past the table, so that only the period gives its value.
    #[inline]
    pub fn contains(self, heap: i64) -> bool {
        heap > self.high
    }

    /// The heap to look up in place of `heap`. One that is not in the tail stands for itself,
    /// which spares it a division.
    #[inline]
    pub fn fold(self, heap: i64) -> i64 {
        if self.contains(heap) {
            self.period.fold(heap)
        } else {
            heap
        }
    }

    /// How far a heap is from the start of the axis.
    pub(crate) fn distance_to(self, heap: i64) -> u64 {
        heap.abs_diff(self.low)
    }

    /// How many heaps come before the tail.
    pub(crate) fn heaps_in_table(self) -> u64 {
        self.distance_to(self.high) + 1
    }

    /// How many splits from each end of a range show every value that splitting a heap can leave.
    /// Further in, both parts are periodic, so the values repeat.
    pub(crate) fn telling_splits(self) -> u64 {
        let before_period = self.period.preperiod().abs_diff(self.low.min(0));
        before_period + self.period.length() + 1
    }
}
