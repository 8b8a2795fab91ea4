//! Writing a large file straight to the disk, where the system allows.
//!
//! The file must be on the disk before it is renamed anyway. Going through the page cache
//! first takes twice as long, and pushes out what other programs keep there.

use std::fs::File;
use std::io::{self, Write};

use crate::memory::Buffer;

/// Smaller files gain nothing, and are better left in the cache.
const LEAST_LENGTH: u64 = 16 << 20;
/// The bytes of one write. It is a multiple of any disk's sector.
const CHUNK: usize = 2 << 20;

#[derive(Clone, Copy)]
enum PageCache {
    Used,
    Bypassed,
}

/// Bytes on their way to a file that is written from its start.
pub(super) struct DirectWriter {
    /// It starts on a page boundary, as a write that bypasses the cache must.
    chunk: Buffer<u8>,
    used: usize,
}

impl DirectWriter {
    /// `None` if a file of this length is better written as usual, or has to be.
    pub fn start(file: &File, length: u64) -> Option<DirectWriter> {
        if length < LEAST_LENGTH {
            return None;
        }
        let chunk = Buffer::zeroed(CHUNK as u64).ok()?;
        set_page_cache(file, PageCache::Bypassed).ok()?;
        Some(DirectWriter { chunk, used: 0 })
    }

    /// As [`start`](DirectWriter::start), for a file that has so many bytes already.
    pub fn resume(file: &File, length: u64, on_disk: u64) -> Option<DirectWriter> {
        let is_aligned = on_disk.is_multiple_of(CHUNK as u64);
        is_aligned.then(|| DirectWriter::start(file, length))?
    }

    /// The bytes that are not in the file yet.
    pub fn waiting(&self) -> &[u8] {
        &self.chunk[..self.used]
    }

    pub fn write(&mut self, file: &File, mut bytes: &[u8]) -> io::Result<()> {
        while !bytes.is_empty() {
            let (piece, rest) = bytes.split_at(bytes.len().min(CHUNK - self.used));
            self.chunk[self.used..][..piece.len()].copy_from_slice(piece);
            self.used += piece.len();
            if self.used == CHUNK {
                self.write_chunk(file)?;
            }
            bytes = rest;
        }
        Ok(())
    }

    fn write_chunk(&mut self, mut file: &File) -> io::Result<()> {
        self.used = 0;
        // Some file systems agree to the flag and then refuse the write. The usual way either
        // finishes it or meets the real error.
        let written = file.write(&self.chunk).unwrap_or(0);
        if written < CHUNK {
            set_page_cache(file, PageCache::Used)?;
            file.write_all(&self.chunk[written..])?;
        }
        Ok(())
    }

    /// Writes the end of the file, which is not a whole chunk.
    pub fn finish(self, mut file: &File) -> io::Result<()> {
        set_page_cache(file, PageCache::Used)?;
        file.write_all(&self.chunk[..self.used])
    }
}

#[cfg(target_os = "linux")]
fn set_page_cache(file: &File, cache: PageCache) -> io::Result<()> {
    use rustix::fs::{OFlags, fcntl_setfl};
    let flags = match cache {
        PageCache::Used => OFlags::empty(),
        PageCache::Bypassed => OFlags::DIRECT,
    };
    Ok(fcntl_setfl(file, flags)?)
}

#[cfg(not(target_os = "linux"))]
fn set_page_cache(_: &File, _: PageCache) -> io::Result<()> {
    Err(io::ErrorKind::Unsupported.into())
}
