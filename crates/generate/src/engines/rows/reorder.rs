//! Gives out rows that were solved in another order as the table that the `state` lines declare.
//!
//! The table is a series of slabs, each the row axis by all the axes that are declared after it.
//! A slab's rows are the columns of what is written, so they are transposed, in tiles of 64 by 64.

use std::array;
use std::ops::Range;

use pilebase::position::{Axis, Grid};

use super::bits::{self, TILES, funnel};
use super::store::{Row, Store};
use crate::Error;
use crate::memory::{self, Buffer};
use crate::plan::rows::Frame;
use crate::simd::Simd;
use crate::write::Sink;

/// Words handed over at once when rows need no transposing.
const RUN: usize = 1 << 10;
/// The lines of the table that are transposed together.
const LINES: usize = 64 * TILES;

pub(super) fn emit(
    store: &Store,
    frame: &Frame,
    grid: &Grid,
    simd: Simd,
    sink: &mut dyn Sink,
) -> Result<(), Error> {
    let reader = RowReader {
        words: store.words(),
        length: frame.row_length(),
        descending: frame.along().descending,
    };
    let later_axes = &grid.axes()[frame.row_axis() + 1..];
    let rows_in_a_slab: u64 = later_axes.iter().map(Axis::size).product();
    let mut rows = Vec::new();
    memory::reserve(
        &mut rows,
        usize::try_from(rows_in_a_slab).unwrap_or(usize::MAX),
    )?;
    let mut lines = Buffer::zeroed((LINES as u64 * rows_in_a_slab.div_ceil(64)).max(RUN as u64))?;

    let mut position = vec![0; grid.axes().len()];
    let cells_in_a_slab = rows_in_a_slab * reader.length as u64;
    for slab in 0..grid.cells() / cells_in_a_slab {
        rows.clear();
        for cell in 0..rows_in_a_slab {
            grid.position(slab * cells_in_a_slab + cell, &mut position);
            let (row, _) = frame.locate(&position);
            rows.push(store.row(row));
        }
        match &rows[..] {
            [row] => reader.emit_row(row, &mut lines, simd, sink)?,
            rows => reader.emit_transposed(rows, &mut lines, simd, sink)?,
        }
    }
    Ok(())
}

/// Reads stored rows in the direction of their declared axis.
struct RowReader<'a> {
    words: &'a [u64],
    length: usize,
    descending: bool,
}

