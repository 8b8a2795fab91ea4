//! Slides: moves by any multiple of one vector.
//!
//! Each line in that direction has one bit, which says whether a loss lies on it so far. The
//! lines through the cells of a row have neighbouring bits, so a slide of any length costs one
//! shifted OR to read and one to update.

use super::frame::Frame;

/// Spare words before and after any bits that the row engine reads, since it reads whole blocks.
pub(crate) const MARGIN: usize = 48;

/// The bits of a direction's lines may take this many times those of the cells on them, plus a little.
const MOST_GROWTH: u128 = 8;

/// Which bit belongs to the line through the first cell of a row.
///
/// Going back along a line until the lead axis, the outermost that changes, can go no further
/// gives a point that names the line. Its coordinates may be outside the table, so each has a wider range.
#[derive(Clone, Debug)]
pub(crate) struct Lines {
    /// The lead axis, its place in the order, and the slide's step along it.
    lead: usize,
    pub(crate) place: usize,
    step: i64,
    /// The bits for each count on an axis, for each step back along the line, and before the first.
    weights: Vec<(usize, i64)>,
    per_step: i64,
    offset: i64,
    pub(crate) words: u64,
    /// The place of the innermost outer axis, and how far a count on it moves the bit, if that is always the same.
    pub(crate) next_row: Option<(usize, isize)>,
}

impl Lines {
    /// `direction` is how far back one step goes on each axis. `None` if its lines take too much memory.
    pub fn new(frame: &Frame, direction: &[i64]) -> Option<Lines> {
        let place = frame
            .outer()
            .iter()
            .position(|step| direction[step.axis] != 0)?;
        let lead = frame.order[place].axis;
        let step = u64::try_from(direction[lead]).ok()?;
        let most_steps = u128::from((frame.size(lead) - 1) / step);
        // The bits are cleared whenever an axis outside the lead moves on, so those axes need none.
        let cells: u128 = frame.order[place..]
            .iter()
            .map(|step| u128::from(frame.size(step.axis)))
            .product();
        let (mut bits, mut weights, mut per_step, mut offset) =
            (1u128, Vec::new(), 0i128, 64 * MARGIN as i128);
        for axis in frame.order[place..].iter().rev().map(|step| step.axis) {
            let (size, back, weight) = (
                u128::from(frame.size(axis)),
                i128::from(direction[axis]),
                bits as i64,
            );
            let extent = if axis == lead {
                size.min(step.into())
            } else {
                size + most_steps * back.unsigned_abs()
            };
            bits = bits
                .checked_mul(extent)
                .filter(|&bits| bits <= MOST_GROWTH * cells + 4096)?;
            if axis == frame.row_axis() {
                bits = bits.next_multiple_of(bits.next_power_of_two().min(512));
            } else {
                weights.push((axis, weight));
            }
            per_step -= back * i128::from(weight);
            offset += if axis == lead {
                0
            } else {
                most_steps as i128 * back.max(0) * i128::from(weight)
            };
        }
        let words = (bits.div_ceil(64) + 2 * MARGIN as u128) as u64;
        let (innermost, (step, per_step, offset)) = (
            frame.outer().len() - 1,
            (step as i64, per_step as i64, offset as i64),
        );
        let next_row = match weights[0] {
            (axis, weight) if axis == lead => (step == 1).then_some(weight.wrapping_add(per_step)),
            (_, weight) => Some(weight),
        };
        Some(Lines {
            lead,
            place,
            step,
            weights,
            per_step,
            offset,
            words,
            next_row: next_row.map(|bits| (innermost, bits as isize)),
        })
    }

    #[inline(always)]
    pub(crate) fn first_bit(&self, values: &[i64]) -> usize {
        let steps = if self.step == 1 {
            values[self.lead]
        } else {
            values[self.lead] / self.step
        };
        let start = self.offset.wrapping_add(steps.wrapping_mul(self.per_step));
        self.weights.iter().fold(start, |bit, &(axis, weight)| {
            bit.wrapping_add(weight.wrapping_mul(values[axis]))
        }) as usize
    }
}
