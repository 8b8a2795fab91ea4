//! Reading many cells at once, in either layout.

use std::ops::Range;

use pilebase::value::Valuation;
use pilebase::{Outcome, Value, ValueKind};

use crate::{Error, Solution};

/// The most cells in a span.
const SPAN: u64 = 1 << 16;

impl Solution {
    /// Visits the table's positions in order, as spans of cells within one row, while `visit`
    /// returns `true`. It gets the span's first position and its cells. Cells that `where`
    /// leaves out are in no span.
    pub fn spans(
        &self,
        mut visit: impl FnMut(&[i64], Range<u64>) -> Result<bool, Error>,
    ) -> Result<(), Error> {
        self.table().advise_sequential();
        let (numbering, mut position) = (self.numbering(), Vec::new());
        for start in (0..numbering.rows()).map(|row| row * numbering.row_length()) {
            numbering.position(start, &mut position);
            let kept = numbering.grid().map_or(Some(0..numbering.cells()), |grid| {
                let last = grid.axes().len() - 1;
                let (low, high) = grid.coordinates().span(&position, last)?;
                Some(
                    start + low.abs_diff(position[last])..start + high.abs_diff(position[last]) + 1,
                )
            });
            let Some(kept) = kept else { continue };
            for first in kept.clone().step_by(SPAN as usize) {
                numbering.position(first, &mut position);
                if !visit(&position, first..kept.end.min(first + SPAN))? {
                    return Ok(());
                }
            }
        }
        Ok(())
    }

    /// Replaces `codes` by the codes in some cells of one row.
    pub fn codes(&self, cells: Range<u64>, codes: &mut Vec<u32>) -> Result<(), Error> {
        let width = u64::from(self.table().head().header.geometry.width);
        codes.clear();
        self.pieces(cells, |bytes, first, count| {
            codes.extend(
                (0..count).map(|at| bits(bytes, u64::from(first) + at * width, width) as u32),
            );
        })
    }

    /// Replaces `marks` by a bit for each of some cells of one row, set where the outcome is
    /// `wanted`. Cells that `where` leaves out read as a code of 0, so keep to a span.
    pub fn marks(
        &self,
        cells: Range<u64>,
        wanted: Outcome,
        marks: &mut Vec<u64>,
    ) -> Result<(), Error> {
        let (kind, width) = (
            self.table().value_kind(),
            u64::from(self.table().head().header.geometry.width),
        );
        marks.clear();
        marks.resize((cells.end - cells.start).div_ceil(64) as usize, 0);
        let mut done = 0;
        self.pieces(cells, |bytes, first, count| {
            // Up to 32 cells at a time, which one load holds when a cell is one bit.
            let mut at = 0;
            while at < count {
                let (length, bit) = (
                    (count - at).min(32 - done % 32),
                    u64::from(first) + at * width,
                );
                let found = match wanted {
                    Outcome::Lose if kind == ValueKind::Outcome && width == 1 => {
                        bits(bytes, bit, length)
                    }
                    Outcome::Win if kind == ValueKind::Outcome && width == 1 => {
                        bits(bytes, bit, length) ^ !(u64::MAX << length)
                    }
                    _ => (0..length).fold(0, |found, cell| {
                        found
                            | u64::from(
                                Valuation::from(kind)
                                    .decode(bits(bytes, bit + cell * width, width) as u32)
                                    .outcome()
                                    == wanted,
                            ) << cell
                    }),
                };
                marks[(done / 64) as usize] |= found << (done % 64);
                (at, done) = (at + length, done + length);
            }
        })
    }

    fn pieces(&self, cells: Range<u64>, visit: impl FnMut(&[u8], u32, u64)) -> Result<(), Error> {
        Ok(self.table().cells().pieces(
            self.stored(cells.start),
            cells.end - cells.start,
            &self.checked().guard(),
            visit,
        )?)
    }

    /// Visits the positions with this outcome, or with `None` all of them, in order, while `visit` returns `true`.
    pub fn each(
        &self,
        wanted: Option<Outcome>,
        mut visit: impl FnMut(&[i64], Value) -> Result<bool, Error>,
    ) -> Result<(), Error> {
        let (numbering, kind) = (self.numbering(), self.table().value_kind());
        let (mut position, mut codes, mut marks) = (Vec::new(), Vec::new(), Vec::new());
        self.spans(|first, cells| {
            first.clone_into(&mut position);
            let mut visit_at = |offset: u64, value: Value| {
                match position
                    .last_mut()
                    .zip(first.last())
                    .filter(|_| numbering.grid().is_some())
                {
                    Some((last, start)) => *last = start + offset as i64,
                    None => drop(numbering.position(cells.start + offset, &mut position)),
                }
                visit(&position, value)
            };
            let Some(wanted) = wanted else {
                self.codes(cells.clone(), &mut codes)?;
                for (offset, &stored) in (0..).zip(&codes) {
                    if !visit_at(offset, Valuation::from(kind).decode(stored))? {
                        return Ok(false);
                    }
                }
                return Ok(true);
            };
            self.marks(cells.clone(), wanted, &mut marks)?;
            for (index, mut word) in (0..).zip(marks.iter().copied()) {
                while word != 0 {
                    let offset = 64 * index + u64::from(word.trailing_zeros());
                    word &= word - 1;
                    let value = if kind == ValueKind::Outcome {
                        Value::from_outcome(wanted)
                    } else {
                        self.value_at(cells.start + offset)?
                    };
                    if !visit_at(offset, value)? {
                        return Ok(false);
                    }
                }
            }
            Ok(true)
        })
    }

    /// How many positions have this outcome, or with `None` how many there are.
    pub fn count(&self, wanted: Option<Outcome>) -> Result<u64, Error> {
        if wanted.is_none()
            && self
                .numbering()
                .grid()
                .is_none_or(|grid| grid.constraints().is_empty())
        {
            return Ok(self.numbering().cells());
        }
        let (mut count, mut marks) = (0, Vec::new());
        self.spans(|_, cells| {
            count += match wanted {
                Some(wanted) => self
                    .marks(cells, wanted, &mut marks)
                    .map(|()| marks.iter().map(|word| u64::from(word.count_ones())).sum())?,
                None => cells.end - cells.start,
            };
            Ok(true)
        })?;
        Ok(count)
    }
}

/// Up to 32 bits from bit `at` on.
#[inline]
fn bits(bytes: &[u8], at: u64, count: u64) -> u64 {
    let word = bytes[(at / 8) as usize..]
        .first_chunk()
        .map_or(0, |word| u64::from_le_bytes(*word));
    word >> (at % 8) & !(u64::MAX << count)
}
