//! The moves of one row that lead to other rows, and the wins that they give.

use std::ops::Range;

use pilebase::Outcome;

use super::bits;
use super::store::{Ring, Store};
use crate::Error;
use crate::memory::Buffer;
use crate::plan::rows::{Lines, Loop, Region, RowProgram, Shape, SweepTarget};
use crate::work::{Loader, Saver};

/// Those of some cells that lie in a chunk, counted from its start.
#[inline(always)]
fn within(cells: &Range<usize>, chunk: &Range<usize>) -> Option<Range<usize>> {
    let shared = bits::overlap(cells, chunk);
    (!shared.is_empty()).then(|| shared.start - chunk.start..shared.end - chunk.start)
}

#[derive(Clone, Copy)]
struct Sweep<'a> {
    region: &'a Region,
    source: &'a SweepTarget,
    over: Option<&'a Loop>,
}

/// A sweep's loop, as it runs in the row in hand. Loops sort in the order in which to run them.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct LoopRun {
    /// Where the interval of its first turn starts.
    first_cell: usize,
    sweep: usize,
    low: i64,
    high: i64,
}

/// Cells that win if the bit that lies `distance` further on in the store is set.
struct Shift {
    cells: Range<usize>,
    distance: isize,
}

struct Slide<'a> {
    region: &'a Region,
    legal: &'a Region,
    lines: &'a Lines,
    /// For each line, whether a loss lies on it so far.
    seen: Buffer<u64>,
    /// For the row in hand: the cells that may slide, and the bit of the line through cell 0.
    cells: Range<usize>,
    first_bit: usize,
}

impl Slide<'_> {
    #[inline(always)]
    fn enter(&mut self, place: Option<usize>, values: &[i64]) {
        if let Some((innermost, bits)) = self.lines.next_row
            && place == Some(innermost)
        {
            self.first_bit = self.first_bit.wrapping_add_signed(bits);
            return;
        }
        self.first_bit = self.lines.first_bit(values);
        // No line reaches across a step of an axis outside the slide's own.
        if place.is_none_or(|place| place < self.lines.place) {
            self.seen.fill(0);
        }
    }

    #[inline(always)]
    fn mark_wins(&self, chunk: &Range<usize>, won: &mut [u64]) {
        let first_bit = self.first_bit + chunk.start;
        if self.region.is_everywhere() {
            // Wins in cells that are not kept do no harm.
            bits::or_shifted_blocks(won, chunk.len(), &self.seen, first_bit);
        } else if let Some(cells) = within(&self.cells, chunk) {
            bits::or_shifted(won, cells, &self.seen, first_bit as isize);
        }
    }

    /// Takes the losses in some `words` of the row that starts at word `start` of `source`.
    #[inline(always)]
    fn record(&mut self, source: &[u64], start: usize, words: &Range<usize>) {
        let first = self.first_bit + 64 * words.start;
        if words.len() == 1 {
            let lost = u128::from(source[start + words.start]) << (first % 64);
            let seen = &mut self.seen[first / 64..][..2];
            seen[0] |= lost as u64;
            seen[1] |= (lost >> 64) as u64;
        } else {
            let lines = first..first + 64 * words.len();
            let distance = (64 * start) as isize - self.first_bit as isize;
            bits::or_shifted(&mut self.seen, lines, source, distance);
        }
    }
}

#[derive(Default)]
pub(super) struct Across<'a> {
    sweeps: Vec<Sweep<'a>>,
    slides: Vec<Slide<'a>>,
    misere: bool,
    /// Whether a move that ends the game in a loss finds what is sought. Such a game has Grundy
    /// value 0.
    pub ends_count: bool,

    // The rest is for the row in hand.
    /// Cells that are won outright.
    fills: Vec<Range<usize>>,
    shifts: Vec<Shift>,
    /// Cells that have a move, in misère play.
    moved: Vec<Range<usize>>,
    /// Every kept cell outside this is among the `fills`.
    open: Range<usize>,
    loops: Vec<LoopRun>,
}

