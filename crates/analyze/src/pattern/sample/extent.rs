//! Where the positions of a topic lie, and how many they are.

use super::Ranges;
use crate::pattern::subject::{Subject, each_opening};
use crate::pattern::topic::Topic;
use crate::{Error, Solution};

#[derive(Default)]
pub(in crate::pattern) struct Extent {
    /// A box that holds them all. Bags have none.
    pub ranges: Ranges,
    pub positions: u64,
}

impl Extent {
    /// This takes a pass over the table only if that is sparse, or the topic has a filter.
    pub fn of(solution: &Solution, topic: &Topic) -> Result<Extent, Error> {
        let mut extent = Extent::default();
        let axes = solution.axes();
        if topic.subject == Subject::Openings {
            each_opening(solution, topic, |n, _| {
                extent.include(&[n]);
                true
            })?;
        } else if let Some(filter) = &topic.filter {
            filter.selection().each(solution, |item| {
                extent.include(&item.position[..axes.len()]);
                Ok(true)
            })?;
        } else if solution.classes().is_some() {
            solution.each_member(0..solution.cells(), |position, _| {
                extent.include(position);
                Ok(true)
            })?;
        } else {
            extent.ranges = axes.iter().map(|axis| axis.low()..=axis.high()).collect();
            extent.positions = solution.count(None)?;
        }
        Ok(extent)
    }

    #[inline]
    fn include(&mut self, coordinates: &[i64]) {
        if self.positions == 0 {
            self.ranges = coordinates.iter().map(|&x| x..=x).collect();
        }
        self.positions += 1;
        for (range, &x) in self.ranges.iter_mut().zip(coordinates) {
            *range = x.min(*range.start())..=x.max(*range.end());
        }
    }
}
