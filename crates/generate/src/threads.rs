//! Threads that hand each other work every few microseconds.

use std::sync::mpsc::{Receiver, TryRecvError};
use std::thread::{Scope, ScopedJoinHandle};
use std::time::{Duration, Instant};

/// How long to look before sleeping. Waking a thread takes longer than solving a stripe or a batch.
const PATIENCE: Duration = Duration::from_micros(400);

/// Starts a thread on another core than this one, where the system allows a say.
///
/// A scheduler that packs threads together may take longer to part them than the whole run lasts.
pub(crate) fn spawn<'scope, T: Send + 'scope>(
    scope: &'scope Scope<'scope, '_>,
    work: impl FnOnce() -> T + Send + 'scope,
) -> ScopedJoinHandle<'scope, T> {
    #[cfg(target_os = "linux")]
    let work = {
        use rustix::thread::{CpuSet, sched_getaffinity, sched_getcpu, sched_setaffinity};
        let taken = sched_getcpu();
        move || {
            // Leaving the core out moves the thread; after that it may go anywhere again.
            if let Some(allowed) = sched_getaffinity(None)
                .ok()
                .filter(|_| taken < CpuSet::MAX_CPU)
            {
                let mut others = allowed;
                others.unset(taken);
                let _ = sched_setaffinity(None, &others)
                    .and_then(|()| sched_setaffinity(None, &allowed));
            }
            work()
        }
    };
    let thread = scope.spawn(work);
    std::thread::yield_now();
    thread
}

/// A thread's result, or its panic.
pub(crate) fn join<T>(thread: ScopedJoinHandle<T>) -> T {
    thread
        .join()
        .unwrap_or_else(|panic| std::panic::resume_unwind(panic))
}

/// The next message; `None` once the sender has gone.
pub(crate) fn receive<T>(inbox: &Receiver<T>) -> Option<T> {
    let mut start = None;
    loop {
        for _ in 0..32 {
            match inbox.try_recv() {
                Err(TryRecvError::Empty) => std::hint::spin_loop(),
                message => return message.ok(),
            }
        }
        if start.get_or_insert_with(Instant::now).elapsed() > PATIENCE {
            return inbox.recv().ok();
        }
        std::thread::yield_now();
    }
}
