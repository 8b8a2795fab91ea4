//! The order in which positions are solved.
//!
//! In the frame, each axis counts from 0 at the end where solving starts. The last axis of
//! the order runs along a row, and the others number the rows. With a skew, the axes are linear
//! forms of the declared ones, and their box has cells that are no positions.

use pilebase::Axis;
use pilebase::position::{Coordinates, Limit, MAX_CELLS};
use pilebase_logic::room;
use pilebase_rules::linear::Linear;

use super::regions::Region;
use super::skew::Skew;

const FITS: &str = "a cell's number times a coordinate is far from overflow";

/// One axis of an order, and its direction.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Step {
    pub axis: usize,
    pub descending: bool,
}

impl Step {
    pub fn up(axis: usize) -> Step {
        let descending = false;
        Step { axis, descending }
    }

    /// Turns a change of coordinate into a change of count, or the reverse.
    pub fn along(self, change: Linear) -> Linear {
        if self.descending { -&change } else { change }
    }
}

/// An order of the axes. Any distance along one of its rows fits in an `isize`.
#[derive(Clone, Debug)]
pub(crate) struct Frame {
    /// Outermost first.
    pub order: Vec<Step>,
    pub skew: Skew,
    /// After the skew.
    axes: Vec<Axis>,
    coordinates: Coordinates,
    /// The cells of a row that are positions.
    pub kept: Region,
}

impl Frame {
    /// `None` if its numbers are too large, as in a row whose cells this machine cannot number.
    pub fn new(coordinates: &Coordinates, skew: Skew, order: Vec<Step>) -> Option<Frame> {
        let forms = skew.forms(order.len());
        let axes = forms.iter().map(|form| axis_of(form, coordinates.axes()));
        let mut frame = Frame {
            axes: axes.collect::<Option<_>>()?,
            order,
            skew,
            coordinates: coordinates.clone(),
            kept: Region::default(),
        };
        let cells = frame
            .axes
            .iter()
            .map(Axis::size)
            .fold(1, u64::saturating_mul);
        if cells > MAX_CELLS || isize::try_from(frame.size(frame.row_axis())).is_err() {
            return None;
        }
        frame.kept = frame.positions_in_a_row()?;
        Some(frame)
    }

    /// The frame in which cells are solved as the table holds them.
    pub fn declared(coordinates: &Coordinates) -> Option<Frame> {
        let order = (0..coordinates.axes().len()).map(Step::up);
        Frame::new(coordinates, Skew::default(), order.collect())
    }

    /// The same cells, from the last to the first.
    #[cfg(feature = "compiled")]
    pub fn reversed(&self) -> Frame {
        let mut frame = self.clone();
        for step in &mut frame.order {
            step.descending = !step.descending;
        }
        frame.kept = frame.positions_in_a_row().unwrap_or_default();
        frame
    }

    fn positions_in_a_row(&self) -> Option<Region> {
        let position = self.position();
        let mut rooms = Vec::new();
        for limit in self.coordinates.limits() {
            match limit {
                // The frame has no cells past these.
                Limit::Low { .. } | Limit::High { .. } if self.skew.is_none() => {}
                _ => rooms.push(room(limit, &position).ok()?),
            }
        }
        Region::without_atoms(&rooms, self.row_axis())
    }

    /// As they are declared.
    pub fn coordinates(&self) -> &Coordinates {
        &self.coordinates
    }

    /// The coordinate on one of the frame's axes, where that axis's variable is its count.
    pub fn coordinate_of_count(&self, step: Step) -> Linear {
        step.along(Linear::var(step.axis)) + self.origin(step).into()
    }

    /// The declared coordinates, in terms of the counts.
    pub fn position(&self) -> Vec<Linear> {
        let mut position = vec![Linear::default(); self.order.len()];
        for &step in &self.order {
            position[step.axis] = self.coordinate_of_count(step);
        }
        self.skew.undo(position)
    }

    /// The number that the counts on some axes make as digits, in terms of the declared
    /// coordinates. With all of the order, that is a position's *index*.
    pub fn number(&self, digits: &[Step]) -> Linear {
        let forms = self.skew.forms(self.order.len());
        digits.iter().fold(Linear::default(), |number, &step| {
            let count = step.along(forms[step.axis].clone() - self.origin(step).into());
            let size = self.size(step.axis).into();
            number.combine(size, &count, 1).expect(FITS)
        })
    }

    /// The table's cell, in terms of the counts.
    pub fn cell(&self) -> Linear {
        let digits = self.position().into_iter().zip(self.coordinates.axes());
        digits.fold(Linear::default(), |cell, (coordinate, axis)| {
            let offset = coordinate - axis.low().into();
            cell.combine(axis.size().into(), &offset, 1).expect(FITS)
        })
    }

    /// Writes the counts, by axis, of the cell at an index.
    #[inline]
    pub fn counts_at(&self, mut index: u64, counts: &mut [i64]) {
        for step in self.order[1..].iter().rev() {
            counts[step.axis] = (index % self.size(step.axis)) as i64;
            index /= self.size(step.axis);
        }
        counts[self.order[0].axis] = index as i64;
    }

    /// Its cells, with those that are no positions.
    pub fn cells(&self) -> u64 {
        self.rows() * self.row_length() as u64
    }

    /// One axis and its direction, as `--explain` names them: `x + y up`.
    pub fn describe(&self, step: Step) -> String {
        let direction = if step.descending { "down" } else { "up" };
        format!("{} {direction}", self.name(step.axis))
    }

    /// The whole order in words.
    pub fn describe_order(&self) -> String {
        let steps: Vec<String> = self.order.iter().map(|&own| self.describe(own)).collect();
        steps.join(", then ")
    }

    pub fn name(&self, axis: usize) -> String {
        let mut name = String::new();
        for &(own, weight) in self.skew.forms(self.order.len())[axis].terms() {
            name += match (name.is_empty(), weight < 0) {
                (true, false) => "",
                (true, true) => "-",
                (false, false) => " + ",
                (false, true) => " - ",
            };
            if weight.abs() > 1 {
                name += &format!("{} * ", weight.abs());
            }
            name += self.coordinates.axes()[own].name();
        }
        name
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
        self.skew.is_none() && steps.all(|(place, &step)| step == Step::up(place))
    }

    /// The row and the column of a position in the table, in a frame without a skew.
    #[inline]
    pub fn locate(&self, position: &[i64]) -> (u64, usize) {
        let count = |step: Step| position[step.axis].abs_diff(self.origin(step));
        let mut row = 0;
        for &step in self.outer() {
            row = row * self.size(step.axis) + count(step);
        }
        (row, count(self.along()) as usize)
    }

    /// Writes the outer coordinates of the row whose counts, by axis, start `values`, in a frame
    /// without a skew.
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

/// The values that a linear form takes in the box of some axes; `None` if they pass 64 bits.
fn axis_of(form: &Linear, axes: &[Axis]) -> Option<Axis> {
    let (mut low, mut high) = (0, 0);
    for &(axis, weight) in form.terms() {
        let [a, b] = [axes[axis].low(), axes[axis].high()].map(|end| weight * i128::from(end));
        low += a.min(b);
        high += a.max(b);
    }
    Some(Axis::new("", low.try_into().ok()?, high.try_into().ok()?))
}
