//! Zeros after each row, which line the rows up with the blocks so that more blocks are equal.
//!
//! They are put in before it is known whether the compact layout pays, and taken out if not.

use super::Description;
use super::blocks::BASE_SHIFT;
use super::packer::{Consumer, Packer};
use crate::Error;
use crate::work::{Loader, Saver};

/// A long row is padded by at most this fraction of itself, or to the next whole block.
const PADDING_SHARE: u64 = 8;

/// A row and its padding, in cells.
#[derive(Clone, Copy)]
pub(super) struct PaddedRow {
    length: u64,
    /// From the start of one row to the start of the next.
    pub stride: u64,
    /// The bits in a cell.
    width: u64,
}

impl PaddedRow {
    /// With no padding.
    pub fn tight(table: &Description) -> PaddedRow {
        let length = table.numbering.row_length();
        PaddedRow {
            length,
            stride: length,
            width: table.width.into(),
        }
    }

    /// Padded to a multiple of a power of two: 100 cells to 128, 600 to 1024, 10,000 to 10,240.
    pub fn aligned(table: &Description) -> PaddedRow {
        let tight = PaddedRow::tight(table);
        if table.numbering.rows() == 1 {
            return tight;
        }
        let within_block = tight.length.next_power_of_two().min(1 << BASE_SHIFT);
        let within_share = 1 << (tight.length / PADDING_SHARE).max(1).ilog2();
        let alignment = within_block.max(within_share);
        PaddedRow {
            stride: tight.length.next_multiple_of(alignment),
            ..tight
        }
    }

    fn length_in_bits(self) -> u64 {
        self.length * self.width
    }

    fn stride_in_bits(self) -> u64 {
        self.stride * self.width
    }
}

/// Packs the bits of a table, with the padding after each row. Lengths are in bits.
pub(super) struct Padder {
    packer: Packer,
    row: u64,
    padding: u64,
    left_in_row: u64,
}

impl Padder {
    pub fn new(row: PaddedRow, packer: Packer) -> Padder {
        Padder {
            packer,
            row: row.length_in_bits(),
            padding: row.stride_in_bits() - row.length_in_bits(),
            left_in_row: row.length_in_bits(),
        }
    }

    /// Appends the first `count` bits of `words`.
    #[inline]
    pub fn push(
        &mut self,
        words: &[u64],
        count: usize,
        consumer: &mut impl Consumer,
    ) -> Result<(), Error> {
        if self.padding == 0 {
            return self.packer.copy(words, 0, count, consumer);
        }
        let mut from = 0;
        while from < count {
            let piece = self.left_in_row.min((count - from) as u64);
            self.packer.copy(words, from, piece as usize, consumer)?;
            from += piece as usize;
            self.left_in_row -= piece;
            if self.left_in_row == 0 {
                self.packer.zeros(self.padding, consumer)?;
                self.left_in_row = self.row;
            }
        }
        Ok(())
    }

    pub fn save(&self, saver: &mut Saver) -> Result<(), Error> {
        saver.number(self.left_in_row)?;
        self.packer.save(saver)
    }

    pub fn load(&mut self, loader: &mut Loader, consumer: &mut impl Consumer) -> Result<(), Error> {
        self.left_in_row = loader.number()?;
        self.packer.load(loader, consumer)
    }

    pub fn finish(self, consumer: &mut impl Consumer) -> Result<(), Error> {
        self.packer.finish(consumer)
    }
}

/// Drops the padding after each row, and all that follows the last one. Lengths are in bits.
pub(super) struct Unpadder {
    packer: Packer,
    row: u64,
    stride: u64,
    /// How far into its stride the next bit is.
    column: u64,
    left_in_table: u64,
}

impl Unpadder {
    pub fn new(row: PaddedRow, rows: u64, packer: Packer) -> Unpadder {
        Unpadder {
            packer,
            row: row.length_in_bits(),
            stride: row.stride_in_bits(),
            column: 0,
            left_in_table: rows * row.stride_in_bits(),
        }
    }

    /// Appends what is not padding of one batch or block.
    pub fn push(&mut self, words: &[u64], consumer: &mut impl Consumer) -> Result<(), Error> {
        let end = self.left_in_table.min(64 * words.len() as u64);
        self.left_in_table -= end;
        let mut from = 0;
        while from < end {
            let step = (self.stride - self.column).min(end - from);
            let kept = step.min(self.row.saturating_sub(self.column));
            self.packer
                .copy(words, from as usize, kept as usize, consumer)?;
            from += step;
            self.column = (self.column + step) % self.stride;
        }
        Ok(())
    }

    pub fn save(&self, saver: &mut Saver) -> Result<(), Error> {
        saver.items(&[self.column, self.left_in_table])?;
        self.packer.save(saver)
    }

    pub fn load(&mut self, loader: &mut Loader, consumer: &mut impl Consumer) -> Result<(), Error> {
        (self.column, self.left_in_table) = (loader.number()?, loader.number()?);
        self.packer.load(loader, consumer)
    }

    pub fn finish(self, consumer: &mut impl Consumer) -> Result<(), Error> {
        self.packer.finish(consumer)
    }
}
