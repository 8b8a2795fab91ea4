//! The least keys that the cells of a row move to in other rows.

use std::ops::Range;

use super::lane::{Judge, Lane, lower, lower_all};
use crate::Error;
use crate::memory::Buffer;
use crate::plan::rows::{Lines, Loop, Region, RowProgram, Shape, SweepTarget};

struct Slide<'a, T: Lane> {
    region: &'a Region,
    lines: &'a Lines,
    /// The least key on each line so far, and the place of the line through cell 0 of this row.
    least: Buffer<T>,
    first: usize,
}

/// Keys that every cell from some cell on moves to, or every cell up to one. Each is noted at that
/// cell alone, and a running minimum then spreads them all.
struct Ramps<T: Lane> {
    from: Buffer<T>,
    up_to: Buffer<T>,
}

pub(super) struct Across<'a, T: Lane> {
    program: &'a RowProgram,
    judge: Judge<T>,
    slides: Vec<Slide<'a, T>>,
    /// `None` unless a loop jumps to single cells.
    ramps: Option<Ramps<T>>,
}

impl<'a, T: Lane> Across<'a, T> {
    pub fn new(program: &'a RowProgram, judge: Judge<T>) -> Result<Across<'a, T>, Error> {
        let (mut slides, mut ramps) = (Vec::new(), None);
        for shape in &program.shapes {
            match shape {
                Shape::Slide { region, lines, .. } => slides.push(Slide {
                    region,
                    lines,
                    least: Buffer::zeroed(64 * lines.words)?,
                    first: 0,
                }),
                Shape::Sweep {
                    source: SweepTarget::Cell { .. },
                    over: Some(_),
                    ..
                } if ramps.is_none() => {
                    let row = || Buffer::zeroed(program.frame.row_length() as u64);
                    ramps = Some(Ramps {
                        from: row()?,
                        up_to: row()?,
                    });
                }
                Shape::Sweep { .. } | Shape::Steps { .. } | Shape::Jump { .. } => {}
            }
        }
        Ok(Across {
            program,
            judge,
            slides,
            ramps,
        })
    }

    /// Moves on to the row at `values`, where the axis at this place in the order has just gone up.
    /// With `None` it is the first row.
    #[inline(always)]
    pub fn enter(&mut self, place: Option<usize>, values: &[i64]) {
        for slide in &mut self.slides {
            slide.first = slide.lines.first_bit(values);
            if place.is_none_or(|place| place < slide.lines.place) {
                slide.least.fill(T::NONE);
            }
        }
    }

    /// Writes the least key that each `kept` cell of the row finds in the `earlier` rows.
    #[inline(always)]
    pub fn gather(
        &mut self,
        earlier: &[T],
        row: &mut [T],
        values: &mut [i64],
        kept: &Range<usize>,
    ) {
        row[kept.clone()].fill(T::NONE);
        for slide in &self.slides {
            let cells = slide.region.cells(values, kept);
            lower(
                &mut row[cells.clone()],
                &slide.least[slide.first + cells.start..],
            );
        }
        if let Some(ramps) = &mut self.ramps {
            ramps.clear(kept);
        }
        for shape in &self.program.shapes {
            if let Shape::Sweep {
                region,
                source,
                over,
                ..
            } = shape
            {
                for turn in turns(over.as_ref(), values) {
                    if let Some(over) = over {
                        values[over.var] = turn;
                    }
                    let cells = region.cells(values, kept);
                    if !cells.is_empty() {
                        self.look(source, earlier, row, values, cells, kept);
                    }
                }
            }
        }
        if let Some(ramps) = &self.ramps {
            ramps.spread(row, kept);
        }
    }

    /// Makes one move from some `cells`.
    #[inline(always)]
    fn look(
        &mut self,
        source: &SweepTarget,
        earlier: &[T],
        own: &mut [T],
        values: &[i64],
        cells: Range<usize>,
        kept: &Range<usize>,
    ) {
        let key = match source {
            SweepTarget::Ended(outcome) => self.judge.ended(*outcome),
            SweepTarget::Cell { row, column } => {
                earlier
                    [row.wrapping(values) as usize * own.len() + column.wrapping(values) as usize]
            }
            SweepTarget::Shift { row, offset } => {
                let column = cells.start.wrapping_add(offset.wrapping(values) as usize);
                let first = row.wrapping(values) as usize * own.len() + column;
                return lower(&mut own[cells], &earlier[first..]);
            }
        };
        let cells = match &mut self.ramps {
            Some(ramps) if cells.end == kept.end => &mut ramps.from[cells.start..][..1],
            Some(ramps) if cells.start == kept.start => &mut ramps.up_to[cells.end - 1..][..1],
            _ => &mut own[cells],
        };
        lower_all(cells, key);
    }

    /// Tells the slides of the row's keys.
    #[inline(always)]
    pub fn record(&mut self, row: &[T], kept: &Range<usize>) {
        for slide in &mut self.slides {
            lower(
                &mut slide.least[slide.first + kept.start..],
                &row[kept.clone()],
            );
        }
    }
}

/// The values of a loop in the row at `values`. Without a loop there is one turn.
#[inline(always)]
fn turns<'a>(over: Option<&'a Loop>, values: &mut [i64]) -> impl Iterator<Item = i64> + use<'a> {
    let (low, high) = over
        .map_or(Some((0, 0)), |over| over.bounds.interval(values, over.span))
        .unwrap_or((1, 0));
    let members = over
        .filter(|_| low <= high)
        .and_then(|over| over.members_between(low, high));
    let integers = members.is_none().then_some(low..=high);
    members
        .into_iter()
        .flatten()
        .copied()
        .chain(integers.into_iter().flatten())
}

impl<T: Lane> Ramps<T> {
    #[inline(always)]
    fn clear(&mut self, kept: &Range<usize>) {
        self.from[kept.clone()].fill(T::NONE);
        self.up_to[kept.clone()].fill(T::NONE);
    }

    #[inline(always)]
    fn spread(&self, row: &mut [T], kept: &Range<usize>) {
        let lower_to_running = |least: T, (own, &key): (&mut T, &T)| {
            *own = key.min(least).min(*own);
            key.min(least)
        };
        let row = &mut row[kept.clone()];
        row.iter_mut()
            .zip(&self.from[kept.clone()])
            .fold(T::NONE, lower_to_running);
        row.iter_mut()
            .zip(&self.up_to[kept.clone()])
            .rev()
            .fold(T::NONE, lower_to_running);
    }
}
