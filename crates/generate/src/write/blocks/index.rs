//! The end of the stream: choosing the smallest compact layout, and making its index.
//!
//! Every choice here shapes the file, so a change to one changes the bytes of released tables.

use std::mem;

use super::{BASE_SHIFT, Blocks, PairedLevel};

/// The bytes of an entry in the index.
const ENTRY_BYTES: u64 = 4;
/// A top is not worth shrinking once the whole layout is more than this many times its size.
const NEGLIGIBLE_TOP: u64 = 32;
/// Nor is it if its entries repeat fewer times than this, on average.
const LEAST_REPEATS: u64 = 4;

/// The levels whose blocks are a compact table's leaves and nodes, and the bytes that it takes.
#[derive(Clone, Copy, Debug)]
pub(in crate::write) struct Tiers {
    pub leaf_level: usize,
    pub node_level: usize,
    pub bytes: u64,
}

impl Tiers {
    /// A leaf has 2^`leaf_shift` cells.
    pub fn leaf_shift(self) -> u8 {
        BASE_SHIFT + self.leaf_level as u8
    }

    /// A node has 2^`node_shift` leaves.
    pub fn node_shift(self) -> u8 {
        (self.node_level - self.leaf_level) as u8
    }
}

/// What a compact file stores. Nodes and leaves are numbered by first appearance.
pub(in crate::write) struct CompactIndex {
    /// The stream, as the numbers of nodes.
    pub top: Vec<u32>,
    /// Each node in turn, as the numbers of its leaves.
    pub nodes: Vec<u32>,
    /// Each leaf in turn, as its id among the blocks of its level.
    pub leaves: Vec<u32>,
}

impl Blocks {
    /// Ends the stream, and finds the smallest layout.
    pub fn finish(&mut self) -> Tiers {
        loop {
            self.pad();
            let smallest = self.smallest_tiers();
            if !self.may_gain_from_another_level(smallest) {
                return smallest;
            }
            self.add_level();
        }
    }

    /// Pads the stream with zeros to a whole block of the highest level.
    fn pad(&mut self) {
        for level in 0..self.top_level() {
            if self.above[level].waiting.is_some() {
                let zeros = self.zeros(level);
                self.append_one(level, zeros);
            }
        }
    }

    /// The block of zeros at a level.
    fn zeros(&mut self, level: usize) -> u32 {
        let mut id = self.base.intern(&vec![0; self.base.block_words()]);
        for above in &mut self.above[..level] {
            id = above.pairs.intern([id, id]);
        }
        id
    }

    /// Among equals, the one with the lowest nodes and then the lowest leaves.
    fn smallest_tiers(&self) -> Tiers {
        let mut smallest = self.tiers(0, 0);
        for node_level in 0..=self.top_level() {
            for leaf_level in 0..=node_level {
                let tiers = self.tiers(leaf_level, node_level);
                if tiers.bytes < smallest.bytes {
                    smallest = tiers;
                }
            }
        }
        smallest
    }

    fn tiers(&self, leaf_level: usize, node_level: usize) -> Tiers {
        let leaf_bytes = (8 * self.base.block_words() as u64) << leaf_level;
        let node_bytes = ENTRY_BYTES << (node_level - leaf_level);
        let leaves = (self.distinct(leaf_level) as u64).saturating_mul(leaf_bytes);
        let nodes = (self.distinct(node_level) as u64).saturating_mul(node_bytes);
        let top = ENTRY_BYTES * self.length_at(node_level);
        Tiers {
            leaf_level,
            node_level,
            bytes: leaves.saturating_add(nodes).saturating_add(top),
        }
    }

    fn may_gain_from_another_level(&self, smallest: Tiers) -> bool {
        let entries = self.top.len() as u64;
        let is_fair_share = NEGLIGIBLE_TOP * ENTRY_BYTES * entries >= smallest.bytes;
        let is_repetitive = entries >= LEAST_REPEATS * self.distinct(self.top_level()) as u64;
        entries > 1 && is_fair_share && is_repetitive
    }

    /// Pairs the blocks of the top, which halves it.
    fn add_level(&mut self) {
        let level = self.top_level();
        self.above.push(PairedLevel::default());
        for run in mem::take(&mut self.top).chunk_by(|a, b| a == b) {
            self.append(level, run[0], run.len() as u64);
        }
    }

    /// The index of a finished stream.
    pub fn index(&self, tiers: Tiers) -> CompactIndex {
        let Tiers {
            leaf_level,
            node_level,
            ..
        } = tiers;
        let mut top = self.halve(self.top.clone(), self.top_level(), node_level);
        // The stream was padded to a whole block of a level that may be higher.
        top.truncate(self.length_at(node_level) as usize);
        let used_nodes = renumber(&mut top, self.distinct(node_level));
        let mut nodes = self.halve(used_nodes, node_level, leaf_level);
        let leaves = renumber(&mut nodes, self.distinct(leaf_level));
        CompactIndex { top, nodes, leaves }
    }

    /// Splits blocks of one level into their halves until they are of level `down_to`.
    fn halve(&self, mut ids: Vec<u32>, level: usize, down_to: usize) -> Vec<u32> {
        for above in self.above[down_to..level].iter().rev() {
            ids = ids.iter().flat_map(|&id| above.pairs.get(id)).collect();
        }
        ids
    }

    /// The number of different blocks at a level.
    fn distinct(&self, level: usize) -> usize {
        match level {
            0 => self.base.count(),
            _ => self.above[level - 1].pairs.count(),
        }
    }

    /// The length of the whole stream, in blocks of a level.
    fn length_at(&self, level: usize) -> u64 {
        self.length.div_ceil(1 << level)
    }
}

/// Numbers ids below `bound` by first appearance, and lists the old ids in that order.
///
/// `[7, 3, 7]` becomes `[0, 1, 0]`, and the list is `[7, 3]`.
fn renumber(ids: &mut [u32], bound: usize) -> Vec<u32> {
    const UNSEEN: u32 = u32::MAX;
    let mut numbers = vec![UNSEEN; bound];
    let mut old_ids = Vec::new();
    for id in ids {
        let number = &mut numbers[*id as usize];
        if *number == UNSEEN {
            *number = old_ids.len() as u32;
            old_ids.push(*id);
        }
        *id = *number;
    }
    old_ids
}
