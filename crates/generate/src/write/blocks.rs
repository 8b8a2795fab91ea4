//! A stream of bits with its equal blocks stored once, at every size of block.
//!
//! Level 0 is the distinct blocks of 512 cells, and level k + 1 the distinct pairs of
//! neighbours at level k. How many each level has gives the exact size of any compact
//! layout, so the best one is chosen after a single pass and without the stream itself.

use std::hash::BuildHasher;

use foldhash::fast::FixedState;
use hashbrown::HashTable;

use crate::simd::Simd;
use crate::{Error, memory};

/// A block at level 0 has 2^`BASE_SHIFT` cells.
pub(super) const BASE_SHIFT: u8 = 9;

/// While the stream runs, blocks are paired until the whole table is at most this many.
const TOP_ENTRIES: u64 = 1 << 19;

const GUESS_BITS: u32 = 12;

#[derive(Default)]
struct Level {
    pairs: Vec<[u32; 2]>,
    ids: HashTable<([u32; 2], u32)>,
    /// A block of the level below that waits for its right neighbour.
    waiting: Option<u32>,
}

impl Level {
    #[inline]
    fn intern(&mut self, pair: [u32; 2]) -> u32 {
        let hash = |[left, right]: [u32; 2]| {
            FixedState::default().hash_one(u64::from(left) << 32 | u64::from(right))
        };
        if let Some(&(_, id)) = self.ids.find(hash(pair), |&(own, _)| own == pair) {
            return id;
        }
        let id = self.pairs.len() as u32;
        self.pairs.push(pair);
        self.ids
            .insert_unique(hash(pair), (pair, id), |&(pair, _)| hash(pair));
        id
    }
}

pub(super) struct Blocks {
    /// The words in a block of level 0, and all such blocks end to end.
    unit: usize,
    base: Vec<u64>,
    ids: HashTable<u32>,
    guesses: Box<[u32; 1 << GUESS_BITS]>,
    /// `levels[k]` is level k + 1.
    levels: Vec<Level>,
    /// The stream so far, as blocks of the highest level.
    top: Vec<u32>,
    /// The length of the whole stream, in blocks of level 0.
    length: u64,
    /// The blocks so far, and the runs of equal ones that they make.
    pushed: u64,
    runs: u64,
    simd: Simd,
}

/// The levels of a compact table's leaves and nodes, and the bytes that it takes.
#[derive(Clone, Copy, Debug)]
pub(super) struct Shape {
    pub leaf: usize,
    pub node: usize,
    pub bytes: u64,
}

impl Blocks {
    pub fn new(cells: u64, width: u8, simd: Simd) -> Blocks {
        let length = cells.div_ceil(1 << BASE_SHIFT);
        let levels = (0..length.div_ceil(TOP_ENTRIES).next_power_of_two().ilog2())
            .map(|_| Level::default())
            .collect();
        Blocks {
            unit: Blocks::unit(width),
            base: Vec::new(),
            ids: HashTable::new(),
            guesses: Box::new([0; _]),
            levels,
            top: Vec::new(),
            length,
            pushed: 0,
            runs: 0,
            simd,
        }
    }

    /// The words in a block of level 0.
    pub fn unit(width: u8) -> usize {
        usize::from(width) << (BASE_SHIFT - 6)
    }

    /// No compact layout of the stream so far is smaller than this.
    pub fn least_bytes(&self) -> u64 {
        8 * self.base.len() as u64
    }

    pub fn memory(&self) -> u64 {
        self.least_bytes()
            + self
                .levels
                .iter()
                .map(|level| 32 * level.pairs.len() as u64)
                .sum::<u64>()
    }

    pub fn is_varied(&self) -> bool {
        self.pushed >= 1 << 12 && 4 * self.runs > self.pushed
    }

    /// Appends whole blocks.
    pub fn push(&mut self, words: &[u64]) -> Result<(), Error> {
        memory::reserve(&mut self.base, words.len())?;
        self.pushed += (words.len() / self.unit) as u64;
        self.simd.run(
            #[inline(always)]
            || {
                if self.unit == 8 {
                    self.push_runs(words, 8)
                } else {
                    self.push_runs(words, self.unit)
                }
            },
        );
        Ok(())
    }

