//! Positions as coordinates: the axes, the `where` terms and the numbering of cells.

use alloc::string::String;
use alloc::sync::Arc;
use alloc::vec::Vec;
use serde::{Deserialize, Serialize};

use super::MAX_CELLS;
use crate::Error;

pub const MAX_AXES: usize = 16;
pub const MAX_CONSTRAINTS: usize = 64;
pub const MAX_NAME: usize = 255;

/// One coordinate of a table's positions.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Axis {
    name: Arc<str>,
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

    pub(crate) fn to_wire(&self) -> (String, i64, i64) {
        (self.name().into(), self.low, self.high)
    }
}

/// A `where` term: the sum of each coefficient times its coordinate is at most `bound`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Constraint {
    pub coefficients: Vec<i64>,
    pub bound: i64,
}

impl Constraint {
    /// Exact for positions inside the axes, where [`Grid::new`] has ruled out overflow.
    #[inline]
    pub fn holds(&self, position: &[i64]) -> bool {
        weigh(&self.coefficients, position) <= self.bound
    }
}

#[inline]
pub(crate) fn weigh(coefficients: &[i64], position: &[i64]) -> i64 {
    coefficients
        .iter()
        .zip(position)
        .fold(0, |sum, (c, x)| sum.wrapping_add(c.wrapping_mul(*x)))
}

/// Why axes and constraints make no grid.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GridFault {
    Malformed,
    TooManyCells,
    ConstraintOverflows,
}

/// A box of cells, numbered with the last axis changing fastest.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Grid {
    axes: Vec<Axis>,
    constraints: Vec<Constraint>,
    cells: u64,
}

impl Grid {
    pub fn new(axes: Vec<Axis>, constraints: Vec<Constraint>) -> Result<Grid, GridFault> {
        let formed = (1..=MAX_AXES).contains(&axes.len())
            && axes
                .iter()
                .all(|axis| axis.low <= axis.high && axis.name.len() <= MAX_NAME)
            && constraints.len() <= MAX_CONSTRAINTS
            && constraints
                .iter()
                .all(|term| term.coefficients.len() == axes.len());
        if !formed {
            return Err(GridFault::Malformed);
        }
        let cells = axes
            .iter()
            .fold(1u64, |cells, axis| cells.saturating_mul(axis.size()));
        if cells > MAX_CELLS {
            return Err(GridFault::TooManyCells);
        }
        for term in &constraints {
            let extent = term
                .coefficients
                .iter()
                .zip(&axes)
                .fold(0u64, |sum, (c, axis)| {
                    let far = axis.low.unsigned_abs().max(axis.high.unsigned_abs());
                    sum.saturating_add(c.unsigned_abs().saturating_mul(far))
                });
            if extent > i64::MAX as u64 {
                return Err(GridFault::ConstraintOverflows);
            }
        }
        Ok(Grid {
            axes,
            constraints,
            cells,
        })
    }

    #[inline]
    pub fn axes(&self) -> &[Axis] {
        &self.axes
    }

    #[inline]
    pub fn constraints(&self) -> &[Constraint] {
        &self.constraints
    }

    /// The cells of the box, with those that `where` leaves out.
    pub fn cells(&self) -> u64 {
        self.cells
    }

    /// The size of the last axis.
    pub fn row_length(&self) -> u64 {
        self.axes.last().map_or(1, Axis::size)
    }

    /// The cell of a position when rows start `row_stride` cells apart.
    #[inline]
    pub fn locate(&self, position: &[i64], row_stride: u64) -> Result<u64, Error> {
        if position.len() != self.axes.len() {
            return Err(Error::WrongAxes {
                expected: self.axes.len(),
                actual: position.len(),
            });
        }
        let mut cell = 0;
        for (at, (axis, &value)) in self.axes.iter().zip(position).enumerate() {
            if value < axis.low || value > axis.high {
                return Err(axis.outside(value));
            }
            let step = if at + 1 == position.len() {
                row_stride
            } else {
                axis.size()
            };
            cell = cell * step + value.abs_diff(axis.low);
        }
        if !self.constraints.iter().all(|term| term.holds(position)) {
            return Err(Error::LeftOut);
        }
        Ok(cell)
    }

    /// The cell of a position, if it is in the table.
    #[inline]
    pub fn index(&self, position: &[i64]) -> Option<u64> {
        let mut index = 0;
        for (axis, &value) in self.axes.iter().zip(position) {
            if value < axis.low || value > axis.high {
                return None;
            }
            index = index * axis.size() + value.abs_diff(axis.low);
        }
        (position.len() == self.axes.len()
            && self.constraints.iter().all(|term| term.holds(position)))
        .then_some(index)
    }

    /// Writes the coordinates of a cell, and says whether `where` keeps it.
    #[inline]
    pub fn position(&self, mut index: u64, position: &mut [i64]) -> bool {
        for (axis, value) in self.axes.iter().zip(position.iter_mut()).skip(1).rev() {
            *value = axis.low.wrapping_add_unsigned(index % axis.size());
            index /= axis.size();
        }
        position[0] = self.axes[0].low.wrapping_add_unsigned(index);
        self.constraints.iter().all(|term| term.holds(position))
    }

    /// The least and greatest coordinate on `axis` that `where` keeps, given the others in `position`.
    pub fn span(&self, position: &[i64], axis: usize) -> Option<(i64, i64)> {
        let (mut low, mut high) = (
            i128::from(self.axes[axis].low),
            i128::from(self.axes[axis].high),
        );
        for term in &self.constraints {
            let own = term.coefficients[axis];
            let others =
                weigh(&term.coefficients, position).wrapping_sub(own.wrapping_mul(position[axis]));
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
