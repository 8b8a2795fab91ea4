//! Opening a table from a file.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::Path;
use std::vec::Vec;

use crate::format::head;
use crate::storage::Place;
use crate::{Error, Storage, Table};

impl Table {
    /// Maps a table file, in a time that does not depend on its size.
    ///
    /// This checks the header and the lengths. [`verify`](Table::verify) checks the
    /// rest at once, and [`checked`](Table::checked) as it is used.
    ///
    /// # Safety
    ///
    /// The file must not be written to or truncated while the table lives; after a
    /// truncation a lookup raises `SIGBUS`. Replacing the file by a rename, as
    /// `pilebase generate` does, or deleting it is safe.
    ///
    /// ```
    /// # let path = "tests/fixtures/v1-merge-dense.ptb";
    /// // SAFETY: only `pilebase generate` writes this file, and it replaces it whole.
    /// let table = unsafe { pilebase::Table::map(path)? };
    /// assert_eq!(table.outcome(&[2, 2])?, pilebase::Outcome::Win);
    /// # Ok::<(), pilebase::Error>(())
    /// ```
    #[allow(unsafe_code)]
    pub unsafe fn map(path: impl AsRef<Path>) -> Result<Table, Error> {
        let path = path.as_ref();
        let (file, _) = open(path)?;
        // SAFETY: the caller promises that the file does not change.
        let map = unsafe { memmap2::Mmap::map(&file) }.map_err(io_error(path))?;
        // Advice only: a lookup in a cold file should not read its neighbourhood.
        #[cfg(unix)]
        let _ = map.advise(memmap2::Advice::Random);
        Table::from_bytes(Storage(Place::Mapped(map)))
    }

    /// Loads a table file into memory and verifies every byte of it.
    ///
    /// ```
    /// # let path = "tests/fixtures/v1-merge-dense.ptb";
    /// let table = pilebase::Table::read(path)?;
    /// assert_eq!(table.axes()[0].name(), "ones");
    /// # Ok::<(), pilebase::Error>(())
    /// ```
    pub fn read(path: impl AsRef<Path>) -> Result<Table, Error> {
        let path = path.as_ref();
        let (file, length) = open(path)?;
        // The head comes first, so that a large file that is no table is refused unread.
        let mut bytes = Vec::new();
        (&file)
            .take(head::MAX_LENGTH as u64)
            .read_to_end(&mut bytes)
            .map_err(io_error(path))?;
        head::decode(&bytes, length)?;
        let rest = length.saturating_sub(bytes.len() as u64);
        bytes
            .try_reserve_exact(usize::try_from(rest).unwrap_or(usize::MAX))
            .map_err(|_| {
                io::Error::new(
                    io::ErrorKind::OutOfMemory,
                    "it does not fit in memory; use `Table::map`",
                )
            })
            .and_then(|()| (&file).take(rest).read_to_end(&mut bytes))
            .map_err(io_error(path))?;
        let table = Table::from_bytes(Storage::from(bytes))?;
        table.verify()?;
        Ok(table)
    }

    /// Tells the system that the table will be read from end to end.
    #[doc(hidden)]
    pub fn advise_sequential(&self) {
        #[cfg(unix)]
        if let Place::Mapped(map) = &self.bytes.0 {
            let _ = map.advise(memmap2::Advice::Sequential);
        }
    }
}

fn open(path: &Path) -> Result<(File, u64), Error> {
    // Asked before opening, because opening a pipe waits for its writer.
    let kind = fs::metadata(path).map_err(io_error(path))?.file_type();
    if !kind.is_file() {
        return Err(Error::NotAFile {
            path: path.into(),
            folder: kind.is_dir(),
        });
    }
    let file = File::open(path).map_err(io_error(path))?;
    let length = file.metadata().map_err(io_error(path))?.len();
    Ok((file, length))
}

fn io_error(path: &Path) -> impl Fn(io::Error) -> Error {
    move |source| Error::Io {
        path: path.into(),
        source,
    }
}
