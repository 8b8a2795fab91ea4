//! Lays batches of cells out as a dense or a compact file.
//!
//! Unless dense was asked for, the cells go into [`Blocks`]. If those grow too large to pay,
//! they are played back into a file that stores every cell, and the rest streams after them.

use pilebase::Layout;
use pilebase::format::head;
use pilebase::format::header::{Geometry, LEAST_LEAF_SHIFT};

use super::blocks::{self, Blocks, Tiers};
use super::file::{Contents, FileWriter};
use super::packer::Packer;
use super::padding::{PaddedRow, Unpadder};
use super::{Description, Loaded, Output, WriteOptions, Written};
use crate::Error;
use crate::work::{Loader, Saver};

/// Without a choice of layout, compact must be this many times smaller.
const GAIN: u64 = 4;
/// About what the two index sections add to a file, besides their entries.
const INDEX_OVERHEAD: u64 = 160;
/// Blocks that outgrow this are given up. It is fixed, so that the bytes do not depend on the
/// machine.
const MAX_MEMORY: u64 = 1 << 30;

/// What becomes of the next batch.
enum Course {
    /// Dense was asked for, so the batch has no padding and goes to the file as it is.
    Verbatim,
    /// It joins the blocks, and the file is not yet started.
    Gathered(Blocks),
    /// The blocks did not pay, so it goes to the file without its padding.
    Unpadded(Unpadder),
}

pub(super) struct LayoutWriter<'a> {
    table: &'a Description<'a>,
    options: WriteOptions,
    row: PaddedRow,
    file: FileWriter<'a>,
    course: Course,
}

impl<'a> LayoutWriter<'a> {
    pub fn new(
        table: &'a Description,
        options: WriteOptions,
        output: &'a mut dyn Output,
    ) -> Result<LayoutWriter<'a>, Error> {
        let (row, course) = if options.layout == Some(Layout::Dense) {
            (PaddedRow::tight(table), Course::Verbatim)
        } else {
            let row = PaddedRow::aligned(table);
            let cells = table.numbering.rows() * row.stride;
            let blocks = Blocks::new(cells, table.width, options.simd);
            (row, Course::Gathered(blocks))
        };
        let mut writer = LayoutWriter {
            table,
            options,
            row,
            file: FileWriter::new(output),
            course,
        };
        // A disk that is too small is told of before any solving.
        if !options.may_resume {
            writer.start_if_verbatim()?;
        }
        Ok(writer)
    }

    fn start_if_verbatim(&mut self) -> Result<(), Error> {
        if matches!(self.course, Course::Verbatim) && !self.file.is_started() {
            (self.file).start(self.table, every_cell(self.table, self.options.layout))?;
        }
        Ok(())
    }

    pub fn save(&mut self, saver: &mut Saver) -> Result<(), Error> {
        self.start_if_verbatim()?;
        saver.list(self.table.automaton)?;
        self.file.save(saver)?;
        match &self.course {
            Course::Verbatim => Ok(()),
            Course::Gathered(blocks) => blocks.save(saver),
            Course::Unpadded(unpadder) => unpadder.save(saver),
        }
    }

    pub fn load(&mut self, loader: &mut Loader) -> Result<Loaded, Error> {
        if loader.list::<u8>()? != self.table.automaton {
            return Ok(Err("it differs in whether the table has a proof"));
        }
        if !self.file.load(loader)? {
            return Ok(Err(
                "the unfinished table that goes with it is missing or damaged",
            ));
        }
        match &mut self.course {
            Course::Verbatim | Course::Unpadded(_) => {}
            Course::Gathered(blocks) if !self.file.is_started() => blocks.load(loader)?,
            Course::Gathered(_) => {
                let mut unpadder = unpadder(self.table, self.options, self.row, &self.file);
                unpadder.load(loader, &mut self.file)?;
                self.course = Course::Unpadded(unpadder);
            }
        }
        Ok(Ok(()))
    }

    /// How the rows in the batches must be padded.
    pub fn padded_row(&self) -> PaddedRow {
        self.row
    }

    /// Batches must be a multiple of this many words.
    pub fn batch_unit(&self) -> usize {
        match self.course {
            Course::Verbatim | Course::Unpadded(_) => 1,
            Course::Gathered(_) => blocks::base_words(self.table.width),
        }
    }

    /// Whether batches cost more here than moving them to another core does. Long runs of equal
    /// blocks do not.
    pub fn is_busy(&self) -> bool {
        match &self.course {
            Course::Verbatim | Course::Unpadded(_) => true,
            Course::Gathered(blocks) => blocks.is_varied(),
        }
    }

    pub fn push(&mut self, batch: &[u64]) -> Result<(), Error> {
        self.start_if_verbatim()?;
        let budget = self.budget();
        match &mut self.course {
            Course::Verbatim => self.file.words(batch),
            Course::Unpadded(unpadder) => unpadder.push(batch, &mut self.file),
            Course::Gathered(blocks) => {
                blocks.push(batch)?;
                if blocks.least_bytes() > budget || blocks.memory() > MAX_MEMORY {
                    let file = &mut self.file;
                    let unpadder = replay(blocks, self.table, self.options, self.row, file)?;
                    self.course = Course::Unpadded(unpadder);
                }
                Ok(())
            }
        }
    }

    pub fn finish(mut self) -> Result<Written, Error> {
        let budget = self.budget();
        let file = &mut self.file;
        match self.course {
            Course::Verbatim => {}
            Course::Unpadded(unpadder) => unpadder.finish(file)?,
            Course::Gathered(mut blocks) => {
                let tiers = blocks.finish();
                if tiers.bytes <= budget {
                    write_compact(&blocks, tiers, self.table, self.options, self.row, file)?;
                } else {
                    replay(&blocks, self.table, self.options, self.row, file)?.finish(file)?;
                }
            }
        }
        self.file.finish()
    }

    /// The most bytes that the blocks and their index may take.
    fn budget(&self) -> u64 {
        let gain = match self.options.layout {
            None => GAIN,
            Some(_) => 1,
        };
        (dense_length(self.table) / gain).saturating_sub(INDEX_OVERHEAD)
    }
}