    #[inline(always)]
    fn push_runs(&mut self, words: &[u64], unit: usize) {
        let mut blocks = words.chunks_exact(unit);
        let Some(mut current) = blocks.next() else {
            return;
        };
        let mut run = 1;
        for block in blocks {
            if equal(block, current) {
                run += 1;
            } else {
                let id = self.intern(current);
                self.append(0, id, run);
                (current, run, self.runs) = (block, 1, self.runs + 1);
            }
        }
        let id = self.intern(current);
        self.append(0, id, run);
    }

    #[inline(always)]
    fn intern(&mut self, block: &[u64]) -> u32 {
        // A guess from a cheap digest spares most blocks of a regular table the real hash.
        let digest = block
            .iter()
            .zip((0..).step_by(7))
            .fold(0, |digest, (word, turn)| digest ^ word.rotate_left(turn));
        let slot = (digest.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> (64 - GUESS_BITS)) as usize;
        let start = self.guesses[slot] as usize * block.len();
        if !self
            .base
            .get(start..start + block.len())
            .is_some_and(|guess| equal(guess, block))
        {
            self.guesses[slot] = self.look_up(block);
        }
        self.guesses[slot]
    }

    fn look_up(&mut self, block: &[u64]) -> u32 {
        let hash = |block: &[u64]| FixedState::default().hash_one(block);
        let (base, unit, key) = (&mut self.base, block.len(), hash(block));
        if let Some(&id) = self
            .ids
            .find(key, |&id| equal(&base[id as usize * unit..][..unit], block))
        {
            return id;
        }
        let id = (base.len() / unit) as u32;
        base.extend_from_slice(block);
        self.ids
            .insert_unique(key, id, |&id| hash(&base[id as usize * unit..][..unit]));
        id
    }

    /// Appends `count` copies of a block of this level.
    #[inline]
    fn append(&mut self, mut level: usize, mut id: u32, count: u64) {
        if count > 1 {
            return self.append_run(level, id, count);
        }
        while let Some(above) = self.levels.get_mut(level) {
            let Some(left) = above.waiting.take() else {
                return above.waiting = Some(id);
            };
            (level, id) = (level + 1, above.intern([left, id]));
        }
        self.top.push(id);
    }

    fn append_run(&mut self, level: usize, id: u32, mut count: u64) {
        let Some(above) = self.levels.get_mut(level) else {
            return self.top.extend((0..count).map(|_| id));
        };
        let joined = above.waiting.take().map(|left| above.intern([left, id]));
        count -= u64::from(joined.is_some());
        let doubled = (count >= 2).then(|| above.intern([id, id]));
        above.waiting = (count % 2 == 1).then_some(id);
        if let Some(joined) = joined {
            self.append(level + 1, joined, 1);
        }
        if let Some(doubled) = doubled {
            self.append(level + 1, doubled, count / 2);
        }
    }

    /// The block of zeros at a level.
    fn zeros(&mut self, level: usize) -> u32 {
        let base = self.intern(&vec![0; self.unit]);
        self.levels[..level]
            .iter_mut()
            .fold(base, |below, level| level.intern([below, below]))
    }

    /// Pads the stream with zeros to a whole block of the highest level.
    fn pad(&mut self) {
        for level in 0..self.levels.len() {
            if self.levels[level].waiting.is_some() {
                let zeros = self.zeros(level);
                self.append(level, zeros, 1);
            }
        }
    }

    fn distinct(&self, level: usize) -> u64 {
        level
            .checked_sub(1)
            .map_or(self.base.len() / self.unit, |at| {
                self.levels[at].pairs.len()
            }) as u64
    }

