//! Grundy values, one value at a time.
//!
//! The positions of value g are the losses of the game in which those of lower values are
//! struck out: the ones that are left, and have no move to another of value g. So the row
//! engine runs once for each value, at its usual speed.

use std::ops::Range;

use pilebase::position::Grid;

use super::scatter::Scatter;
use crate::Error;
use crate::memory::Buffer;
use crate::plan::rows::Frame;
use crate::work::{Loader, Saver};

pub(super) struct Layers {
    cell: Scatter,
    codes: Buffer<u32>,
    /// A bit for each cell that has its value, in rows of `stride` words.
    taken: Buffer<u64>,
    stride: usize,
    /// How many cells of each row have their values.
    counts: Buffer<u64>,
    /// The value that this pass gives out, and the cells that have one so far.
    value: u32,
    done: u64,
    /// Whether this pass has left a cell without a value.
    unfinished: bool,
}

impl Layers {
    pub fn bytes(frame: &Frame, grid: &Grid) -> u64 {
        4 * grid.cells() + 8 * frame.rows() * (frame.row_length().div_ceil(64) as u64 + 1)
    }

    pub fn new(frame: &Frame, grid: &Grid) -> Result<Layers, Error> {
        let stride = frame.row_length().div_ceil(64);
        Ok(Layers {
            cell: Scatter::new(frame),
            codes: Buffer::zeroed(grid.cells())?,
            taken: Buffer::zeroed(frame.rows() * stride as u64)?,
            stride,
            counts: Buffer::zeroed(frame.rows())?,
            value: 0,
            done: 0,
            unfinished: false,
        })
    }

    #[inline(always)]
    pub fn done(&self) -> u64 {
        self.done
    }

    /// Moves on to the next value, unless every cell has one.
    pub fn start_next_value(&mut self) -> bool {
        self.value += 1;
        std::mem::take(&mut self.unfinished)
    }

    pub fn is_above_zero(&self) -> bool {
        self.value > 0
    }

    pub fn save(&self, saver: &mut Saver) -> Result<(), Error> {
        saver.items(&[self.value.into(), self.done, self.unfinished.into()])?;
        saver.items(&self.codes)?;
        saver.items(&self.taken)?;
        saver.items(&self.counts)
    }

    pub fn load(&mut self, loader: &mut Loader) -> Result<(), Error> {
        self.value = loader.number()? as u32;
        self.done = loader.number()?;
        self.unfinished = loader.number()? == 1;
        loader.items(&mut self.codes)?;
        loader.items(&mut self.taken)?;
        loader.items(&mut self.counts)
    }

    pub fn into_codes(self) -> Buffer<u32> {
        self.codes
    }

    /// Follows the solving of the cells `kept`, which are none if the row was passed over.
    #[inline(always)]
    pub fn finish_row(&mut self, row: u64, kept: &Range<usize>) {
        self.unfinished |= !kept.is_empty() && !self.is_complete(row, kept);
    }

    #[inline(always)]
    pub fn is_complete(&self, row: u64, kept: &Range<usize>) -> bool {
        self.counts[row as usize] == kept.len() as u64
    }

    /// The cells of a row that are struck out.
    #[inline(always)]
    pub fn taken(&self, row: u64) -> &[u64] {
        &self.taken[row as usize * self.stride..]
    }

    /// Gives the value to the cells in `lost`, which starts at word `first` of the row at `values`.
    #[inline(always)]
    pub fn assign(&mut self, row: u64, values: &[i64], first: usize, lost: &[u64]) {
        for (word, &lost) in (first..).zip(lost).filter(|&(_, &lost)| lost != 0) {
            self.taken[row as usize * self.stride + word] |= lost;
            self.counts[row as usize] += u64::from(lost.count_ones());
            self.done += u64::from(lost.count_ones());
        }
        let codes = &mut self.codes[..];
        self.cell
            .each(values, first, lost, |cell| codes[cell] = self.value);
    }
}
