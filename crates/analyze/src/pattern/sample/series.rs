//! Values that depend on one number: an axis, or something worked out from the position.

use pilebase::position::Axis;

use super::HOLE;
use crate::pattern::term::Term;
use crate::pattern::topic::Topic;

pub(in crate::pattern) struct Series<'a> {
    pub topic: &'a Topic,
    pub variable: Term,
    /// The axis, if the variable is simply the sample's only free one.
    pub axis: Option<SeriesAxis>,
    /// The variable at the first value. It rises by one from each to the next.
    pub low: i64,
    /// None is a hole.
    pub values: &'a [u32],
}

#[derive(Clone, Copy)]
pub(in crate::pattern) struct SeriesAxis {
    pub index: usize,
    /// Where the axis ends, beyond the sample.
    pub reach: i64,
}

/// One side of a set. Either may have the simpler pattern.
#[derive(Clone, Copy, PartialEq)]
pub(in crate::pattern) enum SetSide {
    Members,
    Others,
}

impl<'a> Series<'a> {
    /// The longest stretch of `values` that has no hole, and of equals the last, unless it is a
    /// single value.
    pub fn new(
        topic: &'a Topic,
        variable: Term,
        low: i64,
        values: &'a [u32],
    ) -> Option<Series<'a>> {
        let mut longest = 0..0;
        let mut start = 0;
        for stretch in values.split(|&value| value == HOLE) {
            let end = start + stretch.len();
            if stretch.len() >= longest.len() {
                longest = start..end;
            }
            start = end + 1;
        }
        if longest.len() <= 1 {
            return None;
        }
        Some(Series {
            topic,
            variable,
            axis: None,
            low: low + longest.start as i64,
            values: &values[longest],
        })
    }

    /// The first values of a table of one axis.
    pub fn of_only_axis(topic: &'a Topic, axis: &Axis, values: &'a [u32]) -> Series<'a> {
        Series {
            topic,
            variable: Term::coordinate(0),
            axis: Some(SeriesAxis {
                index: 0,
                reach: axis.high(),
            }),
            low: axis.low(),
            values,
        }
    }

    /// The variable at the last value.
    pub fn high(&self) -> i64 {
        self.low + (self.values.len() - 1) as i64
    }

    /// The variable, in the rule language.
    pub fn name(&self) -> String {
        self.topic.spell(&self.variable)
    }

    /// The smaller side of a set.
    pub fn minority(&self) -> SetSide {
        let members = self.values.iter().filter(|&&value| value == 1).count();
        if 2 * members <= self.values.len() {
            SetSide::Members
        } else {
            SetSide::Others
        }
    }

    /// The values of the variable on one side of a set, ascending.
    pub fn places(&self, side: SetSide) -> Vec<i64> {
        (self.low..=self.high())
            .zip(self.values)
            .filter(|&(_, &value)| side.has(value))
            .map(|(x, _)| x)
            .collect()
    }
}

impl SetSide {
    pub const BOTH: [SetSide; 2] = [SetSide::Members, SetSide::Others];

    /// The side of a position with this value.
    pub fn of(value: u32) -> SetSide {
        if value == 1 {
            SetSide::Members
        } else {
            SetSide::Others
        }
    }

    pub fn opposite(self) -> SetSide {
        match self {
            SetSide::Members => SetSide::Others,
            SetSide::Others => SetSide::Members,
        }
    }

    /// Whether a position with this value is on this side.
    #[inline]
    pub fn has(self, value: impl Into<i64>) -> bool {
        match self {
            SetSide::Members => value.into() == 1,
            SetSide::Others => value.into() != 1,
        }
    }

    /// The test for the set, given the test for this side of it.
    pub fn set_from(self, test: Term) -> Term {
        match self {
            SetSide::Members => test,
            SetSide::Others => !test,
        }
    }

    /// What turns a description of this side into one of the set.
    pub fn prefix(self) -> &'static str {
        match self {
            SetSide::Members => "",
            SetSide::Others => "all but ",
        }
    }
}
