//! A file that appears whole or not at all.

use std::fs::File;
use std::io::{self, BufReader, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use pilebase::Table;
use tempfile::{NamedTempFile, TempPath};

use super::destination::{self, Destination, Product};
use super::direct::DirectWriter;
use super::unfinished::Registration;
use super::{Check, Output, durable};
use crate::Error;
use crate::work::{Loader, Saver};

/// A temporary file's name has a random *mark* between these.
const PREFIX: &str = ".pilebase-";
const SUFFIX: &str = ".tmp";

/// The name of an unfinished file.
pub(crate) struct Draft(PathBuf);

impl Draft {
    /// From its [`place`](Draft::place).
    pub fn at(place: &str) -> Option<Draft> {
        Path::new(place).is_absolute().then(|| Draft(place.into()))
    }

    /// Its whole path, or nothing if that is not text.
    pub fn place(&self) -> String {
        let whole = std::path::absolute(&self.0).unwrap_or_default();
        whole.to_str().unwrap_or_default().into()
    }

    pub fn mark(&self) -> &str {
        let name = self.0.file_name().and_then(|name| name.to_str());
        let mark = name.and_then(|name| name.strip_prefix(PREFIX)?.strip_suffix(SUFFIX));
        mark.unwrap_or_default()
    }

    /// That of another in the same folder.
    pub fn sibling(&self, mark: &str) -> PathBuf {
        self.0.with_file_name(format!("{PREFIX}{mark}{SUFFIX}"))
    }
}

/// Opens a pipe, a terminal or an open descriptor, which takes bytes as they come. `None` if the
/// path is for an [`AtomicFile`].
pub fn open_stream(path: &Path) -> Result<Option<File>, Error> {
    destination::open_stream(path).map_err(failure(path))
}

/// A temporary file beside its destination, which [`commit`](AtomicFile::commit) renames into
/// place. Dropped before that, it is removed, unless a snapshot of the run needs it.
pub struct AtomicFile {
    file: NamedTempFile,
    /// The path as the user gave it, and where it leads.
    path: PathBuf,
    destination: Destination,
    direct: Option<DirectWriter>,
    /// What it will have, once that is known.
    length: u64,
    /// After `file`, so that the file is removed before it is forgotten.
    registration: Option<Registration>,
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
            .prefix(PREFIX)
            .suffix(SUFFIX)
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
            length: 0,
            registration,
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

    pub(crate) fn draft(&self) -> Draft {
        Draft(self.file.path().into())
    }

    fn check_room(&self, needed: u64, written: u64) -> Result<(), Error> {
        match durable::free_space(self.file.path()) {
            Some(free) if needed > free.saturating_add(written) => Err(Error::Disk {
                path: self.path.clone(),
                needed,
                available: free + written,
            }),
            _ => Ok(()),
        }
    }

    /// From now on the file outlasts a failure or a signal.
    fn spare(&mut self) {
        self.file.disable_cleanup(true);
        self.registration = None;
    }

    /// Goes on with an earlier run's file in place of its own, after so many bytes.
    fn adopt(&mut self, mut file: File, path: PathBuf, on_disk: u64) -> io::Result<()> {
        file.set_len(on_disk)?;
        file.seek(SeekFrom::End(0))?;
        self.destination.hand_down(&file);
        self.direct = DirectWriter::resume(&file, self.length, on_disk);
        self.file = NamedTempFile::from_parts(file, TempPath::try_from_path(path)?);
        self.spare();
        Ok(())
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
        self.check_room(needed, 0)?;
        self.length = needed;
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

    fn save(&mut self, saver: &mut Saver) -> Result<(), Error> {
        let synced = durable::sync(self.as_file()).and_then(|()| self.as_file().stream_position());
        let on_disk = synced.map_err(failure(&self.path))?;
        self.spare();
        saver.items(&[self.length, on_disk])?;
        saver.list(self.draft().mark().as_bytes())?;
        saver.list(self.direct.as_ref().map_or(&[], DirectWriter::waiting))
    }

    fn load(&mut self, loader: &mut Loader, is_sound: &Check) -> Result<bool, Error> {
        let length @ 1.. = loader.number()? else {
            return Ok(false);
        };
        let on_disk = loader.number()?;
        let mark = String::from_utf8_lossy(&loader.list()?).into_owned();
        let (path, waiting) = (self.draft().sibling(&mark), loader.list::<u8>()?);
        let Ok(file) = File::options().read(true).write(true).open(&path) else {
            return Ok(false);
        };
        let mut bytes = BufReader::new(&file).take(on_disk).chain(&waiting[..]);
        if !is_sound(&mut bytes).unwrap_or(false) {
            return Ok(false);
        }
        self.length = length;
        self.adopt(file, path, on_disk)
            .map_err(failure(&self.path))?;
        loader.adopted = Some(mark);
        self.check_room(length, on_disk)?;
        self.append(&waiting).map(|()| true)
    }
}

fn failure(path: &Path) -> impl Fn(io::Error) -> Error {
    move |source| Error::Io {
        path: path.into(),
        source,
    }
}