    /// Ends the stream, and finds the smallest shape.
    pub fn finish(&mut self) -> Shape {
        loop {
            self.pad();
            let shapes = (0..=self.levels.len())
                .flat_map(|node| (0..=node).map(move |leaf| (leaf, node)))
                .map(|(leaf, node)| {
                    let leaves = self
                        .distinct(leaf)
                        .saturating_mul((8 * self.unit as u64) << leaf);
                    let nodes = self.distinct(node).saturating_mul(4 << (node - leaf));
                    Shape {
                        leaf,
                        node,
                        bytes: leaves
                            .saturating_add(nodes)
                            .saturating_add(4 * self.length.div_ceil(1 << node)),
                    }
                });
            let best = shapes
                .min_by_key(|shape| shape.bytes)
                .expect("level 0 is always there");
            // A higher level pays only while it shrinks a top that is still a fair share of the whole.
            let top = 4 * self.top.len() as u64;
            if self.top.len() <= 1
                || 32 * top < best.bytes
                || 4 * self.distinct(self.levels.len()) > self.top.len() as u64
            {
                return best;
            }
            self.levels.push(Level::default());
            for run in std::mem::take(&mut self.top).chunk_by(|a, b| a == b) {
                self.append(self.levels.len() - 1, run[0], run.len() as u64);
            }
        }
    }

    /// Visits the blocks of level `down_to` that make up a block of level `level`.
    fn descend<E>(
        &self,
        level: usize,
        id: u32,
        down_to: usize,
        visit: &mut impl FnMut(u32) -> Result<(), E>,
    ) -> Result<(), E> {
        if level == down_to {
            return visit(id);
        }
        self.levels[level - 1].pairs[id as usize]
            .into_iter()
            .try_for_each(|half| self.descend(level - 1, half, down_to, visit))
    }

    /// Visits the words of a block.
    pub fn words(
        &self,
        level: usize,
        id: u32,
        visit: &mut impl FnMut(&[u64]) -> Result<(), Error>,
    ) -> Result<(), Error> {
        self.descend(level, id, 0, &mut |id| {
            visit(&self.base[id as usize * self.unit..][..self.unit])
        })
    }

    /// Visits the words of the whole stream so far.
    pub fn replay(&self, visit: &mut impl FnMut(&[u64]) -> Result<(), Error>) -> Result<(), Error> {
        let waiting = self
            .levels
            .iter()
            .enumerate()
            .rev()
            .filter_map(|(level, above)| Some((level, above.waiting?)));
        self.top
            .iter()
            .map(|&id| (self.levels.len(), id))
            .chain(waiting)
            .try_for_each(|(level, id)| self.words(level, id, visit))
    }

    /// The top and the nodes of a shape, and its leaves, each numbered by first appearance.
    pub fn index(&self, shape: Shape) -> [Vec<u32>; 3] {
        let mut top = self.expand(&self.top, self.levels.len(), shape.node);
        top.truncate(self.length.div_ceil(1 << shape.node) as usize);
        let mut nodes = self.expand(
            &renumber(&mut top, self.distinct(shape.node)),
            shape.node,
            shape.leaf,
        );
        let leaves = renumber(&mut nodes, self.distinct(shape.leaf));
        [top, nodes, leaves]
    }

    fn expand(&self, blocks: &[u32], level: usize, down_to: usize) -> Vec<u32> {
        let halves = |blocks: Vec<u32>, level: &Level| {
            blocks
                .iter()
                .flat_map(|&id| level.pairs[id as usize])
                .collect()
        };
        self.levels[down_to..level]
            .iter()
            .rev()
            .fold(blocks.to_vec(), halves)
    }
}

#[inline(always)]
fn equal(a: &[u64], b: &[u64]) -> bool {
    a.iter()
        .zip(b)
        .fold(0, |difference, (a, b)| difference | (a ^ b))
        == 0
}

/// Numbers the ids by first appearance, and lists the old ones in that order.
fn renumber(ids: &mut [u32], distinct: u64) -> Vec<u32> {
    let (mut numbers, mut order) = (vec![u32::MAX; distinct as usize], Vec::new());
    for id in ids {
        if numbers[*id as usize] == u32::MAX {
            numbers[*id as usize] = order.len() as u32;
            order.push(*id);
        }
        *id = numbers[*id as usize];
    }
    order
}
