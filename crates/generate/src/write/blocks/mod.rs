//! A stream of bits with its equal blocks stored once, at every size of block.
//!
//! Level 0 is the distinct blocks of 512 cells, and level k + 1 the distinct pairs of
//! neighbours at level k. A block is known by its id, which is its place in its level. How many
//! blocks each level has gives the exact size of any compact layout, so the best one is chosen
//! after a single pass and without the stream itself.

mod distinct;
mod index;

use std::iter;

use crate::Error;
use crate::simd::Simd;
use crate::work::{Loader, Saver};
use distinct::{BaseBlocks, BlockPairs, equal};
pub(super) use index::Tiers;

/// A block at level 0 has 2^`BASE_SHIFT` cells.
pub(super) const BASE_SHIFT: u8 = 9;

/// While the stream runs, blocks are paired until the whole table is at most this many.
const TOP_ENTRIES: u64 = 1 << 19;

/// A stream counts as varied once this many blocks are seen, and its runs of equal blocks are on
/// average shorter than `SHORT_RUN`.
const FAIR_SAMPLE: u64 = 1 << 12;
const SHORT_RUN: u64 = 4;

/// The words in a block of level 0, with cells of `width` bits.
pub(super) const fn base_words(width: u8) -> usize {
    ((width as usize) << BASE_SHIFT) / 64
}

/// A level above 0.
#[derive(Default)]
struct PairedLevel {
    pairs: BlockPairs,
    /// A block of the level below that waits for its right neighbour.
    waiting: Option<u32>,
}

pub(super) struct Blocks {
    base: BaseBlocks,
    /// `above[k]` pairs the blocks of level k, so it is level k + 1.
    above: Vec<PairedLevel>,
    /// The stream so far, as blocks of the highest level.
    top: Vec<u32>,
    /// The length of the whole stream, in blocks of level 0.
    length: u64,
    /// The blocks so far, and the runs of equal ones that they make.
    pushed: u64,
    runs: u64,
    simd: Simd,
}

impl Blocks {
    pub fn new(cells: u64, width: u8, simd: Simd) -> Blocks {
        let length = cells.div_ceil(1 << BASE_SHIFT);
        let top_level = length.div_ceil(TOP_ENTRIES).next_power_of_two().ilog2();
        Blocks {
            base: BaseBlocks::new(base_words(width)),
            above: (0..top_level).map(|_| PairedLevel::default()).collect(),
            top: Vec::new(),
            length,
            pushed: 0,
            runs: 0,
            simd,
        }
    }

    /// No compact layout of the stream so far is smaller than this.
    pub fn least_bytes(&self) -> u64 {
        self.base.bytes()
    }

    /// About how many bytes the distinct blocks take in memory. It is the same on every machine.
    pub fn memory(&self) -> u64 {
        let pairs: u64 = self.above.iter().map(|level| level.pairs.memory()).sum();
        self.base.bytes() + pairs
    }

    /// Whether most of the work is looking blocks up, and not passing over runs.
    pub fn is_varied(&self) -> bool {
        self.pushed >= FAIR_SAMPLE && SHORT_RUN * self.runs > self.pushed
    }

    /// Appends whole blocks.
    pub fn push(&mut self, words: &[u64]) -> Result<(), Error> {
        const ONE_BIT_WORDS: usize = base_words(1);
        let block_words = self.base.block_words();
        self.base.reserve(words.len())?;
        self.pushed += (words.len() / block_words) as u64;
        self.simd.run(
            #[inline(always)]
            || match block_words {
                // Outcomes get a copy of the loop in which the length is a constant.
                ONE_BIT_WORDS => self.push_runs(words, ONE_BIT_WORDS),
                _ => self.push_runs(words, block_words),
            },
        );
        Ok(())
    }

    #[inline(always)]
    fn push_runs(&mut self, words: &[u64], block_words: usize) {
        let mut blocks = words.chunks_exact(block_words);
        let Some(mut current) = blocks.next() else {
            return;
        };
        let mut run = 1;
        for block in blocks {
            if equal(block, current) {
                run += 1;
                continue;
            }
            let id = self.base.intern(current);
            self.append(0, id, run);
            self.runs += 1;
            current = block;
            run = 1;
        }
        let id = self.base.intern(current);
        self.append(0, id, run);
    }

    /// Appends `count` copies, at least one, of a block of this level.
    #[inline]
    fn append(&mut self, level: usize, id: u32, count: u64) {
        if count == 1 {
            self.append_one(level, id);
        } else {
            self.append_run(level, id, count);
        }
    }

    /// Like adding 1 in binary: a block either waits, or completes a pair that is carried upwards.
    #[inline]
    fn append_one(&mut self, level: usize, mut id: u32) {
        for above in &mut self.above[level..] {
            let Some(left) = above.waiting.take() else {
                above.waiting = Some(id);
                return;
            };
            id = above.pairs.intern([left, id]);
        }
        self.top.push(id);
    }

    /// A run of equal blocks is half as long a run of equal pairs, and an odd block at either end.
    fn append_run(&mut self, level: usize, id: u32, mut count: u64) {
        if level == self.top_level() {
            // The top is short enough for memory, so the count fits.
            self.top.extend(iter::repeat_n(id, count as usize));
            return;
        }
        if self.above[level].waiting.is_some() {
            self.append_one(level, id);
            count -= 1;
        }
        if count >= 2 {
            let pair = self.above[level].pairs.intern([id, id]);
            self.append(level + 1, pair, count / 2);
        }
        if count % 2 == 1 {
            self.above[level].waiting = Some(id);
        }
    }

    fn top_level(&self) -> usize {
        self.above.len()
    }

    pub fn save(&self, saver: &mut Saver) -> Result<(), Error> {
        self.base.save(saver)?;
        for level in &self.above {
            level.pairs.save(saver)?;
            saver.list(level.waiting.as_slice())?;
        }
        saver.list(&self.top)
    }

    pub fn load(&mut self, loader: &mut Loader) -> Result<(), Error> {
        self.base.load(loader)?;
        for level in &mut self.above {
            level.pairs.load(loader)?;
            level.waiting = loader.list()?.pop();
        }
        self.top = loader.list()?;
        Ok(())
    }

    /// Visits the words of a block.
    pub fn visit(
        &self,
        level: usize,
        id: u32,
        visit: &mut impl FnMut(&[u64]) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let Some(below) = level.checked_sub(1) else {
            return visit(self.base.get(id));
        };
        let [left, right] = self.above[below].pairs.get(id);
        self.visit(below, left, visit)?;
        self.visit(below, right, visit)
    }

    /// Visits the words of the whole stream so far.
    pub fn replay(&self, visit: &mut impl FnMut(&[u64]) -> Result<(), Error>) -> Result<(), Error> {
        for &id in &self.top {
            self.visit(self.top_level(), id, visit)?;
        }
        // The end of the stream waits for neighbours, the larger blocks before the smaller.
        for (level, above) in self.above.iter().enumerate().rev() {
            if let Some(id) = above.waiting {
                self.visit(level, id, visit)?;
            }
        }
        Ok(())
    }
}
