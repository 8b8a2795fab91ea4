//! The order in which positions are solved.
//!
//! In the frame, each axis counts from 0 at the end where solving starts. The last axis of
//! the order runs along a row, and the others number the rows.

use pilebase::Axis;
use pilebase::position::Coordinates;

/// One axis of an order, and its direction.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Step {
    pub axis: usize,
    pub descending: bool,
}

/// An order of the axes. Any distance along one of its rows fits in an `isize`.
#[derive(Clone, Debug)]
pub(crate) struct Frame {
    /// Outermost first.
    pub order: Vec<Step>,
    axes: Vec<Axis>,
}

impl Frame {
    /// `None` if a row is too long for this machine to number its cells.
    pub fn new(coordinates: &Coordinates, order: Vec<Step>) -> Option<Frame> {
        let frame = Frame {
            order,
            axes: coordinates.axes().to_vec(),
        };
        let fits = isize::try_from(frame.size(frame.row_axis())).is_ok();
        fits.then_some(frame)
    }

    /// How many coordinates an axis has.
    #[inline]
    pub fn size(&self, axis: usize) -> u64 {
        self.axes[axis].size()
    }

    /// The coordinate at which solving starts.
    #[inline]
    pub fn origin(&self, step: Step) -> i64 {
        if step.descending {
            self.axes[step.axis].high()
        } else {
            self.axes[step.axis].low()
        }
    }

    /// The coordinate that is `count` from the start.
    #[inline]
    pub fn coordinate(&self, step: Step, count: i64) -> i64 {
        self.origin(step) + if step.descending { -count } else { count }
    }

    /// The axes that number the rows.
    #[inline]
    pub fn outer(&self) -> &[Step] {
        &self.order[..self.order.len() - 1]
    }

    /// The axis that runs along a row.
    #[inline]
    pub fn along(&self) -> Step {
        self.order[self.order.len() - 1]
    }

    pub fn row_axis(&self) -> usize {
        self.along().axis
    }

    pub fn row_length(&self) -> usize {
        self.size(self.row_axis()) as usize
    }

    pub fn rows(&self) -> u64 {
        let sizes = self.outer().iter().map(|step| self.size(step.axis));
        sizes.product()
    }

    /// Whether rows come out in the order of the table's cells.
    pub fn is_declared_order(&self) -> bool {
        let mut steps = self.order.iter().enumerate();
        steps.all(|(place, step)| step.axis == place && !step.descending)
    }

    /// The row and the column of a position in the table.
    #[inline]
    pub fn locate(&self, position: &[i64]) -> (u64, usize) {
        let count = |step: Step| position[step.axis].abs_diff(self.origin(step));
        let mut row = 0;
        for &step in self.outer() {
            row = row * self.size(step.axis) + count(step);
        }
        (row, count(self.along()) as usize)
    }

    /// Writes the outer coordinates of the row whose counts, by axis, start `values`.
    #[inline]
    pub fn place(&self, values: &[i64], position: &mut [i64]) {
        for &step in self.outer() {
            position[step.axis] = self.coordinate(step, values[step.axis]);
        }
    }

    /// Moves `values` on to the next row, and gives the place in the order of the axis that went
    /// up.
    #[inline]
    pub fn advance(&self, values: &mut [i64]) -> usize {
        for (place, step) in self.outer().iter().enumerate().rev() {
            values[step.axis] += 1;
            if (values[step.axis] as u64) < self.size(step.axis) {
                return place;
            }
            values[step.axis] = 0;
        }
        0
    }
}
