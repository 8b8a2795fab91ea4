//! Opening a table from a file.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::Path;
use std::vec::Vec;

use crate::format::head;
use crate::storage::Backing;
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
    /// `pilebase generate` does, or deleting it is safe, though Windows may refuse either.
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
        let file = open(path)?;
        // SAFETY: the caller promises that the file does not change.
        let map = unsafe { memmap2::Mmap::map(&file) }.map_err(io_error(path))?;
        // Advice only: a lookup in a cold file should not read its neighbourhood.
        #[cfg(unix)]
        let _ = map.advise(memmap2::Advice::Random);
        Table::from_bytes(Storage(Backing::Mapped(map)))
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
        let bytes = load(path)?;
        let table = Table::from_bytes(Storage::from(bytes))?;
        table.verify()?;
        Ok(table)
    }
}

/// The bytes of a file whose head is that of a table.
fn load(path: &Path) -> Result<Vec<u8>, Error> {
    let file = open(path)?;
    let length = file.metadata().map_err(io_error(path))?.len();
    let Ok(length) = usize::try_from(length) else {
        return Err(too_large(path));
    };
    // The head comes first, so that a large file that is no table is refused unread.
    let mut bytes = Vec::new();
    read_more(&file, head::MAX_LENGTH, &mut bytes).map_err(io_error(path))?;
    head::decode(&bytes, length)?;

    let rest = length.saturating_sub(bytes.len());
    bytes.try_reserve_exact(rest).map_err(|_| too_large(path))?;
    read_more(&file, rest, &mut bytes).map_err(io_error(path))?;
    Ok(bytes)
}

fn read_more(file: &File, most: usize, bytes: &mut Vec<u8>) -> io::Result<usize> {
    file.take(most as u64).read_to_end(bytes)
}

/// Opens a regular file.
pub fn open(path: &Path) -> Result<File, Error> {
    // Asked before opening, because opening a pipe waits for its writer.
    let kind = fs::metadata(path).map_err(io_error(path))?.file_type();
    if !kind.is_file() {
        return Err(Error::NotAFile {
            path: path.into(),
            folder: kind.is_dir(),
        });
    }
    File::open(path).map_err(io_error(path))
}

fn too_large(path: &Path) -> Error {
    let message = "it does not fit in memory; use `Table::map`";
    io_error(path)(io::Error::new(io::ErrorKind::OutOfMemory, message))
}

fn io_error(path: &Path) -> impl Fn(io::Error) -> Error {
    move |source| Error::Io {
        path: path.into(),
        source,
    }
}
