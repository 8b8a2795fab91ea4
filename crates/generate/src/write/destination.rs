//! What a path leads to, and whether that may be replaced.
//!
//! Everything here is decided before the first byte is written, so no solving is lost to it.

use std::fs::{self, File, Metadata};
use std::io::{self, ErrorKind};
use std::path::{self, Path, PathBuf};

use pilebase::format::FileStart;
use pilebase_rules::Game;

/// As many links as Linux follows.
const MAX_LINKS: usize = 40;

/// What is to be written.
#[derive(Clone, Copy)]
pub(super) enum Product {
    Table,
    /// An export or a picture.
    Other,
}

/// A regular file, or the place for a new one.
pub(super) struct Destination {
    /// It ends in no link, so a link that leads here stays a link.
    pub path: PathBuf,
    /// Of the file that is there.
    pub old: Option<Metadata>,
}

impl Destination {
    /// Follows a path, and refuses what cannot be replaced or must not be.
    pub fn resolve(given: &Path, product: Product) -> io::Result<Destination> {
        let old = metadata_if_any(given)?;
        if ends_in_separator(given) || old.as_ref().is_some_and(|old| !old.is_file()) {
            return Err(io::Error::other("it is a folder or a device; name a file"));
        }
        let path = follow(given)?.pop().unwrap_or_default();
        if !folder_of(&path).is_dir() || ends_in_separator(&path) {
            let message = "its folder does not exist; create it first";
            return Err(io::Error::new(ErrorKind::NotFound, message));
        }
        if let Some(old) = &old {
            check_contents(&path, old, product)?;
            check_writable(&path, old)?;
            system::check_renamable(&path, old)?;
        }
        Ok(Destination { path, old })
    }

    pub fn folder(&self) -> &Path {
        folder_of(&self.path)
    }

    /// Gives a new file the old one's owner and permissions, as far as this user may and the file
    /// system has them.
    pub fn hand_down(&self, new: &File) {
        if let Some(old) = &self.old {
            system::keep_owner(old, new);
            let _ = new.set_permissions(old.permissions());
        }
    }
}

/// Opens what can only be written to, not replaced: a pipe, a terminal, or an open descriptor such
/// as `/dev/stdout`, which may be in the middle of a file. `None` for any other path.
pub(super) fn open_stream(given: &Path) -> io::Result<Option<File>> {
    let Some(old) = metadata_if_any(given)? else {
        return Ok(None);
    };
    let hops = follow(given)?;
    let descriptor = hops.iter().find(|hop| system::is_descriptor(hop));
    if !(system::is_stream(&old) || descriptor.is_some() && old.is_file()) {
        return Ok(None);
    }
    if old.is_file() {
        check_contents(given, &old, Product::Other)?;
    }
    match descriptor.and_then(|hop| system::standard_stream(hop)) {
        Some(shared) => shared.map(Some),
        None => File::options().append(true).open(given).map(Some),
    }
}

fn metadata_if_any(path: &Path) -> io::Result<Option<Metadata>> {
    match fs::metadata(path) {
        Ok(metadata) => Ok(Some(metadata)),
        Err(error) if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) => {
            Ok(None)
        }
        Err(error) => Err(error),
    }
}

/// The path, and then what each link leads to. The last need not exist.
fn follow(given: &Path) -> io::Result<Vec<PathBuf>> {
    let mut hops = Vec::new();
    let mut path = path::absolute(given)?;
    while let Ok(target) = fs::read_link(&path) {
        if hops.len() == MAX_LINKS {
            return Err(io::Error::other("its links go round in a circle"));
        }
        let next = folder_of(&path).join(target);
        hops.push(path);
        path = next;
    }
    hops.push(path);
    Ok(hops)
}

/// Rules are never replaced. A table replaces only a table, and nothing else replaces one.
fn check_contents(path: &Path, old: &Metadata, product: Product) -> io::Result<()> {
    if old.len() == 0 {
        return Ok(());
    }
    // What cannot be read could be anything.
    File::open(path)?;
    let start = FileStart::of(path);
    let holds_rules = || Game::is_rule_file(path) || has_extension(path, "game");
    let contents = match (product, start) {
        (Product::Table, FileStart::Magic | FileStart::PartOfMagic) => return Ok(()),
        (Product::Other, FileStart::Magic) => "a table",
        (Product::Table, _) if holds_rules() => "rules, not a table",
        (Product::Other, _) if holds_rules() => "rules",
        (Product::Other, _) => return Ok(()),
        // The name says that it is a table, damaged past knowing.
        (Product::Table, _) if has_extension(path, "ptb") => return Ok(()),
        (Product::Table, _) => "something that is not a table",
    };
    let message = format!("it holds {contents}; choose another name, or remove it first");
    Err(io::Error::new(ErrorKind::AlreadyExists, message))
}

