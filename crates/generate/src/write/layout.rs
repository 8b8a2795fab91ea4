//! Lays batches of cells out as a dense or a compact file.
//!
//! Unless dense was asked for, the cells go into [`Blocks`]. If those grow too large to pay,
//! they are played back into a file that stores every cell, and the rest streams after them.

use pilebase::Layout;
use pilebase::format::head;
use pilebase::format::header::Geometry;

use super::blocks::{BASE_SHIFT, Blocks};
use super::file::FileWriter;
use super::packer::{FAR_BATCH, Packer};
use super::{Description, Options, Output};
use crate::Error;

/// Without a choice of layout, compact must be this many times smaller.
const GAIN: u64 = 4;
/// About what the two index sections add to a file, besides their entries.
const INDEX_OVERHEAD: u64 = 160;
/// Blocks that outgrow this are given up. It is fixed, so that the bytes do not depend on the machine.
const MAX_MEMORY: u64 = 1 << 30;

/// The cells from one row to the next in the batches. Padding lines the rows up with the blocks.
pub(super) fn row_stride(table: &Description, layout: Option<Layout>) -> u64 {
    let row = table.numbering.row_length();
    if layout == Some(Layout::Dense) || table.numbering.rows() == 1 {
        return row;
    }
    let block = row.next_power_of_two().min(1 << BASE_SHIFT);
    row.next_multiple_of(block.max(1 << (row / 8).max(1).ilog2()))
}

pub(super) struct LayoutWriter<'a> {
    table: &'a Description<'a>,
    options: Options,
    stride: u64,
    file: FileWriter<'a>,
    blocks: Option<Blocks>,
    unpadder: Unpadder,
}

impl<'a> LayoutWriter<'a> {
    pub fn new(
        table: &'a Description,
        options: Options,
        output: &'a mut dyn Output,
    ) -> Result<LayoutWriter<'a>, Error> {
        let (stride, width) = (row_stride(table, options.layout), u64::from(table.width));
        let unpadder = Unpadder {
            packer: Packer::new(FAR_BATCH, 1, options.simd),
            row: table.numbering.row_length() * width,
            stride: stride * width,
            column: 0,
            left: table.numbering.rows() * stride * width,
        };
        let mut writer = LayoutWriter {
            table,
            options,
            stride,
            file: FileWriter::new(output),
            blocks: None,
            unpadder,
        };
        match options.layout {
            Some(Layout::Dense) => writer.start_plain()?,
            _ => {
                writer.blocks = Some(Blocks::new(
                    table.numbering.rows() * stride,
                    table.width,
                    options.simd,
                ))
            }
        }
        Ok(writer)
    }

    fn dense_length(&self) -> u64 {
        head::data_length(self.table.numbering.cells(), self.table.width)
    }

    /// The most bytes that a compact layout may take.
    fn budget(&self) -> u64 {
        (self.dense_length()
            / if self.options.layout.is_none() {
                GAIN
            } else {
                1
            })
        .saturating_sub(INDEX_OVERHEAD)
    }

    /// Whether batches cost more here than moving them to another core does. Long runs of equal blocks do not.
    pub fn is_busy(&self) -> bool {
        self.blocks.as_ref().is_none_or(Blocks::is_varied)
    }

    pub fn batch(&mut self, words: &[u64]) -> Result<(), Error> {
        let budget = self.budget();
        match &mut self.blocks {
            Some(blocks) => {
                blocks.push(words)?;
                if blocks.least_bytes() > budget || blocks.memory() > MAX_MEMORY {
                    self.start_plain()
                } else {
                    Ok(())
                }
            }
            None if self.options.layout == Some(Layout::Dense) => self.file.words(words),
            None => self.unpadder.push(words, &mut self.file),
        }
    }

    /// Starts a file that stores every cell: a dense one, or a compact one with a single leaf.
    fn start_plain(&mut self) -> Result<(), Error> {
        let (width, row_stride) = (self.table.width, self.table.numbering.row_length());
        let (layout, leaf_shift, index): (_, _, &[u32]) = match self.options.layout {
            Some(Layout::Compact) => (
                Layout::Compact,
                self.table
                    .numbering
                    .cells()
                    .next_power_of_two()
                    .ilog2()
                    .max(6) as u8,
                &[0],
            ),
            _ => (Layout::Dense, 0, &[]),
        };
        let geometry = Geometry {
            width,
            layout,
            row_stride,
            leaf_shift,
            node_shift: 0,
        };
        self.file
            .start(self.table, geometry, [index, index], self.dense_length())?;
        self.blocks.take().map_or(Ok(()), |blocks| {
            blocks.replay(&mut |words| self.unpadder.push(words, &mut self.file))
        })
    }

    pub fn finish(mut self) -> Result<(), Error> {
        let budget = self.budget();
        match self.blocks.as_mut().map(|blocks| (blocks.finish(), blocks)) {
            Some((shape, blocks)) if shape.bytes <= budget => {
                let [top, nodes, leaves] = blocks.index(shape);
                let (leaf_shift, node_shift) = (
                    BASE_SHIFT + shape.leaf as u8,
                    (shape.node - shape.leaf) as u8,
                );
                let width = self.table.width;
                let geometry = Geometry {
                    width,
                    layout: Layout::Compact,
                    row_stride: self.stride,
                    leaf_shift,
                    node_shift,
                };
                self.file.start(
                    self.table,
                    geometry,
                    [&top, &nodes],
                    head::data_length((leaves.len() as u64) << leaf_shift, width),
                )?;
                for leaf in leaves {
                    blocks.words(shape.leaf, leaf, &mut |words| {
                        self.unpadder
                            .copy(words, 0, 64 * words.len(), &mut self.file)
                    })?;
                }
            }
            Some(_) => self.start_plain()?,
            None => {}
        }
        self.unpadder
            .packer
            .finish(&mut |words| self.file.words(&words).map(|()| words))?;
        self.file.finish()
    }
}

/// Drops the padding after each row, and after the last one. Lengths are in bits.
struct Unpadder {
    packer: Packer,
    row: u64,
    stride: u64,
    column: u64,
    left: u64,
}

impl Unpadder {
    fn push(&mut self, words: &[u64], file: &mut FileWriter) -> Result<(), Error> {
        let (mut at, end) = (0, self.left.min(64 * words.len() as u64));
        self.left -= end;
        while at < end {
            let step = (self.stride - self.column).min(end - at);
            self.copy(
                words,
                at as usize,
                step.min(self.row.saturating_sub(self.column)) as usize,
                file,
            )?;
            (at, self.column) = (at + step, (self.column + step) % self.stride);
        }
        Ok(())
    }

    fn copy(
        &mut self,
        words: &[u64],
        from: usize,
        count: usize,
        file: &mut FileWriter,
    ) -> Result<(), Error> {
        self.packer.copy(words, from, count, &mut |words| {
            file.words(&words).map(|()| words)
        })
    }
}
