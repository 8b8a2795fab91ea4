//! Threads that hand each other work every few microseconds.

use std::num::NonZero;
use std::sync::mpsc::{Receiver, TryRecvError};
use std::sync::{Mutex, PoisonError};
use std::thread::{self, Scope, ScopedJoinHandle};
use std::time::{Duration, Instant};

use crate::{Error, memory};

/// How long to look before sleeping. Waking a thread takes longer than solving a stripe or a batch.
const PATIENCE: Duration = Duration::from_micros(400);
/// How often to look for a message between readings of the clock.
const LOOKS: usize = 32;
/// Twice a thread's stack. A thread that gets its stack and nothing more aborts the process.
const ROOM_TO_START: usize = 4 << 20;

/// The threads that a run may use, with the caller's own, if it asks for `wanted`; 0 asks for one
/// for each core.
///
/// WebAssembly can start no thread and has no clock. There this is 1, so that nothing else in
/// this module is reached.
pub(crate) fn usable(wanted: usize) -> usize {
    if cfg!(target_family = "wasm") {
        return 1;
    }
    match wanted {
        0 => thread::available_parallelism().map_or(1, NonZero::get),
        _ => wanted,
    }
}

/// Starts a thread on another core than this one, where the system allows a say. `None` if it
/// refuses the thread, or has no room for it.
///
/// A scheduler that packs threads together may take longer to part them than the whole run lasts.
pub(crate) fn spawn<'scope, T: Send + 'scope>(
    scope: &'scope Scope<'scope, '_>,
    work: impl FnOnce() -> T + Send + 'scope,
) -> Option<ScopedJoinHandle<'scope, T>> {
    if !memory::has_room(ROOM_TO_START) {
        return None;
    }
    #[cfg(target_os = "linux")]
    let parent_core = rustix::thread::sched_getcpu();
    let thread = thread::Builder::new().spawn_scoped(scope, move || {
        // Best effort: the thread works on any core.
        #[cfg(target_os = "linux")]
        let _ = leave_core(parent_core);
        work()
    });
    thread::yield_now();
    thread.ok()
}

/// Forbidding a core moves this thread off it. After that the thread may go anywhere again.
#[cfg(target_os = "linux")]
fn leave_core(core: usize) -> rustix::io::Result<()> {
    use rustix::thread::{CpuSet, sched_getaffinity, sched_setaffinity};
    if core >= CpuSet::MAX_CPU {
        return Ok(());
    }
    let allowed = sched_getaffinity(None)?;
    let mut others = allowed;
    others.unset(core);
    sched_setaffinity(None, &others)?;
    sched_setaffinity(None, &allowed)
}

/// A thread's result, or its panic.
pub(crate) fn join<T>(thread: ScopedJoinHandle<T>) -> T {
    thread
        .join()
        .unwrap_or_else(|panic| std::panic::resume_unwind(panic))
}

/// Does the tasks on a thread for each worker, and gives their results in order. A lone task starts no
/// thread. After an error, no further task is begun.
pub(crate) fn share<Worker: Send, Task, Done: Send>(
    workers: &mut [Worker],
    tasks: impl ExactSizeIterator<Item = Task> + Send,
    work: impl Fn(&mut Worker, Task) -> Result<Done, Error> + Sync,
) -> Result<Vec<Done>, Error> {
    let count = workers.len().min(tasks.len()).max(1);
    let (own, others) = workers[..count].split_at_mut(1);
    if others.is_empty() {
        return tasks.map(|task| work(&mut own[0], task)).collect();
    }
    let waiting = Mutex::new(Some(tasks.enumerate()));
    let lock = || waiting.lock().unwrap_or_else(PoisonError::into_inner);
    let next = || lock().as_mut()?.next();
    let run = |worker: &mut Worker| {
        let mut done = Vec::new();
        while let Some((number, task)) = next() {
            let result = work(worker, task).inspect_err(|_| *lock() = None);
            done.push((number, result));
        }
        done
    };
    let mut done = thread::scope(|scope| {
        let threads: Vec<_> = others
            .iter_mut()
            .filter_map(|worker| spawn(scope, || run(worker)))
            .collect();
        let mut done = run(&mut own[0]);
        done.extend(threads.into_iter().flat_map(join));
        done
    });
    done.sort_unstable_by_key(|&(number, _)| number);
    done.into_iter().map(|(_, result)| result).collect()
}

/// The next message; `None` once the sender has gone.
pub(crate) fn receive<T>(inbox: &Receiver<T>) -> Option<T> {
    // The clock is not read unless the first looks find nothing.
    let mut waiting_since = None;
    loop {
        for _ in 0..LOOKS {
            match inbox.try_recv() {
                Ok(message) => return Some(message),
                Err(TryRecvError::Disconnected) => return None,
                Err(TryRecvError::Empty) => std::hint::spin_loop(),
            }
        }
        if waiting_since.get_or_insert_with(Instant::now).elapsed() > PATIENCE {
            return inbox.recv().ok();
        }
        thread::yield_now();
    }
}
