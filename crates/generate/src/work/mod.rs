//! Work that outgrows memory, or must outlive the process.
//!
//! | Module | Job |
//! | --- | --- |
//! | [`folder`], [`lock`], [`names`] | The work folder, and what earlier runs have left in it |
//! | [`record`] | One file there, of chunks with checksums |
//! | [`column`] | Chunks that are made once and read in order, in memory or in records |
//! | [`spool`] | The same for what ranks exchange |
//! | [`bins`], [`tray`] | Items that are dealt out in any order, and then taken up bin by bin |
//! | [`snapshot`] | The whole state of a run, for an engine that has no levels |

mod bins;
mod column;
mod folder;
mod lock;
mod names;
mod record;
mod snapshot;
mod spool;
mod tray;

use std::cell::Cell;
use std::ops::Range;
use std::time::Duration;

use bytemuck::Pod;
use pilebase_proof::clock::Instant;

pub(crate) use bins::Bins;
pub(crate) use column::{Column, ColumnWriter};
pub(crate) use folder::{Folder, Place};
pub(crate) use record::Meter;
pub(crate) use snapshot::{Checkpoints, Loader, Saver};
pub(crate) use spool::{Spool, SpoolWriter};
pub(crate) use tray::Tray;

use crate::options::Options;
use crate::progress::Monitor;
use crate::team::Team;
use crate::trace::Work;
use crate::{Error, memory};

/// Work that took less time than this is sooner done again than saved.
const WORTH_A_FILE: Duration = Duration::from_millis(20);
/// With fewer items than this for each, no further thread is started.
const ITEMS_FOR_A_THREAD: u64 = 1 << 12;

/// What a run has to work with.
#[derive(Clone, Copy)]
pub(crate) struct Site<'a> {
    pub monitor: &'a Monitor<'a>,
    pub folder: &'a Folder<'a>,
    pub team: Team<'a>,
}

/// How one rank divides its memory. The quarter that is left is for windows and each thread's own.
#[derive(Clone, Copy)]
pub(crate) struct Budget(u64);

impl Budget {
    /// Where the system does not tell what is free.
    const GUESS: u64 = 4 << 30;
    /// A larger window is no faster.
    const WIDEST_WINDOW: u64 = 16 << 20;

    fn new(options: &Options, site: Site) -> Budget {
        Budget(match options.memory {
            Some(bytes) => bytes,
            None if site.folder.is_nowhere() => u64::MAX,
            None => {
                let free = memory::available().map_or(Budget::GUESS, |free| free / 4 * 3);
                free / site.team.neighbours() as u64
            }
        })
    }

    /// Each needs a few megabytes of its own.
    fn most_threads(self) -> usize {
        (self.0 >> 24).clamp(3, u16::MAX.into()) as usize
    }

    /// For finished columns.
    fn finished(self) -> u64 {
        self.0 / 4
    }

    /// For the one large thing in hand: bins, or the values of a level.
    pub fn working(self) -> usize {
        usize::try_from(self.0 / 2).unwrap_or(usize::MAX)
    }

    /// For each buffer that items pass through.
    pub fn window(self) -> usize {
        (self.0 / 32).min(Budget::WIDEST_WINDOW) as usize
    }
}

/// A site, with this rank's share of the machine.
pub(crate) struct Workshop<'a> {
    pub monitor: &'a Monitor<'a>,
    pub folder: &'a Folder<'a>,
    pub team: Team<'a>,
    pub threads: usize,
    pub budget: Budget,
    /// The bytes of the finished columns that are in memory.
    held: Cell<u64>,
}

impl<'a> Workshop<'a> {
    pub fn new(site: Site<'a>, options: &Options) -> Workshop<'a> {
        let budget = Budget::new(options, site);
        let threads = match options.threads {
            0 => (options.thread_count() / site.team.neighbours()).max(1),
            _ => options.thread_count(),
        };
        Workshop {
            monitor: site.monitor,
            folder: site.folder,
            team: site.team,
            threads: threads.min(budget.most_threads()),
            budget,
            held: Cell::new(0),
        }
    }

    /// The threads that are worth starting for so many items.
    pub fn threads_for(&self, items: u64) -> usize {
        (items / ITEMS_FOR_A_THREAD).clamp(1, self.threads as u64) as usize
    }

    /// Whether a further column of so many bytes can stay in memory. A tiny one always does.
    fn has_room(&self, bytes: u64) -> bool {
        let is_tiny = bytes <= (self.budget.0 / 1024).min(4096);
        is_tiny || self.held.get().saturating_add(bytes) <= self.budget.finished()
    }

    /// Starts a column of at most so many bytes, from chunk `first` on. All ranks must do so together,
    /// since one's record is of no use to a later run without those of the others.
    pub fn column<T: Pod + Send + Sync>(
        &self,
        first: usize,
        bytes: u64,
    ) -> Result<ColumnWriter<T>, Error> {
        let is_on_disk = self.team.any(!self.has_room(bytes))?;
        let record = is_on_disk.then(|| self.folder.writer()).transpose()?;
        Ok(ColumnWriter::new(first, record))
    }

    /// Finishes such a column, on all ranks together. One that stays in memory is saved too, if the
    /// run is long and the work `since` some time is worth it.
    pub fn keep<T: Pod + Send + Sync>(
        &self,
        writer: ColumnWriter<T>,
        subject: &str,
        since: Option<Instant>,
    ) -> Result<Column<T>, Error> {
        let is_due = self.team.any(self.folder.is_due(since, WORTH_A_FILE))?;
        let column = writer.keep(self.folder, subject)?;
        if column.is_in_memory() {
            self.held.set(self.held.get() + column.bytes());
            if is_due {
                column.save(self.folder, subject)?;
            }
        }
        Ok(column)
    }

    /// What earlier runs have kept of a column, if all ranks find their chunks.
    pub fn restore<T: Pod>(
        &self,
        subject: &str,
        chunks: Range<usize>,
    ) -> Result<Option<Column<T>>, Error> {
        let column = Column::restore(self.folder, subject, chunks, || self.monitor.report_again())?;
        if self.team.any(column.is_none())? {
            return Ok(None);
        }
        let bytes = column.as_ref().map_or(0, Column::bytes);
        self.folder.meter.add(bytes);
        self.monitor.trace.add(Work::Restored, 1);
        Ok(column)
    }

    /// Follows the dropping of all columns.
    pub fn forget_columns(&self) {
        self.held.set(0);
    }
}

/// Into how many pieces to cut 2^`size` things, as a power of two. Pieces of 2^`ideal` stay in the
/// cache, and none is smaller than 2^`least`.
///
/// Even a small set has enough pieces for some ranks to share. The pieces of a huge one grow with it,
/// since each thread needs a page for each. The number of ranks has no say, so that it may change.
pub(crate) fn piece_bits(size: u32, ideal: u32, least: u32) -> u32 {
    const FOR_RANKS: u32 = 6;
    const CONVENIENT: u32 = 12;
    const MOST: u32 = 16;
    let bits = match size.saturating_sub(ideal) {
        bits @ ..=CONVENIENT => bits,
        bits => (CONVENIENT + (bits - CONVENIENT) / 2).min(MOST),
    };
    bits.max(size.saturating_sub(least).min(FOR_RANKS))
}
