//! A box of coordinates, at first the one nearest the low corner of a table.

use std::ops::RangeInclusive;

use pilebase::position::{Grid, Numbering};

use super::low_part::{LowPart, TIMES_LOW_PART, scaled};
use super::series::{Series, SeriesAxis};
use super::{Extent, HOLE, Sample};
use crate::answer::Selected;
use crate::pattern::subject::{Subject, each_opening};
use crate::pattern::term::Term;
use crate::pattern::topic::Topic;
use crate::{Error, Solution};

/// The cells sampled on one axis, which bounds the periods that can be observed.
const ON_ONE_AXIS: usize = 1 << 22;
/// The cells sampled on several axes.
const ON_SEVERAL_AXES: usize = 1 << 18;
/// What is left of a box each time that it proves to hold too many of the positions.
const SHRINK: f64 = 0.85;

/// A box: a range for each axis.
pub(in crate::pattern) type Ranges = Vec<RangeInclusive<i64>>;

pub(in crate::pattern) struct BoxSample<'a> {
    pub topic: &'a Topic,
    pub ranges: Ranges,
    /// One for each cell, with the last axis changing fastest. Some may be a [`HOLE`].
    pub values: Vec<u32>,
    /// The box that holds all the topic's positions.
    whole: &'a Ranges,
}

impl<'a> BoxSample<'a> {
    /// The low corner that has at most a quarter of the positions, and fits in memory.
    pub fn of_low_part(
        solution: &Solution,
        topic: &'a Topic,
        extent: &'a Extent,
    ) -> Result<BoxSample<'a>, Error> {
        let cells: f64 = extent.ranges.iter().map(|on| size(on) as f64).product();
        // Where some cells are no positions, the low corner may have more than its share or less.
        let mut share = if cells == extent.positions as f64 {
            1.0 / TIMES_LOW_PART as f64
        } else {
            SHRINK
        };
        let mut sample = BoxSample::of_share(solution, topic, extent, share)?;
        let most = (extent.positions / TIMES_LOW_PART).max(1);
        // Short axes are seen whole, so the least corner may still have too many.
        let mut positions = sample.positions();
        while positions > most && share * cells >= SHRINK {
            share *= SHRINK;
            let smaller = scaled(&extent.ranges, share)
                .into_iter()
                .zip(&sample.ranges);
            let both = smaller.map(|(new, old)| *old.start()..=*new.end().min(old.end()));
            let ranges: Ranges = both.collect();
            // In a vast box, the share stays above what memory has allowed for a hundred rounds.
            if ranges != sample.ranges {
                sample = sample.part(ranges);
                positions = sample.positions();
            }
        }
        Ok(sample)
    }

    /// The low corner with a share of the cells, or as much of it as fits in memory.
    pub fn of_share(
        solution: &Solution,
        topic: &'a Topic,
        extent: &'a Extent,
        share: f64,
    ) -> Result<BoxSample<'a>, Error> {
        let whole = &extent.ranges;
        let most = match whole.iter().filter(|range| size(range) > 1).count() {
            0 | 1 => ON_ONE_AXIS,
            _ => ON_SEVERAL_AXES,
        };
        let ranges = corner(&scaled(whole, share), most);
        let values = match solution.numbering() {
            Numbering::Grid(grid) if topic.subject != Subject::Openings => {
                read_grid(solution, grid, topic, &ranges)?
            }
            Numbering::Classes(_) if topic.subject != Subject::Openings => {
                read_classes(solution, topic, &ranges)?
            }
            Numbering::Grid(_) | Numbering::Ranks(_) | Numbering::Classes(_) => {
                read_openings(solution, topic, &ranges[0])?
            }
        };
        Ok(BoxSample {
            topic,
            ranges,
            values,
            whole,
        })
    }

    pub fn low_part(&self) -> LowPart {
        LowPart::Box {
            seen: self.ranges.clone(),
            whole: self.whole.clone(),
        }
    }

    fn positions(&self) -> u64 {
        self.values.iter().filter(|&&value| value != HOLE).count() as u64
    }

    /// The greatest coordinate on an axis, of any of the topic's positions.
    pub fn reach(&self, axis: usize) -> i64 {
        *self.whole[axis].end()
    }

    /// The value at coordinates, if the sample has it.
    pub fn get(&self, position: &[i64]) -> Option<u32> {
        self.values
            .get(cell_in(&self.ranges, position)?)
            .copied()
            .filter(|&value| value != HOLE)
    }

    /// A box inside this one.
    pub fn part(&self, ranges: Ranges) -> BoxSample<'a> {
        let mut values = Vec::new();
        each_point(&ranges, |position| {
            values.push(self.get(position).unwrap_or(HOLE))
        });
        BoxSample {
            ranges,
            values,
            ..*self
        }
    }

    /// The same box with holes in place of the positions that fail a test.
    pub fn only(&self, is_kept: impl Fn(&[i64]) -> bool) -> BoxSample<'a> {
        let mut values = Vec::new();
        each_point(&self.ranges, |position| {
            let value = self.values[values.len()];
            values.push(if is_kept(position) { value } else { HOLE });
        });
        BoxSample {
            ranges: self.ranges.clone(),
            values,
            ..*self
        }
    }

    /// The low corner of at most `cells` cells.
    pub fn corner(&self, cells: usize) -> BoxSample<'a> {
        self.part(corner(&self.ranges, cells))
    }

    /// Whether no cell is a position.
    pub fn is_empty(&self) -> bool {
        self.values.iter().all(|&value| value == HOLE)
    }

    /// The least coordinate on every axis.
    pub fn origin(&self) -> Vec<i64> {
        first_point(&self.ranges)
    }

    pub fn low(&self, axis: usize) -> i64 {
        *self.ranges[axis].start()
    }

    pub fn high(&self, axis: usize) -> i64 {
        *self.ranges[axis].end()
    }

    pub fn name(&self, axis: usize) -> &str {
        &self.topic.axis_names()[axis]
    }

    /// The axes that have more than one coordinate.
    pub fn free_axes(&self) -> Vec<usize> {
        let is_free = |&axis: &usize| size(&self.ranges[axis]) > 1;
        (0..self.ranges.len()).filter(is_free).collect()
    }

    /// The values along the only free axis.
    pub fn series(&self) -> Option<Series<'_>> {
        let [index] = self.free_axes()[..] else {
            return None;
        };
        let variable = Term::coordinate(index);
        let mut series = Series::new(self.topic, variable, self.low(index), &self.values)?;
        series.axis = Some(SeriesAxis {
            index,
            reach: self.reach(index),
        });
        Some(series)
    }
}

