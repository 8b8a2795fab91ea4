//! One run's hold on a work folder. The system lets go of it when the process ends, in whatever way.

use std::fs::{self, File, TryLockError};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use super::record::failure;
use crate::Error;

const NAME: &str = "pilebase.lock";

pub(super) struct Lock {
    path: PathBuf,
    _file: File,
}

impl Lock {
    /// Makes the folder too, if it is missing.
    pub fn take(folder: &Path) -> Result<Lock, Error> {
        if folder.is_file() {
            return Err(failure(folder)(io::Error::other(
                "it is a file, not a folder",
            )));
        }
        let path = folder.join(NAME);
        loop {
            fs::create_dir_all(folder).map_err(failure(folder))?;
            let mut options = File::options();
            options.write(true).create(true).truncate(false);
            let file = options.open(&path).map_err(failure(folder))?;
            match file.try_lock() {
                Err(TryLockError::WouldBlock) => {
                    return Err(Error::Busy {
                        path: folder.into(),
                    });
                }
                // Some file systems of clusters have no locks.
                Err(TryLockError::Error(error)) if error.kind() != ErrorKind::Unsupported => {
                    return Err(failure(folder)(error));
                }
                _ => {}
            }
            // The run that held it may have removed it since it was opened.
            if is_still_at(&file, &path).map_err(failure(folder))? {
                return Ok(Lock { path, _file: file });
            }
        }
    }
}

impl Drop for Lock {
    fn drop(&mut self) {
        let _ = fs::remove_file(&self.path);
    }
}

#[cfg(unix)]
fn is_still_at(file: &File, path: &Path) -> io::Result<bool> {
    use std::os::unix::fs::MetadataExt;
    let number = file.metadata()?.ino();
    Ok(fs::metadata(path).is_ok_and(|found| found.ino() == number))
}

#[cfg(not(unix))]
fn is_still_at(_: &File, path: &Path) -> io::Result<bool> {
    fs::exists(path)
}
