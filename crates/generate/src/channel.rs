//! Waiting for a message that is about to come.

use std::sync::mpsc::{Receiver, TryRecvError};
use std::time::{Duration, Instant};

/// How long to look before sleeping. Waking a thread takes longer than solving a stripe or a batch.
const PATIENCE: Duration = Duration::from_micros(400);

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
