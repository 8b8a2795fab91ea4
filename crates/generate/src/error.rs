//! Why a table could not be made.

use std::path::PathBuf;
use std::{fmt, io};

use pilebase_proof::Obstacle;

const SMALLER: &str = "lower the parameters that bound the table";
const FEWER_POSITIONS: &str = "use a smaller board, a later `start` or a `symmetry` line";

/// Why a table could not be made. Whatever was at the output path is still there.
#[derive(thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant's doc covers its fields")]
pub enum Error {
    /// The rules fail at some position, or the value asked for has no meaning for them.
    #[error("{0}")]
    Rules(pilebase_rules::Error),
    /// The file at `path` could not be written.
    #[error("cannot write {path:?}: {source}")]
    #[non_exhaustive]
    Io { path: PathBuf, source: io::Error },
    /// The table is `needed` bytes, and the disk that holds `path` has `available`.
    #[error(
        "the table takes {}, and the disk of {path:?} has {} free; \
         write it elsewhere, or {SMALLER}",
        readable(*.needed),
        readable(*.available)
    )]
    #[non_exhaustive]
    Disk {
        path: PathBuf,
        needed: u64,
        available: u64,
    },
    /// Solving takes at least `needed` bytes of memory, and at most `available` are to be had.
    #[error(
        "solving this takes at least {} of memory, and {}; {SMALLER}",
        readable(*.needed),
        shortage(*.available)
    )]
    #[non_exhaustive]
    Memory { needed: u64, available: u64 },
    /// Memory ran out with so many `classes` of positions found: `depth` moves from the starts, or
    /// with `None` once all were.
    #[error("{}; {}", how_far(*.classes, *.depth), FEWER_POSITIONS)]
    #[non_exhaustive]
    Outgrown { classes: u64, depth: Option<u64> },
    /// The work folder, or the file at `path` in it, could not be written or read back. The work that
    /// was saved is still there.
    #[error("cannot use {path:?} for work in progress: {source}")]
    #[non_exhaustive]
    Work { path: PathBuf, source: io::Error },
    /// Another run has the work folder at `path`.
    #[error("another run is using the work folder {path:?}")]
    #[non_exhaustive]
    Busy { path: PathBuf },
    /// The progress callback asked to stop.
    #[error("generating was cancelled")]
    Cancelled,
    /// A proof was asked for, and there is none for this `reason`.
    #[error("not proved: {reason}")]
    #[non_exhaustive]
    NotProved { reason: String },
    /// The new table did not read back.
    #[error("{0}")]
    Table(pilebase::Error),
}

// A build script that unwraps or returns this error shows it through `Debug`.
impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

// Not `#[from]`, which would make the inner error a source, and reports would show it twice.
impl From<pilebase_rules::Error> for Error {
    fn from(error: pilebase_rules::Error) -> Error {
        Error::Rules(error)
    }
}

impl From<pilebase::Error> for Error {
    fn from(error: pilebase::Error) -> Error {
        Error::Table(error)
    }
}

impl From<Obstacle> for Error {
    fn from(obstacle: Obstacle) -> Error {
        match obstacle {
            Obstacle::Rules(error) => Error::Rules(error),
            other => Error::NotProved {
                reason: other.to_string(),
            },
        }
    }
}

fn how_far(classes: u64, depth: Option<u64>) -> String {
    match depth {
        Some(depth) => format!(
            "the search ran out of memory {depth} move(s) from the start, having stored {classes} \
             position(s)"
        ),
        None => {
            format!("the search stored all {classes} positions, and solving them ran out of memory")
        }
    }
}

fn shortage(available: u64) -> String {
    match available {
        0 => "the system refused it".into(),
        _ => format!("{} are available", readable(available)),
    }
}

/// A size as people read it, such as `999 bytes` or `1.5 MB`.
pub fn readable(bytes: u64) -> String {
    const UNITS: [&str; 6] = ["kB", "MB", "GB", "TB", "PB", "EB"];
    if bytes < 1000 {
        return format!("{bytes} bytes");
    }
    let power = bytes.ilog(1000);
    let amount = bytes as f64 / 1000u64.pow(power) as f64;
    format!("{amount:.1} {}", UNITS[power as usize - 1])
}
