//! Measuring an export.

use std::io::{self, Write};

/// A writer that counts what goes through it.
pub struct Counted<W> {
    out: W,
    /// So many have been written.
    pub bytes: u64,
}

impl<W> Counted<W> {
    /// Counts from 0.
    pub fn new(out: W) -> Counted<W> {
        Counted { out, bytes: 0 }
    }
}

impl<W: Write> Write for Counted<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let written = self.out.write(bytes)?;
        self.bytes += written as u64;
        Ok(written)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.out.flush()
    }
}
