//! Sharing a long check between threads, with a result that does not depend on how many there are.

use std::num::NonZero;
use std::ops::Range;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::thread;

use crate::Error;

/// More threads than this only get in each other's way.
const MAX_THREADS: usize = 1024;

/// The threads of a check, and who is told of its progress.
pub struct Crew<'a> {
    /// At most this many; 0 means one for each core.
    pub threads: usize,
    /// Called on the caller's thread, with the work done and the work in all.
    pub progress: &'a dyn Fn(u64, u64),
}

impl Crew<'_> {
    /// Runs `check` on each `step` of `0..total`, and gives the error of the earliest that fails.
    pub(super) fn run<S>(
        &self,
        total: u64,
        step: u64,
        state: impl Fn() -> S + Sync,
        check: impl Fn(&mut S, Range<u64>) -> Result<(), Error> + Sync,
    ) -> Result<(), Error> {
        let next = AtomicU64::new(0);
        // Steps are handed out in order, so all that come before a failed one are finished.
        let work = |progress: &dyn Fn(u64, u64)| {
            let mut state = state();
            loop {
                let start = next.fetch_add(step, Relaxed);
                if start >= total {
                    return None;
                }
                progress(start, total);
                if let Err(error) = check(&mut state, start..total.min(start + step)) {
                    next.fetch_max(total, Relaxed);
                    return Some((start, error));
                }
            }
        };
        let cores = || thread::available_parallelism().ok();
        let threads = NonZero::new(self.threads)
            .or_else(cores)
            .map_or(1, NonZero::get)
            .min(MAX_THREADS);
        thread::scope(|scope| {
            // A thread that the system refuses only leaves more for the others.
            let spawn = |_| {
                thread::Builder::new()
                    .spawn_scoped(scope, || work(&|_, _| {}))
                    .ok()
            };
            let others: Vec<_> = (1..total.div_ceil(step).min(threads as u64))
                .map_while(spawn)
                .collect();
            let own = work(self.progress);
            let theirs = others.into_iter().map(|other| {
                other
                    .join()
                    .unwrap_or_else(|panic| std::panic::resume_unwind(panic))
            });
            theirs
                .chain([own])
                .flatten()
                .min_by_key(|(start, _)| *start)
                .map_or(Ok(()), |(_, error)| Err(error))
        })
    }
}
