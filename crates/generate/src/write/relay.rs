//! Carries batches to the layout: on the engine's own thread at first, and on a second one from
//! when laying them out costs more than moving them to another core.

use std::sync::mpsc::{self, Receiver, SyncSender};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::thread::{Scope, ScopedJoinHandle};

use super::layout::LayoutWriter;
use super::packer::{Consumer, LONG_BATCH, SHORT_BATCH};
use crate::{Error, threads};

/// Batches that may wait for the second thread.
const QUEUE: usize = 24;

/// The writer's lock is never contended: whichever thread lays out has the writer to itself.
pub(super) struct Relay<'scope, 'env, 'table> {
    writer: &'scope Mutex<LayoutWriter<'table>>,
    /// Where to start a second thread, if there may be one.
    scope: Option<&'scope Scope<'scope, 'env>>,
    /// With it, batches wait in a queue. Without, each is laid out while it is in this core's cache.
    second: Option<WriterThread<'scope>>,
}

impl<'scope, 'env, 'table> Relay<'scope, 'env, 'table> {
    pub fn new(
        writer: &'scope Mutex<LayoutWriter<'table>>,
        scope: Option<&'scope Scope<'scope, 'env>>,
    ) -> Self {
        Relay {
            writer,
            scope,
            second: None,
        }
    }

    fn hand_over_if_busy(&mut self) {
        if let (None, Some(scope)) = (&self.second, self.scope)
            && lock(self.writer).is_busy()
        {
            self.second = WriterThread::start(scope, self.writer);
            self.scope = self.scope.filter(|_| self.second.is_some());
        }
    }

    /// The writer, once every batch is laid out.
    pub fn writer(&mut self) -> Result<MutexGuard<'scope, LayoutWriter<'table>>, Error> {
        self.second.take().map_or(Ok(()), WriterThread::finish)?;
        Ok(lock(self.writer))
    }
}

impl Consumer for Relay<'_, '_, '_> {
    fn batch_length(&self) -> usize {
        match self.second {
            None => SHORT_BATCH,
            Some(_) => LONG_BATCH,
        }
    }

    fn push(&mut self, batch: Vec<u64>) -> Result<Vec<u64>, Error> {
        self.hand_over_if_busy();
        match &self.second {
            None => lock(self.writer).push(&batch).map(|()| batch),
            Some(thread) => thread.push(batch),
        }
    }
}

/// The engine's end of the second thread.
struct WriterThread<'scope> {
    queue: SyncSender<Vec<u64>>,
    /// Batches that are laid out, and come back to be filled again.
    spares: Receiver<Vec<u64>>,
    thread: ScopedJoinHandle<'scope, Result<(), Error>>,
}

impl<'scope> WriterThread<'scope> {
    fn start(
        scope: &'scope Scope<'scope, '_>,
        writer: &'scope Mutex<LayoutWriter>,
    ) -> Option<Self> {
        let (queue, batches) = mpsc::sync_channel::<Vec<u64>>(QUEUE);
        let (give_back, spares) = mpsc::channel();
        let thread = threads::spawn(scope, move || {
            let mut writer = lock(writer);
            while let Some(batch) = threads::receive(&batches) {
                writer.push(&batch)?;
                // After its last batch the engine wants no spares.
                let _ = give_back.send(batch);
            }
            Ok(())
        })?;
        Some(WriterThread {
            queue,
            spares,
            thread,
        })
    }

    fn push(&self, batch: Vec<u64>) -> Result<Vec<u64>, Error> {
        // The thread hangs up only when it fails, and `finish` then tells why.
        self.queue.send(batch).map_err(|_| Error::Cancelled)?;
        let spare = self.spares.try_recv();
        Ok(spare.unwrap_or_else(|_| vec![0; LONG_BATCH]))
    }

    fn finish(self) -> Result<(), Error> {
        drop(self.queue);
        threads::join(self.thread)
    }
}

fn lock<T>(shared: &Mutex<T>) -> MutexGuard<'_, T> {
    shared.lock().unwrap_or_else(PoisonError::into_inner)
}
