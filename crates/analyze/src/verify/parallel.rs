//! Sharing a long check between threads, with a result that does not depend on how many there are.
//!
//! These are plain scoped threads and no pool. The caller's own thread works too and reports the
//! progress, so a check still runs where the system gives fewer threads than were asked, or none.

use std::num::NonZero;
use std::ops::Range;
use std::panic::resume_unwind;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::thread;

use memmap2::MmapMut;

/// More threads than this only get in each other's way.
const MAX_THREADS: usize = 1024;
/// Twice a thread's stack. A thread that gets its stack and nothing more aborts the process.
const ROOM_TO_START: usize = 4 << 20;

/// The threads of a check, and who is told of its progress.
pub struct Crew<'a> {
    /// At most this many; 0 means one for each core.
    pub threads: usize,
    /// Called on the caller's thread, with the work done and the work in all.
    pub progress: &'a dyn Fn(u64, u64),
}

impl Crew<'_> {
    /// At most so many threads, whose progress nobody is told of.
    pub fn quiet(threads: usize) -> Crew<'static> {
        Crew {
            threads,
            progress: &|_, _| {},
        }
    }

    /// Runs `check` on each `step` of `0..total`, and gives the error of the earliest that fails.
    /// Each thread makes its own working memory with `new_state`.
    pub(crate) fn run<S, E: Send>(
        &self,
        total: u64,
        step: u64,
        new_state: impl Fn() -> S + Sync,
        check: impl Fn(&mut S, Range<u64>) -> Result<(), E> + Sync,
    ) -> Result<(), E> {
        let queue = StepQueue::new(total, step);
        let work = |progress: &dyn Fn(u64, u64)| {
            let mut state = new_state();
            while let Some(step) = queue.take() {
                let start = step.start;
                progress(start, total);
                if let Err(error) = check(&mut state, step) {
                    queue.close();
                    return Some(FailedStep { start, error });
                }
            }
            None
        };
        let threads = total.div_ceil(step).min(self.most_threads() as u64);
        let failures = on_threads(threads, || work(self.progress), || work(&|_, _| {}));
        let earliest = failures.into_iter().flatten().min_by_key(|step| step.start);
        earliest.map_or(Ok(()), |step| Err(step.error))
    }

    fn most_threads(&self) -> usize {
        let wanted = match self.threads {
            0 => thread::available_parallelism().map_or(1, NonZero::get),
            threads => threads,
        };
        wanted.min(MAX_THREADS)
    }
}

/// Runs `own` on this thread and `other` on each further one, up to `threads` in all.
fn on_threads<T: Send>(
    threads: u64,
    own: impl FnOnce() -> T,
    other: impl Fn() -> T + Sync,
) -> Vec<T> {
    thread::scope(|scope| {
        let start = |_| {
            MmapMut::map_anon(ROOM_TO_START).ok()?;
            thread::Builder::new().spawn_scoped(scope, &other).ok()
        };
        // A thread that the system refuses only leaves more for the others.
        let helpers: Vec<_> = (1..threads).map_while(start).collect();
        let mut results = vec![own()];
        for helper in helpers {
            results.push(helper.join().unwrap_or_else(|panic| resume_unwind(panic)));
        }
        results
    })
}

struct FailedStep<E> {
    start: u64,
    error: E,
}

/// Hands out steps in order, so that when one fails, all before it have been taken and will end.
struct StepQueue {
    next: AtomicU64,
    total: u64,
    step: u64,
}

impl StepQueue {
    fn new(total: u64, step: u64) -> StepQueue {
        StepQueue {
            next: AtomicU64::new(0),
            total,
            step,
        }
    }

    fn take(&self) -> Option<Range<u64>> {
        let start = self.next.fetch_add(self.step, Relaxed);
        (start < self.total).then(|| start..self.total.min(start + self.step))
    }

    /// Hands out no more.
    fn close(&self) {
        self.next.fetch_max(self.total, Relaxed);
    }
}
