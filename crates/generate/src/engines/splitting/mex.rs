//! The least value that no move of a heap reaches, found without listing every split.
//!
//! Marking a move's value takes one store, and cannot be vectorised. Searching the splits for one
//! value compares a whole vector of them at a time. So a sample of the splits is marked, which
//! finds the frequent values, and each value still missing is then searched for, least first. The
//! first that is not found is the answer. The sample grows or shrinks to keep the searches few.

use super::lane::{self, Lane};
use super::schedule::Schedule;
use super::singles::Singles;
use super::sparse::Sparse;
use crate::Error;
use crate::memory::Buffer;
use crate::plan::heaps::{Heaps, Split};
use crate::progress::Monitor;

/// With this many searches for a heap, marking more splits costs about what it saves.
const SEARCHES: usize = 16;

/// The splits searched for one move before the next has its turn, at first.
const TURN: usize = 1024;

/// About how many moves are looked at between two reports.
const REPORT: usize = 1 << 20;

/// The splits of one heap by one move: indices `a` in `first..end`, each with `sum - a`.
#[derive(Clone, Copy)]
struct Pairs {
    first: usize,
    end: usize,
    sum: usize,
}

impl Pairs {
    #[inline(always)]
    fn of(split: &Split, heap: usize, low: usize) -> Option<Pairs> {
        let stones = heap.checked_sub(split.take)?;
        let most = stones.checked_sub(split.gap)? / 2;
        (heap >= split.from && most >= split.least).then(|| Pairs {
            first: split.least - low,
            end: most - low + 1,
            sum: stones - 2 * low,
        })
    }
}

/// The values so far, and the same from the far end, so that both parts of a split are read
/// forwards.
#[derive(Clone, Copy)]
struct Mirrored<'a, T> {
    forward: &'a [T],
    backward: &'a [T],
}

impl<'a, T> Mirrored<'a, T> {
    /// The values of the smaller and of the larger parts of the first `count` pairs.
    #[inline(always)]
    fn sides(&self, pairs: Pairs, count: usize) -> (&'a [T], &'a [T]) {
        let larger = self.backward.len() - 1 - (pairs.sum - pairs.first);
        (
            &self.forward[pairs.first..][..count],
            &self.backward[larger..][..count],
        )
    }
}

/// Solves heaps in order, with their values in lanes of type `T`.
pub(super) struct HeapSolver<'a, T: Lane> {
    heaps: &'a Heaps,
    ended: Schedule<()>,
    singles: Singles,
    /// See [`Mirrored`].
    forward: Buffer<T>,
    backward: Buffer<T>,
    /// 1 for each value that the current heap is known to reach. Its length is a power of two above
    /// every value so far.
    seen: Vec<u8>,
    /// The splits of the current heap that are not marked.
    pairs: Vec<Pairs>,
    sparse: Option<Sparse<T>>,
    /// How many splits of each move are marked.
    sample: usize,
    /// The moves looked at since the last report, roughly.
    work: usize,
}

