//! Slides: moves by any multiple of one vector.
//!
//! Each line in that direction has one bit, which says whether a loss lies on it so far. The
//! lines through the cells of a row have neighbouring bits, so a slide of any length costs one
//! shifted OR to read and one to update.

use super::Frame;

/// Spare words before and after any bits that the row engine reads, since it reads whole blocks.
pub(crate) const MARGIN: usize = 48;

/// The bits of a direction's lines may take this many times those of the cells on them, plus a
/// little.
const MOST_GROWTH: u128 = 8;
const SPARE_BITS: u128 = 4096;

/// The bits of a row are padded to whole blocks of this size, or to a power of two if fewer.
const BLOCK_BITS: u128 = 512;

/// Which bit belongs to the line through the first cell of a row.
///
/// Going back along a line until the lead axis, the outermost that changes, can go no further
/// gives a point that names the line. Its coordinates may be outside the table, so each has a
/// wider range. For the diagonal of a board of 8 by 8, the cell (r, c) is on the line that
/// starts at (0, c - r), and the 15 lines have the bits 7 + c - r.
#[derive(Clone, Debug)]
pub(crate) struct Lines {
    /// The lead axis.
    lead: usize,
    /// Its place in the order. The bits are cleared whenever an axis before it moves on.
    pub(crate) place: usize,
    /// The slide's step along the lead axis.
    step: i64,
    /// The bits for each count on an outer axis, innermost first.
    weights: Vec<(usize, i64)>,
    /// The bits for each step back along a line, modulo 2^64.
    per_step: i64,
    /// The bit of the line through the first cell of all.
    offset: i64,
    /// The words that hold the bits, with both margins. Their bits can be numbered in an `isize`.
    pub(crate) words: u64,
    /// The place of the innermost outer axis, and how far a count on it moves the bit, if that is
    /// always the same.
    pub(crate) next_row: Option<(usize, isize)>,
}

impl Lines {
    /// `direction` is how far back one step goes on each axis. `None` if it stays in the row, or
    /// if its lines take too much memory.
    pub fn new(frame: &Frame, direction: &[i64]) -> Option<Lines> {
        let mut outer = frame.outer().iter();
        let place = outer.position(|step| direction[step.axis] != 0)?;
        let lead = frame.order[place].axis;
        if direction[lead] < 0 {
            return None;
        }
        let mut lines = Lines {
            lead,
            place,
            step: direction[lead],
            weights: Vec::new(),
            per_step: 0,
            offset: 64 * MARGIN as i64,
            words: 0,
            next_row: None,
        };
        let bits = lines.weigh_axes(frame, direction)?;
        let words = bits.div_ceil(64) + 2 * MARGIN as u128;
        if isize::try_from(64 * words).is_err() {
            return None;
        }
        lines.words = u64::try_from(words).ok()?;
        let innermost = frame.outer().len() - 1;
        lines.next_row = lines.bits_per_row().map(|bits| (innermost, bits));
        Some(lines)
    }

    /// Numbers the points that name lines, as a box with the row axis changing fastest. Gives the
    /// size of the box.
    fn weigh_axes(&mut self, frame: &Frame, direction: &[i64]) -> Option<u128> {
        let axes = || frame.order[self.place..].iter().map(|step| step.axis);
        let size = |axis: usize| u128::from(frame.size(axis));
        let most_bits = MOST_GROWTH * axes().map(size).product::<u128>() + SPARE_BITS;
        let step = u128::from(self.step.unsigned_abs());
        let most_steps = (size(self.lead) - 1) / step;

        let mut bits: u128 = 1;
        for axis in axes().rev() {
            let back = direction[axis];
            let weight = bits;
            // How far outside the table, on this axis, going back along a line can lead.
            let overhang = if axis == self.lead {
                0
            } else {
                most_steps * u128::from(back.unsigned_abs())
            };
            let extent = if axis == self.lead {
                size(axis).min(step)
            } else {
                size(axis) + overhang
            };
            bits = bits.checked_mul(extent).filter(|&bits| bits <= most_bits)?;

            // Going back by a positive amount leads below 0, so that much room comes first.
            if back > 0 {
                self.offset += i64::try_from(overhang * weight).ok()?;
            }
            let weight = i64::try_from(weight).ok()?;
            self.per_step = self.per_step.wrapping_sub(back.wrapping_mul(weight));
            if axis == frame.row_axis() {
                bits = bits.next_multiple_of(bits.next_power_of_two().min(BLOCK_BITS));
            } else {
                self.weights.push((axis, weight));
            }
        }
        Some(bits)
    }

    /// How far one count on the innermost outer axis moves the bit, if that is always the same.
    fn bits_per_row(&self) -> Option<isize> {
        let (axis, weight) = self.weights[0];
        let bits = if axis != self.lead {
            weight
        } else if self.step == 1 {
            weight.wrapping_add(self.per_step)
        } else {
            return None;
        };
        isize::try_from(bits).ok()
    }

    /// The bit for the row whose counts, by axis, start `values`.
    #[inline(always)]
    pub(crate) fn first_bit(&self, values: &[i64]) -> usize {
        let steps = if self.step == 1 {
            values[self.lead]
        } else {
            values[self.lead] / self.step
        };
        let mut bit = self.offset.wrapping_add(steps.wrapping_mul(self.per_step));
        for &(axis, weight) in &self.weights {
            bit = bit.wrapping_add(weight.wrapping_mul(values[axis]));
        }
        bit as usize
    }
}