impl RowReader<'_> {
    fn emit_row(
        &self,
        row: &Row,
        run: &mut [u64],
        simd: Simd,
        sink: &mut dyn Sink,
    ) -> Result<(), Error> {
        for start in (0..self.length).step_by(64 * RUN) {
            let count = (self.length - start).min(64 * RUN);
            simd.run(
                #[inline(always)]
                || self.read_run(row, start / 64, &mut run[..count.div_ceil(64)]),
            );
            sink.push(run, count)?;
        }
        Ok(())
    }

    /// Reads the words of the declared axis from number `first` on. Those that lie wholly in the
    /// span of a row that is read backwards need no masks, and go as vectors.
    #[inline(always)]
    fn read_run(&self, row: &Row, first: usize, run: &mut [u64]) {
        if !self.descending {
            for (word, own) in (first..).zip(run) {
                *own = self.read(row, self.first_cell(word));
            }
            return;
        }
        // How many of the words start at a cell or after it.
        let (top, length) = (self.first_cell(first), run.len());
        let from_cell = |x: isize| (((top - x).div_euclid(64) + 1).max(0) as usize).min(length);
        let (low, high) = (row.span.start as isize, row.span.end as isize);
        let touched = from_cell(high)..from_cell(low - 63);
        let start = from_cell(high - 63).min(touched.end);
        let end = from_cell(low).max(start);
        run.fill(0);
        for at in (touched.start..start).chain(end..touched.end) {
            run[at] = self.read(row, self.first_cell(first + at));
        }
        if start < end {
            let lowest = (row.origin + self.first_cell(first + end - 1)) as usize;
            let source = &self.words[lowest / 64..][..=end - start];
            for (own, (&low, &high)) in run[start..end]
                .iter_mut()
                .rev()
                .zip(source.iter().zip(&source[1..]))
            {
                *own = funnel(low, high, lowest % 64).reverse_bits();
            }
        }
    }

    fn emit_transposed(
        &self,
        rows: &[Row],
        lines: &mut [u64],
        simd: Simd,
        sink: &mut dyn Sink,
    ) -> Result<(), Error> {
        let hulls: Vec<Range<usize>> = rows.chunks(64).map(hull).collect();
        for start in (0..self.length).step_by(LINES) {
            let cells = array::from_fn(|tile| self.first_cell(start / 64 + tile));
            simd.run(
                #[inline(always)]
                || self.transpose(rows, &hulls, cells, lines),
            );
            let count = (self.length - start).min(LINES);
            for line in lines.chunks(hulls.len()).take(count) {
                sink.push(line, rows.len())?;
            }
        }
        Ok(())
    }

    /// Fills `LINES` lines, each with a word for every 64 rows. Tile t starts at `cells[t]`.
    #[inline(always)]
    fn transpose(
        &self,
        rows: &[Row],
        hulls: &[Range<usize>],
        cells: [isize; TILES],
        lines: &mut [u64],
    ) {
        let line_words = hulls.len();
        lines[..LINES * line_words].fill(0);
        for (group, (rows, hull)) in rows.chunks(64).zip(hulls).enumerate() {
            if !cells.iter().any(|&x| touches(hull, x)) {
                continue;
            }
            let mut tiles = [[0; TILES]; 64];
            for (own, row) in tiles.iter_mut().zip(rows) {
                self.read_tiles(row, cells, own);
            }
            bits::transpose(&mut tiles);
            for (line, own) in tiles.iter().enumerate() {
                for (tile, &word) in own.iter().enumerate() {
                    lines[(64 * tile + line) * line_words + group] = word;
                }
            }
        }
    }

    /// Reads a row's word of each tile, into words that are zero so far.
    #[inline(always)]
    fn read_tiles(&self, row: &Row, cells: [isize; TILES], words: &mut [u64; TILES]) {
        let is_within =
            row.span.start as isize <= cells[0] && cells[TILES - 1] < row.span.end as isize;
        if is_within && !self.descending {
            let first = (row.origin + cells[0]) as usize / 64;
            words.copy_from_slice(&self.words[first..][..TILES]);
        } else if !row.span.is_empty() {
            *words = cells.map(|x| self.read(row, x));
        }
    }

    /// The first of the frame's cells that make up this word of the declared axis.
    #[inline(always)]
    fn first_cell(&self, word: usize) -> isize {
        let declared = 64 * word as isize;
        if self.descending {
            self.length as isize - declared - 64
        } else {
            declared
        }
    }

    /// The 64 cells of a row from `x` on, which may start before it.
    #[inline(always)]
    fn read(&self, row: &Row, x: isize) -> u64 {
        if !touches(&row.span, x) {
            return 0;
        }
        let bit = (row.origin + x) as usize;
        if !self.descending {
            return self.words[bit / 64];
        }
        let word = funnel(self.words[bit / 64], self.words[bit / 64 + 1], bit % 64);
        (word & bits::mask(0, &row.span_before(x))).reverse_bits()
    }
}

/// The cells in which any of these rows may have a loss.
fn hull(rows: &[Row]) -> Range<usize> {
    let spans = rows.iter().map(|row| row.span.clone());
    spans.fold(0..0, bits::hull)
}

/// Whether any of the 64 cells from `x` on is in `span`.
#[inline(always)]
fn touches(span: &Range<usize>, x: isize) -> bool {
    x + 64 > span.start as isize && x < span.end as isize
}
