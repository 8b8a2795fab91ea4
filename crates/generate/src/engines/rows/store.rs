//! The losses of the rows that moves can still reach.
//!
//! The row in hand and its near predecessors live in a ring. If moves reach far back, rows are
//! also copied to an archive without their leading and trailing zeros, which is next to nothing
//! where losses are rare.

use std::ops::Range;

use super::bits::{self, MARGIN};
use crate::Error;
use crate::memory::{self, Buffer};
use crate::plan::rows::Program;

/// The most words that an archive starts with.
const FIRST_ROOM: u64 = 8 << 20;

/// Where a row is: cell x is bit `origin + x` of some words, and only the cells in `span` can be losses.
#[derive(Clone, Debug)]
pub(super) struct Row {
    pub origin: isize,
    pub span: Range<usize>,
}

impl Row {
    #[inline(always)]
    pub fn is_lost(&self, words: &[u64], x: usize) -> bool {
        self.span.contains(&x) && bits::get(words, x.wrapping_add_signed(self.origin))
    }
}

pub(crate) struct Ring {
    words: Buffer<u64>,
    /// The words from one row to the next. Row r is in slot `r & mask`.
    pub stride: usize,
    pub mask: u64,
    /// The first word of each slot that may be non-zero, and the one after the last.
    spans: Buffer<[usize; 2]>,
}

impl Ring {
    /// The words from a row's first on.
    #[inline(always)]
    pub fn from(&mut self, row: u64) -> &mut [u64] {
        let start = self.start(row);
        &mut self.words[start..]
    }

    #[inline(always)]
    pub(super) fn start(&self, row: u64) -> usize {
        MARGIN + (row & self.mask) as usize * self.stride
    }

    #[inline(always)]
    pub(super) fn words(&self) -> &[u64] {
        &self.words
    }

    /// Empties the slot of a new row.
    #[inline(always)]
    pub(super) fn clear(&mut self, row: u64) {
        match std::mem::take(&mut self.spans[(row & self.mask) as usize]) {
            [first, end] if first + 1 == end => self.from(row)[first] = 0,
            [first, end] if first < end => self.from(row)[first..end].fill(0),
            _ => {}
        }
    }

    /// Notes that these words, after any noted before, hold losses.
    #[inline(always)]
    pub(super) fn note(&mut self, row: u64, words: Range<usize>) {
        let span = &mut self.spans[(row & self.mask) as usize];
        *span = [if span[1] == 0 { words.start } else { span[0] }, words.end];
    }

    #[inline(always)]
    pub(super) fn row(&self, row: u64) -> Row {
        let [first, end] = self.spans[(row & self.mask) as usize];
        Row {
            origin: 64 * self.start(row) as isize,
            span: 64 * first..64 * end,
        }
    }
}

struct Archive {
    words: Buffer<u64>,
    used: usize,
    rows: Vec<Row>,
}

pub(super) struct Store {
    pub ring: Ring,
    archive: Option<Archive>,
}

fn slots(reach: u64, rows: u64) -> u64 {
    (reach.min(rows) + 1).next_power_of_two()
}

impl Store {
    /// A store in which so many rows before the one in hand can be read.
    pub fn new(program: &Program, reach: u64) -> Result<Store, Error> {
        let rows = program.frame.rows();
        if slots(program.scalar_reach, rows) >= rows || slots(reach, rows) < rows || reach <= 4 {
            return Store::without_archive(program, reach);
        }
        // Room that is never touched costs nothing, and growing means copying.
        let room = (rows * program.frame.row_length().div_ceil(64) as u64).min(FIRST_ROOM);
        let mut archive = Archive {
            words: Buffer::zeroed(room + 2 * MARGIN as u64)?,
            used: MARGIN,
            rows: Vec::new(),
        };
        memory::reserve(&mut archive.rows, rows as usize)?;
        Ok(Store {
            archive: Some(archive),
            ..Store::without_archive(program, program.scalar_reach)?
        })
    }

    pub fn without_archive(program: &Program, reach: u64) -> Result<Store, Error> {
        let (rows, words) = (
            program.frame.rows(),
            program.frame.row_length().div_ceil(64),
        );
        // An odd number of cache lines keeps a column from falling into a few sets of the cache.
        let stride = if words <= 16 {
            words.next_power_of_two()
        } else {
            8 * (words.div_ceil(8) | 1)
        };
        let slots = slots(reach, rows);
        let words = Buffer::zeroed(slots.min(rows) * stride as u64 + 2 * MARGIN as u64)?;
        Ok(Store {
            ring: Ring {
                words,
                stride,
                mask: slots - 1,
                spans: Buffer::zeroed(slots.min(rows))?,
            },
            archive: None,
        })
    }

    /// The words that a finished [`Row`] points into.
    #[inline(always)]
    pub fn words(&self) -> &[u64] {
        self.archive
            .as_ref()
            .map_or(&self.ring.words, |archive| &archive.words)
    }

    /// A finished row within reach.
    #[inline(always)]
    pub fn row(&self, row: u64) -> Row {
        self.archive.as_ref().map_or_else(
            || self.ring.row(row),
            |archive| archive.rows[row as usize].clone(),
        )
    }

    #[inline(always)]
    pub fn finish_row(&mut self, row: u64) -> Result<(), Error> {
        let Some(archive) = &mut self.archive else {
            return Ok(());
        };
        if row == 0 {
            archive.rows.clear();
            archive.used = MARGIN;
        }
        let span = self.ring.row(row).span;
        let words = &self.ring.from(row)[span.start / 64..span.end / 64];
        let end = archive.used + words.len();
        if end + MARGIN > archive.words.len() {
            let mut larger = Buffer::zeroed(2 * (end + MARGIN) as u64)?;
            larger[..archive.used].copy_from_slice(&archive.words[..archive.used]);
            archive.words = larger;
        }
        archive.words[archive.used..end].copy_from_slice(words);
        archive.rows.push(Row {
            origin: 64 * archive.used as isize - span.start as isize,
            span,
        });
        archive.used = end;
        Ok(())
    }
}
