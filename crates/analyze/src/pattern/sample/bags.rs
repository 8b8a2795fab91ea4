//! A spread of a table's bags.

use pilebase::position::BagRanks;

use super::Sample;
use crate::pattern::topic::Topic;
use crate::{Error, Solution};

/// The bags sampled from the start of the table, and again from all over it.
const BAGS: u64 = 1 << 14;

pub(in crate::pattern) struct BagSample<'a> {
    topic: &'a Topic,
    bags: Vec<Vec<i64>>,
    /// One for each bag.
    values: Vec<u32>,
}

impl<'a> BagSample<'a> {
    pub fn read(
        solution: &Solution,
        ranks: &BagRanks,
        topic: &'a Topic,
    ) -> Result<BagSample<'a>, Error> {
        // Bags are in dictionary order, so the first ones alone would have only small piles.
        let first = 0..ranks.cells().min(BAGS);
        let odd_stride = (ranks.cells() / BAGS) | 1;
        let spread = (BAGS..ranks.cells()).step_by(odd_stride as usize);

        let mut bags = Vec::new();
        let mut values = Vec::new();
        for rank in first.chain(spread) {
            let mut bag = Vec::new();
            ranks.position(rank, &mut bag);
            bags.push(bag);
            values.push(topic.subject.number(solution.value_at(rank)?));
        }
        Ok(BagSample {
            topic,
            bags,
            values,
        })
    }
}

impl Sample for BagSample<'_> {
    fn topic(&self) -> &Topic {
        self.topic
    }

    fn all(&self, mut visit: impl FnMut(&[i64], u32) -> bool) -> bool {
        let mut entries = self.bags.iter().zip(&self.values);
        entries.all(|(bag, &value)| visit(bag, value))
    }
}
