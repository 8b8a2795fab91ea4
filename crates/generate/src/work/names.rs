//! What the files in a work folder are called. No other file there is ever read or removed.

use std::fs;
use std::ops::Range;
use std::path::{Path, PathBuf};

use super::record::{PREFIX, UNFINISHED};

const SAVED: &str = "saved";
const DRAFT: &str = "draft";

/// What a record that is kept holds.
pub(super) struct Title {
    /// The checksum of the rules and settings.
    pub run: u32,
    pub subject: String,
    /// The numbers of its chunks, among those of all ranks.
    pub chunks: Range<usize>,
}

pub(super) enum Name {
    Saved(Title),
    /// It has the path of a run's unfinished table, with this mark in its name.
    Draft {
        run: u32,
        mark: String,
    },
    Unfinished,
}

impl Title {
    pub fn file_name(&self) -> String {
        let Range { start, end } = self.chunks;
        let (run, subject) = (self.run, &self.subject);
        format!("{PREFIX}{run:08x}-{subject}-{start}-{end}.{SAVED}")
    }

    fn parse(stem: &str) -> Option<Title> {
        let [run, subject, start, end] = stem.split('-').collect::<Vec<_>>().try_into().ok()?;
        Some(Title {
            run: u32::from_str_radix(run, 16).ok()?,
            subject: subject.into(),
            chunks: start.parse().ok()?..end.parse().ok()?,
        })
    }
}

pub(super) fn draft_file_name(run: u32, mark: &str) -> String {
    format!("{PREFIX}{run:08x}-{mark}.{DRAFT}")
}

/// Whether this is like the random part of a temporary file's name.
fn is_mark(text: &str) -> bool {
    text.len() == 6 && text.bytes().all(|own| own.is_ascii_alphanumeric())
}

impl Name {
    fn parse(file_name: &str) -> Option<Name> {
        let (stem, extension) = file_name.strip_prefix(PREFIX)?.rsplit_once('.')?;
        match extension {
            SAVED => Title::parse(stem).map(Name::Saved),
            DRAFT => {
                let (run, mark) = stem.split_once('-').filter(|own| is_mark(own.1))?;
                let (run, mark) = (u32::from_str_radix(run, 16).ok()?, mark.into());
                Some(Name::Draft { run, mark })
            }
            UNFINISHED if is_mark(stem) => Some(Name::Unfinished),
            _ => None,
        }
    }
}

/// The files that runs have left in a folder, in the order of their names.
pub(super) fn list(folder: &Path) -> Vec<(PathBuf, Name)> {
    let named =
        |entry: fs::DirEntry| Some((entry.path(), Name::parse(entry.file_name().to_str()?)?));
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    let mut files: Vec<_> = entries.filter_map(named).collect();
    files.sort_unstable_by(|a, b| a.0.cmp(&b.0));
    files
}
