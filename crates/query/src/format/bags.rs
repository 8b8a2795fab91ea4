//! Bags of piles, numbered without gaps.
//!
//! A bag is its sizes, largest first, and bags are in dictionary order. With a
//! total of 3: `[]`, `[1]`, `[1 1]`, `[1 1 1]`, `[2]`, `[2 1]`, `[3]`. The rank of a
//! bag adds up, pile by pile, the bags that go on with something smaller.

use alloc::sync::Arc;
use alloc::vec;
use alloc::vec::Vec;
use serde::{Deserialize, Serialize};

use super::MAX_CELLS;
use crate::Error;

/// The most entries in the table of counts, which is built on opening.
pub const MAX_COUNTS: u64 = 1 << 22;

/// The most stones in all, piles, and stones in one pile.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Bounds {
    pub total: u64,
    pub count: u64,
    pub size: u64,
}

/// Why bounds make no table.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BagFault {
    /// Counting the bags would take more than [`MAX_COUNTS`] entries.
    TooWide,
    /// There are this many bags, or at least as many if it is `u64::MAX`.
    TooMany(u64),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Bags {
    bounds: Bounds,
    /// How far apart in `counts` one more stone and one more pile are; 0 where the other bounds imply that one.
    total_step: usize,
    count_step: usize,
    /// The number of bags within each smaller total, count and size.
    counts: Vec<u64>,
    names: [Arc<str>; 3],
}

impl Bags {
    pub fn new(Bounds { total, count, size }: Bounds) -> Result<Bags, BagFault> {
        let (count, size) = (count.min(total), size.min(total));
        let total = total.min(count.saturating_mul(size));
        let (count, size) = (count.min(total), size.min(total));
        let by_total = total < count.saturating_mul(size);
        let by_count = count < total || !by_total;
        let extent = |bound: u64, used: bool| if used { bound.saturating_add(1) } else { 1 };
        let (totals, piles, sizes) = (
            extent(total, by_total),
            extent(count, by_count),
            extent(size, true),
        );
        if totals.saturating_mul(piles).saturating_mul(sizes) > MAX_COUNTS {
            return Err(BagFault::TooWide);
        }
        let (totals, piles, sizes) = (totals as usize, piles as usize, sizes as usize);
        let total_step = if by_total { piles * sizes } else { 0 };
        let count_step = if by_count { sizes } else { 0 };
        let mut counts = vec![1u64; totals * piles * sizes];
        for at in 0..counts.len() {
            let (stones, left, largest) = (at / (piles * sizes), at / sizes % piles, at % sizes);
            if largest > 0 {
                let fits = (!by_total || largest <= stones) && (!by_count || left > 0);
                let with = if fits {
                    counts[at - largest * total_step - count_step]
                } else {
                    0
                };
                counts[at] = counts[at - 1].saturating_add(with);
            }
        }
        let names = ["the total", "the number of piles", "a pile"].map(Arc::from);
        let bags = Bags {
            bounds: Bounds { total, count, size },
            total_step,
            count_step,
            counts,
            names,
        };
        if bags.cells() > MAX_CELLS {
            Err(BagFault::TooMany(bags.cells()))
        } else {
            Ok(bags)
        }
    }

    /// The bounds, each as tight as the other two make it.
    pub fn bounds(&self) -> Bounds {
        self.bounds
    }

    pub fn cells(&self) -> u64 {
        self.counts[self.counts.len() - 1]
    }

    /// Where the counts for the whole bounds start.
    #[inline]
    fn start(&self) -> usize {
        self.counts.len() - 1 - self.bounds.size as usize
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
            // Only the bag that stops here goes on with less than one stone, so each pile of one adds 1.
            if pile == 1 {
                let ones = (piles.len() - before) as u64;
                return (ones <= room && piles.last() == Some(&1)).then_some(rank + ones);
            }
            rank += self.counts[at + pile as usize - 1];
            at -= pile as usize * self.total_step + self.count_step;
            room -= pile as u64;
        }
        Some(rank)
    }

    /// The rank of piles in any order. Empty piles do not count.
    pub fn locate(&self, piles: &[i64]) -> Result<u64, Error> {
        if let Some(&size) = piles.iter().find(|&&pile| pile < 0) {
            return Err(Error::NegativePile { size });
        }
        let mut pile = piles.iter().copied().max().unwrap_or(0);
        let total = piles
            .iter()
            .fold(0i64, |sum, &pile| sum.saturating_add(pile));
        let count = piles.iter().filter(|&&pile| pile > 0).count() as i64;
        let limits = [
            (total, self.bounds.total),
            (count, self.bounds.count),
            (pile, self.bounds.size),
        ];
        if let Some((name, (value, high))) = self
            .names
            .iter()
            .zip(limits)
            .find(|(_, (n, most))| *n as u64 > *most)
        {
            return Err(Error::Outside {
                name: name.clone(),
                value,
                low: 0,
                high: high as i64,
            });
        }
        // One pass for each different size stands in for a sort, which would allocate.
        let (mut rank, mut at) = (0, self.start());
        while pile > 0 {
            let mut next = 0;
            for &other in piles {
                if other == pile {
                    rank += self.counts[at + pile as usize - 1];
                    at -= pile as usize * self.total_step + self.count_step;
                } else if other < pile {
                    next = next.max(other);
                }
            }
            pile = next;
        }
        Ok(rank)
    }

    /// Writes the bag of a rank below [`cells`](Bags::cells).
    pub fn position(&self, mut rank: u64, piles: &mut Vec<i64>) {
        piles.clear();
        let (mut at, mut pile) = (self.start(), self.bounds.size as usize);
        while rank > 0 {
            pile = self.counts[at..=at + pile].partition_point(|&before| before <= rank);
            rank -= self.counts[at + pile - 1];
            at -= pile * self.total_step + self.count_step;
            piles.push(pile as i64);
        }
    }
}
