//! Bags of piles, numbered without gaps.
//!
//! A bag is its sizes, largest first, and bags are in dictionary order. With a
//! total of 3: `[]`, `[1]`, `[1 1]`, `[1 1 1]`, `[2]`, `[2 1]`, `[3]`. The rank of a
//! bag adds up, pile by pile, the bags that go on with something smaller.

use alloc::vec;
use alloc::vec::Vec;

use super::{MAX_CELLS, NumberingFault};
use crate::Error;
use crate::name::Name;
use crate::position::BagBounds;

/// The most entries in the table of counts, which is built on opening.
pub const MAX_COUNTS: u64 = 1 << 22;

/// The rank of every bag within some bounds.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct BagRanks {
    bounds: BagBounds,
    /// How far apart in `counts` one more stone and one more pile are; 0 where the other bounds
    /// imply that one.
    total_step: usize,
    count_step: usize,
    /// The number of bags within each smaller total, count and size.
    counts: Vec<u64>,
    /// What errors call the three bounds, kept so that a lookup allocates nothing.
    names: [Name; 3],
}

impl BagRanks {
    /// Counts the bags, unless they are too many.
    pub fn new(bounds: BagBounds) -> Result<BagRanks, NumberingFault> {
        let bounds = bounds.tightened();
        let by_total = bounds.total < bounds.count.saturating_mul(bounds.size);
        let by_count = bounds.count < bounds.total || !by_total;

        let extent = |bound: u64, is_used: bool| if is_used { bound.saturating_add(1) } else { 1 };
        let totals = extent(bounds.total, by_total);
        let piles = extent(bounds.count, by_count);
        let sizes = extent(bounds.size, true);
        let entries = totals.saturating_mul(piles).saturating_mul(sizes);
        if entries > MAX_COUNTS {
            return Err(NumberingFault::TooManyCounts);
        }

        let (piles, sizes) = (piles as usize, sizes as usize);
        let mut ranks = BagRanks {
            bounds,
            total_step: if by_total { piles * sizes } else { 0 },
            count_step: if by_count { sizes } else { 0 },
            counts: vec![1; entries as usize],
            names: ["the total", "the number of piles", "a pile"].map(Name::from),
        };
        ranks.count_bags(piles, sizes);
        match ranks.cells() {
            ..=MAX_CELLS => Ok(ranks),
            cells => Err(NumberingFault::TooManyCells(cells)),
        }
    }

    /// Fills `counts`: a bag either has no pile of the largest size, or is one such pile and
    /// a smaller bag.
    fn count_bags(&mut self, piles: usize, sizes: usize) {
        for at in 0..self.counts.len() {
            let largest = at % sizes;
            if largest == 0 {
                continue;
            }
            let has_stones = self.total_step == 0 || largest <= at / self.total_step;
            let has_piles = self.count_step == 0 || !(at / sizes).is_multiple_of(piles);
            let with_largest = if has_stones && has_piles {
                self.counts[self.after_pile(at, largest)]
            } else {
                0
            };
            self.counts[at] = self.counts[at - 1].saturating_add(with_largest);
        }
    }

    /// The bounds, each as tight as the other two make it.
    pub fn bounds(&self) -> BagBounds {
        self.bounds
    }

    /// The number of bags.
    pub fn cells(&self) -> u64 {
        self.counts[self.counts.len() - 1]
    }

    /// Where the counts for the whole bounds start.
    #[inline]
    fn start(&self) -> usize {
        self.counts.len() - 1 - self.bounds.size as usize
    }

    /// Where the counts are once a pile has used up its share of the bounds.
    #[inline]
    fn after_pile(&self, at: usize, pile: usize) -> usize {
        at - (pile * self.total_step + self.count_step)
    }

    /// The bags that go on with less than this pile.
    #[inline]
    fn smaller(&self, at: usize, pile: usize) -> u64 {
        self.counts[at + pile - 1]
    }

    /// The rank of positive piles that are sorted largest first, if they are in the table.
    #[inline]
    pub fn index(&self, piles: &[i64]) -> Option<u64> {
        if piles.len() as u64 > self.bounds.count {
            return None;
        }
        let (mut rank, mut at, mut room) = (0, self.start(), self.bounds.total);
        for (before, &pile) in piles.iter().enumerate() {
            if pile < 1 || pile as u64 > self.bounds.size.min(room) {
                return None;
            }
            // Only the bag that stops here goes on with less than one stone, so each pile of one
            // adds 1.
            if pile == 1 {
                let ones = (piles.len() - before) as u64;
                return (ones <= room && piles.last() == Some(&1)).then_some(rank + ones);
            }
            rank += self.smaller(at, pile as usize);
            at = self.after_pile(at, pile as usize);
            room -= pile as u64;
        }
        Some(rank)
    }

    /// The rank of a bag that is given as pairs of a size and a number of piles, the largest
    /// first. The bag must be in the table.
    #[inline(always)]
    pub fn index_of_runs(&self, runs: impl Iterator<Item = (usize, usize)>) -> u64 {
        let (mut rank, mut at) = (0, self.start());
        for (size, piles) in runs {
            // By the recurrence of the counts, the terms of equal piles add up to a difference.
            let after = at - piles * (size * self.total_step + self.count_step);
            rank += self.counts[at + size] - self.counts[after + size];
            at = after;
        }
        rank
    }

    /// The rank of piles in any order, or why they have none. Empty piles do not count.
    pub fn locate(&self, piles: &[i64]) -> Result<u64, Error> {
        let mut pile = piles.iter().copied().max().unwrap_or(0);
        self.check_bounds(piles, pile)?;

        // One pass for each different size stands in for a sort, which would allocate.
        let (mut rank, mut at) = (0, self.start());
        while pile > 0 {
            let mut next = 0;
            for &other in piles {
                if other == pile {
                    rank += self.smaller(at, pile as usize);
                    at = self.after_pile(at, pile as usize);
                } else if other < pile {
                    next = next.max(other);
                }
            }
            pile = next;
        }
        Ok(rank)
    }

    fn check_bounds(&self, piles: &[i64], largest: i64) -> Result<(), Error> {
        if let Some(&size) = piles.iter().find(|&&pile| pile < 0) {
            return Err(Error::NegativePile { size });
        }
        let total = piles.iter().copied().fold(0, i64::saturating_add);
        let count = piles.iter().filter(|&&pile| pile > 0).count() as i64;
        let measures = [
            (total, self.bounds.total),
            (count, self.bounds.count),
            (largest, self.bounds.size),
        ];
        for (name, (value, most)) in self.names.iter().zip(measures) {
            if value as u64 > most {
                return Err(Error::Outside {
                    name: name.clone(),
                    value,
                    low: 0,
                    high: most as i64,
                });
            }
        }
        Ok(())
    }

    /// Writes the bag of a rank below [`cells`](BagRanks::cells).
    pub fn position(&self, mut rank: u64, piles: &mut Vec<i64>) {
        piles.clear();
        let (mut at, mut pile) = (self.start(), self.bounds.size as usize);
        while rank > 0 {
            pile = self.counts[at..=at + pile].partition_point(|&before| before <= rank);
            rank -= self.smaller(at, pile);
            at = self.after_pile(at, pile);
            piles.push(pile as i64);
        }
    }
}
