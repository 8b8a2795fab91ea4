//! Coordinates, numbered with the last axis changing fastest.

use super::{MAX_CELLS, NumberingFault};
use crate::Error;
use crate::position::{Axis, Constraint, Coordinates};

/// A cell for each point of a box, also for those that `where` leaves out.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Grid {
    coordinates: Coordinates,
    cells: u64,
}

impl Grid {
    /// Numbers the box, unless it is too large.
    pub fn new(coordinates: Coordinates) -> Result<Grid, NumberingFault> {
        let sizes = coordinates.axes().iter().map(Axis::size);
        let cells = sizes.fold(1, u64::saturating_mul);
        if cells > MAX_CELLS {
            return Err(NumberingFault::TooManyCells(cells));
        }
        Ok(Grid { coordinates, cells })
    }

    /// What is numbered.
    #[inline]
    pub fn coordinates(&self) -> &Coordinates {
        &self.coordinates
    }

    /// The axes, outermost first.
    #[inline]
    pub fn axes(&self) -> &[Axis] {
        self.coordinates.axes()
    }

    /// The `where` terms.
    #[inline]
    pub fn constraints(&self) -> &[Constraint] {
        self.coordinates.constraints()
    }

    /// The cells of the box.
    pub fn cells(&self) -> u64 {
        self.cells
    }

    /// The size of the last axis.
    pub fn row_length(&self) -> u64 {
        self.axes().last().map_or(1, Axis::size)
    }

    /// The cell of a position when rows start `row_stride` cells apart, or why it has none.
    #[inline]
    pub fn locate(&self, position: &[i64], row_stride: u64) -> Result<u64, Error> {
        let axes = self.axes();
        if position.len() != axes.len() {
            return Err(Error::WrongAxes {
                expected: axes.len(),
                actual: position.len(),
            });
        }
        let mut cell = 0;
        for (at, (axis, &value)) in axes.iter().zip(position).enumerate() {
            let Some(offset) = axis.offset(value) else {
                return Err(axis.outside(value));
            };
            let is_last = at + 1 == axes.len();
            let step = if is_last { row_stride } else { axis.size() };
            cell = cell * step + offset;
        }
        if !self.coordinates.keeps(position) {
            return Err(Error::LeftOut);
        }
        Ok(cell)
    }

    /// The cell of a position, if it is in the table.
    #[inline]
    pub fn index(&self, position: &[i64]) -> Option<u64> {
        if position.len() != self.axes().len() {
            return None;
        }
        let mut index = 0;
        for (axis, &value) in self.axes().iter().zip(position) {
            index = index * axis.size() + axis.offset(value)?;
        }
        self.coordinates.keeps(position).then_some(index)
    }

    /// Writes the coordinates of a cell, and says whether `where` keeps it.
    #[inline]
    pub fn position(&self, mut index: u64, position: &mut [i64]) -> bool {
        let axes = self.axes();
        // What is left for the first axis needs no division.
        for (axis, value) in axes.iter().zip(position.iter_mut()).skip(1).rev() {
            *value = axis.low().wrapping_add_unsigned(index % axis.size());
            index /= axis.size();
        }
        position[0] = axes[0].low().wrapping_add_unsigned(index);
        self.coordinates.keeps(position)
    }
}
