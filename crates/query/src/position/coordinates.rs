//! Positions as coordinates: the axes, and the `where` terms that cut their box down.

use alloc::vec::Vec;
use serde::{Deserialize, Serialize};

use crate::Error;
use crate::name::Name;

/// The most axes of a game.
pub const MAX_AXES: usize = 128;
/// The most axes that the first readers know, and that proofs, patterns and the engines for piles take.
pub const FEW_AXES: usize = 16;
/// The most bytes in the names of all the axes, and the most coefficients in all the `where` terms.
/// They keep a file's head within its limit.
pub const MAX_NAMES: usize = 8192;
/// See [`MAX_NAMES`].
pub const MAX_COEFFICIENTS: usize = 2048;
/// The most `where` terms of a game.
pub const MAX_CONSTRAINTS: usize = 64;
/// The most bytes in a name.
pub const MAX_NAME: usize = 255;

/// One coordinate of a table's positions.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Axis {
    name: Name,
    low: i64,
    high: i64,
}

impl Axis {
    /// An axis from `low` to `high`, both included.
    #[doc(hidden)]
    pub fn new(name: &str, low: i64, high: i64) -> Axis {
        Axis {
            name: name.into(),
            low,
            high,
        }
    }

    /// The name that the rules give it.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The least coordinate in the table.
    #[inline]
    pub fn low(&self) -> i64 {
        self.low
    }

    /// The greatest coordinate in the table.
    #[inline]
    pub fn high(&self) -> i64 {
        self.high
    }

    /// How many coordinates there are.
    #[inline]
    pub fn size(&self) -> u64 {
        self.high.abs_diff(self.low).saturating_add(1)
    }

    /// As [`size`](Axis::size), and exact even for an axis that has every coordinate.
    #[doc(hidden)]
    #[inline]
    pub fn wide_size(&self) -> u128 {
        u128::from(self.high.abs_diff(self.low)) + 1
    }

    /// How far a coordinate is from the low end, if the axis has it.
    #[inline]
    pub(crate) fn offset(&self, value: i64) -> Option<u64> {
        (self.low..=self.high)
            .contains(&value)
            .then(|| value.abs_diff(self.low))
    }

    // Inlined, so that a caller's loop can see that this path is always an error.
    #[inline(always)]
    pub(crate) fn outside(&self, value: i64) -> Error {
        Error::Outside {
            name: self.name.clone(),
            value,
            low: self.low,
            high: self.high,
        }
    }

    fn is_well_formed(&self) -> bool {
        self.low <= self.high && self.name.len() <= MAX_NAME
    }
}

/// A `where` term: the sum of each coefficient times its coordinate is at most `bound`.
///
/// This is the form that a file stores and that lookups evaluate. Nothing does algebra on it.
// The fields and their order are part of the file format.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Constraint {
    /// One for each axis.
    pub coefficients: Vec<i64>,
    /// The greatest sum that is kept.
    pub bound: i64,
}

impl Constraint {
    /// Exact for positions inside the axes, where [`Coordinates::new`] has ruled out overflow.
    #[inline]
    pub fn holds(&self, position: &[i64]) -> bool {
        weigh(&self.coefficients, position) <= self.bound
    }

    fn may_overflow(&self, axes: &[Axis]) -> bool {
        let mut farthest_sum = 0u64;
        for (coefficient, axis) in self.coefficients.iter().zip(axes) {
            let farthest = axis.low.unsigned_abs().max(axis.high.unsigned_abs());
            let term = coefficient.unsigned_abs().saturating_mul(farthest);
            farthest_sum = farthest_sum.saturating_add(term);
        }
        farthest_sum > i64::MAX as u64
    }
}

/// The sum of each coefficient times its coordinate, wrapping.
#[inline]
pub(crate) fn weigh(coefficients: &[i64], position: &[i64]) -> i64 {
    let terms = coefficients.iter().zip(position);
    terms.fold(0, |sum, (c, x)| sum.wrapping_add(c.wrapping_mul(*x)))
}

/// Why axes and `where` terms make no positions.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CoordinatesFault {
    /// There are too many or too few of either, or an axis is empty or has too long a name.
    Malformed,
    /// A term overflows 64 bits inside the axes.
    ConstraintOverflows,
}

/// The points of a box that every `where` term keeps.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Coordinates {
    axes: Vec<Axis>,
    constraints: Vec<Constraint>,
}

impl Coordinates {
    /// Checks the axes and the terms.
    pub fn new(
        axes: Vec<Axis>,
        constraints: Vec<Constraint>,
    ) -> Result<Coordinates, CoordinatesFault> {
        let is_well_formed = (1..=MAX_AXES).contains(&axes.len())
            && axes.iter().all(Axis::is_well_formed)
            && axes.iter().map(|axis| axis.name.len()).sum::<usize>() <= MAX_NAMES
            && constraints.len() <= MAX_CONSTRAINTS.min(MAX_COEFFICIENTS / axes.len())
            && constraints
                .iter()
                .all(|term| term.coefficients.len() == axes.len());
        if !is_well_formed {
            return Err(CoordinatesFault::Malformed);
        }
        if constraints.iter().any(|term| term.may_overflow(&axes)) {
            return Err(CoordinatesFault::ConstraintOverflows);
        }
        Ok(Coordinates { axes, constraints })
    }

    /// The axes, of which there is at least one.
    #[inline]
    pub fn axes(&self) -> &[Axis] {
        &self.axes
    }

    /// The `where` terms.
    #[inline]
    pub fn constraints(&self) -> &[Constraint] {
        &self.constraints
    }

    /// Whether `where` keeps a position that is inside the axes.
    #[inline]
    pub fn keeps(&self, position: &[i64]) -> bool {
        self.constraints.iter().all(|term| term.holds(position))
    }

    /// Why numbers are not a point of the box that `where` keeps.
    #[inline]
    pub fn check(&self, position: &[i64]) -> Result<(), Error> {
        if position.len() != self.axes.len() {
            return Err(Error::WrongAxes {
                expected: self.axes.len(),
                actual: position.len(),
            });
        }
        for (axis, &value) in self.axes.iter().zip(position) {
            axis.offset(value).ok_or_else(|| axis.outside(value))?;
        }
        self.keeps(position).then_some(()).ok_or(Error::LeftOut)
    }

    /// The least and greatest coordinate on `axis` that `where` keeps, given the others in
    /// `position`.
    pub fn span(&self, position: &[i64], axis: usize) -> Option<(i64, i64)> {
        let mut low = i128::from(self.axes[axis].low);
        let mut high = i128::from(self.axes[axis].high);
        for term in &self.constraints {
            let own = term.coefficients[axis];
            let all = weigh(&term.coefficients, position);
            let others = all.wrapping_sub(own.wrapping_mul(position[axis]));
            let room = i128::from(term.bound) - i128::from(others);
            match i128::from(own) {
                0 if room < 0 => return None,
                0 => {}
                1 => high = high.min(room),
                own @ 2.. => high = high.min(room.div_euclid(own)),
                own => low = low.max(-room.div_euclid(-own)),
            }
        }
        (low <= high).then_some((low as i64, high as i64))
    }
}
