//! What the systems do differently when a file is put on the disk and renamed.

use std::fs::File;
use std::io::{self, ErrorKind};
use std::path::Path;

/// The bytes that are free beside a file, where the system tells.
#[cfg(any(unix, windows))]
pub(crate) fn free_space(path: &Path) -> Option<u64> {
    let disk = fs4::statvfs(path).ok()?;
    // A disk in memory, or one behind a network, may report every size as 0.
    (disk.total_space() > 0).then(|| disk.available_space())
}

#[cfg(not(any(unix, windows)))]
pub(crate) fn free_space(_: &Path) -> Option<u64> {
    None
}

/// Waits until a file is on the disk, unless the file system has no way to ask for that.
pub(crate) fn sync(file: &File) -> io::Result<()> {
    let synced = match file.sync_all() {
        // There `sync_all` is `F_FULLFSYNC`, which network shares lack. They do have `fsync`.
        #[cfg(target_vendor = "apple")]
        Err(error) if is_unsupported(&error) => rustix::fs::fsync(file).map_err(io::Error::from),
        result => result,
    };
    synced.or_else(|error| {
        if is_unsupported(&error) {
            Ok(())
        } else {
            Err(error)
        }
    })
}

/// The same for a folder's names.
pub(super) fn sync_folder(path: &Path) -> io::Result<()> {
    File::open(path).map_or(Ok(()), |folder| sync(&folder))
}

/// Whether the file system lacks a call, as against having failed at it.
fn is_unsupported(error: &io::Error) -> bool {
    #[cfg(unix)]
    {
        use rustix::io::Errno;
        if let Some(Errno::NOTSUP | Errno::NOTTY) = Errno::from_io_error(error) {
            return true;
        }
    }
    let kind = error.kind();
    kind == ErrorKind::InvalidInput || kind == ErrorKind::Unsupported
}

/// Adds the likely cause to the error of a rename, where Windows says only "Access is denied".
pub(super) fn explain_rename(error: io::Error) -> io::Error {
    const ACCESS_DENIED: i32 = 5;
    const SHARING_VIOLATION: i32 = 32;
    const USER_MAPPED_FILE: i32 = 1224;
    match error.raw_os_error() {
        Some(ACCESS_DENIED | SHARING_VIOLATION | USER_MAPPED_FILE) if cfg!(windows) => {
            let message = format!(
                "{error}; Windows cannot replace a file that is open, mapped or read-only; \
                 close the programs that use it, or choose another name"
            );
            io::Error::new(error.kind(), message)
        }
        _ => error,
    }
}
