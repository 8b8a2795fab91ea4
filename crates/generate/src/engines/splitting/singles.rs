//! Marking the values that a heap reaches by its moves to one heap.
//!
//! A move that takes a block's length or more leads from every heap of the block to heaps before
//! it. Such moves are marked for the whole block at once, from neighbouring values.

use super::lane::{self, Lane};
use super::schedule::Schedule;
use crate::plan::heaps::Heaps;

const BLOCK: usize = 32;

/// The marks that a block keeps for each heap. With a byte for a value they need no bounds check, and stay in cache.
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
        let (mut by_heap, mut by_block) = (Vec::new(), Vec::new());
        for single in &heaps.singles {
            let (first, last) = (*single.from.start(), heaps.high.min(*single.from.end()));
            if first > last {
                continue;
            }
            let (first, last) = (first - heaps.low, last - heaps.low);
            let whole = first.div_ceil(BLOCK)..(last + 1) / BLOCK;
            if T::MAX < MARKS && single.take >= BLOCK && !whole.is_empty() {
                by_block.push((whole.start..=whole.end - 1, single.take));
                by_heap.extend(
                    [first..=whole.start * BLOCK - 1, whole.end * BLOCK..=last]
                        .map(|rest| (rest, single.take)),
                );
            } else {
                by_heap.push((first..=last, single.take));
            }
        }
        let [by_heap, by_block] = [by_heap, by_block].map(|takes| Schedule::new(takes.into_iter()));
        Singles {
            by_heap,
            by_block,
            block: None,
            marks: Box::new([[0; MARKS]; BLOCK]),
        }
    }

    /// Marks in `seen` just the values that heap `index` reaches, and returns the number of its moves.
    #[inline(always)]
    pub fn mark<T: Lane>(&mut self, seen: &mut [u8], values: &[T], index: usize) -> usize {
        let (block, near) = (index / BLOCK, self.by_heap.at(index));
        let far = self.by_block.at(block);
        if far.is_empty() {
            seen.fill(0);
        } else {
            if self.block.replace(block) != Some(block) {
                self.marks.as_flattened_mut().fill(0);
                for take in far {
                    for (marks, value) in self
                        .marks
                        .iter_mut()
                        .zip(&values[block * BLOCK - take..][..BLOCK])
                    {
                        marks[value.widen() % MARKS] = 1;
                    }
                }
            }
            seen.copy_from_slice(&self.marks[index % BLOCK][..seen.len()]);
        }
        lane::mark(seen, near, |take| values[index - take]);
        near.len() + far.len()
    }
}