impl<'a> Across<'a> {
    pub fn new(program: &'a RowProgram, misere: bool) -> Result<Across<'a>, Error> {
        let mut across = Across {
            misere,
            ends_count: true,
            ..Across::default()
        };
        for shape in &program.shapes {
            match shape {
                Shape::Sweep {
                    region,
                    source,
                    over,
                    ..
                } => {
                    across.sweeps.push(Sweep {
                        region,
                        source,
                        over: over.as_ref(),
                    });
                }
                Shape::Slide {
                    region,
                    legal,
                    lines,
                } => across.slides.push(Slide {
                    region,
                    legal,
                    lines,
                    seen: Buffer::zeroed(lines.words)?,
                    cells: 0..0,
                    first_bit: 0,
                }),
                Shape::Steps { .. } | Shape::Jump { .. } => {}
            }
        }
        Ok(across)
    }

    /// Moves on to the row at `values`, where the axis at this place in the order has just gone up.
    /// With `None` it is the first row.
    #[inline(always)]
    pub fn enter(&mut self, place: Option<usize>, values: &[i64]) {
        for slide in &mut self.slides {
            slide.enter(place, values);
        }
    }

    /// Only slides remember anything from row to row.
    pub fn save(&self, saver: &mut Saver) -> Result<(), Error> {
        for slide in &self.slides {
            saver.number(slide.first_bit as u64)?;
            saver.items(&slide.seen)?;
        }
        Ok(())
    }

    pub fn load(&mut self, loader: &mut Loader) -> Result<(), Error> {
        for slide in &mut self.slides {
            slide.first_bit = loader.number()? as usize;
            loader.items(&mut slide.seen)?;
        }
        Ok(())
    }

    /// Works out what the moves mean for the row at `values`.
    #[inline(always)]
    pub fn prepare(&mut self, store: &Store, values: &mut [i64], kept: &Range<usize>) {
        self.fills.clear();
        self.shifts.clear();
        self.moved.clear();
        for slide in &mut self.slides {
            slide.cells = slide.region.cells(values, kept);
            if self.misere {
                self.moved.push(slide.legal.cells(values, kept));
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
            let Sweep {
                region,
                source,
                over,
            } = self.sweeps[at];
            let Some(over) = over else {
                self.look(store, source, region.cells(values, kept), values);
                continue;
            };
            if let Some((low, high)) = over.bounds.interval(values, over.span) {
                values[over.var] = if over.descending { high } else { low };
                let first_cell = region.cells(values, kept).start;
                loops.push(LoopRun {
                    first_cell,
                    sweep: at,
                    low,
                    high,
                });
            }
        }
        // A loop whose wins start early may make the others needless.
        loops.sort_unstable();
        for run in loops.drain(..) {
            self.run_loop(&run, store, values, kept);
        }
        self.loops = loops;
    }

    #[inline(always)]
    fn run_loop(&mut self, run: &LoopRun, store: &Store, values: &mut [i64], kept: &Range<usize>) {
        let Sweep {
            region,
            source,
            over: Some(over),
        } = self.sweeps[run.sweep]
        else {
            return;
        };
        let members = over.members_between(run.low, run.high);
        let count = members.map_or(run.high.abs_diff(run.low) as usize + 1, <[i64]>::len);
        for turn in 0..count {
            let index = if over.descending {
                count - 1 - turn
            } else {
                turn
            };
            values[over.var] = members.map_or(run.low + index as i64, |members| members[index]);
            let cells = region.cells(values, kept);
            if self.is_spent(over, &cells) {
                break;
            }
            self.look(store, source, cells, values);
        }
    }

    /// Whether neither this turn of a loop, which moves from `cells`, nor any later one can win a
    /// cell that is still open.
    #[inline(always)]
    fn is_spent(&self, over: &Loop, cells: &Range<usize>) -> bool {
        let stays_after = over.start_rises && cells.start >= self.open.end;
        let stays_before = over.end_falls && cells.end <= self.open.start;
        self.open.is_empty() || (stays_after || stays_before) && !cells.is_empty()
    }

    /// Notes what one move from `cells` finds.
    #[inline(always)]
    fn look(&mut self, store: &Store, source: &SweepTarget, cells: Range<usize>, values: &[i64]) {
        if cells.is_empty() {
            return;
        }
        if self.misere {
            self.note_moved(&cells);
        }
        let wins = match source {
            SweepTarget::Ended(outcome) => *outcome == Outcome::Lose && self.ends_count,
            SweepTarget::Cell { row, column } => {
                let row = store.row(row.wrapping(values) as u64);
                row.is_lost(store.words(), column.wrapping(values) as usize)
            }
            SweepTarget::Shift { row, offset } => {
                let row = store.row(row.wrapping(values) as u64);
                let offset = offset.wrapping(values) as isize;
                let may_win = bits::overlap(&cells, &row.span_before(offset));
                let cells = bits::overlap(&may_win, &self.open);
                if !cells.is_empty() {
                    self.shifts.push(Shift {
                        cells,
                        distance: row.origin + offset,
                    });
                }
                return;
            }
        };
        if wins {
            self.note_won(cells);
        }
    }

    #[inline(always)]
    fn note_moved(&mut self, cells: &Range<usize>) {
        let covers = |known: &Range<usize>| known.start <= cells.start && cells.end <= known.end;
        if !self.moved.last().is_some_and(covers) {
            self.moved.push(cells.clone());
        }
    }

    #[inline(always)]
    fn note_won(&mut self, cells: Range<usize>) {
        if cells.start <= self.open.start {
            self.open.start = self.open.start.max(cells.end);
        } else if cells.end >= self.open.end {
            self.open.end = self.open.end.min(cells.start);
        }
        self.fills.push(cells);
    }

    /// ORs the wins among a chunk's cells into `won`, which starts with the chunk.
    #[inline(always)]
    pub fn mark_wins(&self, store: &Store, chunk: &Range<usize>, won: &mut [u64]) {
        for cells in self.fills.iter().filter_map(|cells| within(cells, chunk)) {
            bits::fill(won, cells);
        }
        for shift in &self.shifts {
            if let Some(cells) = within(&shift.cells, chunk) {
                bits::or_shifted(
                    won,
                    cells,
                    store.words(),
                    shift.distance + chunk.start as isize,
                );
            }
        }
        for slide in &self.slides {
            slide.mark_wins(chunk, won);
        }
    }

    /// The same for the cells that have a move, in misère play.
    #[inline(always)]
    pub fn mark_moved(&self, chunk: &Range<usize>, moved: &mut [u64]) {
        for cells in self.moved.iter().filter_map(|cells| within(cells, chunk)) {
            bits::fill(moved, cells);
        }
    }

    /// Tells the slides of the losses in some words of the row in hand.
    #[inline(always)]
    pub fn record(&mut self, ring: &Ring, row: u64, words: Range<usize>) {
        for slide in &mut self.slides {
            slide.record(ring.words(), ring.start(row), &words);
        }
    }
}