impl<'a, T: Lane> HeapSolver<'a, T> {
    /// A solver for `length` heaps, of which the first have the values `known`.
    pub fn new(heaps: &'a Heaps, known: &[u32], length: usize) -> Result<HeapSolver<'a, T>, Error> {
        let mut solver = HeapSolver {
            heaps,
            ended: Schedule::new(heaps.ended.iter().map(|range| (range.clone(), ()))),
            singles: Singles::new::<T>(heaps),
            forward: Buffer::zeroed(length as u64)?,
            backward: Buffer::zeroed(if heaps.splits.is_empty() {
                0
            } else {
                length as u64
            })?,
            seen: vec![0; 8],
            pairs: Vec::new(),
            sparse: None,
            sample: 0,
            work: 0,
        };
        for (index, &value) in known.iter().enumerate() {
            solver.push(index, value as usize);
        }
        Ok(solver)
    }

    /// Chooses the rare heaps afresh from all the values so far.
    pub fn choose_mask(&mut self, values: &[u32]) {
        self.sparse = Sparse::choose(self.heaps, values, self.seen.len());
    }

    /// Solves `values[done..]`, and returns where it stopped: at the end, or at a value too large
    /// for `T`.
    #[inline(always)]
    pub fn fill(
        &mut self,
        values: &mut [u32],
        done: usize,
        monitor: &Monitor,
    ) -> Result<usize, Error> {
        for (index, slot) in values.iter_mut().enumerate().skip(done) {
            let ended = !self.ended.at(self.heaps.low + index).is_empty();
            let value = if ended { 0 } else { self.mex(index) };
            if value > T::MAX {
                return Ok(index);
            }
            *slot = value as u32;
            self.push(index, value);
            self.work += self.seen.len();
            if self.work >= REPORT {
                self.work = 0;
                monitor.report(index as u64)?;
            }
        }
        Ok(values.len())
    }

    #[inline(always)]
    fn push(&mut self, index: usize, value: usize) {
        if value >= self.seen.len() {
            self.seen.resize((value + 1).next_power_of_two(), 0);
        }
        let value = T::narrow(value);
        self.forward[index] = value;
        if !self.heaps.splits.is_empty() {
            let last = self.backward.len() - 1;
            self.backward[last - index] = value;
        }
        if let Some(sparse) = &mut self.sparse {
            sparse.push(index, value);
        }
    }

    #[inline(always)]
    fn mex(&mut self, index: usize) -> usize {
        self.work += self.singles.mark(&mut self.seen, &self.forward, index);
        self.mark_splits(self.heaps.low + index);
        let (mex, searches) = self.least_unreached();

        let step = self.sample / 64 + 1;
        if searches > SEARCHES {
            self.sample += step;
        } else {
            self.sample = self.sample.saturating_sub(step);
        }
        mex
    }

    /// Marks the splits with a rare part and a sample of the others, and lists those that are left.
    #[inline(always)]
    fn mark_splits(&mut self, heap: usize) {
        let values = Mirrored {
            forward: &self.forward,
            backward: &self.backward,
        };
        let seen = &mut self.seen[..];
        self.pairs.clear();
        for split in &self.heaps.splits {
            let Some(pairs) = Pairs::of(split, heap, self.heaps.low) else {
                continue;
            };
            let Pairs { first, end, sum } = pairs;
            if let Some(sparse) = &self.sparse {
                // A rare heap may be the smaller part or the larger.
                for indices in [first..=end - 1, sum - (end - 1)..=sum - first] {
                    let with_other_part =
                        |(part, value): (usize, T)| value ^ values.forward[sum - part];
                    lane::mark(seen, sparse.rare(indices), with_other_part);
                }
            }
            // The sample ends on a cache line, so that the searches read one side aligned.
            let sampled = (first + self.sample + 1).next_multiple_of(64).min(end);
            let (left, right) = values.sides(pairs, sampled - first);
            lane::mark_pairs(seen, left, right);
            if sampled < end {
                self.pairs.push(Pairs {
                    first: sampled,
                    ..pairs
                });
            }
            self.work += (end - first) / 16;
        }
    }

    /// The least value that is neither marked nor found, and how many searches that took.
    #[inline(always)]
    fn least_unreached(&self) -> (usize, usize) {
        const ALL_MARKED: u64 = u64::from_le_bytes([1; 8]);
        let values = Mirrored {
            forward: &self.forward,
            backward: &self.backward,
        };
        let mut searches = 0;
        for (word, marks) in self.seen.as_chunks::<8>().0.iter().enumerate() {
            let mut missing = u64::from_le_bytes(*marks) ^ ALL_MARKED;
            while missing != 0 {
                let value = 8 * word + missing.trailing_zeros() as usize / 8;
                missing &= missing - 1;
                searches += 1;
                if !self.is_reached(values, value) {
                    return (value, searches);
                }
            }
        }
        (self.seen.len(), searches)
    }

    /// Whether any split that is not marked has this value. The moves take ever longer turns,
    /// since a value may be frequent for one and absent for another.
    #[inline(always)]
    fn is_reached(&self, values: Mirrored<T>, value: usize) -> bool {
        let needs_a_rare_part = |pairs: Pairs| {
            self.sparse
                .as_ref()
                .is_some_and(|sparse| sparse.is_odd(pairs.sum, value))
        };
        let mut searched = 0;
        let mut turn = TURN;
        loop {
            let mut any_left = false;
            for &pairs in &self.pairs {
                let first = pairs.first + searched;
                if first >= pairs.end || needs_a_rare_part(pairs) {
                    continue;
                }
                let count = turn.min(pairs.end - first);
                let (left, right) = values.sides(Pairs { first, ..pairs }, count);
                if lane::contains(left, right, T::narrow(value)) {
                    return true;
                }
                any_left = true;
            }
            if !any_left {
                return false;
            }
            searched += turn;
            turn *= 2;
        }
    }
}
