//! The splitting engine: Grundy values of games on one heap that may split in two.
//!
//! A heap has as many splits as stones, so listing them all takes quadratic time. [`mex`] looks at
//! few of them, [`sparse`] tells it which values it need not look for at all, and once a period is
//! proved the rest of the table is a copy.

mod lane;
mod mex;
mod schedule;
mod singles;
mod sparse;
#[cfg(test)]
pub(crate) mod tests;

use std::ops::RangeInclusive;

use self::lane::Lane;
use self::mex::Solver;
use crate::memory::Buffer;
use crate::progress::Monitor;
use crate::simd::Simd;
use crate::{Error, period};

/// The heaps solved before the first look for a period and a mask.
const FIRST_STAGE: usize = 64;

/// The heaps copied between two reports.
const COPY: usize = 1 << 20;

/// A game on one heap, as the planner reads it from the rules. Every move leads to smaller heaps.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Heaps {
    /// The least and greatest heap in the table. No move leads below `low`.
    pub low: usize,
    pub high: usize,
    /// Heaps at which an end line holds: their value is 0, whatever moves are listed.
    pub ended: Vec<RangeInclusive<usize>>,
    pub singles: Vec<Single>,
    pub splits: Vec<Split>,
}

/// A move from each heap `n` in `from` to the one heap `n - take`, where `take` is at least 1.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Single {
    /// Starts at `low + take` or later. It ends at `usize::MAX` if the rules put no upper limit on it.
    pub from: RangeInclusive<usize>,
    pub take: usize,
}

/// Moves from each heap `n >= from` to every two heaps `a + b = n - take` with `a >= least` and `b >= a + gap`.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Split {
    pub from: usize,
    /// `take + least` is at least 1, and `least` is at least `low`.
    pub take: usize,
    pub least: usize,
    pub gap: usize,
}

/// The Grundy value of heap `low + i`, at index `i`.
pub(crate) fn solve(heaps: &Heaps, simd: Simd, monitor: &Monitor) -> Result<Buffer<u32>, Error> {
    let mut values = Buffer::zeroed(((heaps.high - heaps.low) as u64).saturating_add(1))?;
    // Narrow lanes compare more splits at once. Each width goes on until a value outgrows it.
    let mut done = extend::<u8>(heaps, &mut values, 0, simd, monitor)?;
    done = extend::<u16>(heaps, &mut values, done, simd, monitor)?;
    extend::<u32>(heaps, &mut values, done, simd, monitor)?;
    Ok(values)
}

/// Solves from index `done` on while the values fit `T`, and returns the index that it reached.
fn extend<T: Lane>(
    heaps: &Heaps,
    values: &mut [u32],
    mut done: usize,
    simd: Simd,
    monitor: &Monitor,
) -> Result<usize, Error> {
    if done == values.len() {
        return Ok(done);
    }
    let mut solver = Solver::<T>::new(heaps, &values[..done], values.len())?;
    while done < values.len() {
        if done > 0 {
            if let Some(period) = period::prove_from(heaps, done, |index| values[index]) {
                repeat(values, done, period.length() as usize, monitor)?;
                return Ok(values.len());
            }
            solver.choose_mask(&values[..done]);
        }
        // Stages grow by a constant factor, so the work between them is linear in all.
        let end = values.len().min(done + FIRST_STAGE.max(done / 4));
        done = simd.run(
            #[inline(always)]
            || solver.fill(&mut values[..end], done, monitor),
        )?;
        if done < end {
            break;
        }
    }
    Ok(done)
}

/// Continues the first `done` values, the last `period` of which repeat for ever.
fn repeat(
    values: &mut [u32],
    mut done: usize,
    period: usize,
    monitor: &Monitor,
) -> Result<(), Error> {
    let start = done - period;
    while done < values.len() {
        let from = start + (done - start) % period;
        let count = (done - from).min(values.len() - done).min(COPY);
        values.copy_within(from..from + count, done);
        done += count;
        monitor.report(done as u64)?;
    }
    Ok(())
}
