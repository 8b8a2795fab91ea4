//! The checked copies of a file's blocks.
//!
//! Lookups keep each block that they touch, while there is room. A scan of a dense table would
//! never come back to one, so it goes through a window that moves along.

use std::fmt;
use std::ops::Range;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Mutex, OnceLock, PoisonError};

use pilebase::format::BLOCK;
use pilebase::{Layout, Storage, Table};

use super::file::{GROUP, TableFile};
use crate::Error;

/// So many bytes are kept without asking the system.
const SMALL: usize = 8 << 20;
/// Otherwise one byte in so many of those that are available, or of these if it does not tell.
const SHARE: u64 = 3;
const ASSUMED_MEMORY: u64 = 3 << 30;
/// How far the window reads ahead of a scan.
const READ_AHEAD: usize = 16 * BLOCK;

type KeptBlocks = Box<[OnceLock<Box<[u8]>>]>;

pub(crate) struct CachedFile {
    pub file: TableFile,
    /// By group, so that opening a huge table allocates little.
    groups: Box<[OnceLock<KeptBlocks>]>,
    kept_bytes: AtomicUsize,
    available_memory: fn() -> Option<u64>,
    most_bytes: OnceLock<u64>,
    window: Mutex<Window>,
    whole: OnceLock<Table>,
}

/// Some whole blocks that follow each other.
#[derive(Default)]
struct Window {
    /// Which bytes of the file are at the start of `buffer`.
    range: Range<usize>,
    buffer: Vec<u8>,
}

impl CachedFile {
    pub fn new(file: TableFile, available_memory: fn() -> Option<u64>) -> CachedFile {
        let groups = file.head().body.div_ceil(GROUP * BLOCK);
        CachedFile {
            file,
            groups: (0..groups).map(|_| OnceLock::new()).collect(),
            kept_bytes: AtomicUsize::new(0),
            available_memory,
            most_bytes: OnceLock::new(),
            window: Mutex::default(),
            whole: OnceLock::new(),
        }
    }

    /// A few bytes of the body, for a lookup.
    #[inline(always)]
    pub fn load<const N: usize>(&self, offset: usize) -> Result<[u8; N], Error> {
        match self.kept_from(offset).and_then(<[u8]>::first_chunk) {
            Some(bytes) => Ok(*bytes),
            None => self.load_slowly(offset),
        }
    }

    /// For bytes that are not kept yet, or lie across two blocks.
    #[cold]
    fn load_slowly<const N: usize>(&self, offset: usize) -> Result<[u8; N], Error> {
        let mut bytes = [0; N];
        let (first, second) = bytes.split_at_mut(N.min(BLOCK - offset % BLOCK));
        for (start, piece) in [(offset + first.len(), second), (offset, first)] {
            if !piece.is_empty() {
                self.keep(start / BLOCK)?;
                self.scan(start..start + piece.len(), |own| piece.copy_from_slice(own))?;
            }
        }
        Ok(bytes)
    }

    /// Hands over some bytes of the body.
    #[inline]
    pub fn scan<T>(&self, range: Range<usize>, visit: impl FnOnce(&[u8]) -> T) -> Result<T, Error> {
        // The leaves of a compact table are met again and again, and so are the cells of classes.
        if self.file.head().header.geometry.layout != Layout::Dense
            && self.kept_from(range.start).is_none()
        {
            self.keep(range.start / BLOCK)?;
        }
        if let Some(bytes) = self
            .kept_from(range.start)
            .and_then(|rest| rest.get(..range.len()))
        {
            return Ok(visit(bytes));
        }
        let mut window = self.window.lock().unwrap_or_else(PoisonError::into_inner);
        if range.start < window.range.start || range.end > window.range.end {
            window.move_to(&range, &self.file)?;
        }
        Ok(visit(
            &window.buffer[range.start - window.range.start..][..range.len()],
        ))
    }

    /// The bytes from an offset to the end of its block, if that is kept.
    #[inline(always)]
    fn kept_from(&self, offset: usize) -> Option<&[u8]> {
        let block = offset / BLOCK;
        let group = self.groups.get(block / GROUP)?.get()?;
        group.get(block % GROUP)?.get()?.get(offset % BLOCK..)
    }

    /// Keeps a block, if there is room.
    fn keep(&self, block: usize) -> Result<(), Error> {
        let start = block * BLOCK;
        if self.kept_from(start).is_some()
            || !self.has_room_for(self.kept_bytes.load(Relaxed) + BLOCK)
        {
            return Ok(());
        }
        let body = self.file.head().body;
        let mut bytes = vec![0; BLOCK.min(body - start)];
        self.file.read_blocks(block, &mut bytes)?;

        let group = self.groups[block / GROUP].get_or_init(|| {
            let blocks = GROUP.min(body.div_ceil(BLOCK));
            self.kept_bytes
                .fetch_add(blocks * size_of::<OnceLock<Box<[u8]>>>(), Relaxed);
            (0..blocks).map(|_| OnceLock::new()).collect()
        });
        self.kept_bytes.fetch_add(BLOCK, Relaxed);
        // Another thread may have been quicker, with the same bytes.
        let _ = group[block % GROUP].set(bytes.into());
        Ok(())
    }

    pub fn has_room_for(&self, bytes: usize) -> bool {
        let ask = || (self.available_memory)().unwrap_or(ASSUMED_MEMORY) / SHARE;
        bytes <= SMALL || bytes as u64 <= *self.most_bytes.get_or_init(ask)
    }

    pub fn table(&self) -> Result<&Table, Error> {
        if let Some(table) = self.whole.get() {
            return Ok(table);
        }
        let table = Table::from_bytes(Storage::from(self.file.read_all()?))?;
        Ok(self.whole.get_or_init(|| table))
    }
}

impl Window {
    #[cold]
    fn move_to(&mut self, wanted: &Range<usize>, file: &TableFile) -> Result<(), Error> {
        let body = file.head().body;
        let start = wanted.start - wanted.start % BLOCK;
        let end = wanted.end.next_multiple_of(BLOCK).min(body);
        let is_scan =
            !self.range.is_empty() && (self.range.start..=self.range.end).contains(&start);
        // Damage ahead is no error until it is reached.
        if is_scan && self.fill(start..body.min(end + READ_AHEAD), file).is_ok() {
            return Ok(());
        }
        self.fill(start..end, file)
    }

    fn fill(&mut self, range: Range<usize>, file: &TableFile) -> Result<(), Error> {
        self.range = 0..0;
        if self.buffer.len() < range.len() {
            self.buffer.resize(range.len(), 0);
        }
        file.read_blocks(range.start / BLOCK, &mut self.buffer[..range.len()])?;
        self.range = range;
        Ok(())
    }
}

impl fmt::Debug for CachedFile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("CachedFile").finish_non_exhaustive()
    }
}
