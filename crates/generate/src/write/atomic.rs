//! A file that appears whole or not at all.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::{self, Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use pilebase::Table;
use pilebase::format::FileStart;
use tempfile::NamedTempFile;

use super::direct::DirectWriter;
use super::{Output, durable};
use crate::Error;

/// The temporary files of this process.
static UNFINISHED: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());

fn unfinished() -> MutexGuard<'static, Vec<PathBuf>> {
    UNFINISHED.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Removes every unfinished file, for a process that is about to exit on a signal.
/// No file is started or committed while the result lives.
pub fn abandon_all() -> impl Sized {
    let mut paths = unfinished();
    for path in paths.drain(..) {
        let _ = fs::remove_file(path);
    }
    paths
}

/// Keeps a path in [`UNFINISHED`] for as long as it lives.
struct Registration(PathBuf);

impl Drop for Registration {
    fn drop(&mut self) {
        unfinished().retain(|path| *path != self.0);
    }
}

/// A temporary file beside its destination, which [`commit`](AtomicFile::commit) renames into
/// place. Dropped before that, it is removed.
pub struct AtomicFile {
    file: NamedTempFile,
    /// The path as the user gave it, and where it leads.
    path: PathBuf,
    destination: PathBuf,
    direct: Option<DirectWriter>,
    /// After `file`, so that the file is removed before it is forgotten.
    _registration: Registration,
}

impl AtomicFile {
    /// Starts a file that is not a table. A slip of the keys must not replace a table or rules
    /// with it.
    pub fn create(path: &Path) -> Result<AtomicFile, Error> {
        let file = AtomicFile::replacing(path).map_err(failure(path))?;
        let is_precious = match FileStart::of(path) {
            FileStart::Nothing => false,
            FileStart::Magic => true,
            FileStart::PartOfMagic | FileStart::Other => has_extension(path, "game"),
        };
        if is_precious {
            return Err(refusal(path, "a table or rules"));
        }
        Ok(file)
    }

    /// Starts a table, which must not replace anything else.
    pub(crate) fn for_table(path: &Path) -> Result<AtomicFile, Error> {
        let file = AtomicFile::replacing(path).map_err(failure(path))?;
        let is_precious = match FileStart::of(path) {
            FileStart::Nothing | FileStart::Magic | FileStart::PartOfMagic => false,
            FileStart::Other => !has_extension(path, "ptb"),
        };
        if is_precious {
            return Err(refusal(path, "something that is not a table"));
        }
        Ok(file)
    }

    fn replacing(path: &Path) -> io::Result<AtomicFile> {
        // A link is followed, so that it stays a link.
        let destination = fs::canonicalize(path).or_else(|_| path::absolute(path))?;
        let old = fs::metadata(path).ok();
        if ends_in_separator(path) || old.as_ref().is_some_and(|old| !old.is_file()) {
            return Err(io::Error::other("it is a folder or a device; name a file"));
        }
        let (file, registration) = temporary_in(folder_of(&destination))?;
        if let Some(old) = old {
            // Best effort: some file systems have no permissions.
            let _ = file.as_file().set_permissions(old.permissions());
        }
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
    pub(crate) fn map_table(&self) -> Result<Table, Error> {
        // SAFETY: the name is this run's own, and the run has finished writing.
        Ok(unsafe { Table::map(self.file.path()) }?)
    }

    /// Puts the file on the disk, then in its place.
    pub fn commit(self) -> Result<(), Error> {
        let fail = failure(&self.path);
        durable::sync(self.file.as_file()).map_err(&fail)?;
        rename(self.file, &self.destination).map_err(&fail)?;
        // The rename lasts only once the folder is on the disk too.
        durable::sync_folder(folder_of(&self.destination)).map_err(&fail)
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

fn temporary_in(folder: &Path) -> io::Result<(NamedTempFile, Registration)> {
    if !folder.is_dir() {
        let message = "its folder does not exist; create it first";
        return Err(io::Error::new(ErrorKind::NotFound, message));
    }
    let mut builder = tempfile::Builder::new();
    builder.prefix(".pilebase-").suffix(".tmp");
    // The default is private to the owner; the umask narrows this as it does for any new file.
    #[cfg(unix)]
    builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o666));

    // Locked first, so that `abandon_all` cannot come between making the file and listing it.
    let mut paths = unfinished();
    // Only the kind is kept, because the message names the temporary file.
    let file = builder.tempfile_in(folder).map_err(|error| error.kind())?;
    paths.push(file.path().into());
    let registration = Registration(file.path().into());
    Ok((file, registration))
}

fn rename(file: NamedTempFile, destination: &Path) -> io::Result<()> {
    let _not_abandoned = unfinished();
    match file.persist(destination) {
        Ok(_) => Ok(()),
        Err(failed) => Err(durable::explain_rename(failed.error)),
    }
}

fn folder_of(path: &Path) -> &Path {
    path.parent().unwrap_or(Path::new("."))
}

fn ends_in_separator(path: &Path) -> bool {
    let last = path.as_os_str().as_encoded_bytes().last();
    last.is_some_and(|&byte| path::is_separator(byte.into()))
}

fn has_extension(path: &Path, wanted: &str) -> bool {
    path.extension().is_some_and(|own| own == wanted)
}

fn failure(path: &Path) -> impl Fn(io::Error) -> Error {
    move |source| Error::Io {
        path: path.into(),
        source,
    }
}

fn refusal(path: &Path, contents: &str) -> Error {
    let message = format!("it holds {contents}; choose another name, or remove it first");
    failure(path)(io::Error::new(ErrorKind::AlreadyExists, message))
}
