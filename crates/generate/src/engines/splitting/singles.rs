//! Marking the values that a heap reaches by its moves to one heap.
//!
//! A move that takes a block's length or more leads from every heap of the block to heaps before
//! it. Such moves are marked for the whole block at once, from neighbouring values.

use super::lane::{self, Lane};
use super::schedule::Schedule;
use crate::plan::heaps::{Heaps, Single};

const BLOCK: usize = 32;

/// The marks that a block keeps for each heap. With a byte for a value they need no bounds check,
/// and stay in cache.
const MARKS: usize = 256;

/// The takes of a game, by the index of the heap that they apply to.
pub(super) struct Singles {
    by_heap: Schedule<usize>,
    by_block: Schedule<usize>,
    /// The block whose marks are in `marks`.
    block: Option<usize>,
    marks: Box<[[u8; MARKS]; BLOCK]>,
}

impl Singles {
    /// For values in lanes of type `T`.
    pub fn new<T: Lane>(heaps: &Heaps) -> Singles {
        let mut by_heap = Vec::new();
        let mut by_block = Vec::new();
        for &Single { ref from, take } in &heaps.singles {
            if from.is_empty() || *from.start() > heaps.high {
                continue;
            }
            let first = from.start() - heaps.low;
            let last = heaps.high.min(*from.end()) - heaps.low;
            let whole_blocks = first.div_ceil(BLOCK)..(last + 1) / BLOCK;
            if T::MAX < MARKS && take >= BLOCK && !whole_blocks.is_empty() {
                by_heap.push((first..=whole_blocks.start * BLOCK - 1, take));
                by_block.push((whole_blocks.start..=whole_blocks.end - 1, take));
                by_heap.push((whole_blocks.end * BLOCK..=last, take));
            } else {
                by_heap.push((first..=last, take));
            }
        }
        Singles {
            by_heap: Schedule::new(by_heap.into_iter()),
            by_block: Schedule::new(by_block.into_iter()),
            block: None,
            marks: Box::new([[0; MARKS]; BLOCK]),
        }
    }

    /// Marks in `seen` just the values that heap `index` reaches, and returns the number of its
    /// moves.
    #[inline(always)]
    pub fn mark<T: Lane>(&mut self, seen: &mut [u8], values: &[T], index: usize) -> usize {
        let block = index / BLOCK;
        let near = self.by_heap.at(index);
        let far = self.by_block.at(block);
        if far.is_empty() {
            seen.fill(0);
        } else {
            if self.block != Some(block) {
                mark_block(&mut self.marks, values, block, far);
                self.block = Some(block);
            }
            seen.copy_from_slice(&self.marks[index % BLOCK][..seen.len()]);
        }
        lane::mark(seen, near, |take| values[index - take]);
        near.len() + far.len()
    }
}

/// Marks, for each heap of a block, the values that these takes reach.
#[inline(always)]
fn mark_block<T: Lane>(
    marks: &mut [[u8; MARKS]; BLOCK],
    values: &[T],
    block: usize,
    takes: &[usize],
) {
    marks.as_flattened_mut().fill(0);
    for take in takes {
        let reached = &values[block * BLOCK - take..][..BLOCK];
        for (marks, value) in marks.iter_mut().zip(reached) {
            marks[value.widen() % MARKS] = 1;
        }
    }
}
