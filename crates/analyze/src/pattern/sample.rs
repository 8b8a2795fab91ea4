//! The part of a table that finders look at, held in memory.

use std::ops::RangeInclusive;

use super::term::Term;

/// The value of a cell that is not a position.
pub(super) const HOLE: u32 = u32::MAX;

/// The positions nearest the low corner of a table, or a spread of its bags.
#[derive(Clone, Default)]
pub(super) struct Sample {
    /// The names of the axes. Bags have none.
    pub names: Vec<String>,
    /// Whether the rules give the name `grundy` to something of their own.
    pub hides_grundy: bool,
    /// Whether the values are 1 for the members of a set and 0 for the rest, or any numbers.
    pub is_set: bool,
    /// The box that `values` covers, with the last axis changing fastest.
    pub ranges: Vec<RangeInclusive<i64>>,
    /// The greatest coordinate on any axis of the whole table.
    pub reach: i64,
    /// In a table of bags, the bag of each value.
    pub bags: Vec<Vec<i64>>,
    pub values: Vec<u32>,
}

/// Values that depend on one number: an axis, or something worked out from the position.
pub(super) struct Line<'a> {
    pub sample: &'a Sample,
    pub variable: Term,
    /// The variable at the first value. It rises by one from each to the next.
    pub low: i64,
    pub values: &'a [u32],
}

impl Sample {
    /// Visits the positions and their values in order, while `visit` returns `true`. Says whether it always did.
    pub fn all(&self, mut visit: impl FnMut(&[i64], u32) -> bool) -> bool {
        if self.names.is_empty() {
            return self
                .bags
                .iter()
                .zip(&self.values)
                .all(|(bag, &value)| visit(bag, value));
        }
        let mut values = self.values.iter();
        each_position(&self.ranges, |position| {
            values
                .next()
                .is_none_or(|&value| value == HOLE || visit(position, value))
        })
    }

    /// The value at coordinates, if the sample has it.
    pub fn get(&self, position: &[i64]) -> Option<u32> {
        let cell = self
            .ranges
            .iter()
            .zip(position)
            .try_fold(0, |cell, (range, x)| {
                range
                    .contains(x)
                    .then(|| cell * size(range) + x.abs_diff(*range.start()) as usize)
            })?;
        self.values
            .get(cell)
            .copied()
            .filter(|&value| value != HOLE)
    }

    /// A box inside this one.
    pub fn part(&self, ranges: Vec<RangeInclusive<i64>>) -> Sample {
        let mut values = Vec::new();
        each_position(&ranges, |position| {
            values.push(self.get(position).unwrap_or(HOLE));
            true
        });
        Sample {
            names: self.names.clone(),
            ranges,
            bags: Vec::new(),
            values,
            ..*self
        }
    }

    /// The corner of at most `cells` cells. Bags are kept as they are.
    pub fn corner(&self, cells: usize) -> Sample {
        if self.names.is_empty() {
            self.clone()
        } else {
            self.part(corner(&self.ranges, cells))
        }
    }

    /// The axes that have more than one coordinate.
    pub fn free_axes(&self) -> Vec<usize> {
        (0..self.ranges.len())
            .filter(|&axis| size(&self.ranges[axis]) > 1)
            .collect()
    }

    /// The values along the only free axis.
    pub fn line(&self) -> Option<Line<'_>> {
        let [axis] = self.free_axes()[..] else {
            return None;
        };
        Line::new(
            self,
            Term::Coordinate(axis),
            *self.ranges[axis].start(),
            &self.values,
        )
    }

    pub fn spell(&self, term: &Term) -> String {
        term.spell(&self.names)
    }
}

impl<'a> Line<'a> {
    /// The longest stretch of `values` that has no hole.
    pub fn new(
        sample: &'a Sample,
        variable: Term,
        low: i64,
        values: &'a [u32],
    ) -> Option<Line<'a>> {
        let mut next = 0;
        let stretches = values.split(|&value| value == HOLE).map(|stretch| {
            next += stretch.len() + 1;
            (next - stretch.len() - 1, stretch)
        });
        let (skipped, values) = stretches.max_by_key(|(_, stretch)| stretch.len())?;
        (values.len() > 1).then(|| Line {
            sample,
            variable,
            low: low + skipped as i64,
            values,
        })
    }

    pub fn high(&self) -> i64 {
        self.low + (self.values.len() - 1) as i64
    }

    /// The axis, if the variable is simply the sample's only free one.
    pub fn axis(&self) -> Option<usize> {
        match self.variable {
            Term::Coordinate(axis) if self.sample.free_axes() == [axis] => Some(axis),
            _ => None,
        }
    }

    pub fn name(&self) -> String {
        self.sample.spell(&self.variable)
    }

    /// Whether the members are the fewer side of a set, and where that side is.
    pub fn minority(&self) -> (bool, Vec<i64>) {
        let members =
            2 * self.values.iter().filter(|&&value| value == 1).count() <= self.values.len();
        let places = (self.low..=self.high())
            .zip(self.values)
            .filter(|&(_, &value)| (value == 1) == members);
        (members, places.map(|(x, _)| x).collect())
    }
}

pub(super) fn size(range: &RangeInclusive<i64>) -> usize {
    usize::try_from(range.end().abs_diff(*range.start()))
        .map_or(usize::MAX, |span| span.saturating_add(1))
}

/// The low corner of a box: at most `cells` cells, and as near to a cube as the axes allow.
pub(super) fn corner(ranges: &[RangeInclusive<i64>], mut cells: usize) -> Vec<RangeInclusive<i64>> {
    let mut ranges = ranges.to_vec();
    let mut order: Vec<usize> = (0..ranges.len()).collect();
    order.sort_by_key(|&axis| size(&ranges[axis]));
    for (done, &axis) in order.iter().enumerate() {
        let share = (cells as f64 + 0.5).powf(1.0 / (order.len() - done) as f64) as usize;
        let (start, side) = (*ranges[axis].start(), size(&ranges[axis]).min(share.max(1)));
        (ranges[axis], cells) = (start..=start + (side - 1) as i64, cells / side);
    }
    ranges
}

/// Visits the cells of a box in order, while `visit` returns `true`. Says whether it always did.
pub(super) fn each_position(
    ranges: &[RangeInclusive<i64>],
    mut visit: impl FnMut(&[i64]) -> bool,
) -> bool {
    let mut position: Vec<i64> = ranges.iter().map(|range| *range.start()).collect();
    while visit(&position) {
        let Some(axis) = (0..ranges.len()).rfind(|&axis| position[axis] < *ranges[axis].end())
        else {
            return true;
        };
        position[axis] += 1;
        (axis + 1..ranges.len()).for_each(|later| position[later] = *ranges[later].start());
    }
    false
}
