//! Why a table could not be made.

use std::path::PathBuf;
use std::{fmt, io};

/// Why a table could not be made. Whatever was at the output path is still there.
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant's doc covers its fields")]
pub enum Error {
    /// The rules fail at some position, or the value asked for has no meaning for them.
    Rules(pilebase_rules::Error),
    /// The file at `path` could not be written.
    #[non_exhaustive]
    Io { path: PathBuf, source: io::Error },
    /// The table is `needed` bytes, and the disk that holds `path` has `available`.
    #[non_exhaustive]
    Disk {
        path: PathBuf,
        needed: u64,
        available: u64,
    },
    /// Solving takes `needed` bytes of memory, and at most `available` are to be had.
    #[non_exhaustive]
    Memory { needed: u64, available: u64 },
    /// The progress callback asked to stop.
    Cancelled,
    /// The new table did not read back.
    Table(pilebase::Error),
}

const SMALLER: &str = "lower the parameters that bound the table";

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Error::Rules(error) => error.fmt(f),
            Error::Io { path, source } => write!(f, "cannot write {path:?}: {source}"),
            Error::Disk {
                path,
                needed,
                available,
            } => write!(
                f,
                "the table takes {}, and the disk of {path:?} has {} free; write it elsewhere, or {SMALLER}",
                Bytes(*needed),
                Bytes(*available)
            ),
            Error::Memory { needed, available } => {
                write!(f, "solving this takes {} of memory, and ", Bytes(*needed))?;
                match available {
                    0 => write!(f, "the system refused it; {SMALLER}"),
                    _ => write!(f, "{} are available; {SMALLER}", Bytes(*available)),
                }
            }
            Error::Cancelled => f.write_str("generating was cancelled"),
            Error::Table(error) => error.fmt(f),
        }
    }
}

// A build script that unwraps or returns this error shows it through `Debug`.
impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl std::error::Error for Error {
    fn source(&self) -> Option<&(dyn std::error::Error + 'static)> {
        if let Error::Io { source, .. } = self {
            Some(source)
        } else {
            None
        }
    }
}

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

/// A size as people read it.
pub(crate) struct Bytes(pub u64);

impl fmt::Display for Bytes {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.0.max(1).ilog10() / 3) as usize {
            0 => write!(f, "{} bytes", self.0),
            step => write!(
                f,
                "{:.1} {}B",
                self.0 as f64 / 1e3f64.powi(step as i32),
                &"kMGTPE"[step - 1..step]
            ),
        }
    }
}
