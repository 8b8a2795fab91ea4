//! The whole state of a run, which it saves now and then in place of the last.

use std::sync::Arc;
use std::time::Duration;

use bytemuck::Pod;
use pilebase_proof::clock::Instant;

use super::folder::Folder;
use super::record::{Record, RecordWriter};
use crate::progress::now;
use crate::write::Loaded;
use crate::{Error, memory};

pub(super) const SUBJECT: &str = "snapshot";
/// The bytes in a chunk of the record.
const CHUNK: usize = 4 << 20;
/// A run works so many times as long between two snapshots as one takes, and at least a second.
const SPACING: u32 = 20;
const LEAST_INTERVAL: Duration = Duration::from_secs(1);
/// What is expected of a disk.
const BYTES_IN_A_SECOND: f64 = 3e8;

pub(crate) struct Checkpoints<'a> {
    folder: &'a Folder<'a>,
    /// Whatever else than the rules decides what the state means.
    plan: String,
    /// About the size of a snapshot.
    bytes: u64,
    last: Option<Instant>,
    interval: Duration,
}

impl<'a> Checkpoints<'a> {
    pub fn new(folder: &'a Folder<'a>, plan: String, bytes: u64) -> Checkpoints<'a> {
        let cost = Duration::from_secs_f64(bytes as f64 / BYTES_IN_A_SECOND);
        Checkpoints {
            folder,
            plan,
            bytes,
            last: now(),
            interval: LEAST_INTERVAL.max(SPACING * cost),
        }
    }

    /// The last snapshot, if there is a sound one. `begin` loads its start, or else changes nothing and
    /// says why it cannot.
    pub fn resume(
        &self,
        mut tick: impl FnMut() -> Result<(), Error>,
        begin: impl FnOnce(&mut Loader) -> Result<Loaded, Error>,
    ) -> Result<Option<Loader>, Error> {
        let found = self.folder.find(SUBJECT, 0, |record, _| {
            if record.chunk(0)? != self.plan.as_bytes() {
                return Err(record.unfit("it was solved in another order"));
            }
            (1..record.chunks()).try_for_each(|chunk| record.chunk(chunk).and_then(|_| tick()))
        })?;
        let mut loader = found.map(|(record, _)| Loader::new(record));
        if let Some(own) = &mut loader
            && let Err(reason) = begin(own)?
        {
            self.folder.reject(own.record.path(), reason);
            loader = None;
        }
        if self.folder.has_snapshot() {
            let adopted = loader.as_ref().and_then(|own| own.adopted.as_deref());
            self.folder.remove_drafts_but(adopted);
        }
        Ok(loader)
    }

    #[inline]
    pub fn is_due(&self) -> bool {
        self.folder.is_due(self.last, self.interval)
    }

    /// Whether a test wants to be asked at every chance.
    pub fn is_eager(&self) -> bool {
        self.folder.is_interrupted()
    }

    #[cold]
    pub fn save(&mut self, put: impl FnOnce(&mut Saver) -> Result<(), Error>) -> Result<(), Error> {
        let started = now();
        self.folder.save_if_possible(self.bytes, |mut writer| {
            writer.push(self.plan.as_bytes())?;
            let waiting = Vec::new();
            let mut saver = Saver { writer, waiting };
            put(&mut saver)?;
            saver.flush()?;
            self.folder.keep(saver.writer, SUBJECT, 0..1).map(drop)
        })?;
        let cost = started.map_or(Duration::ZERO, |own| own.elapsed());
        self.interval = LEAST_INTERVAL.max(SPACING * cost);
        self.last = now();
        Ok(())
    }
}

/// Takes the state as a stream of bytes. A [`Loader`] must ask for the same, in the same order.
pub(crate) struct Saver {
    writer: RecordWriter,
    waiting: Vec<u8>,
}

impl Saver {
    pub fn number(&mut self, number: u64) -> Result<(), Error> {
        self.items(&[number])
    }

    /// Items whose count is known without being saved.
    pub fn items<T: Pod>(&mut self, items: &[T]) -> Result<(), Error> {
        for piece in bytemuck::cast_slice::<T, u8>(items).chunks(CHUNK) {
            self.waiting.extend_from_slice(piece);
            if self.waiting.len() >= CHUNK {
                self.flush()?;
            }
        }
        Ok(())
    }

    pub fn list<T: Pod>(&mut self, items: &[T]) -> Result<(), Error> {
        self.number(items.len() as u64)?;
        self.items(items)
    }

    fn flush(&mut self) -> Result<(), Error> {
        self.writer.push(&self.waiting)?;
        self.waiting.clear();
        Ok(())
    }
}

#[derive(Clone)]
pub(crate) struct Loader {
    record: Arc<Record>,
    /// The chunk in hand, its number, and how much of it has been taken.
    bytes: Vec<u8>,
    chunk: usize,
    taken: usize,
    /// The mark of the unfinished table that the run goes on with.
    pub adopted: Option<String>,
}

impl Loader {
    fn new(record: Record) -> Loader {
        Loader {
            record: Arc::new(record),
            bytes: Vec::new(),
            chunk: 0,
            taken: 0,
            adopted: None,
        }
    }

    pub fn number(&mut self) -> Result<u64, Error> {
        let mut number = [0];
        self.items(&mut number)?;
        Ok(number[0])
    }

    pub fn items<T: Pod>(&mut self, items: &mut [T]) -> Result<(), Error> {
        let mut room: &mut [u8] = bytemuck::cast_slice_mut(items);
        while !room.is_empty() {
            if self.taken == self.bytes.len() {
                self.next_chunk()?;
            }
            let left = &self.bytes[self.taken..];
            let own;
            (own, room) = room.split_at_mut(left.len().min(room.len()));
            own.copy_from_slice(&left[..own.len()]);
            self.taken += own.len();
        }
        Ok(())
    }

    pub fn list<T: Pod>(&mut self) -> Result<Vec<T>, Error> {
        let mut items = Vec::new();
        memory::refill(&mut items, self.number()? as usize, T::zeroed())?;
        self.items(&mut items)?;
        Ok(items)
    }

    fn next_chunk(&mut self) -> Result<(), Error> {
        (self.chunk, self.taken) = (self.chunk + 1, 0);
        if self.chunk == self.record.chunks() {
            return Err(self.record.unfit("it ends too soon"));
        }
        self.bytes = self.record.chunk(self.chunk)?;
        Ok(())
    }
}
