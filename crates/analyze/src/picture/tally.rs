//! Counting the positions that share a cell of a picture.

use std::ops::Range;

use pilebase::position::Grid;
use pilebase::value::Valuation;
use pilebase::{Outcome, Value, ValueKind};

use super::frame::Extent;
use crate::{Error, Solution};

/// The most cells read at once.
const CHUNK: u64 = 1 << 16;

/// The positions in one cell.
#[derive(Clone, Copy, Default)]
pub(super) struct Tally {
    /// By [`Outcome`]: how many there are, and the sum of their Grundy values or remoteness.
    counts: [u64; 3],
    sums: [u64; 3],
}

impl Tally {
    #[inline]
    pub fn add(&mut self, value: Value) {
        let at = value.outcome() as usize;
        self.counts[at] += 1;
        self.sums[at] = self.sums[at].saturating_add(number(value));
    }

    /// The outcome that the cell shows: a loss if there is any, or else a draw if there is any.
    pub fn outcome(&self) -> Option<Outcome> {
        [Outcome::Lose, Outcome::Draw, Outcome::Win]
            .into_iter()
            .find(|&outcome| self.counts[outcome as usize] > 0)
    }

    pub fn positions(&self) -> u64 {
        self.counts.iter().sum()
    }

    /// The part of the positions that has the outcome shown, unless that is all of them.
    pub fn share(&self) -> Option<f64> {
        let (shown, all) = (self.counts[self.outcome()? as usize], self.positions());
        (shown < all).then(|| shown as f64 / all as f64)
    }

    /// The mean number of the positions that have the outcome shown.
    pub fn mean(&self) -> u64 {
        self.outcome().map_or(0, |outcome| {
            self.sums[outcome as usize] / self.counts[outcome as usize]
        })
    }
}

pub(super) fn number(value: Value) -> u64 {
    value.grundy().or(value.remoteness()).unwrap_or(0).into()
}

/// Reads strips of a grid: one axis runs, and the others stay at `position`.
pub(super) struct Reader<'a> {
    solution: &'a Solution,
    grid: &'a Grid,
    pub position: Vec<i64>,
    codes: Vec<u32>,
    marks: Vec<u64>,
}

impl<'a> Reader<'a> {
    pub fn new(solution: &'a Solution, grid: &'a Grid, position: Vec<i64>) -> Reader<'a> {
        Reader {
            solution,
            grid,
            position,
            codes: Vec::new(),
            marks: Vec::new(),
        }
    }

    /// The part of a strip that `where` keeps, as indices into `extent`; its first cell; and the stride of its cells.
    fn kept(&mut self, axis: usize, extent: &Extent) -> Option<(Range<u64>, u64, u64)> {
        let (low, high) = self.grid.coordinates().span(&self.position, axis)?;
        let (low, high) =
            Some((low.max(extent.low), high.min(extent.high))).filter(|(low, high)| low <= high)?;
        self.position[axis] = low;
        let stride = self.grid.axes()[axis + 1..]
            .iter()
            .map(|later| later.size())
            .product();
        Some((
            low.abs_diff(extent.low)..high.abs_diff(extent.low) + 1,
            self.grid.index(&self.position)?,
            stride,
        ))
    }

    /// Visits each value of a strip, with its index into `extent`.
    pub fn values(
        &mut self,
        axis: usize,
        extent: &Extent,
        mut visit: impl FnMut(u64, Value),
    ) -> Result<(), Error> {
        let Some((kept, first, stride)) = self.kept(axis, extent) else {
            return Ok(());
        };
        let (cell, kind) = (
            |index: u64| first + (index - kept.start) * stride,
            self.solution.table().value_kind(),
        );
        if axis + 1 < self.position.len() {
            return kept.clone().try_for_each(|index| {
                self.solution
                    .value_at(cell(index))
                    .map(|value| visit(index, value))
            });
        }
        for start in kept.clone().step_by(CHUNK as usize) {
            self.solution.codes(
                cell(start)..cell(kept.end.min(start + CHUNK)),
                &mut self.codes,
            )?;
            (start..)
                .zip(&self.codes)
                .for_each(|(index, &stored)| visit(index, Valuation::from(kind).decode(stored)));
        }
        Ok(())
    }

    /// Adds a strip to every `stride`th tally, `per_cell` positions to each.
    pub fn tally(
        &mut self,
        axis: usize,
        extent: &Extent,
        per_cell: u64,
        tallies: &mut [Tally],
        stride: usize,
    ) -> Result<(), Error> {
        let header = &self.solution.table().head().header;
        if axis + 1 < self.position.len()
            || (header.valuation.kind(), header.geometry.width) != (ValueKind::Outcome, 1)
        {
            return self.values(axis, extent, |index, value| {
                tallies[(index / per_cell) as usize * stride].add(value)
            });
        }
        // A row of single bits is counted a word at a time.
        let Some((kept, first, _)) = self.kept(axis, extent) else {
            return Ok(());
        };
        for start in kept.clone().step_by(CHUNK as usize) {
            let end = kept.end.min(start + CHUNK);
            self.solution.marks(
                first + (start - kept.start)..first + (end - kept.start),
                Outcome::Lose,
                &mut self.marks,
            )?;
            for cell in start / per_cell..end.div_ceil(per_cell) {
                let bits =
                    (cell * per_cell).max(start) - start..((cell + 1) * per_cell).min(end) - start;
                let (counts, losses) = (
                    &mut tallies[cell as usize * stride].counts,
                    ones(&self.marks, &bits),
                );
                counts[Outcome::Lose as usize] += losses;
                counts[Outcome::Win as usize] += bits.end - bits.start - losses;
            }
        }
        Ok(())
    }
}

/// How many of some bits are set. There is at least one bit.
fn ones(words: &[u64], bits: &Range<u64>) -> u64 {
    let (first, last) = ((bits.start / 64) as usize, ((bits.end - 1) / 64) as usize);
    let outside = (words[first] & !(u64::MAX << (bits.start % 64))).count_ones()
        + (words[last] >> ((bits.end - 1) % 64) >> 1).count_ones();
    u64::from(
        words[first..=last]
            .iter()
            .map(|word| word.count_ones())
            .sum::<u32>()
            - outside,
    )
}
