//! The losses of the rows that moves can still reach.
//!
//! The row in hand and its near predecessors live in a ring. If moves reach far back, rows are
//! also copied to an archive without their leading and trailing zeros, which is next to nothing
//! where losses are rare.

use std::ops::Range;

use super::bits::{self, MARGIN};
use crate::Error;
use crate::memory::{self, Buffer};
use crate::plan::Passes;
use crate::plan::rows::RowProgram;
use crate::work::{Loader, Saver};

/// The most words that an archive starts with.
const FIRST_ROOM: u64 = 8 << 20;
/// Moves that reach no further back than this are not worth an archive.
const SHORT_REACH: u64 = 4;
const WORDS_IN_A_CACHE_LINE: usize = 8;

/// The sizes of a store, which compiled code has built in.
#[derive(Clone, Copy)]
pub(super) struct StoreLayout {
    pub ring: RingLayout,
    has_archive: bool,
}

impl StoreLayout {
    pub fn new(program: &RowProgram, passes: Passes) -> StoreLayout {
        let rows = program.frame.rows();
        // Rows that come out in another order are all kept, unless a skew scatters them at once.
        let is_whole_table = match passes {
            Passes::One { .. } => {
                !program.frame.is_declared_order() && program.frame.skew.is_none()
            }
            Passes::OneForEachValue => false,
        };
        let reach = if is_whole_table {
            rows
        } else {
            program.reach()
        };
        // Irregular moves read the ring alone.
        let near = RingLayout::new(program, program.scalar_reach);
        let far = RingLayout::new(program, reach);
        let (ring, has_archive) = match passes {
            // Threads pass each other rows of their rings, and each holds a row of every other.
            Passes::One {
                threads: threads @ 2..,
            } => (RingLayout::new(program, reach.max(threads as u64)), false),
            _ if reach > SHORT_REACH && far.slots == rows && near.slots < rows => (near, true),
            _ => (far, false),
        };
        StoreLayout { ring, has_archive }
    }

    /// The bytes of a store, without the losses in its archive.
    pub fn least_bytes(self, program: &RowProgram) -> u64 {
        let slot = 8 * self.ring.stride as u64 + size_of::<[usize; 2]>() as u64;
        let archived = if self.has_archive {
            program.frame.rows()
        } else {
            0
        };
        self.ring.slots * slot + archived * size_of::<Row>() as u64
    }
}

#[derive(Clone, Copy)]
pub(super) struct RingLayout {
    /// The words from one row to the next.
    pub stride: usize,
    /// Row r is in slot `r & mask`.
    pub mask: u64,
    /// The slots that some row uses.
    pub slots: u64,
}

impl RingLayout {
    /// A ring in which so many rows before the one in hand can be read.
    fn new(program: &RowProgram, reach: u64) -> RingLayout {
        let rows = program.frame.rows();
        let words = program.frame.row_length().div_ceil(64);
        let stride = if words <= 2 * WORDS_IN_A_CACHE_LINE {
            words.next_power_of_two()
        } else {
            // An odd number of cache lines keeps a column from falling into a few sets of the
            // cache.
            WORDS_IN_A_CACHE_LINE * (words.div_ceil(WORDS_IN_A_CACHE_LINE) | 1)
        };
        let period = (reach.min(rows) + 1).next_power_of_two();
        RingLayout {
            stride,
            mask: period - 1,
            slots: period.min(rows),
        }
    }
}

/// Where a row is: cell x is bit `origin + x` of some words, and only the cells in `span` can be
/// losses.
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

    /// The cells x for which cell `x + offset` can be a loss.
    #[inline(always)]
    pub fn span_before(&self, offset: isize) -> Range<usize> {
        self.span.start.saturating_sub_signed(offset)..self.span.end.saturating_sub_signed(offset)
    }
}

pub(super) struct Ring {
    words: Buffer<u64>,
    layout: RingLayout,
    /// The first word of each slot that may be non-zero, and the one after the last.
    spans: Buffer<[usize; 2]>,
}

impl Ring {
    fn new(layout: RingLayout) -> Result<Ring, Error> {
        Ok(Ring {
            words: Buffer::zeroed(layout.slots * layout.stride as u64 + 2 * MARGIN as u64)?,
            spans: Buffer::zeroed(layout.slots)?,
            layout,
        })
    }

    #[inline(always)]
    fn slot(&self, row: u64) -> usize {
        (row & self.layout.mask) as usize
    }

    /// Where a row starts among the [`words`](Ring::words).
    #[inline(always)]
    pub fn start(&self, row: u64) -> usize {
        MARGIN + self.slot(row) * self.layout.stride
    }

    #[inline(always)]
    pub fn words(&self) -> &[u64] {
        &self.words
    }

    /// The words from a row's first on.
    #[inline(always)]
    pub fn row_words(&mut self, row: u64) -> &mut [u64] {
        let start = self.start(row);
        &mut self.words[start..]
    }

    /// Empties the slot of a new row.
    #[inline(always)]
    pub fn clear(&mut self, row: u64) {
        let slot = self.slot(row);
        let [first, end] = std::mem::take(&mut self.spans[slot]);
        if first + 1 == end {
            // The usual case where losses are rare, and it needs no call.
            self.row_words(row)[first] = 0;
        } else if first < end {
            self.row_words(row)[first..end].fill(0);
        }
    }

