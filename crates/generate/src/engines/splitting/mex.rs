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

/// Solves heaps in order, with their values in lanes of type `T`.
pub(super) struct Solver<'a, T> {
    heaps: &'a Heaps,
    ended: Schedule<()>,
    singles: Singles,
    /// The values so far, and the same from the far end, so that both parts of a split are read forwards.
    forward: Buffer<T>,
    backward: Buffer<T>,
    /// 1 for each value that the current heap is known to reach. Its length is a power of two above every value so far.
    seen: Vec<u8>,
    pairs: Vec<Pairs>,
    sparse: Option<Sparse<T>>,
    /// How many splits of each move are marked.
    sample: usize,
    /// The moves looked at since the last report, roughly.
    work: usize,
}

impl<'a, T: Lane> Solver<'a, T> {
    /// A solver for `length` heaps, of which the first have the values `known`.
    pub fn new(heaps: &'a Heaps, known: &[u32], length: usize) -> Result<Solver<'a, T>, Error> {
        let mut solver = Solver {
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
        known
            .iter()
            .enumerate()
            .for_each(|(index, &value)| solver.push(index, value as usize));
        Ok(solver)
    }

    /// Chooses the rare heaps afresh from all the values so far.
    pub fn choose_mask(&mut self, values: &[u32]) {
        self.sparse = Sparse::choose(self.heaps, values, self.seen.len());
    }

    /// Solves `values[done..]`, and returns where it stopped: at the end, or at a value too large for `T`.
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
        let (low, heap) = (self.heaps.low, self.heaps.low + index);
        let (forward, backward, seen) = (&self.forward[..], &self.backward[..], &mut self.seen[..]);
        let sides = |pairs: Pairs, count: usize| {
            (
                &forward[pairs.first..][..count],
                &backward[backward.len() - 1 - (pairs.sum - pairs.first)..][..count],
            )
        };

        self.work += self.singles.mark(seen, forward, index);

        self.pairs.clear();
        for split in &self.heaps.splits {
            let Some(mut pairs @ Pairs { first, end, sum }) = Pairs::of(split, heap, low) else {
                continue;
            };
            if let Some(sparse) = &self.sparse {
                // A rare heap may be the smaller part or the larger.
                for indices in [first..=end - 1, sum - (end - 1)..=sum - first] {
                    lane::mark(seen, sparse.rare(indices), |(part, value)| {
                        value ^ forward[sum - part]
                    });
                }
            }
            // The sample ends on a cache line, so that the searches read one side aligned.
            let sampled = (first + self.sample + 1).next_multiple_of(64).min(end);
            let (left, right) = sides(pairs, sampled - first);
            lane::mark_pairs(seen, left, right);
            if sampled < end {
                pairs.first = sampled;
                self.pairs.push(pairs);
            }
            self.work += (end - first) / 16;
        }

        let mut searches = 0;
        let mut mex = seen.len();
        'values: for (word, marks) in seen.as_chunks::<8>().0.iter().enumerate() {
            let mut missing = u64::from_le_bytes(*marks) ^ 0x0101_0101_0101_0101;
            while missing != 0 {
                let value = 8 * word + missing.trailing_zeros() as usize / 8;
                missing &= missing - 1;
                searches += 1;
                // The moves take turns, since a value may be frequent for one and absent for another.
                let (mut skip, mut turn) = (0, TURN);
                'search: loop {
                    let mut more = false;
                    for &pairs in &self.pairs {
                        let first = pairs.first + skip;
                        if first >= pairs.end
                            || self
                                .sparse
                                .as_ref()
                                .is_some_and(|it| it.is_odd(pairs.sum, value))
                        {
                            continue;
                        }
                        let (left, right) =
                            sides(Pairs { first, ..pairs }, turn.min(pairs.end - first));
                        if lane::contains(left, right, T::narrow(value)) {
                            break 'search;
                        }
                        more = true;
                    }
                    if !more {
                        mex = value;
                        break 'values;
                    }
                    (skip, turn) = (skip + turn, 2 * turn);
                }
            }
        }
        let step = self.sample / 64 + 1;
        self.sample = if searches > SEARCHES {
            self.sample + step
        } else {
            self.sample.saturating_sub(step)
        };
        mex
    }
}
