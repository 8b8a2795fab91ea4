//! The values of some shards of a level, in a form that answers from one line of the cache.
//!
//! Only positions of those shards are asked for, so a few bits of its hash tell one from its neighbours.
//! The rare position that they do not, or that finds its line full, is listed as an exception.

use std::ops::Range;

use super::Board;
use super::level::{CodeBuffer, SolvedLevel};
use super::moves::UNSOLVED;
use super::order::hash;
use crate::memory::Items;
use crate::packing::Packed;
use crate::simd::prefetch;
use crate::work::Workshop;
use crate::{Error, threads};

/// A slot has some bits of a hash, above one more than the code of a value. An empty one is 0.
type Line = [u32; 16];
const POSITIONS_IN_A_LINE: u64 = 8;
/// A line is asked for so long before it is needed.
const LOOKUPS_AHEAD: usize = 32;

/// A position, and one more than its code.
type Exception<const W: usize> = (Packed<W>, u32);

/// Where positions have their slots. Each shard of the level has as many lines.
#[derive(Clone, Copy)]
struct Addresses {
    /// The lines of the whole level, and the first that is here.
    lines: u64,
    first_line: u64,
    /// The bits of a slot that hold its value.
    value_mask: u32,
}

impl Addresses {
    /// A position's line, and the bits that mark its slot. Both rise with its hash.
    #[inline(always)]
    fn of<const W: usize>(self, position: &Packed<W>) -> (usize, u32) {
        let scaled = u128::from(hash(position)) * u128::from(self.lines);
        let line = (scaled >> 64) as u64 - self.first_line;
        (line as usize, (scaled >> 32) as u32 & !self.value_mask)
    }
}

pub(super) struct Answers<const W: usize> {
    addresses: Addresses,
    lines: Items<Line>,
    /// Sorted.
    exceptions: Vec<Exception<W>>,
    /// The key for each value that a slot can hold.
    key_of_value: Vec<u32>,
}

impl<const W: usize> Answers<W> {
    fn lines_of_a_shard(solved: &SolvedLevel<W>) -> u64 {
        (solved.level.classes >> solved.level.shard_bits) / POSITIONS_IN_A_LINE + 1
    }

    /// About what each shard takes.
    pub fn bytes_of_a_shard(solved: &SolvedLevel<W>) -> u64 {
        Self::lines_of_a_shard(solved) * size_of::<Line>() as u64
    }

    pub fn new(
        board: &Board,
        shop: &Workshop,
        solved: &SolvedLevel<W>,
        shards: Range<usize>,
    ) -> Result<Answers<W>, Error> {
        let each = Self::lines_of_a_shard(solved);
        let addresses = |shard: usize| Addresses {
            lines: each << solved.level.shard_bits,
            first_line: each * shard as u64,
            value_mask: u32::MAX >> (solved.code_bits + 1).leading_zeros(),
        };
        let mut lines = Items::<Line>::zeroed(shards.len() * each as usize)?;
        let mut buffers: Vec<(Vec<Packed<W>>, CodeBuffer)> = Vec::new();
        buffers.resize_with(
            shop.threads_for(solved.level.shards.items()),
            Default::default,
        );
        let tasks = shards.clone().zip(lines.chunks_mut(each as usize));
        let exceptions = threads::share(&mut buffers, tasks, |buffers, (shard, lines)| {
            board.report()?;
            let positions = solved.level.shards.get(shard, &mut buffers.0)?;
            let codes = solved.codes(shard, &mut buffers.1)?;
            Ok(fill(lines, addresses(shard), positions, codes))
        })?;
        let mut exceptions = exceptions.concat();
        exceptions.sort_unstable();

        let (scoring, valuation) = (board.scoring, board.scoring.valuation());
        let keys = (0..=solved.code_bits).map(|code| scoring.key(valuation.decode(code)));
        Ok(Answers {
            addresses: addresses(shards.start),
            lines,
            exceptions,
            key_of_value: [UNSOLVED].into_iter().chain(keys).collect(),
        })
    }

    /// Writes the keys of some positions, which must all be in the shards.
    #[inline(always)]
    pub fn look_up(&self, positions: &[Packed<W>], keys: &mut [u32]) {
        let (lines, addresses): (&[Line], _) = (&self.lines, self.addresses);
        let mask = addresses.value_mask;
        let fetch = |position| prefetch(&lines[addresses.of(position).0]);
        positions.iter().take(LOOKUPS_AHEAD).for_each(fetch);
        for (at, (key, position)) in keys.iter_mut().zip(positions).enumerate() {
            fetch(positions.get(at + LOOKUPS_AHEAD).unwrap_or(position));
            let (line, mark) = addresses.of(position);
            let mut value = 0;
            for slot in lines[line] {
                value |= if slot ^ mark <= mask { slot } else { 0 };
            }
            *key = match self.key_of_value[(value & mask) as usize] {
                UNSOLVED => self.key_of_exception(position),
                key => key,
            };
        }
    }

    #[cold]
    fn key_of_exception(&self, position: &Packed<W>) -> u32 {
        let place = self.exceptions.binary_search_by_key(position, |own| own.0);
        let place = place.expect("the search has put every target in the next level");
        self.key_of_value[self.exceptions[place].1 as usize]
    }
}

/// Gives those positions of a shard that get no slot. Two that share a line and a mark both get none.
fn fill<const W: usize>(
    lines: &mut [Line],
    addresses: Addresses,
    positions: &[Packed<W>],
    codes: &[u32],
) -> Vec<Exception<W>> {
    let mut exceptions = Vec::new();
    let (mut last, mut slot) = ((usize::MAX, 0), 0);
    for (at, (position, code)) in positions.iter().zip(codes).enumerate() {
        let (line, mark) = addresses.of(position);
        let is_repeat = (line, mark) == last;
        slot = if line == last.0 {
            slot + usize::from(!is_repeat)
        } else {
            0
        };
        match lines[line].get_mut(slot) {
            Some(own) if !is_repeat => *own = mark | (code + 1),
            own => {
                if own.is_some_and(|own| std::mem::take(own) != 0) {
                    exceptions.push((positions[at - 1], codes[at - 1] + 1));
                }
                exceptions.push((*position, code + 1));
            }
        }
        last = (line, mark);
    }
    exceptions
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_position_has_a_slot_of_its_own_or_is_an_exception() {
        let mut positions: Vec<Packed<1>> = (0..60).map(|number| [number * number]).collect();
        positions.sort_unstable_by_key(hash);
        let codes: Vec<u32> = (0..60).collect();
        // Three lines overflow, and with five bits of a mark many repeat.
        for value_mask in [63, u32::MAX >> 5] {
            let addresses = Addresses {
                lines: 3,
                first_line: 0,
                value_mask,
            };
            let mut lines = Items::zeroed(3).unwrap();
            let mut exceptions = fill(&mut lines, addresses, &positions, &codes);
            exceptions.sort_unstable();
            assert!((10..50).contains(&exceptions.len()));
            let answers = Answers {
                addresses,
                lines,
                exceptions,
                key_of_value: (0..=60).collect(),
            };
            let mut keys = [0; 60];
            answers.look_up(&positions, &mut keys);
            assert!(keys.into_iter().eq(1..=60));
        }
    }
}
