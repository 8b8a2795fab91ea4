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
mod tests;

use self::lane::Lane;
use self::mex::HeapSolver;
use pilebase_rules::Game;

use super::{Solved, Strategy, recoded};
use crate::memory::Buffer;
use crate::plan::heaps::Heaps;
use crate::progress::Monitor;
use crate::simd::Simd;
use crate::work::Site;
use crate::{Error, period};

/// The heaps solved before the first look for a period and a mask.
const FIRST_STAGE: usize = 64;

/// The heaps copied between two reports.
const COPY: usize = 1 << 20;

const SPLITS_IN_A_NANOSECOND: f64 = 16.0;

pub(super) struct Splitting<'a> {
    pub game: &'a Game,
    pub heaps: &'a Heaps,
    pub simd: Simd,
}

impl Strategy for Splitting<'_> {
    fn explain(&self) -> Vec<String> {
        let singles = self.heaps.singles.len();
        let splits = self.heaps.splits.len();
        vec![
            format!("engine: splitting, with {}", self.simd.name()),
            format!("moves: {singles} that shrink the heap, {splits} that split it"),
        ]
    }

    fn least_memory(&self) -> u64 {
        // A code, and a lane of at least a byte in each direction.
        ((self.heaps.high - self.heaps.low) as u64).saturating_mul(6)
    }

    fn nanoseconds(&self, _: f64) -> f64 {
        let heaps = (self.heaps.high - self.heaps.low) as f64;
        let splits = self.heaps.splits.len() as f64 * heaps / 4.0;
        heaps * (1.0 + self.heaps.singles.len() as f64 + splits / SPLITS_IN_A_NANOSECOND)
    }

    fn solve<'a>(&'a self, site: Site<'a>) -> Result<Solved<'a>, Error> {
        let monitor = site.monitor;
        let codes = solve(self.heaps, self.simd, monitor)?;
        Ok(Solved::Codes(Box::new(recoded(self.game, codes))))
    }
}

/// The Grundy value of heap `low + i`, at index `i`.
fn solve(heaps: &Heaps, simd: Simd, monitor: &Monitor) -> Result<Buffer<u32>, Error> {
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
    let mut solver = HeapSolver::<T>::new(heaps, &values[..done], values.len())?;
    while done < values.len() {
        if done > 0 {
            if let Some(period) = period::prove_from(heaps, done, |index| values[index])? {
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
