//! The positions that take some number of moves to reach, and their values, shard by shard.

use super::Board;
use crate::Error;
use crate::memory;
use crate::packing::Packed;
use crate::work::{Column, ColumnWriter, Workshop, piece_bits};

/// A shard of the targets of 2^`SHARD` positions is sorted within the cache.
const SHARD: u32 = 14;
const LEAST_SHARD: u32 = 4;

/// The bits that pick a shard among the targets of so many positions.
pub(super) fn shard_bits(sources: u64) -> u32 {
    piece_bits(sources.next_power_of_two().ilog2(), SHARD, LEAST_SHARD)
}

pub(super) struct Level<const W: usize> {
    pub depth: u64,
    pub shard_bits: u32,
    /// The representatives of all ranks.
    pub classes: u64,
    /// A chunk for each of this rank's shards.
    pub shards: Column<Packed<W>>,
}

impl<const W: usize> Level<W> {
    /// All ranks must do so together.
    pub fn new(
        shop: &Workshop,
        depth: u64,
        shard_bits: u32,
        shards: Column<Packed<W>>,
    ) -> Result<Level<W>, Error> {
        Ok(Level {
            depth,
            shard_bits,
            classes: shop.team.sum(shards.items())?,
            shards,
        })
    }

    /// Visits this rank's positions in order, up to `length` at a time. All ranks make as many visits,
    /// so the last may be to none.
    pub fn each_round(
        &self,
        shop: &Workshop,
        length: usize,
        mut visit: impl FnMut(&[Packed<W>]) -> Result<(), Error>,
    ) -> Result<(), Error> {
        self.shards.each_block(shop.budget.window(), |block| {
            // Ranks wait for each other, so their rounds should be alike.
            let rounds = block.len().div_ceil(length).max(1);
            for round in block.chunks(block.len().div_ceil(rounds).max(1)) {
                shop.team.any(true)?;
                visit(round)?;
            }
            Ok(())
        })?;
        while shop.team.any(false)? {
            visit(&[])?;
        }
        Ok(())
    }

    /// Some of this rank's positions, or none.
    pub fn sample<'a>(&'a self, buffer: &'a mut Vec<Packed<W>>) -> Result<&'a [Packed<W>], Error> {
        let longest = (self.shards.chunks()).max_by_key(|&shard| self.shards.length(shard));
        longest.map_or(Ok(&[]), |shard| self.shards.get(shard, buffer))
    }
}

pub(super) struct SolvedLevel<const W: usize> {
    pub level: Level<W>,
    /// For each shard the codes of its positions, each in 1, 2 or 4 bytes: as few as its greatest needs.
    codes: Column<u8>,
    /// Every bit that one of this rank's codes has.
    pub code_bits: u32,
}

/// Working memory for reading the codes of a shard.
#[derive(Default)]
pub(super) struct CodeBuffer {
    bytes: Vec<u8>,
    codes: Vec<u32>,
}

impl<const W: usize> SolvedLevel<W> {
    pub fn new(level: Level<W>, codes: Column<u8>) -> Result<SolvedLevel<W>, Error> {
        let mut solved = SolvedLevel {
            level,
            codes,
            code_bits: 0,
        };
        let mut buffer = CodeBuffer::default();
        for shard in solved.codes.chunks() {
            let codes = solved.codes(shard, &mut buffer)?;
            solved.code_bits |= codes.iter().fold(0, |all, code| all | code);
        }
        Ok(solved)
    }

    pub fn codes<'a>(&self, shard: usize, buffer: &'a mut CodeBuffer) -> Result<&'a [u32], Error> {
        let count = self.level.shards.length(shard);
        let bytes = self.codes.get(shard, &mut buffer.bytes)?;
        let codes = memory::at_least(&mut buffer.codes, count)?;
        widened(bytes, codes);
        Ok(codes)
    }

    /// As [`Level::each_round`], with the code of each position.
    pub fn each_round(
        &self,
        shop: &Workshop,
        length: usize,
        mut visit: impl FnMut(&[Packed<W>], &[u32]) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let (mut buffer, mut ahead) = (CodeBuffer::default(), Vec::new());
        let mut unread = self.codes.chunks();
        self.level.each_round(shop, length, |positions| {
            while ahead.len() < positions.len()
                && let Some(shard) = unread.next()
            {
                ahead.extend_from_slice(self.codes(shard, &mut buffer)?);
            }
            visit(positions, &ahead[..positions.len()])?;
            ahead.drain(..positions.len());
            Ok(())
        })
    }
}

