//! For each cell, the cells that move to it.
//!
//! Edges arrive by source, and writing each straight to its target's list would miss the cache
//! every time. So they go first to buckets of neighbouring targets, with the target's place in its
//! bucket packed into the bits that a source's number leaves free, and each bucket is then sorted.

use crate::memory::Buffer;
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

pub(super) struct Sources {
    shift: u32,
    /// Where each bucket starts; while edges are added, where its filled part does.
    buckets: Buffer<u64>,
    entries: Buffer<u32>,
    /// Where each target's list ends, from the start of its bucket.
    ends: Buffer<u32>,
}

impl Sources {
    pub fn new(Census { shift, mut counts }: Census) -> Result<Sources, Error> {
        let mut total = 0;
        for count in counts.iter_mut() {
            if *count > u32::MAX.into() {
                return Err(
                    RulesError::new("too many moves lead to the same few positions")
                        .with_help("make the table smaller")
                        .into(),
                );
            }
            total += *count;
            *count = total;
        }
        Ok(Sources {
            shift,
            entries: Buffer::zeroed(total)?,
            ends: Buffer::zeroed((counts.len() as u64) << shift)?,
            buckets: counts,
        })
    }

    /// Adds edges that the census counted, as sources and targets. `None` if it did not.
    #[inline]
    pub fn add(&mut self, edges: &[(u32, u32)]) -> Option<()> {
        let (buckets, entries) = (&mut self.buckets[..], &mut self.entries[..]);
        edges.iter().try_for_each(|&(source, target)| {
            let start = &mut buckets[(target >> self.shift) as usize];
            *start = start.checked_sub(1)?;
            entries[*start as usize] = source << self.shift | target & !(u32::MAX << self.shift);
            Some(())
        })
    }

    /// Sorts each bucket by target, once all edges are in. `None` if some were missing.
    pub fn sort(&mut self) -> Option<()> {
        let (low, mut unsorted) = (!(u32::MAX << self.shift), Vec::new());
        (self.buckets[0] == 0).then_some(())?;
        for (bounds, ends) in self
            .buckets
            .windows(2)
            .zip(self.ends.chunks_mut(1 << self.shift))
        {
            let entries = self
                .entries
                .get_mut(bounds[0] as usize..bounds[1] as usize)?;
            entries
                .iter()
                .for_each(|entry| ends[(entry & low) as usize] += 1);
            ends.iter_mut()
                .fold(0, |start, end| start + std::mem::replace(end, start));
            (*entries).clone_into(&mut unsorted);
            for entry in &unsorted {
                let end = &mut ends[(entry & low) as usize];
                entries[*end as usize] = entry >> self.shift;
                *end += 1;
            }
        }
        Some(())
    }

    /// Where a cell's sources are among the `entries`.
    #[inline]
    pub fn range(&self, cell: usize) -> std::ops::Range<usize> {
        let base = self.buckets[cell >> self.shift] as usize;
        let start = if cell.trailing_zeros() >= self.shift {
            0
        } else {
            self.ends[cell - 1]
        };
        base + start as usize..base + self.ends[cell] as usize
    }

    pub fn entries(&self) -> &[u32] {
        &self.entries
    }
}
