//! Gives out rows that were solved in another order as the table that the `state` lines declare.

use std::ops::Range;

use pilebase::position::Grid;

use super::bits::{self, TILES, funnel};
use super::store::{Row, Store};
use crate::Error;
use crate::memory::{self, Buffer};
use crate::plan::rows::Frame;
use crate::simd::Simd;
use crate::write::Sink;

/// Words handed over at once when rows need no transposing.
const RUN: usize = 1 << 10;

pub(super) fn emit(
    store: &Store,
    frame: &Frame,
    grid: &Grid,
    simd: Simd,
    sink: &mut Sink,
) -> Result<(), Error> {
    let (length, words, descending) = (frame.row_length(), store.words(), frame.along().descending);
    // The table is slabs, each the row axis by all the axes that are declared after it.
    let across = grid.axes()[frame.row_axis() + 1..]
        .iter()
        .map(|axis| axis.size() as usize)
        .product::<usize>();
    let (mut position, mut rows) = (vec![0; grid.axes().len()], Vec::new());
    memory::reserve(&mut rows, across)?;
    let line_words = across.div_ceil(64);
    let mut lines = Buffer::<u64>::zeroed((64 * TILES * line_words).max(RUN) as u64)?;
    // The first of the frame's cells that are cells `64 * word` and on of the declared axis.
    let first_cell = |word: usize| {
        if descending {
            length as isize - 64 * (word as isize + 1)
        } else {
            64 * word as isize
        }
    };

    for slab in (0..grid.cells()).step_by(across * length) {
        rows.clear();
        rows.extend((0..across as u64).map(|cell| {
            grid.position(slab + cell, &mut position);
            store.row(frame.locate(&position).0)
        }));
        if let [row] = &rows[..] {
            for start in (0..length).step_by(64 * RUN) {
                let count = (length - start).min(64 * RUN);
                (start / 64..)
                    .zip(&mut lines[..count.div_ceil(64)])
                    .for_each(|(word, own)| *own = read(words, row, first_cell(word), descending));
                sink(&lines, count)?;
            }
            continue;
        }
        let hulls: Vec<Range<usize>> = rows.chunks(64).map(hull).collect();
        for start in (0..length.div_ceil(64)).step_by(TILES) {
            let (cells, lines): ([isize; TILES], _) = (
                std::array::from_fn(|at| first_cell(start + at)),
                &mut lines[..],
            );
            simd.run(
                #[inline(always)]
                || {
                    lines[..64 * TILES * line_words].fill(0);
                    for (group, rows) in rows
                        .chunks(64)
                        .enumerate()
                        .filter(|&(group, _)| cells.iter().any(|&x| touches(&hulls[group], x)))
                    {
                        let mut tiles = [[0; TILES]; 64];
                        for (own, row) in tiles.iter_mut().zip(rows) {
                            let is_within = !descending
                                && row.span.start as isize <= cells[0]
                                && cells[TILES - 1] < row.span.end as isize;
                            match is_within {
                                true => own.copy_from_slice(
                                    &words[(row.origin + cells[0]) as usize / 64..][..TILES],
                                ),
                                false if !row.span.is_empty() => {
                                    *own = cells.map(|x| read(words, row, x, descending))
                                }
                                false => {}
                            }
                        }
                        bits::transpose(&mut tiles);
                        for (line, own) in tiles.iter().enumerate() {
                            own.iter().enumerate().for_each(|(tile, &word)| {
                                lines[(64 * tile + line) * line_words + group] = word
                            });
                        }
                    }
                },
            );
            let count = (length - 64 * start).min(64 * TILES);
            lines
                .chunks(line_words)
                .take(count)
                .try_for_each(|line| sink(line, across))?;
        }
    }
    Ok(())
}

/// The cells in which any of these rows may have a loss.
fn hull(rows: &[Row]) -> Range<usize> {
    let spans = rows
        .iter()
        .map(|row| row.span.clone())
        .filter(|span| !span.is_empty());
    spans
        .reduce(|a, b| a.start.min(b.start)..a.end.max(b.end))
        .unwrap_or(0..0)
}

#[inline(always)]
fn touches(span: &Range<usize>, x: isize) -> bool {
    x + 64 > span.start as isize && x < span.end as isize
}

/// The 64 cells of a row from `x` on, which may start before it.
#[inline(always)]
fn read(words: &[u64], row: &Row, x: isize, reversed: bool) -> u64 {
    if !touches(&row.span, x) {
        return 0;
    }
    let bit = (row.origin + x) as usize;
    if !reversed {
        return words[bit / 64];
    }
    let own = row.span.start.saturating_sub_signed(x)..row.span.end.saturating_sub_signed(x);
    (funnel(words[bit / 64], words[bit / 64 + 1], bit % 64) & bits::mask(0, &own)).reverse_bits()
}