impl Sample for BoxSample<'_> {
    fn topic(&self) -> &Topic {
        self.topic
    }

    fn all(&self, mut visit: impl FnMut(&[i64], u32) -> bool) -> bool {
        let mut position = self.origin();
        for &value in &self.values {
            if value != HOLE && !visit(&position, value) {
                return false;
            }
            advance(&mut position, &self.ranges);
        }
        true
    }
}

fn read_classes(solution: &Solution, topic: &Topic, ranges: &Ranges) -> Result<Vec<u32>, Error> {
    let mut admits = topic.admits();
    let mut read = |position: &[i64]| match solution.stored_value(position)? {
        Some(value) if admits(Selected::at(position, value))? => Ok(topic.subject.number(value)),
        Some(_) | None => Ok(HOLE),
    };
    let points: usize = ranges.iter().map(size).product();
    if solution.cells() >= points as u64 {
        let mut values = Vec::new();
        each_point(ranges, |position| values.push(read(position)));
        return values.into_iter().collect();
    }
    // The table is smaller than the box, so going through the table is less work.
    let mut values = vec![HOLE; points];
    solution.each_member(0..solution.cells(), |position, _| {
        if let Some(cell) = cell_in(ranges, position) {
            values[cell] = read(position)?;
        }
        Ok(true)
    })?;
    Ok(values)
}

