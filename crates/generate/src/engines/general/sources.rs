//! For each cell, the cells that move to it.
//!
//! Edges arrive by source, and writing each straight to its target's list would miss the cache
//! every time. So they go first to buckets of neighbouring targets, with the target's place in its
//! bucket packed into the bits that a source's number leaves free, and each bucket is then sorted.

use std::ops::Range;

use super::pass::Halt;
use crate::memory::{self, Buffer};
use crate::{Error, RulesError};

/// Larger buckets would not be sorted within the cache.
const MAX_SHIFT: u32 = 10;

/// How many edges each bucket will get.
pub(super) struct Census {
    /// A bucket has 2^`shift` targets.
    shift: u32,
    counts: Buffer<u64>,
}

impl Census {
    pub fn new(cells: u64) -> Result<Census, Error> {
        let shift = (cells as u32).leading_zeros().min(MAX_SHIFT);
        Ok(Census {
            shift,
            counts: Buffer::zeroed((cells >> shift) + 2)?,
        })
    }

    #[inline]
    pub fn count(&mut self, target: usize) {
        self.counts[target >> self.shift] += 1;
    }
}

/// A move from one cell to another.
#[derive(Clone, Copy)]
pub(super) struct Link {
    pub source: u32,
    pub target: u32,
}

/// The links are not those that the census counted. Only a game defined in Rust can do this.
pub(super) struct Miscounted;

impl From<Miscounted> for Halt {
    fn from(_: Miscounted) -> Halt {
        let error = RulesError::new("a position's moves changed between two calls");
        Halt::Error(
            error
                .with_help("make them depend on the position alone")
                .into(),
        )
    }
}

pub(super) struct Sources {
    shift: u32,
    /// Where each bucket starts; while links are added, where its filled part does.
    buckets: Buffer<u64>,
    entries: Buffer<u32>,
    /// Where each target's list ends, from the start of its bucket.
    ends: Buffer<u32>,
}

impl Sources {
    pub fn new(census: Census) -> Result<Sources, Error> {
        // Each bucket fills from its end, so its count becomes the total up to there.
        let mut buckets = census.counts;
        let mut total = 0;
        for count in buckets.iter_mut() {
            if *count > u32::MAX.into() {
                return Err(memory::refused(size_of::<u32>() as u64 * *count));
            }
            total += *count;
            *count = total;
        }
        let targets = (buckets.len() as u64) << census.shift;
        memory::require(size_of::<u32>() as u64 * (total + targets))?;
        Ok(Sources {
            shift: census.shift,
            entries: Buffer::zeroed(total)?,
            ends: Buffer::zeroed(targets)?,
            buckets,
        })
    }

    /// The bits of a target that give its place in its bucket.
    #[inline]
    fn place_mask(&self) -> u32 {
        !(u32::MAX << self.shift)
    }

    /// Adds links that the census counted.
    #[inline]
    pub fn add(&mut self, links: &[Link]) -> Result<(), Miscounted> {
        let place_mask = self.place_mask();
        let buckets = &mut self.buckets[..];
        let entries = &mut self.entries[..];
        for link in links {
            let start = &mut buckets[(link.target >> self.shift) as usize];
            *start = start.checked_sub(1).ok_or(Miscounted)?;
            entries[*start as usize] = link.source << self.shift | link.target & place_mask;
        }
        Ok(())
    }

    /// Sorts each bucket by target, once all links are in.
    pub fn sort(&mut self) -> Result<(), Miscounted> {
        if self.buckets[0] != 0 {
            return Err(Miscounted);
        }
        let place_mask = self.place_mask();
        let place = |entry: u32| (entry & place_mask) as usize;
        let mut unsorted = Vec::new();
        let ends_by_bucket = self.ends.chunks_mut(1 << self.shift);
        for (bounds, ends) in self.buckets.windows(2).zip(ends_by_bucket) {
            let bucket = bounds[0] as usize..bounds[1] as usize;
            let entries = self.entries.get_mut(bucket).ok_or(Miscounted)?;
            (*entries).clone_into(&mut unsorted);

            // A counting sort. Each end starts where its list does, and moves up as that fills.
            for &entry in &unsorted {
                ends[place(entry)] += 1;
            }
            counts_to_starts(ends);
            for &entry in &unsorted {
                let end = &mut ends[place(entry)];
                entries[*end as usize] = entry >> self.shift;
                *end += 1;
            }
        }
        Ok(())
    }

    /// Where a cell's sources are among the `entries`.
    #[inline]
    pub fn range(&self, cell: usize) -> Range<usize> {
        let bucket = self.buckets[cell >> self.shift] as usize;
        let is_first_in_bucket = cell.trailing_zeros() >= self.shift;
        let start = if is_first_in_bucket {
            0
        } else {
            self.ends[cell - 1]
        };
        bucket + start as usize..bucket + self.ends[cell] as usize
    }

    pub fn entries(&self) -> &[u32] {
        &self.entries
    }
}

/// `[2, 0, 3]` becomes `[0, 2, 2]`.
fn counts_to_starts(counts: &mut [u32]) {
    let mut start = 0;
    for count in counts {
        start += std::mem::replace(count, start);
    }
}
