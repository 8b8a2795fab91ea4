//! A spread of a table's bags of few stones.

use pilebase::position::BagRanks;

use super::low_part::{LowPart, TIMES_LOW_PART};
use super::{Extent, Sample};
use crate::pattern::topic::Topic;
use crate::{Error, Solution};

/// The bags read from the start of the table. Bags are in dictionary order, so these have only
/// small piles.
const FIRST: u64 = 1 << 14;
/// The bags read from all over it.
const SPREAD: u64 = TIMES_LOW_PART * FIRST;

pub(in crate::pattern) struct BagSample<'a> {
    topic: &'a Topic,
    bags: Vec<SampledBag>,
    /// The most stones in a bag of the low part, and in any that was read.
    seen: i64,
    whole: i64,
}

struct SampledBag {
    piles: Vec<i64>,
    value: u32,
    /// Its place among the topic's bags.
    index: u64,
}

impl<'a> BagSample<'a> {
    pub fn of_low_part(
        solution: &Solution,
        ranks: &BagRanks,
        topic: &'a Topic,
        extent: &Extent,
    ) -> Result<BagSample<'a>, Error> {
        let odd_stride = (extent.positions / SPREAD) | 1;
        let mut bags = read(solution, ranks, topic, odd_stride)?;

        let spread = bags.iter().filter(|bag| bag.index % odd_stride == 0);
        let mut totals: Vec<i64> = spread.map(SampledBag::stones).collect();
        totals.sort_unstable();
        let first_held_out = totals.get(totals.len() / TIMES_LOW_PART as usize);
        let seen = first_held_out.map_or(0, |stones| stones - 1);
        bags.retain(|bag| bag.stones() <= seen);
        Ok(BagSample {
            topic,
            bags,
            seen,
            whole: totals.last().copied().unwrap_or(0),
        })
    }

    pub fn low_part(&self) -> LowPart {
        LowPart::Bags {
            seen: self.seen,
            whole: self.whole,
        }
    }
}

/// The first bags of a topic, and after them one in every `stride`.
fn read(
    solution: &Solution,
    ranks: &BagRanks,
    topic: &Topic,
    stride: u64,
) -> Result<Vec<SampledBag>, Error> {
    let mut bags = Vec::new();
    let mut keep = |index, piles: &[i64], value| {
        bags.push(SampledBag {
            piles: piles.to_vec(),
            value: topic.subject.number(value),
            index,
        });
    };
    if let Some(filter) = &topic.filter {
        let mut index = 0;
        filter.selection().each(solution, |item| {
            if index < FIRST || index % stride == 0 {
                keep(index, item.position, item.value);
            }
            index += 1;
            Ok(true)
        })?;
        return Ok(bags);
    }
    let spread = (FIRST.next_multiple_of(stride)..ranks.cells()).step_by(stride as usize);
    let mut piles = Vec::new();
    for rank in (0..ranks.cells().min(FIRST)).chain(spread) {
        ranks.position(rank, &mut piles);
        keep(rank, &piles, solution.value_at(rank)?);
    }
    Ok(bags)
}

impl SampledBag {
    fn stones(&self) -> i64 {
        self.piles.iter().sum()
    }
}

impl Sample for BagSample<'_> {
    fn topic(&self) -> &Topic {
        self.topic
    }

    fn all(&self, mut visit: impl FnMut(&[i64], u32) -> bool) -> bool {
        self.bags.iter().all(|bag| visit(&bag.piles, bag.value))
    }
}
