//! Sets of positions in memory, for games whose moves may lead anywhere.

use std::hint::black_box;
use std::ops::Deref;

use super::order::{hash, prefix, rank};
use crate::Error;
use crate::memory::{self, Items};
use crate::packing::Packed;
use crate::work::Column;

/// Positions in [order](super::order).
pub(super) struct Set<const W: usize>(Items<Packed<W>>);

impl<const W: usize> Deref for Set<W> {
    type Target = [Packed<W>];

    #[inline(always)]
    fn deref(&self) -> &[Packed<W>] {
        &self.0
    }
}

impl<const W: usize> Set<W> {
    /// The positions of a level that one rank has whole.
    pub fn of(shards: &Column<Packed<W>>) -> Result<Set<W>, Error> {
        let mut positions = Items::zeroed(usize::try_from(shards.items()).unwrap_or(usize::MAX))?;
        let mut rest = &mut positions[..];
        for shard in shards.chunks() {
            let own;
            (own, rest) = rest.split_at_mut(shards.length(shard));
            shards.read(shard, own)?;
        }
        Ok(Set(positions))
    }

    /// The union of two sets that share no position.
    pub fn merged(&self, other: &Set<W>) -> Result<Set<W>, Error> {
        let mut merged = Items::zeroed(self.len() + other.len())?;
        let (mut own, mut others) = (0, 0);
        while own < self.len() && others < other.len() {
            let is_own = rank(&self[own]) < rank(&other[others]);
            merged[own + others] = if is_own { self[own] } else { other[others] };
            own += usize::from(is_own);
            others += usize::from(!is_own);
        }
        let rest = if own < self.len() {
            &self[own..]
        } else {
            &other[others..]
        };
        merged[own + others..].copy_from_slice(rest);
        Ok(Set(merged))
    }
}

/// A set in which positions can be found.
pub(super) struct Indexed<const W: usize> {
    pub set: Set<W>,
    /// For each prefix of so many `bits`, the first position whose hash has no lesser one.
    starts: Items<u32>,
    bits: u32,
}

impl<const W: usize> Indexed<W> {
    pub fn new(set: Set<W>) -> Result<Indexed<W>, Error> {
        if u32::try_from(set.len()).is_err() {
            return Err(memory::refused(size_of_val(&*set) as u64));
        }
        let bits = set.len().max(1).ilog2();
        let mut starts = Items::zeroed((1 << bits) + 1)?;
        for position in set.iter() {
            starts[prefix(hash(position), bits) + 1] += 1;
        }
        let mut total = 0;
        for start in starts.iter_mut() {
            total += *start;
            *start = total;
        }
        Ok(Indexed { set, starts, bits })
    }

    pub fn contains(&self, position: &Packed<W>) -> bool {
        let bucket = prefix(hash(position), self.bits);
        self.set[self.starts[bucket] as usize..self.starts[bucket + 1] as usize].contains(position)
    }

    /// Replaces `places` by those of some positions, which must all be there. Each step is a loop of
    /// its own, so that the processor waits for many loads at once.
    pub fn find_all(&self, positions: &[Packed<W>], places: &mut Vec<u64>) {
        let (set, starts): (&[Packed<W>], &[u32]) = (&self.set, &self.starts);
        places.clear();
        places.extend(
            positions
                .iter()
                .map(|own| u64::from(starts[prefix(hash(own), self.bits)])),
        );
        for _ in 0..2 {
            for (place, position) in places.iter_mut().zip(positions) {
                *place += u64::from(set[*place as usize] != *position);
            }
            black_box(&mut *places);
        }
        for (place, position) in places.iter_mut().zip(positions) {
            while set[*place as usize] != *position {
                *place += 1;
            }
        }
    }
}
