//! A box of coordinates, at first the one nearest the low corner of a table.

use std::ops::RangeInclusive;

use pilebase::position::Grid;

use super::series::{Series, SeriesAxis};
use super::{HOLE, Sample};
use crate::pattern::subject::each_opening;
use crate::pattern::term::Term;
use crate::pattern::topic::Topic;
use crate::{Error, Solution};

/// The cells sampled on one axis, which bounds the periods that can be observed.
const ON_ONE_AXIS: usize = 1 << 22;
/// The cells sampled on several axes.
const ON_SEVERAL_AXES: usize = 1 << 18;

/// A box: a range for each axis.
pub(in crate::pattern) type Ranges = Vec<RangeInclusive<i64>>;

pub(in crate::pattern) struct BoxSample<'a> {
    pub topic: &'a Topic,
    pub ranges: Ranges,
    /// One for each cell, with the last axis changing fastest. Some may be a [`HOLE`].
    pub values: Vec<u32>,
    /// The greatest coordinate on any axis of the whole table.
    reach: i64,
}

impl<'a> BoxSample<'a> {
    pub fn of_grid(
        solution: &Solution,
        grid: &Grid,
        topic: &'a Topic,
    ) -> Result<BoxSample<'a>, Error> {
        let axes = grid.axes();
        let whole: Ranges = axes.iter().map(|axis| axis.low()..=axis.high()).collect();
        let free = axes.iter().filter(|axis| axis.size() > 1).count();
        let ranges = corner(
            &whole,
            if free > 1 {
                ON_SEVERAL_AXES
            } else {
                ON_ONE_AXIS
            },
        );

        let mut values = Vec::new();
        let mut position = first_point(&ranges);
        loop {
            values.push(match grid.index(&position) {
                Some(cell) => topic.subject.number(solution.value_at(cell)?),
                None => HOLE,
            });
            if !advance(&mut position, &ranges) {
                break;
            }
        }
        Ok(BoxSample {
            topic,
            ranges,
            values,
            reach: axes.iter().map(|axis| axis.high()).max().unwrap_or(0),
        })
    }

    /// The openings on one axis, by their numbers, which may come in any order and with gaps.
    pub fn of_openings(solution: &Solution, topic: &'a Topic) -> Result<BoxSample<'a>, Error> {
        let mut openings = Vec::new();
        let mut reach = 0;
        each_opening(solution, |n, value| {
            reach = reach.max(n);
            if openings.len() < ON_ONE_AXIS {
                openings.push((n, value));
            }
            true
        })?;

        let low = openings.iter().map(|&(n, _)| n).min().unwrap_or(0);
        openings.retain(|(n, _)| n.abs_diff(low) < ON_ONE_AXIS as u64);
        let high = openings.iter().map(|&(n, _)| n).max().unwrap_or(low);
        let mut values = vec![HOLE; size(&(low..=high))];
        for (n, value) in openings {
            values[(n - low) as usize] = value;
        }
        Ok(BoxSample {
            topic,
            ranges: vec![low..=high],
            values,
            reach,
        })
    }

    /// The value at coordinates, if the sample has it.
    pub fn get(&self, position: &[i64]) -> Option<u32> {
        let mut cell = 0;
        for (range, x) in self.ranges.iter().zip(position) {
            if !range.contains(x) {
                return None;
            }
            cell = cell * size(range) + x.abs_diff(*range.start()) as usize;
        }
        self.values
            .get(cell)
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
            reach: self.reach,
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
