//! Writing a large file straight to the disk, where the system allows.
//!
//! The file must be on the disk before it is renamed anyway. Going through the page cache
//! first takes twice as long, and pushes out what other programs keep there.

use std::fs::File;
use std::io::{self, Write};

use crate::memory::Buffer;

/// Smaller files gain nothing, and are better left in the cache.
const LEAST: u64 = 16 << 20;
/// One write. It is a multiple of any disk's sector.
const STAGE: usize = 2 << 20;

/// Bytes on their way to a file that is written from its start.
pub(super) struct Direct {
    stage: Buffer<u8>,
    used: usize,
}

impl Direct {
    /// `None` if a file of this length is better written as usual.
    pub fn start(file: &File, length: u64) -> Option<Direct> {
        let stage = (length >= LEAST).then(|| Buffer::zeroed(STAGE as u64).ok())??;
        bypass_cache(file, true)
            .ok()
            .map(|()| Direct { stage, used: 0 })
    }

    pub fn write(&mut self, mut file: &File, mut bytes: &[u8]) -> io::Result<()> {
        while !bytes.is_empty() {
            let (piece, rest) = bytes.split_at(bytes.len().min(STAGE - self.used));
            self.stage[self.used..][..piece.len()].copy_from_slice(piece);
            (self.used, bytes) = ((self.used + piece.len()) % STAGE, rest);
            if self.used == 0 {
                // Some file systems agree to the flag and then refuse the write. The usual way
                // either finishes it or meets the real error.
                let written = file.write(&self.stage).unwrap_or(0);
                if written < STAGE {
                    bypass_cache(file, false)?;
                    file.write_all(&self.stage[written..])?;
                }
            }
        }
        Ok(())
    }

    /// Writes the end of the file, which is not a whole stage.
    pub fn finish(self, mut file: &File) -> io::Result<()> {
        bypass_cache(file, false)?;
        file.write_all(&self.stage[..self.used])
    }
}

#[cfg(target_os = "linux")]
fn bypass_cache(file: &File, bypass: bool) -> io::Result<()> {
    use rustix::fs::{OFlags, fcntl_setfl};
    Ok(fcntl_setfl(
        file,
        if bypass {
            OFlags::DIRECT
        } else {
            OFlags::empty()
        },
    )?)
}

#[cfg(not(target_os = "linux"))]
fn bypass_cache(_: &File, _: bool) -> io::Result<()> {
    Err(io::ErrorKind::Unsupported.into())
}