/// A rename asks only the folder's leave, so the file's own is asked here.
fn check_writable(path: &Path, old: &Metadata) -> io::Result<()> {
    if old.permissions().readonly() {
        let message = "it is read-only; choose another name, or make it writable";
        return Err(io::Error::new(ErrorKind::PermissionDenied, message));
    }
    File::options().write(true).open(path).map(drop)
}

fn folder_of(path: &Path) -> &Path {
    path.parent().unwrap_or(Path::new("."))
}

fn ends_in_separator(path: &Path) -> bool {
    let last = path.as_os_str().as_encoded_bytes().last();
    last.is_some_and(|&byte| path::is_separator(byte.into()))
}

fn has_extension(path: &Path, wanted: &str) -> bool {
    path.extension()
        .is_some_and(|own| own.eq_ignore_ascii_case(wanted))
}

#[cfg(unix)]
mod system {
    use std::fs::{self, File, Metadata};
    use std::io::{self, ErrorKind};
    use std::os::fd::AsFd;
    use std::os::unix::fs::{FileTypeExt, MetadataExt, fchown};
    use std::path::Path;

    use super::folder_of;

    /// In a folder with this bit, such as `/tmp`, only owners may replace a file.
    const STICKY: u32 = 0o1000;

    /// A disk is a device too, and is not among these.
    pub fn is_stream(metadata: &Metadata) -> bool {
        let kind = metadata.file_type();
        kind.is_fifo() || kind.is_char_device() || kind.is_socket()
    }

    pub fn is_descriptor(path: &Path) -> bool {
        fs::canonicalize(folder_of(path)).is_ok_and(|folder| {
            folder == Path::new("/dev/fd")
                || (folder.starts_with("/proc") && folder.ends_with("fd"))
        })
    }

    /// This process's own output or errors, if the descriptor is one of them. Opened again by
    /// name, they would not share their place in the file with whoever writes there next.
    pub fn standard_stream(descriptor: &Path) -> Option<io::Result<File>> {
        let folder = fs::canonicalize(folder_of(descriptor)).ok()?;
        let own = ["/dev/fd", "/proc/self/fd"].map(fs::canonicalize);
        own.iter().flatten().find(|&own| *own == folder)?;
        let shared = match descriptor.file_name()?.to_str()? {
            "1" => io::stdout().as_fd().try_clone_to_owned(),
            "2" => io::stderr().as_fd().try_clone_to_owned(),
            _ => return None,
        };
        Some(shared.map(File::from))
    }

    pub fn check_renamable(path: &Path, old: &Metadata) -> io::Result<()> {
        if is_mount_point(path) {
            let message = "it is a mount point, which cannot be replaced whole; \
                           mount its folder, or choose another name";
            return Err(io::Error::new(ErrorKind::ResourceBusy, message));
        }
        let folder = fs::metadata(folder_of(path))?;
        let user = rustix::process::geteuid().as_raw();
        if folder.mode() & STICKY != 0 && ![0, folder.uid(), old.uid()].contains(&user) {
            let message = "in this folder only its owner may replace it; choose another name";
            return Err(io::Error::new(ErrorKind::PermissionDenied, message));
        }
        Ok(())
    }

    #[cfg(target_os = "linux")]
    fn is_mount_point(path: &Path) -> bool {
        use rustix::fs::{AtFlags, CWD, StatxAttributes, StatxFlags, statx};
        let status = statx(CWD, path, AtFlags::empty(), StatxFlags::empty());
        status.is_ok_and(|status| status.stx_attributes.contains(StatxAttributes::MOUNT_ROOT))
    }

    #[cfg(not(target_os = "linux"))]
    fn is_mount_point(_: &Path) -> bool {
        false
    }

    /// Only root may give a file away. Others may still keep its group.
    pub fn keep_owner(old: &Metadata, new: &File) {
        let _ = fchown(new, Some(old.uid()), Some(old.gid()))
            .or_else(|_| fchown(new, None, Some(old.gid())));
    }
}

#[cfg(not(unix))]
mod system {
    use std::fs::{File, Metadata};
    use std::io;
    use std::path::Path;

    pub fn is_stream(_: &Metadata) -> bool {
        false
    }

    pub fn is_descriptor(_: &Path) -> bool {
        false
    }

    pub fn standard_stream(_: &Path) -> Option<io::Result<File>> {
        None
    }

    pub fn check_renamable(_: &Path, _: &Metadata) -> io::Result<()> {
        Ok(())
    }

    pub fn keep_owner(_: &Metadata, _: &File) {}
}