fn read_grid(
    solution: &Solution,
    grid: &Grid,
    topic: &Topic,
    ranges: &Ranges,
) -> Result<Vec<u32>, Error> {
    let mut admits = topic.admits();
    let mut number_at = |position: &[i64]| -> Result<u32, Error> {
        let Some(cell) = grid.index(position) else {
            return Ok(HOLE);
        };
        let value = solution.value_at(cell)?;
        let item = Selected {
            opening: None,
            position,
            value,
        };
        Ok(if admits(item)? {
            topic.subject.number(value)
        } else {
            HOLE
        })
    };
    let mut values = Vec::new();
    let mut position = first_point(ranges);
    loop {
        values.push(number_at(&position)?);
        if !advance(&mut position, ranges) {
            return Ok(values);
        }
    }
}

/// The openings on one axis, by their numbers, which may come in any order and with gaps.
fn read_openings(
    solution: &Solution,
    topic: &Topic,
    numbers: &RangeInclusive<i64>,
) -> Result<Vec<u32>, Error> {
    let mut values = vec![HOLE; size(numbers)];
    each_opening(solution, topic, |n, value| {
        if numbers.contains(&n) {
            values[n.abs_diff(*numbers.start()) as usize] = value;
        }
        true
    })?;
    Ok(values)
}

/// The place of a point among those of a box, if it is inside.
#[inline]
fn cell_in(ranges: &Ranges, position: &[i64]) -> Option<usize> {
    let mut cell = 0;
    for (range, x) in ranges.iter().zip(position) {
        if !range.contains(x) {
            return None;
        }
        cell = cell * size(range) + x.abs_diff(*range.start()) as usize;
    }
    Some(cell)
}

/// How many numbers a range has, or `usize::MAX` if they are more.
pub(in crate::pattern) fn size(range: &RangeInclusive<i64>) -> usize {
    let distance = range.end().abs_diff(*range.start());
    usize::try_from(distance).map_or(usize::MAX, |distance| distance.saturating_add(1))
}

/// The low corner of a box: at most `cells` cells, and as near to a cube as the axes allow.
fn corner(ranges: &[RangeInclusive<i64>], mut cells: usize) -> Ranges {
    let mut ranges = ranges.to_vec();
    // Short axes go first, and leave what they do not need to the others.
    let mut order: Vec<usize> = (0..ranges.len()).collect();
    order.sort_by_key(|&axis| size(&ranges[axis]));
    for (done, &axis) in order.iter().enumerate() {
        let axes_left = order.len() - done;
        // The half keeps an exact root from being rounded down.
        let share = (cells as f64 + 0.5).powf(1.0 / axes_left as f64) as usize;
        let side = size(&ranges[axis]).min(share.max(1));
        let start = *ranges[axis].start();
        ranges[axis] = start..=start + (side - 1) as i64;
        cells /= side;
    }
    ranges
}

/// Every list of `length` numbers from one range, in dictionary order.
pub(in crate::pattern) fn points(range: RangeInclusive<i64>, length: usize) -> Vec<Vec<i64>> {
    let mut points = Vec::new();
    each_point(&vec![range; length], |point| points.push(point.to_vec()));
    points
}

fn each_point(ranges: &[RangeInclusive<i64>], mut visit: impl FnMut(&[i64])) {
    let mut point = first_point(ranges);
    visit(&point);
    while advance(&mut point, ranges) {
        visit(&point);
    }
}

fn first_point(ranges: &[RangeInclusive<i64>]) -> Vec<i64> {
    ranges.iter().map(|range| *range.start()).collect()
}

/// Steps to the next point of a box, the last axis fastest. Says whether there is one.
#[inline]
fn advance(point: &mut [i64], ranges: &[RangeInclusive<i64>]) -> bool {
    for (x, range) in point.iter_mut().zip(ranges).rev() {
        if *x < *range.end() {
            *x += 1;
            return true;
        }
        *x = *range.start();
    }
    false
}
