//! Bounds on a whole number.

/// The whole numbers from `low` to `high`, both included.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Interval {
    /// The least.
    pub low: i128,
    /// The greatest.
    pub high: i128,
}

impl Interval {
    /// No bounds at all.
    pub const ANY: Interval = Interval::new(i128::MIN, i128::MAX);
    /// The values that the rules can hold.
    pub const I64: Interval = Interval::new(i64::MIN as i128, i64::MAX as i128);

    /// From `low` to `high`.
    pub const fn new(low: i128, high: i128) -> Interval {
        Interval { low, high }
    }

    /// From `-distance` to `distance`.
    pub(crate) fn around_zero(distance: i128) -> Interval {
        Interval::new(-distance, distance)
    }

    /// Whether it holds no number.
    pub fn is_empty(self) -> bool {
        self.low > self.high
    }

    /// Whether it holds this number.
    pub fn contains(self, number: i128) -> bool {
        self.low <= number && number <= self.high
    }

    /// Whether every number in it fits in 64 bits.
    pub(crate) fn fits_i64(self) -> bool {
        Interval::I64.low <= self.low && self.high <= Interval::I64.high
    }

    /// The numbers that are in both.
    pub(crate) fn intersection(self, other: Interval) -> Interval {
        Interval::new(self.low.max(other.low), self.high.min(other.high))
    }

    /// The least interval that holds both.
    pub(crate) fn hull(self, other: Interval) -> Interval {
        Interval::new(self.low.min(other.low), self.high.max(other.high))
    }

    /// With each end moved to the nearest number of 64 bits.
    pub(crate) fn clamped_to_i64(self) -> Interval {
        let clamp = |end: i128| end.clamp(Interval::I64.low, Interval::I64.high);
        Interval::new(clamp(self.low), clamp(self.high))
    }

    /// The greatest absolute value.
    pub(crate) fn magnitude(self) -> i128 {
        self.low.abs().max(self.high.abs())
    }
}
