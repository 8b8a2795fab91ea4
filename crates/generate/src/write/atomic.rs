//! A file that appears whole or not at all.

use std::fs::File;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use pilebase::Table;
use tempfile::NamedTempFile;

use super::destination::{self, Destination, Product};
use super::direct::DirectWriter;
use super::unfinished::Registration;
use super::{Output, durable};
use crate::Error;

/// Opens a pipe, a terminal or an open descriptor, which takes bytes as they come. `None` if the
/// path is for an [`AtomicFile`].
pub fn open_stream(path: &Path) -> Result<Option<File>, Error> {
    destination::open_stream(path).map_err(failure(path))
}

/// A temporary file beside its destination, which [`commit`](AtomicFile::commit) renames into
/// place. Dropped before that, it is removed.
pub struct AtomicFile {
    file: NamedTempFile,
    /// The path as the user gave it, and where it leads.
    path: PathBuf,
    destination: Destination,
    direct: Option<DirectWriter>,
    /// After `file`, so that the file is removed before it is forgotten.
    _registration: Option<Registration>,
}

impl AtomicFile {
    /// Starts a file that is not a table. A slip of the keys must not replace a table or rules
    /// with it.
    pub fn create(path: &Path) -> Result<AtomicFile, Error> {
        AtomicFile::start(path, Product::Other).map_err(failure(path))
    }

    /// Starts a table, which must not replace anything else.
    pub(crate) fn for_table(path: &Path) -> Result<AtomicFile, Error> {
        AtomicFile::start(path, Product::Table).map_err(failure(path))
    }

    fn start(path: &Path, product: Product) -> io::Result<AtomicFile> {
        let destination = Destination::resolve(path, product)?;
        let mut registration = None;
        let file = tempfile::Builder::new()
            .prefix(".pilebase-")
            .suffix(".tmp")
            .make_in(destination.folder(), |temporary| {
                // Listed first, so that no signal can come between making it and listing it.
                registration = Some(Registration::new(temporary));
                File::create_new(temporary)
            })?;
        destination.hand_down(file.as_file());
        Ok(AtomicFile {
            file,
            path: path.into(),
            destination,
            direct: None,
            _registration: registration,
        })
    }

    /// The table that was written. Drop it before [`commit`](AtomicFile::commit): on Windows a
    /// mapping can stand in the way of a rename.
    #[allow(unsafe_code)]
    pub(crate) fn written_table(&self) -> Result<Table, Error> {
        // SAFETY: the name is this run's own, and the run has finished writing.
        let mapped = unsafe { Table::map(self.file.path()) };
        // Some file systems map nothing.
        Ok(mapped.or_else(|_| Table::read(self.file.path()))?)
    }

    /// Puts the file on the disk, then in its place.
    pub fn commit(self) -> Result<(), Error> {
        let fail = failure(&self.path);
        durable::sync(self.file.as_file()).map_err(&fail)?;
        let renamed = self.file.persist(&self.destination.path);
        renamed.map_err(|failed| fail(durable::explain_rename(failed.error)))?;
        // The rename lasts only once the folder is on the disk too.
        durable::sync_folder(self.destination.folder()).map_err(&fail)
    }

    fn as_file(&self) -> &File {
        self.file.as_file()
    }
}

impl Write for AtomicFile {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.as_file().write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl Output for AtomicFile {
    fn reserve(&mut self, needed: u64) -> Result<(), Error> {
        if let Some(available) = durable::free_space(self.file.path())
            && needed > available
        {
            return Err(Error::Disk {
                path: self.path.clone(),
                needed,
                available,
            });
        }
        self.direct = DirectWriter::start(self.as_file(), needed);
        Ok(())
    }

    fn append(&mut self, bytes: &[u8]) -> Result<(), Error> {
        let written = match &mut self.direct {
            Some(direct) => direct.write(self.file.as_file(), bytes),
            None => self.write_all(bytes),
        };
        written.map_err(failure(&self.path))
    }

    fn finish(&mut self) -> Result<(), Error> {
        match self.direct.take() {
            Some(direct) => direct.finish(self.as_file()).map_err(failure(&self.path)),
            None => Ok(()),
        }
    }
}

fn failure(path: &Path) -> impl Fn(io::Error) -> Error {
    move |source| Error::Io {
        path: path.into(),
        source,
    }
}