fn dense_length(table: &Description) -> u64 {
    head::data_length(table.numbering.cells(), table.width)
}

/// A file that stores every cell: a dense one, or if compact was asked for, one of a single leaf.
fn every_cell(table: &Description, layout: Option<Layout>) -> Contents<'static> {
    let dense = Contents {
        geometry: Geometry {
            width: table.width,
            layout: Layout::Dense,
            row_stride: table.numbering.row_length(),
            leaf_shift: 0,
            node_shift: 0,
        },
        top: &[],
        nodes: &[],
        keys: None,
        data_length: dense_length(table),
    };
    if layout != Some(Layout::Compact) {
        return dense;
    }
    let holds_all = table.numbering.cells().next_power_of_two().ilog2() as u8;
    Contents {
        geometry: Geometry {
            layout: Layout::Compact,
            leaf_shift: holds_all.max(LEAST_LEAF_SHIFT),
            ..dense.geometry
        },
        top: &[0],
        nodes: &[0],
        ..dense
    }
}

/// Starts a file that stores every cell with what the blocks hold. The result takes the rest.
fn replay(
    blocks: &Blocks,
    table: &Description,
    options: WriteOptions,
    row: PaddedRow,
    file: &mut FileWriter,
) -> Result<Unpadder, Error> {
    file.start(table, every_cell(table, options.layout))?;
    let mut unpadder = unpadder(table, options, row, file);
    blocks.replay(&mut |words| unpadder.push(words, file))?;
    Ok(unpadder)
}

fn unpadder(
    table: &Description,
    options: WriteOptions,
    row: PaddedRow,
    file: &FileWriter,
) -> Unpadder {
    let packer = Packer::new(file, 1, options.simd);
    Unpadder::new(row, table.numbering.rows(), packer)
}

/// Writes the index and the distinct leaves.
fn write_compact(
    blocks: &Blocks,
    tiers: Tiers,
    table: &Description,
    options: WriteOptions,
    row: PaddedRow,
    file: &mut FileWriter,
) -> Result<(), Error> {
    let index = blocks.index(tiers);
    let stored_cells = (index.leaves.len() as u64) << tiers.leaf_shift();
    let contents = Contents {
        geometry: Geometry {
            width: table.width,
            layout: Layout::Compact,
            row_stride: row.stride,
            leaf_shift: tiers.leaf_shift(),
            node_shift: tiers.node_shift(),
        },
        top: &index.top,
        nodes: &index.nodes,
        keys: None,
        data_length: head::data_length(stored_cells, table.width),
    };
    file.start(table, contents)?;

    // Blocks are a few words each, so they too are joined into batches.
    let mut packer = Packer::new(file, 1, options.simd);
    for leaf in index.leaves {
        blocks.visit(tiers.leaf_level, leaf, &mut |words| {
            packer.copy(words, 0, 64 * words.len(), file)
        })?;
    }
    packer.finish(file)
}
