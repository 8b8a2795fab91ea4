//! Positions are kept in the order of their hashes.
//!
//! So those whose hashes start with some bits lie together. That range is a *shard*, which can be made,
//! solved and stored without the others.

use crate::packing::Packed;
use crate::{Error, memory};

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
pub(super) fn rank<const W: usize>(position: &Packed<W>) -> (u64, Packed<W>) {
    (hash(position), *position)
}

/// Working memory for sorting a shard.
#[derive(Default)]
pub(super) struct Sorter<const W: usize> {
    ends: Vec<u32>,
    spread: Vec<Packed<W>>,
}

impl<const W: usize> Sorter<W> {
    /// Some positions in order, and each once. Their hashes agree in the first `shard_bits`.
    pub fn sort(&mut self, list: &[Packed<W>], shard_bits: u32) -> Result<&[Packed<W>], Error> {
        self.spread_by_hash(list, shard_bits)?;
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
    fn spread_by_hash(&mut self, list: &[Packed<W>], shard_bits: u32) -> Result<(), Error> {
        let count = list.len();
        let bits = count.max(1).ilog2() + 1;
        let bucket = |position: &Packed<W>| prefix(hash(position) << shard_bits, bits);
        memory::refill(&mut self.ends, 1 << bits, 0)?;
        memory::refill(&mut self.spread, count, [0; W])?;
        for position in list {
            self.ends[bucket(position)] += 1;
        }
        let mut total = 0;
        for end in &mut self.ends {
            total += std::mem::replace(end, total);
        }
        for position in list {
            let end = &mut self.ends[bucket(position)];
            self.spread[*end as usize] = *position;
            *end += 1;
        }
        Ok(())
    }
}
