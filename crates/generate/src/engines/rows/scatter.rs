//! Where the table holds the cells of a row, whatever the frame.

use pilebase_rules::linear::Linear;

use super::bits;
use crate::plan::rows::Frame;

pub(super) struct Scatter {
    /// The table's cell for the start of a row, which may be no position, in terms of its counts.
    start: Linear,
    /// From the cell of one position of a row to that of the next.
    step: isize,
}

impl Scatter {
    pub fn new(frame: &Frame) -> Scatter {
        let cell = frame.cell();
        Scatter {
            start: cell.without(frame.row_axis()),
            step: cell.coefficient(frame.row_axis()) as isize,
        }
    }

    /// Visits the table's cell for each bit of `lost`, which starts at word `first` of the row at
    /// `values`.
    #[inline(always)]
    pub fn each(&self, values: &[i64], first: usize, lost: &[u64], mut visit: impl FnMut(usize)) {
        let start = self.start.wrapping(values) as usize;
        for (word, &lost) in (first..).zip(lost) {
            for bit in bits::ones(lost) {
                let x = (64 * word + bit) as isize;
                visit(start.wrapping_add_signed(x.wrapping_mul(self.step)));
            }
        }
    }
}
