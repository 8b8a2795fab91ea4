//! The moves of one row that lead to other rows, and the wins that they give.

use std::ops::Range;

use pilebase::Outcome;

use super::bits;
use super::store::{Ring, Store};
use crate::Error;
use crate::memory::Buffer;
use crate::plan::rows::Lines;
use crate::plan::rows::{Loop, Program, Region, Shape, Source};

/// The cells of the row in `region`, among those that are `kept`.
#[inline(always)]
pub(super) fn cells(region: &Region, values: &mut [i64], kept: &Range<usize>) -> Range<usize> {
    if region.is_everywhere() {
        return kept.clone();
    }
    region
        .interval(values, (kept.start as i64, kept.end as i64 - 1))
        .map_or(0..0, |(low, high)| low as usize..high as usize + 1)
}

struct Slide<'a> {
    region: &'a Region,
    legal: &'a Region,
    lines: &'a Lines,
    seen: Buffer<u64>,
    /// For the row in hand: the cells that may slide, and the bit of the line through cell 0.
    cells: Range<usize>,
    first_bit: usize,
}

pub(super) struct Across<'a> {
    sweeps: Vec<(&'a Region, &'a Source, Option<&'a Loop>)>,
    slides: Vec<Slide<'a>>,
    misere: bool,
    /// Whether a move that ends the game in a loss finds what is sought. Such a game has Grundy value 0.
    pub ends_count: bool,
    /// For the row in hand: cells that are won outright, and cells that win if the bit so far on in the store is set.
    fills: Vec<Range<usize>>,
    shifts: Vec<(Range<usize>, isize)>,
    /// Cells that have a move, in misère play.
    pub moved: Vec<Range<usize>>,
    /// Every kept cell outside this is among the `fills`.
    open: Range<usize>,
    /// Loops to run: where their first interval starts, which sweep, and its values.
    loops: Vec<(usize, usize, (i64, i64))>,
}

