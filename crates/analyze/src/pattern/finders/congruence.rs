//! Values that depend on the residues of the coordinates: a period along every axis.

use super::lookup::{constant, lookup};
use super::project::project;
use crate::pattern::evidence::MAX_EXCEPTIONS;
use crate::pattern::guess::{Family, Guess, list};
use crate::pattern::sample::{BoxSample, HOLE, SetSide, size};
use crate::pattern::term::Term;

const LONGEST_PERIOD: usize = 128;
/// How often a period must fit along its axis in the sample.
const REPEATS: usize = 2;
/// An axis this short, such as whose turn it is, need not repeat.
const SHORT: usize = 4;
/// A condition on each axis reads better than an index, unless it is this much longer.
const INDEX_BITS: u64 = 8;

/// An axis on which the values depend.
struct AxisPeriod {
    axis: usize,
    period: usize,
    /// The coordinate modulo the period.
    residue: Term,
}

pub(super) fn find(sample: &BoxSample) -> Vec<Guess> {
    Vec::from_iter(guess(sample))
}

pub(super) fn guess(sample: &BoxSample) -> Option<Guess> {
    let mut periods = Vec::new();
    for axis in sample.free_axes() {
        let period = period_along(sample, axis)?;
        if period > 1 {
            periods.push(AxisPeriod::new(sample, axis, period));
        }
    }
    // One period of every axis makes a tile. This numbers its cells, the last axis fastest.
    let mut index = Term::from(0);
    for AxisPeriod {
        period, residue, ..
    } in &periods
    {
        index = index * *period as i64 + residue.clone();
    }
    let tile = tile(sample, &periods, &index)?;
    if tile.iter().all(|&value| value == tile[0]) {
        return Some(constant(sample.topic, tile[0]));
    }
    let by_index = lookup(sample.topic, &index, 0, &tile);
    let term = match by_conditions(sample, &periods, &tile) {
        Some(term) if (term.bits() as u64) < by_index.bits() as u64 + INDEX_BITS => term,
        _ => by_index,
    };
    Some(Guess::new(Family::Period, words(sample, &periods), term))
}

impl AxisPeriod {
    fn new(sample: &BoxSample, axis: usize, period: usize) -> AxisPeriod {
        let is_own_residue = period <= SHORT && sample.ranges[axis] == (0..=period as i64 - 1);
        let residue = if is_own_residue {
            Term::coordinate(axis)
        } else {
            Term::coordinate(axis) % period as i64
        };
        AxisPeriod {
            axis,
            period,
            residue,
        }
    }
}

/// The shift along an axis that changes the fewest values, if they are few.
fn period_along(sample: &BoxSample, axis: usize) -> Option<usize> {
    let length = size(&sample.ranges[axis]);
    let (mut best, mut to_beat) = if length <= SHORT {
        (Some(length), 1)
    } else {
        // An exception differs from the cells on both sides of it.
        (None, 2 * MAX_EXCEPTIONS + 1)
    };
    for shift in 1..=(length / REPEATS).clamp(1, LONGEST_PERIOD) {
        let changes = changes(sample, axis, shift, to_beat);
        if changes < to_beat {
            best = Some(shift);
            to_beat = changes;
        }
    }
    best
}

/// How many values differ from those `shift` further along an axis, counted up to `most`.
fn changes(sample: &BoxSample, axis: usize, shift: usize, most: usize) -> usize {
    let stride: usize = sample.ranges[axis + 1..].iter().map(size).product();
    let slabs = sample.values.chunks(size(&sample.ranges[axis]) * stride);
    slabs
        .flat_map(|slab| slab.iter().zip(&slab[shift * stride..]))
        .filter(|&(&a, &b)| a != b && a != HOLE && b != HOLE)
        .take(most)
        .count()
}

/// The value in each cell of the tile, and 0 where no position falls.
fn tile(sample: &BoxSample, periods: &[AxisPeriod], index: &Term) -> Option<Vec<i64>> {
    let projection = project(sample, index)?;
    let mut tile = vec![0; periods.iter().map(|axis| axis.period).product()];
    let cells = tile.iter_mut().skip(projection.low as usize);
    for (cell, value) in cells.zip(projection.values) {
        if value != HOLE {
            *cell = value.into();
        }
    }
    Some(tile)
}

/// A set as a condition on each residue, if one side of it is a product of such.
fn by_conditions(sample: &BoxSample, periods: &[AxisPeriod], tile: &[i64]) -> Option<Term> {
    if !sample.topic.is_set() {
        return None;
    }
    SetSide::BOTH.into_iter().find_map(|side| {
        let cells: Vec<usize> = (0..tile.len())
            .filter(|&cell| side.has(tile[cell]))
            .collect();
        let mut stride = tile.len();
        let mut combinations = 1;
        let mut conditions = Vec::new();
        for AxisPeriod {
            period, residue, ..
        } in periods
        {
            stride /= period;
            let mut occurs = vec![0; *period];
            for cell in &cells {
                occurs[cell / stride % period] = 1;
            }
            combinations *= occurs.iter().sum::<i64>();
            conditions.push(lookup(sample.topic, residue, 0, &occurs));
        }
        let is_product = combinations == cells.len() as i64;
        is_product.then(|| side.set_from(Term::all(conditions)))
    })
}

fn words(sample: &BoxSample, periods: &[AxisPeriod]) -> String {
    let repeats: Vec<String> = periods
        .iter()
        .filter(|each| each.period < size(&sample.ranges[each.axis]))
        .map(|each| format!("{} in {}", each.period, sample.name(each.axis)))
        .collect();
    if repeats.is_empty() {
        let names = periods.iter().map(|each| sample.name(each.axis));
        format!("depend only on {}", list(names, "and"))
    } else {
        format!("repeat with period {}", list(repeats, "and"))
    }
}
