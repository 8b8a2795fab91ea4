//! The temporary files of this process, for when it must end at once.

use std::path::Path;
use std::sync::{Mutex, MutexGuard, PoisonError};

use system::Name;

/// It is locked only to add a file that does not exist yet, or to drop one that no longer does.
static UNFINISHED: Mutex<Vec<Name>> = Mutex::new(Vec::new());

fn unfinished() -> MutexGuard<'static, Vec<Name>> {
    UNFINISHED.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Removes every unfinished file, for a process that is about to exit.
///
/// On Unix this neither waits nor allocates, so a signal handler or an allocator may call it.
pub fn abandon_all() {
    if let Ok(names) = UNFINISHED.try_lock() {
        names.iter().for_each(system::remove);
    }
}

/// Lists a file as unfinished, for as long as this lives.
pub(crate) struct Registration(Name);

impl Registration {
    pub fn new(path: &Path) -> Registration {
        let name = system::name(path);
        unfinished().push(name.clone());
        Registration(name)
    }
}

impl Drop for Registration {
    fn drop(&mut self) {
        unfinished().retain(|name| *name != self.0);
    }
}

#[cfg(unix)]
mod system {
    pub type Name = std::ffi::CString;

    pub fn name(path: &std::path::Path) -> Name {
        Name::new(path.as_os_str().as_encoded_bytes()).unwrap_or_default()
    }

    pub fn remove(name: &Name) {
        let _ = rustix::fs::unlink(name.as_c_str());
    }
}

#[cfg(not(unix))]
mod system {
    pub type Name = std::path::PathBuf;

    pub fn name(path: &std::path::Path) -> Name {
        path.into()
    }

    pub fn remove(name: &Name) {
        let _ = std::fs::remove_file(name);
    }
}