impl<'a> Across<'a> {
    pub fn new(program: &'a Program, misere: bool) -> Result<Across<'a>, Error> {
        let (mut sweeps, mut slides) = (Vec::new(), Vec::new());
        for shape in &program.shapes {
            match shape {
                Shape::Sweep {
                    region,
                    source,
                    over,
                    ..
                } => sweeps.push((region, source, over.as_ref())),
                Shape::Slide {
                    region,
                    legal,
                    lines,
                } => {
                    slides.push(Slide {
                        region,
                        legal,
                        lines,
                        seen: Buffer::zeroed(lines.words)?,
                        cells: 0..0,
                        first_bit: 0,
                    });
                }
                Shape::Steps { .. } | Shape::Jump { .. } => {}
            }
        }
        let (fills, shifts, moved, loops) = Default::default();
        Ok(Across {
            sweeps,
            slides,
            misere,
            ends_count: true,
            fills,
            shifts,
            moved,
            open: 0..0,
            loops,
        })
    }

    /// Moves on to the row at `values`, where the axis at this place in the order has just gone up.
    /// With `None` it is the first row.
    #[inline(always)]
    pub fn enter(&mut self, place: Option<usize>, values: &[i64]) {
        for slide in &mut self.slides {
            match slide.lines.next_row {
                Some((innermost, bits)) if place == Some(innermost) => {
                    slide.first_bit = slide.first_bit.wrapping_add_signed(bits)
                }
                _ => {
                    slide.first_bit = slide.lines.first_bit(values);
                    if place < Some(slide.lines.place) {
                        slide.seen.fill(0);
                    }
                }
            }
        }
    }

    /// Works out what the moves mean for the row at `values`.
    #[inline(always)]
    pub fn prepare(&mut self, store: &Store, values: &mut [i64], kept: &Range<usize>) {
        self.fills.clear();
        self.shifts.clear();
        self.moved.clear();
        for slide in &mut self.slides {
            slide.cells = cells(slide.region, values, kept);
            if self.misere {
                self.moved.push(cells(slide.legal, values, kept));
            }
        }
        if !self.sweeps.is_empty() {
            self.sweep(store, values, kept);
        }
    }

    #[inline(never)]
    fn sweep(&mut self, store: &Store, values: &mut [i64], kept: &Range<usize>) {
        self.open = kept.clone();
        let mut loops = std::mem::take(&mut self.loops);
        for at in 0..self.sweeps.len() {
            let (region, source, over) = self.sweeps[at];
            match over.map(|over| (over, over.bounds.interval(values, over.span))) {
                None => self.look(store, source, cells(region, values, kept), values),
                Some((over, Some(span))) => {
                    values[over.var] = if over.descending { span.1 } else { span.0 };
                    loops.push((cells(region, values, kept).start, at, span));
                }
                Some((_, None)) => {}
            }
        }
        // A loop whose wins start early may make the others needless.
        loops.sort_unstable();
        for (_, at, (low, high)) in loops.drain(..) {
            let (region, source, Some(over)) = self.sweeps[at] else {
                continue;
            };
            let members = over.members.as_ref().map(|all| {
                &all[all.partition_point(|&k| k < low)..all.partition_point(|&k| k <= high)]
            });
            let count = members.map_or(high.abs_diff(low) as usize + 1, <[i64]>::len);
            for turn in 0..count {
                let index = if over.descending {
                    count - 1 - turn
                } else {
                    turn
                };
                values[over.var] = members.map_or(low + index as i64, |members| members[index]);
                let cells = cells(region, values, kept);
                let is_spent = over.start_rises && cells.start >= self.open.end
                    || over.end_falls && cells.end <= self.open.start;
                if self.open.is_empty() || is_spent && !cells.is_empty() {
                    break;
                }
                self.look(store, source, cells, values);
            }
        }
        self.loops = loops;
    }

    #[inline(always)]
    fn look(&mut self, store: &Store, source: &Source, cells: Range<usize>, values: &[i64]) {
        if cells.is_empty() {
            return;
        }
        if self.misere
            && self
                .moved
                .last()
                .is_none_or(|last| last.start > cells.start || last.end < cells.end)
        {
            self.moved.push(cells.clone());
        }
        let wins = match source {
            Source::Ended(outcome) => *outcome == Outcome::Lose && self.ends_count,
            Source::Cell { row, column } => store
                .row(row.wrapping(values) as u64)
                .is_lost(store.words(), column.wrapping(values) as usize),
            Source::Shift { row, offset } => {
                let (row, offset) = (
                    store.row(row.wrapping(values) as u64),
                    offset.wrapping(values) as isize,
                );
                let reading = row.span.start.saturating_sub_signed(offset)
                    ..row.span.end.saturating_sub_signed(offset);
                let cells = bits::overlap(&bits::overlap(&cells, &reading), &self.open);
                return self
                    .shifts
                    .extend((!cells.is_empty()).then_some((cells, row.origin + offset)));
            }
        };
        if wins {
            if cells.start <= self.open.start {
                self.open.start = self.open.start.max(cells.end);
            } else if cells.end >= self.open.end {
                self.open.end = self.open.end.min(cells.start);
            }
            self.fills.push(cells);
        }
    }

    /// ORs the wins among a chunk's cells into `won`, which starts with the chunk.
    #[inline(always)]
    pub fn apply(&self, store: &Store, chunk: &Range<usize>, won: &mut [u64]) {
        let local = |cells: &Range<usize>| {
            Some(bits::overlap(cells, chunk))
                .filter(|own| !own.is_empty())
                .map(|own| own.start - chunk.start..own.end - chunk.start)
        };
        for cells in self.fills.iter().filter_map(local) {
            bits::fill(won, cells);
        }
        for (cells, delta) in &self.shifts {
            if let Some(cells) = local(cells) {
                bits::or_shifted(won, cells, store.words(), delta + chunk.start as isize);
            }
        }
        for slide in &self.slides {
            // Wins in cells that are not kept do no harm.
            if slide.region.is_everywhere() {
                bits::or_shifted_blocks(
                    won,
                    chunk.len(),
                    &slide.seen,
                    slide.first_bit + chunk.start,
                );
            } else if let Some(cells) = local(&slide.cells) {
                bits::or_shifted(
                    won,
                    cells,
                    &slide.seen,
                    (slide.first_bit + chunk.start) as isize,
                );
            }
        }
    }

    /// Tells the slides of the losses in some words of the row in hand.
    #[inline(always)]
    pub fn record(&mut self, ring: &Ring, row: u64, words: Range<usize>) {
        let start = ring.start(row);
        for slide in &mut self.slides {
            let first = slide.first_bit + 64 * words.start;
            if words.len() == 1 {
                let (lost, seen) = (
                    u128::from(ring.words()[start + words.start]) << (first % 64),
                    &mut slide.seen[first / 64..][..2],
                );
                seen[0] |= lost as u64;
                seen[1] |= (lost >> 64) as u64;
            } else {
                bits::or_shifted(
                    &mut slide.seen,
                    first..first + 64 * words.len(),
                    ring.words(),
                    (64 * start) as isize - slide.first_bit as isize,
                );
            }
        }
    }
}
