//! A file that appears whole or not at all.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use pilebase::Table;
use pilebase::format::head::MAGIC;
use tempfile::NamedTempFile;

use super::Output;
use super::direct::Direct;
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

/// A temporary file beside its destination, which [`commit`](AtomicFile::commit) renames into place.
/// Dropped before that, it is removed.
pub struct AtomicFile {
    file: NamedTempFile,
    /// The path as the user gave it, and where it leads.
    path: PathBuf,
    destination: PathBuf,
    direct: Option<Direct>,
    _entry: Entry,
}

struct Entry(PathBuf);

impl Drop for Entry {
    fn drop(&mut self) {
        unfinished().retain(|path| *path != self.0);
    }
}

impl AtomicFile {
    /// Starts a file that is not a table. A slip of the keys must not replace a table or rules with it.
    pub fn create(path: &Path) -> Result<AtomicFile, Error> {
        let (file, start) = (AtomicFile::replacing(path)?, first_bytes(path));
        if start == MAGIC
            || !start.is_empty()
                && path
                    .extension()
                    .is_some_and(|extension| extension == "game")
        {
            return Err(file.refuse("a table or rules"));
        }
        Ok(file)
    }

    fn replacing(path: &Path) -> Result<AtomicFile, Error> {
        let fail = |source| Error::Io {
            path: path.into(),
            source,
        };
        // A link is followed, so that it stays a link.
        let destination = fs::canonicalize(path)
            .or_else(|_| std::path::absolute(path))
            .map_err(fail)?;
        let old = fs::metadata(path).ok();
        let names_folder = path
            .as_os_str()
            .as_encoded_bytes()
            .last()
            .is_some_and(|&c| std::path::is_separator(c.into()));
        if names_folder || old.as_ref().is_some_and(|old| !old.is_file()) {
            return Err(fail(io::Error::other(
                "it is a folder or a device; name a file",
            )));
        }
        let folder = destination.parent().unwrap_or(Path::new("."));
        if !folder.is_dir() {
            return Err(fail(io::Error::new(
                io::ErrorKind::NotFound,
                "its folder does not exist; create it first",
            )));
        }
        let mut builder = tempfile::Builder::new();
        builder.prefix(".pilebase-").suffix(".tmp");
        // The default is private to the owner; the umask narrows this as it does for any new file.
        #[cfg(unix)]
        builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o666));
        let mut paths = unfinished();
        let file = builder
            .tempfile_in(folder)
            .map_err(|error| fail(error.kind().into()))?;
        paths.push(file.path().into());
        drop(paths);
        let entry = Entry(file.path().into());
        if let Some(old) = old {
            // Best effort: some file systems have no permissions.
            let _ = file.as_file().set_permissions(old.permissions());
        }
        Ok(AtomicFile {
            file,
            path: path.into(),
            destination,
            direct: None,
            _entry: entry,
        })
    }

    /// Starts a table, which must not replace anything else.
    pub(crate) fn for_table(path: &Path) -> Result<AtomicFile, Error> {
        let file = AtomicFile::replacing(path)?;
        if !MAGIC.starts_with(&first_bytes(path))
            && path.extension().is_none_or(|extension| extension != "ptb")
        {
            return Err(file.refuse("something that is not a table"));
        }
        Ok(file)
    }

    fn refuse(&self, contents: &str) -> Error {
        let why = format!("it holds {contents}; choose another name, or remove it first");
        self.fail(io::Error::new(io::ErrorKind::AlreadyExists, why))
    }

    #[allow(unsafe_code)]
    pub(crate) fn map_table(&self) -> Result<Table, Error> {
        // SAFETY: the name is this run's own, and the run has finished writing.
        Ok(unsafe { Table::map(self.file.path()) }?)
    }

    /// Puts the file on the disk, then in its place.
    pub fn commit(self) -> Result<(), Error> {
        let AtomicFile {
            file,
            path,
            destination,
            _entry,
            ..
        } = self;
        let fail = |source| Error::Io {
            path: path.clone(),
            source,
        };
        file.as_file().sync_all().map_err(fail)?;
        let paths = unfinished();
        let renamed = file.persist(&destination);
        drop(paths);
        renamed.map_err(|error| fail(error.error))?;
        // The rename lasts only once the folder is on the disk too. Not every system can open one.
        if let Some(Ok(folder)) = destination.parent().map(File::open) {
            match folder.sync_all() {
                Err(error)
                    if !matches!(
                        error.kind(),
                        io::ErrorKind::InvalidInput | io::ErrorKind::Unsupported
                    ) =>
                {
                    return Err(fail(error));
                }
                _ => {}
            }
        }
        Ok(())
    }

    fn fail(&self, source: io::Error) -> Error {
        Error::Io {
            path: self.path.clone(),
            source,
        }
    }
}

/// As many bytes as tell a table; none if there is no file.
fn first_bytes(path: &Path) -> Vec<u8> {
    let mut start = Vec::new();
    let _ = File::open(path).and_then(|old| old.take(MAGIC.len() as u64).read_to_end(&mut start));
    start
}

impl Write for AtomicFile {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.file.as_file_mut().write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl Output for AtomicFile {
    fn reserve(&mut self, needed: u64) -> Result<(), Error> {
        match fs4::available_space(self.file.path()) {
            Ok(available) if needed > available => Err(Error::Disk {
                path: self.path.clone(),
                needed,
                available,
            }),
            _ => {
                self.direct = Direct::start(self.file.as_file(), needed);
                Ok(())
            }
        }
    }

    fn append(&mut self, bytes: &[u8]) -> Result<(), Error> {
        let written = match &mut self.direct {
            Some(direct) => direct.write(self.file.as_file(), bytes),
            None => self.write_all(bytes),
        };
        written.map_err(|error| self.fail(error))
    }

    fn finish(&mut self) -> Result<(), Error> {
        self.direct
            .take()
            .map_or(Ok(()), |direct| direct.finish(self.file.as_file()))
            .map_err(|error| self.fail(error))
    }
}
