//! Reading a table's file as it was when it was opened, or failing.
//!
//! Nothing is mapped: a mapping shows whatever is written to the file later, and raises `SIGBUS`
//! past a new end. Blocks are copied, and each copy is checked.
//!
//! Another table that is copied over this one brings checksums of its own, so those of the first
//! GiB are read on opening. Reading all would make opening slow. Those of a later GiB are accepted
//! only if the file still has its length, its time of change and those first checksums.

use std::fs::File;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::sync::OnceLock;
use std::time::SystemTime;

use pilebase::format::head::{self, Head};
use pilebase::format::{BLOCK, CHECKSUM_BYTES, open_file, sections};

use crate::Error;

/// The blocks whose checksums are read together.
pub(super) const GROUP: usize = 1 << 16;

/// Why a table's file could not be read.
#[derive(Debug, thiserror::Error)]
pub enum FileFault {
    /// It was written to, or cut short.
    #[error(
        "{path:?} has changed since it was opened; open it again, and replace a table that is in \
         use by a rename, as `mv` does"
    )]
    Changed {
        /// The file.
        path: PathBuf,
    },
    /// The system failed, or has too little memory.
    #[error("cannot read {path:?}: {source}")]
    Unreadable {
        /// The file.
        path: PathBuf,
        /// The cause.
        source: io::Error,
    },
}

/// What any writing changes, and a rename does not.
#[derive(Debug, PartialEq)]
struct Stamp {
    length: u64,
    modified: Option<SystemTime>,
}

#[derive(Debug)]
struct RawFile {
    file: File,
    path: PathBuf,
}

#[derive(Debug)]
pub(crate) struct TableFile {
    raw: RawFile,
    stamp: Stamp,
    head: Head,
    /// Those of each group of blocks. The first is always there.
    checksums: Box<[OnceLock<Vec<u8>>]>,
}

impl TableFile {
    pub fn open(path: &Path) -> Result<TableFile, Error> {
        let raw = RawFile {
            file: open_file(path)?,
            path: path.into(),
        };
        let stamp = raw.stamp()?;
        let length = usize::try_from(stamp.length)
            .map_err(|_| raw.unreadable(ErrorKind::FileTooLarge.into()))?;
        let start = raw.bytes(0, length.min(head::MAX_LENGTH))?;
        let head = head::decode(&start, length)?;
        let groups = head.body.div_ceil(GROUP * BLOCK);
        let mut file = TableFile {
            raw,
            stamp,
            head,
            checksums: (0..groups).map(|_| OnceLock::new()).collect(),
        };
        file.checksums[0] = file.read_checksums(0)?.into();
        // The head and the checksums must be of one table.
        if file.raw.bytes(0, start.len())? != start {
            return Err(file.raw.changed());
        }
        Ok(file)
    }

    #[inline]
    pub fn head(&self) -> &Head {
        &self.head
    }

    /// Fills a buffer with whole blocks, from the one numbered `first` on, and checks them.
    pub fn read_blocks(&self, first: usize, buffer: &mut [u8]) -> Result<(), Error> {
        self.raw.read(first * BLOCK, buffer)?;
        for (block, bytes) in (first..).zip(buffer.chunks(BLOCK)) {
            let checksum = self
                .checksums_of(block / GROUP)?
                .as_chunks()
                .0
                .get(block % GROUP);
            if let Err(damage) = sections::check_block(block, bytes, checksum) {
                self.check_unchanged()?;
                return Err(damage.into());
            }
        }
        Ok(())
    }

    /// All the bytes of the file.
    pub fn read_all(&self) -> Result<Vec<u8>, Error> {
        /// So much stays in the processor's cache from being read until it is checked.
        const STEP: usize = 16 * BLOCK;
        let mut bytes = Vec::new();
        let reserved = bytes.try_reserve_exact(self.stamp.length as usize);
        reserved.map_err(|_| self.raw.unreadable(ErrorKind::OutOfMemory.into()))?;
        for start in (0..self.head.body).step_by(STEP) {
            bytes.resize(self.head.body.min(start + STEP), 0);
            self.read_blocks(start / BLOCK, &mut bytes[start..])?;
        }
        for group in 0..self.checksums.len() {
            bytes.extend(self.checksums_of(group)?);
        }
        Ok(bytes)
    }

    fn checksums_of(&self, group: usize) -> Result<&[u8], Error> {
        if let Some(known) = self.checksums[group].get() {
            return Ok(known);
        }
        let read = self.read_checksums(group)?;
        self.check_unchanged()?;
        Ok(self.checksums[group].get_or_init(|| read))
    }

    fn read_checksums(&self, group: usize) -> Result<Vec<u8>, Error> {
        let first = group * GROUP;
        let count = GROUP.min(self.head.body.div_ceil(BLOCK) - first);
        self.raw.bytes(
            self.head.body + first * CHECKSUM_BYTES,
            count * CHECKSUM_BYTES,
        )
    }

    fn check_unchanged(&self) -> Result<(), Error> {
        if self.checksums[0].get() != Some(&self.read_checksums(0)?)
            || self.raw.stamp()? != self.stamp
        {
            return Err(self.raw.changed());
        }
        Ok(())
    }
}

impl RawFile {
    fn stamp(&self) -> Result<Stamp, Error> {
        let metadata = self
            .file
            .metadata()
            .map_err(|error| self.unreadable(error))?;
        Ok(Stamp {
            length: metadata.len(),
            modified: metadata.modified().ok(),
        })
    }

    fn bytes(&self, offset: usize, length: usize) -> Result<Vec<u8>, Error> {
        let mut bytes = vec![0; length];
        self.read(offset, &mut bytes)?;
        Ok(bytes)
    }

    fn read(&self, offset: usize, buffer: &mut [u8]) -> Result<(), Error> {
        read_at(&self.file, offset as u64, buffer).map_err(|error| match error.kind() {
            ErrorKind::UnexpectedEof => self.changed(),
            _ => self.unreadable(error),
        })
    }

    fn changed(&self) -> Error {
        let path = self.path.clone();
        FileFault::Changed { path }.into()
    }

    fn unreadable(&self, source: io::Error) -> Error {
        let path = self.path.clone();
        FileFault::Unreadable { path, source }.into()
    }
}

#[cfg(unix)]
fn read_at(file: &File, offset: u64, buffer: &mut [u8]) -> io::Result<()> {
    std::os::unix::fs::FileExt::read_exact_at(file, buffer, offset)
}

/// Elsewhere a file has one place to read from, so threads take turns.
#[cfg(not(unix))]
fn read_at(mut file: &File, offset: u64, buffer: &mut [u8]) -> io::Result<()> {
    use std::io::{Read, Seek, SeekFrom};
    static TURN: std::sync::Mutex<()> = std::sync::Mutex::new(());
    let _turn = TURN.lock();
    file.seek(SeekFrom::Start(offset))?;
    file.read_exact(buffer)
}