    /// Notes that these words, after any noted before, hold losses.
    #[inline(always)]
    pub fn note(&mut self, row: u64, words: Range<usize>) {
        let slot = self.slot(row);
        let [first, end] = &mut self.spans[slot];
        if *end == 0 {
            *first = words.start;
        }
        *end = words.end;
    }

    #[inline(always)]
    pub fn row(&self, row: u64) -> Row {
        let [first, end] = self.spans[self.slot(row)];
        Row {
            origin: 64 * self.start(row) as isize,
            span: 64 * first..64 * end,
        }
    }

    /// Whether any loss of a row has been noted.
    #[inline(always)]
    pub fn has_loss(&self, row: u64) -> bool {
        !self.row(row).span.is_empty()
    }
}

struct Archive {
    words: Buffer<u64>,
    used: usize,
    rows: Vec<Row>,
}

impl Archive {
    fn new(program: &RowProgram) -> Result<Archive, Error> {
        let count = program.frame.rows();
        // Room that is never touched costs nothing, and growing means copying.
        let whole_table = count * program.frame.row_length().div_ceil(64) as u64;
        let words = Buffer::zeroed(whole_table.min(FIRST_ROOM) + 2 * MARGIN as u64)?;
        let mut rows = Vec::new();
        memory::reserve(&mut rows, usize::try_from(count).unwrap_or(usize::MAX))?;
        Ok(Archive {
            words,
            used: MARGIN,
            rows,
        })
    }

    #[inline(always)]
    fn clear(&mut self) {
        self.rows.clear();
        self.used = MARGIN;
    }

    /// Adds the next row, whose cells in `span` are `words`.
    #[inline(always)]
    fn push(&mut self, words: &[u64], span: Range<usize>) -> Result<(), Error> {
        let end = self.used + words.len();
        if end + MARGIN > self.words.len() {
            self.grow(2 * (end + MARGIN))?;
        }
        self.words[self.used..end].copy_from_slice(words);
        let origin = 64 * self.used as isize - span.start as isize;
        self.rows.push(Row { origin, span });
        self.used = end;
        Ok(())
    }

    #[cold]
    fn grow(&mut self, length: usize) -> Result<(), Error> {
        let mut larger = Buffer::zeroed(length as u64)?;
        larger[..self.used].copy_from_slice(&self.words[..self.used]);
        self.words = larger;
        Ok(())
    }
}

pub(super) struct Store {
    pub ring: Ring,
    archive: Option<Archive>,
}

impl Store {
    pub fn new(program: &RowProgram, layout: StoreLayout) -> Result<Store, Error> {
        let archive = layout.has_archive.then(|| Archive::new(program));
        Ok(Store {
            archive: archive.transpose()?,
            ring: Ring::new(layout.ring)?,
        })
    }

    /// The words that a finished [`Row`] points into.
    #[inline(always)]
    pub fn words(&self) -> &[u64] {
        match &self.archive {
            Some(archive) => &archive.words,
            None => &self.ring.words,
        }
    }

    /// A finished row within reach.
    #[inline(always)]
    pub fn row(&self, row: u64) -> Row {
        match &self.archive {
            Some(archive) => archive.rows[row as usize].clone(),
            None => self.ring.row(row),
        }
    }

    /// Saves the row in hand, and the earlier ones that it has.
    pub fn save(&self, row: u64, saver: &mut Saver) -> Result<(), Error> {
        let first = match self.archive {
            Some(_) => 0,
            None => row.saturating_sub(self.ring.layout.mask),
        };
        saver.number(first)?;
        let earlier = (first..row).map(|own| (self.words(), self.row(own)));
        for (words, Row { origin, span }) in
            earlier.chain([(self.ring.words(), self.ring.row(row))])
        {
            let own = bits::words_of(&span);
            saver.number(own.start as u64)?;
            saver.list(&words[own.start.wrapping_add_signed(origin / 64)..][..own.len()])?;
        }
        Ok(())
    }

    /// The store that saved them may have had another layout.
    pub fn load(&mut self, row: u64, loader: &mut Loader) -> Result<(), Error> {
        let first = loader.number()?;
        if self.archive.is_some() {
            (0..first).try_for_each(|own| self.finish_row(own))?;
        }
        for own in first..=row {
            let start = loader.number()? as usize;
            let words = start..start + loader.number()? as usize;
            self.ring.clear(own);
            if !words.is_empty() {
                loader.items(&mut self.ring.row_words(own)[words.clone()])?;
                self.ring.note(own, words);
            }
            if own < row {
                self.finish_row(own)?;
            }
        }
        Ok(())
    }

    #[inline(always)]
    pub fn finish_row(&mut self, row: u64) -> Result<(), Error> {
        let Some(archive) = &mut self.archive else {
            return Ok(());
        };
        if row == 0 {
            archive.clear();
        }
        let span = self.ring.row(row).span;
        archive.push(&self.ring.row_words(row)[bits::words_of(&span)], span)
    }
}
