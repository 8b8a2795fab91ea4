//! A set of positions, in the order of their hashes.
//!
//! So the positions whose hashes start with some bits lie together. That range is a *shard*, which can
//! be made, solved and stored without the others.

use std::hint::black_box;
use std::ops::Deref;

use crate::memory::{self, Items};
use crate::packing::Packed;
use crate::{Error, threads};

const SHARDS_IN_A_TASK: usize = 64;

#[inline(always)]
pub(super) fn hash<const W: usize>(position: &Packed<W>) -> u64 {
    let round = |own: u64, word: &u64| {
        (own ^ own >> 32 ^ word ^ word >> 32).wrapping_mul(0x9e37_79b9_7f4a_7c15)
    };
    position.iter().fold(0, round)
}

/// The first so many bits of a hash.
#[inline(always)]
pub(super) fn prefix(hash: u64, bits: u32) -> usize {
    (hash >> 1 >> (63 - bits)) as usize
}

/// What positions are sorted by.
#[inline(always)]
fn rank<const W: usize>(position: &Packed<W>) -> (u64, Packed<W>) {
    (hash(position), *position)
}

pub(super) struct Level<const W: usize>(Items<Packed<W>>);

impl<const W: usize> Deref for Level<W> {
    type Target = [Packed<W>];

    #[inline(always)]
    fn deref(&self) -> &[Packed<W>] {
        &self.0
    }
}

impl<const W: usize> Level<W> {
    /// The positions must be [sorted](Sorter::sort).
    pub fn of(positions: &[Packed<W>]) -> Result<Level<W>, Error> {
        Level::of_shards(&[positions], 1)
    }

    /// The shards must be in order, and each sorted.
    pub fn of_shards(shards: &[&[Packed<W>]], threads: usize) -> Result<Level<W>, Error> {
        let mut positions = Items::zeroed(shards.iter().map(|shard| shard.len()).sum())?;
        let mut rest = &mut positions[..];
        let mut tasks = Vec::new();
        for some in shards.chunks(SHARDS_IN_A_TASK) {
            let room;
            (room, rest) = rest.split_at_mut(some.iter().map(|shard| shard.len()).sum());
            tasks.push((some, room));
        }
        threads::share(
            &mut vec![(); threads],
            tasks.into_iter(),
            |(), (shards, mut room)| {
                for shard in shards {
                    let own;
                    (own, room) = room.split_at_mut(shard.len());
                    own.copy_from_slice(shard);
                }
                Ok(())
            },
        )?;
        Ok(Level(positions))
    }

    /// Where a position of the level is.
    #[cold]
    pub fn place_of(&self, position: &Packed<W>) -> usize {
        self.partition_point(|own| rank(own) < rank(position))
    }

    /// The union of two levels that share no position.
    pub fn merged(&self, other: &Level<W>) -> Result<Level<W>, Error> {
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
        Ok(Level(merged))
    }
}

/// A level in which positions can be found.
pub(super) struct Indexed<const W: usize> {
    pub level: Level<W>,
    /// For each prefix of so many `bits`, the first position whose hash has no lesser one.
    starts: Items<u32>,
    bits: u32,
}

impl<const W: usize> Indexed<W> {
    pub fn new(level: Level<W>) -> Result<Indexed<W>, Error> {
        if u32::try_from(level.len()).is_err() {
            return Err(memory::refused(size_of_val(&*level) as u64));
        }
        let bits = level.len().max(1).ilog2();
        let mut starts = Items::zeroed((1 << bits) + 1)?;
        for position in level.iter() {
            starts[prefix(hash(position), bits) + 1] += 1;
        }
        let mut total = 0;
        for start in starts.iter_mut() {
            total += *start;
            *start = total;
        }
        Ok(Indexed {
            level,
            starts,
            bits,
        })
    }

    pub fn contains(&self, position: &Packed<W>) -> bool {
        let bucket = prefix(hash(position), self.bits);
        self.level[self.starts[bucket] as usize..self.starts[bucket + 1] as usize]
            .contains(position)
    }

    /// Replaces `places` by those of some positions, which must all be there. Each step is a loop of
    /// its own, so that the processor waits for many loads at once.
    pub fn find_all(&self, positions: &[Packed<W>], places: &mut Vec<u64>) {
        let (level, starts): (&[Packed<W>], &[u32]) = (&self.level, &self.starts);
        places.clear();
        places.extend(
            positions
                .iter()
                .map(|own| u64::from(starts[prefix(hash(own), self.bits)])),
        );
        for _ in 0..2 {
            for (place, position) in places.iter_mut().zip(positions) {
                *place += u64::from(level[*place as usize] != *position);
            }
            black_box(&mut *places);
        }
        for (place, position) in places.iter_mut().zip(positions) {
            while level[*place as usize] != *position {
                *place += 1;
            }
        }
    }
}

/// Working memory for sorting a shard.
#[derive(Default)]
pub(super) struct Sorter<const W: usize> {
    ends: Vec<u32>,
    spread: Vec<Packed<W>>,
}

impl<const W: usize> Sorter<W> {
    /// The positions of some lists in order, and each once. Their hashes agree in the first `shard_bits`.
    pub fn sort(&mut self, lists: &[&[Packed<W>]], shard_bits: u32) -> Result<&[Packed<W>], Error> {
        self.spread_by_hash(lists, shard_bits)?;
        // What is left is an insertion sort, in which few positions move.
        let spread = &mut self.spread[..];
        let Some(mut last) = spread.first().map(rank) else {
            return Ok(&[]);
        };
        let mut kept = 1;
        for next in 1..spread.len() {
            let position = spread[next];
            let own = rank(&position);
            if (own.0 > last.0) | (own.1 == last.1) || own > last {
                spread[kept] = position;
                kept += usize::from(own.1 != last.1);
                last = own;
                continue;
            }
            let greater = spread[..kept]
                .iter()
                .rev()
                .take_while(|own| rank(own) > rank(&position));
            let place = kept - greater.count();
            if place == 0 || spread[place - 1] != position {
                (place..kept)
                    .rev()
                    .for_each(|at| spread[at + 1] = spread[at]);
                spread[place] = position;
                kept += 1;
            }
        }
        Ok(&spread[..kept])
    }

    /// A counting sort, with a bucket or two for each position.
    fn spread_by_hash(&mut self, lists: &[&[Packed<W>]], shard_bits: u32) -> Result<(), Error> {
        let count: usize = lists.iter().map(|list| list.len()).sum();
        let bits = count.max(1).ilog2() + 1;
        let bucket = |position: &Packed<W>| prefix(hash(position) << shard_bits, bits);
        memory::refill(&mut self.ends, 1 << bits, 0)?;
        memory::refill(&mut self.spread, count, [0; W])?;
        for list in lists {
            list.iter()
                .for_each(|position| self.ends[bucket(position)] += 1);
        }
        let mut total = 0;
        for end in &mut self.ends {
            total += std::mem::replace(end, total);
        }
        for list in lists {
            for position in *list {
                let end = &mut self.ends[bucket(position)];
                self.spread[*end as usize] = *position;
                *end += 1;
            }
        }
        Ok(())
    }
}
