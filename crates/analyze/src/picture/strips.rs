//! Reading a grid in strips: one axis runs, and the others stay where they are.

use std::ops::Range;

use pilebase::position::Grid;
use pilebase::value::Valuation;
use pilebase::{Outcome, Value};

use super::bin::Bin;
use super::crop::AxisExtent;
use crate::{Error, Solution};

/// The most cells read at once.
const CHUNK: u64 = 1 << 16;

pub(super) struct StripReader<'a> {
    solution: &'a Solution,
    grid: &'a Grid,
    /// Where the axes that do not run stay.
    pub position: Vec<i64>,
    codes: Vec<u32>,
    marks: Vec<u64>,
}

/// The bins that a strip is counted into.
pub(super) struct BinLine<'a> {
    /// Every `stride`th of these, from the first.
    pub bins: &'a mut [Bin],
    pub stride: usize,
    /// How many positions go to each.
    pub per_bin: u64,
}

/// The part of a strip that `where` keeps.
struct Strip {
    /// Its positions, counted from the start of the extent.
    indices: Range<u64>,
    first_cell: u64,
    /// The cells from one position to the next.
    stride: u64,
}

impl<'a> StripReader<'a> {
    /// Every axis starts at the low end of its extent.
    pub fn new(solution: &'a Solution, grid: &'a Grid, extents: &[AxisExtent]) -> StripReader<'a> {
        StripReader {
            solution,
            grid,
            position: extents.iter().map(|extent| extent.low).collect(),
            codes: Vec::new(),
            marks: Vec::new(),
        }
    }

    /// Visits each value of a strip, with its index into `extent`.
    pub fn values(
        &mut self,
        axis: usize,
        extent: &AxisExtent,
        mut visit: impl FnMut(u64, Value),
    ) -> Result<(), Error> {
        let Some(strip) = self.strip(axis, extent) else {
            return Ok(());
        };
        if !self.runs_along_rows(axis) {
            for index in strip.indices.clone() {
                visit(index, self.solution.value_at(strip.cell(index))?);
            }
            return Ok(());
        }
        let valuation = self.solution.valuation();
        for chunk in strip.chunks() {
            self.solution.codes(strip.cells(&chunk), &mut self.codes)?;
            for (index, &code) in (chunk.start..).zip(&self.codes) {
                visit(index, valuation.decode(code));
            }
        }
        Ok(())
    }

    /// Adds the positions of a strip to their bins.
    pub fn count(
        &mut self,
        axis: usize,
        extent: &AxisExtent,
        mut line: BinLine,
    ) -> Result<(), Error> {
        if !self.runs_along_rows(axis) || !self.has_single_bits() {
            let per_bin = line.per_bin;
            return self.values(axis, extent, |index, value| {
                line.bin(index / per_bin).add(value)
            });
        }
        // A row of single bits is counted a word at a time.
        let Some(strip) = self.strip(axis, extent) else {
            return Ok(());
        };
        for chunk in strip.chunks() {
            self.solution
                .marks(strip.cells(&chunk), Outcome::Lose, &mut self.marks)?;
            line.add_marks(&chunk, &self.marks);
        }
        Ok(())
    }

    /// Whether neighbours on an axis are neighbours in the table.
    fn runs_along_rows(&self, axis: usize) -> bool {
        axis + 1 == self.position.len()
    }

    /// Whether a cell says no more than win or lose.
    fn has_single_bits(&self) -> bool {
        match self.solution.valuation() {
            Valuation::Outcome => self.solution.cell_width() == 1,
            Valuation::Grundy | Valuation::Remoteness => false,
        }
    }

    /// `None` if `where` keeps nothing of the extent.
    fn strip(&mut self, axis: usize, extent: &AxisExtent) -> Option<Strip> {
        let (kept_low, kept_high) = self.grid.coordinates().span(&self.position, axis)?;
        let low = kept_low.max(extent.low);
        let high = kept_high.min(extent.high);
        if low > high {
            return None;
        }
        self.position[axis] = low;
        let later_axes = &self.grid.axes()[axis + 1..];
        Some(Strip {
            indices: low.abs_diff(extent.low)..high.abs_diff(extent.low) + 1,
            first_cell: self.grid.index(&self.position)?,
            stride: later_axes.iter().map(|axis| axis.size()).product(),
        })
    }
}

impl Strip {
    fn cell(&self, index: u64) -> u64 {
        self.first_cell + (index - self.indices.start) * self.stride
    }

    /// The cells of some indices, where the stride is 1.
    fn cells(&self, indices: &Range<u64>) -> Range<u64> {
        self.cell(indices.start)..self.cell(indices.end)
    }

    /// The indices, a few at a time.
    fn chunks(&self) -> impl Iterator<Item = Range<u64>> {
        let starts = self.indices.clone().step_by(CHUNK as usize);
        starts.map(|start| start..self.indices.end.min(start + CHUNK))
    }
}

impl BinLine<'_> {
    #[inline]
    fn bin(&mut self, at: u64) -> &mut Bin {
        &mut self.bins[at as usize * self.stride]
    }

    /// Adds the positions with these indices. `losses` has a bit for each, and the rest are wins.
    fn add_marks(&mut self, indices: &Range<u64>, losses: &[u64]) {
        let per_bin = self.per_bin;
        for at in indices.start / per_bin..indices.end.div_ceil(per_bin) {
            let start = (at * per_bin).max(indices.start);
            let end = ((at + 1) * per_bin).min(indices.end);
            let lost = count_ones(losses, start - indices.start..end - indices.start);
            let bin = self.bin(at);
            bin.add_many(Outcome::Lose, lost);
            bin.add_many(Outcome::Win, end - start - lost);
        }
    }
}

/// How many of some bits are set. There is at least one bit.
fn count_ones(words: &[u64], bits: Range<u64>) -> u64 {
    let last_bit = bits.end - 1;
    let words = &words[(bits.start / 64) as usize..=(last_bit / 64) as usize];
    let in_words: u32 = words.iter().map(|word| word.count_ones()).sum();
    let before = words[0] & !(u64::MAX << (bits.start % 64));
    // Two shifts avoid one by 64.
    let after = words[words.len() - 1] >> (last_bit % 64) >> 1;
    u64::from(in_words - before.count_ones() - after.count_ones())
}