/// Takes the keys of a level's values in order, and cuts them into shards of codes.
pub(super) struct CodeWriter<'a, const W: usize> {
    board: &'a Board<'a>,
    level: &'a Level<W>,
    column: ColumnWriter<u8>,
    /// The first shard that is not written, and the keys from there on.
    next: usize,
    keys: Vec<u32>,
}

impl<'a, const W: usize> CodeWriter<'a, W> {
    /// All ranks must do so together.
    pub fn new(
        board: &'a Board,
        shop: &Workshop,
        level: &'a Level<W>,
    ) -> Result<CodeWriter<'a, W>, Error> {
        let next = level.shards.chunks().start;
        Ok(CodeWriter {
            board,
            level,
            column: shop.column(next, level.shards.items())?,
            next,
            keys: Vec::new(),
        })
    }

    /// Has `solve` write the next so many keys.
    pub fn push(
        &mut self,
        count: usize,
        solve: impl FnOnce(&mut [u32]) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let waiting = self.keys.len();
        self.keys.resize(waiting + count, 0);
        solve(&mut self.keys[waiting..])?;
        self.write_whole_shards()
    }

    fn write_whole_shards(&mut self) -> Result<(), Error> {
        let (shards, scoring) = (&self.level.shards, self.board.scoring);
        let (mut rest, mut chunks) = (&mut self.keys[..], Vec::new());
        while self.next < shards.chunks().end && shards.length(self.next) <= rest.len() {
            let own;
            (own, rest) = rest.split_at_mut(shards.length(self.next));
            own.iter_mut().for_each(|key| *key = scoring.code(*key));
            chunks.push(narrowed(own));
            self.next += 1;
        }
        let left = rest.len();
        self.keys.drain(..self.keys.len() - left);
        let chunks: Vec<&[u8]> = chunks.iter().map(Vec::as_slice).collect();
        self.column.push(&chunks, 1)
    }

    pub fn finish(mut self) -> Result<ColumnWriter<u8>, Error> {
        self.write_whole_shards()?;
        Ok(self.column)
    }
}

fn narrowed(codes: &[u32]) -> Vec<u8> {
    match codes.iter().fold(0, |all, code| all | code) {
        0..0x100 => codes.iter().map(|&code| code as u8).collect(),
        0x100..0x1_0000 => (codes.iter().flat_map(|&code| (code as u16).to_le_bytes())).collect(),
        _ => codes.iter().flat_map(|code| code.to_le_bytes()).collect(),
    }
}

fn widened(bytes: &[u8], codes: &mut [u32]) {
    match bytes.len() / codes.len().max(1) {
        1 => widen::<1>(bytes, codes),
        2 => widen::<2>(bytes, codes),
        _ => widen::<4>(bytes, codes),
    }
}

fn widen<const BYTES: usize>(bytes: &[u8], codes: &mut [u32]) {
    for (code, own) in codes.iter_mut().zip(bytes.as_chunks::<BYTES>().0) {
        *code = u32::from_le_bytes(std::array::from_fn(|at| own.get(at).copied().unwrap_or(0)));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn codes_take_as_few_bytes_as_the_greatest_needs() {
        for (greatest, length) in [
            (255, 3),
            (256, 6),
            (65_535, 6),
            (65_536, 12),
            (u32::MAX, 12),
        ] {
            let (bytes, mut codes) = (narrowed(&[1, greatest, 0]), [7; 3]);
            widened(&bytes, &mut codes);
            assert_eq!((bytes.len(), codes), (length, [1, greatest, 0]));
        }
    }
}
