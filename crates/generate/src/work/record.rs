//! A file of the work folder: chunks of bytes, each with a checksum.
//!
//! One that is kept ends with an index, which has the length and the checksum of each chunk, and
//! then with their count and the checksum of the index. These are words in the machine's own order.

use std::fs::{self, File};
use std::io::{self, BufWriter, ErrorKind, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use tempfile::TempPath;

use crate::Error;
use crate::write::durable;
use crate::write::unfinished::Registration;

pub(super) const PREFIX: &str = "pilebase-";
/// The extension of a file that no later run has a use for.
pub(super) const UNFINISHED: &str = "part";
const BUFFER: usize = 1 << 16;

/// Two words of the index.
type Pair = [u64; 2];

/// The bytes of one rank's files.
#[derive(Default)]
pub(crate) struct Meter {
    in_use: AtomicU64,
    peak: AtomicU64,
}

impl Meter {
    pub fn in_use(&self) -> u64 {
        self.in_use.load(Relaxed)
    }

    pub fn peak(&self) -> u64 {
        self.peak.load(Relaxed)
    }

    pub(super) fn add(&self, bytes: u64) {
        let before = self.in_use.fetch_add(bytes, Relaxed);
        self.peak.fetch_max(before + bytes, Relaxed);
    }

    pub(super) fn take_back(&self, bytes: u64) {
        let less = |own: u64| Some(own.saturating_sub(bytes));
        let _ = self.in_use.fetch_update(Relaxed, Relaxed, less);
    }
}

/// What an unfinished file adds to a meter.
struct Charge {
    meter: Arc<Meter>,
    bytes: u64,
}

impl Drop for Charge {
    fn drop(&mut self) {
        self.meter.take_back(self.bytes);
    }
}

/// A file that is removed when this is dropped, or when a signal ends the process.
struct Scratch {
    path: TempPath,
    charge: Charge,
    _registration: Registration,
}

#[derive(Clone, Copy)]
struct Extent {
    start: u64,
    length: u64,
    checksum: u32,
}

pub(crate) struct Record {
    path: PathBuf,
    extents: Vec<Extent>,
    _scratch: Option<Scratch>,
}

impl Record {
    /// A file that was kept. Only its index is checked.
    pub(super) fn open(path: &Path) -> Result<Record, Error> {
        Ok(Record {
            extents: read_index(path).map_err(failure(path))?,
            path: path.into(),
            _scratch: None,
        })
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// The error for a record that is whole, and still of no use.
    pub fn unfit(&self, reason: &str) -> Error {
        failure(&self.path)(io::Error::new(ErrorKind::InvalidData, reason))
    }

    pub fn chunks(&self) -> usize {
        self.extents.len()
    }

    /// The bytes of a chunk.
    pub fn length(&self, chunk: usize) -> usize {
        self.extents[chunk].length as usize
    }

    /// Fills `bytes`, which is as long as the chunk. The file is opened each time, since a run may
    /// have more records than a process may have open files.
    pub fn read(&self, chunk: usize, bytes: &mut [u8]) -> Result<(), Error> {
        let Extent {
            start, checksum, ..
        } = self.extents[chunk];
        if !bytes.is_empty() {
            let read = File::open(&self.path).and_then(|file| read_at(&file, start, bytes));
            read.map_err(failure(&self.path))?;
        }
        if crc32fast::hash(bytes) != checksum {
            return Err(failure(&self.path)(damaged()));
        }
        Ok(())
    }

    pub fn chunk(&self, chunk: usize) -> Result<Vec<u8>, Error> {
        let mut bytes = vec![0; self.length(chunk)];
        self.read(chunk, &mut bytes)?;
        Ok(bytes)
    }
}

fn read_index(path: &Path) -> io::Result<Vec<Extent>> {
    const PAIR: u64 = size_of::<Pair>() as u64;
    let file = File::open(path)?;
    let index_end = file.metadata()?.len().checked_sub(PAIR);
    let index_end = index_end.ok_or_else(damaged)?;
    let mut last: Pair = [0; 2];
    read_at(&file, index_end, bytemuck::bytes_of_mut(&mut last))?;
    let [count, checksum] = last;
    let index_start = index_end.checked_sub(count.saturating_mul(PAIR));
    let index_start = index_start.filter(|_| count <= RecordWriter::MOST_KEPT_CHUNKS);
    let index_start = index_start.ok_or_else(damaged)?;
    let mut index: Vec<Pair> = vec![[0; 2]; count as usize];
    read_at(&file, index_start, bytemuck::cast_slice_mut(&mut index))?;

    let mut end = 0u64;
    let extent = |&[length, checksum]: &Pair| {
        let start = end;
        end = end.saturating_add(length);
        let checksum = checksum as u32;
        Extent {
            start,
            length,
            checksum,
        }
    };
    let extents = index.iter().map(extent).collect();
    if checksum != crc32fast::hash(bytemuck::cast_slice(&index)).into() || end != index_start {
        return Err(damaged());
    }
    Ok(extents)
}

fn read_at(mut file: &File, start: u64, bytes: &mut [u8]) -> io::Result<()> {
    file.seek(SeekFrom::Start(start))?;
    file.read_exact(bytes)
}

pub(crate) struct RecordWriter {
    file: BufWriter<File>,
    extents: Vec<Extent>,
    scratch: Scratch,
}

impl RecordWriter {
    /// Far more than any record has. A damaged count must not ask for much memory.
    const MOST_KEPT_CHUNKS: u64 = 1 << 20;

    pub(super) fn create(folder: &Path, meter: &Arc<Meter>) -> Result<RecordWriter, Error> {
        let suffix = format!(".{UNFINISHED}");
        let create = |path: &Path| File::create_new(path);
        let made = tempfile::Builder::new()
            .prefix(PREFIX)
            .suffix(&suffix)
            .make_in(folder, create);
        let (file, path) = made.map_err(failure(folder))?.into_parts();
        let meter = meter.clone();
        Ok(RecordWriter {
            file: BufWriter::with_capacity(BUFFER, file),
            extents: Vec::new(),
            scratch: Scratch {
                _registration: Registration::new(&path),
                charge: Charge { meter, bytes: 0 },
                path,
            },
        })
    }

    /// Adds a chunk.
    pub fn push(&mut self, bytes: &[u8]) -> Result<(), Error> {
        self.push_pieces([bytes])
    }

    /// Adds one chunk, which is these pieces end to end.
    pub fn push_pieces<'a>(
        &mut self,
        pieces: impl IntoIterator<Item = &'a [u8]>,
    ) -> Result<(), Error> {
        let start = self.bytes();
        let mut checksum = crc32fast::Hasher::new();
        for piece in pieces {
            checksum.update(piece);
            self.write(piece)?;
        }
        self.extents.push(Extent {
            start,
            length: self.bytes() - start,
            checksum: checksum.finalize(),
        });
        Ok(())
    }

    pub fn bytes(&self) -> u64 {
        self.scratch.charge.bytes
    }

    /// A record that lasts only as long as the result.
    pub fn finish(mut self) -> Result<Record, Error> {
        self.flush()?;
        Ok(Record {
            path: self.scratch.path.to_path_buf(),
            extents: self.extents,
            _scratch: Some(self.scratch),
        })
    }

    /// A record that later runs find whole or not at all. A power cut may still damage one that is
    /// new, which its checksums then tell. One that replaces another is put on the disk first.
    pub(super) fn keep(mut self, path: &Path) -> Result<Record, Error> {
        let pair = |own: &Extent| [own.length, own.checksum.into()];
        let index: Vec<Pair> = self.extents.iter().map(pair).collect();
        let checksum = crc32fast::hash(bytemuck::cast_slice(&index));
        self.write(bytemuck::cast_slice(&index))?;
        self.write(bytemuck::bytes_of(&[index.len() as u64, checksum.into()]))?;
        self.flush()?;
        if let Ok(old) = fs::metadata(path) {
            durable::sync(self.file.get_ref()).map_err(failure(path))?;
            self.scratch.charge.meter.take_back(old.len());
        }
        drop(self.file);
        let renamed = self.scratch.path.persist(path);
        renamed.map_err(|failed| failure(path)(failed.error))?;
        self.scratch.charge.bytes = 0;
        Ok(Record {
            path: path.into(),
            extents: self.extents,
            _scratch: None,
        })
    }

    fn write(&mut self, bytes: &[u8]) -> Result<(), Error> {
        let Scratch { path, charge, .. } = &mut self.scratch;
        charge.bytes += bytes.len() as u64;
        charge.meter.add(bytes.len() as u64);
        self.file.write_all(bytes).map_err(failure(path))
    }

    fn flush(&mut self) -> Result<(), Error> {
        self.file.flush().map_err(failure(&self.scratch.path))
    }
}

fn damaged() -> io::Error {
    io::Error::new(ErrorKind::InvalidData, "it is damaged")
}

pub(super) fn failure(path: &Path) -> impl Fn(io::Error) -> Error {
    move |source| Error::Work {
        path: path.into(),
        source,
    }
}
