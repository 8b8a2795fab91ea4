//! Telling a table from other files without opening it as one.

use std::fs::File;
use std::io::Read;
use std::path::Path;
use std::vec::Vec;

use super::head::MAGIC;

/// How a file begins, set against the [`MAGIC`] with which every table does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FileStart {
    /// The file is missing, empty or unreadable.
    Nothing,
    /// It is a table, though perhaps a damaged one.
    Magic,
    /// It ends within the magic, so it may be a table that was cut short.
    PartOfMagic,
    /// It is no table.
    Other,
}

impl FileStart {
    /// Reads the first bytes at `path`, which should not be a pipe: that would lose them.
    pub fn of(path: &Path) -> FileStart {
        let mut start = Vec::new();
        if let Ok(file) = File::open(path) {
            // After an error, the bytes that came before it decide.
            let _ = file.take(MAGIC.len() as u64).read_to_end(&mut start);
        }
        if start.is_empty() {
            FileStart::Nothing
        } else if start == MAGIC {
            FileStart::Magic
        } else if MAGIC.starts_with(&start) {
            FileStart::PartOfMagic
        } else {
            FileStart::Other
        }
    }
}
