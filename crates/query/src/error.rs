//! Why a table could not be opened, or a position not answered.

use core::fmt;

use crate::format::VERSION;
use crate::name::Name;

const REGENERATE: &str = "copy it again, or regenerate it with `pilebase generate`";
// A message that asks for another table ends there, so that the command line can add its command.
const LARGER: &str = "generate a larger one";

/// Why a table could not be opened, or a position not answered.
#[derive(Debug)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant's doc covers its fields")]
pub enum Error {
    /// The file at `path` could not be read.
    #[cfg(feature = "std")]
    #[non_exhaustive]
    Io {
        path: std::path::PathBuf,
        source: std::io::Error,
    },
    /// `path` is a folder, or something else that is not a regular file.
    #[cfg(feature = "std")]
    #[non_exhaustive]
    NotAFile {
        path: std::path::PathBuf,
        folder: bool,
    },
    /// There are no bytes at all.
    Empty,
    /// The bytes do not begin as a table does.
    NotATable,
    /// A later release wrote the table, in format `version` or with a section that this one lacks.
    #[non_exhaustive]
    NewerFormat { version: u32 },
    /// There are `actual` bytes where the table needs `expected`.
    #[non_exhaustive]
    WrongLength { expected: u64, actual: u64 },
    /// The header or an index makes no sense; `part` says where.
    #[non_exhaustive]
    Damaged { part: &'static str },
    /// The block that starts at byte `offset` does not match its checksum.
    #[non_exhaustive]
    Checksum { offset: u64 },
    /// The position has `actual` coordinates, and the table `expected` axes.
    #[non_exhaustive]
    WrongAxes { expected: usize, actual: usize },
    /// `value` is not in `low..=high`, which is what the table holds of `name`.
    #[non_exhaustive]
    Outside {
        name: Name,
        value: i64,
        low: i64,
        high: i64,
    },
    /// A `where` line of the rules leaves the position out.
    LeftOut,
    /// The table holds bags of piles and was asked for coordinates, or the reverse.
    #[non_exhaustive]
    WrongShape { bags: bool },
    /// A pile has a negative `size`.
    #[non_exhaustive]
    NegativePile { size: i64 },
    /// A typed front for `game` was given a table of other rules.
    #[non_exhaustive]
    OtherRules { game: &'static str },
    /// Play cannot reach the position from a `start` of the rules.
    Unreachable,
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            #[cfg(feature = "std")]
            Error::Io { path, source } => write!(f, "cannot read {path:?}: {source}"),
            #[cfg(feature = "std")]
            Error::NotAFile { path, folder } => {
                let what = match folder {
                    true => "a folder",
                    false => "not a regular file",
                };
                write!(f, "{path:?} is {what}; name a table file (*.ptb)")
            }
            Error::Empty => write!(f, "the file is empty; {REGENERATE}"),
            Error::NotATable => {
                f.write_str("this is not a pilebase table; make one with `pilebase generate`")
            }
            Error::NewerFormat { version } => write!(
                f,
                "the table needs a newer pilebase (its format is {version}, and this release reads \
                 {VERSION} without extensions); upgrade, or regenerate the table with this release"
            ),
            Error::WrongLength { expected, actual } if actual < expected => write!(
                f,
                "the table is truncated: it has {actual} bytes and needs {expected}; {REGENERATE}"
            ),
            Error::WrongLength { expected, actual } => write!(
                f,
                "the table is damaged: it has {actual} bytes and should end at {expected}; \
                 {REGENERATE}"
            ),
            Error::Damaged { part } => {
                write!(f, "the table is damaged in its {part}; {REGENERATE}")
            }
            Error::Checksum { offset } => write!(
                f,
                "the table is damaged: the block at byte {offset} does not match its checksum; \
                 {REGENERATE}"
            ),
            Error::WrongAxes { expected, actual } => write!(
                f,
                "a position in this table has {expected} coordinate(s), not {actual}"
            ),
            Error::Outside {
                name,
                value,
                low,
                high,
            } => {
                let name = name.escape_debug();
                write!(f, "{name} = {value} is outside the table, ")?;
                write!(f, "which holds {low} to {high}")?;
                if value > high {
                    write!(f, "; {LARGER}")?;
                }
                Ok(())
            }
            Error::LeftOut => write!(
                f,
                "the position is outside the table: a `where` line leaves it out; \
                 if it belongs to the game, {LARGER}"
            ),
            Error::WrongShape { bags: true } => f.write_str(
                "this table holds bags of piles and has no axes; use `bag_outcome` or `bag_value`",
            ),
            Error::WrongShape { bags: false } => f.write_str(
                "this table has axes and holds no bags of piles; use `outcome` or `value`",
            ),
            Error::NegativePile { size } => {
                write!(f, "a pile cannot hold {size} stones; sizes start at 0")
            }
            Error::OtherRules { game } => write!(
                f,
                "the table was not made from the rules of {game} in normal play; make one"
            ),
            Error::Unreachable => f.write_str(
                "play cannot reach this position from a `start` of the rules, so the table does \
                 not hold it; check the position and whose turn it is, or add it as a `start`",
            ),
        }
    }
}

impl core::error::Error for Error {
    fn source(&self) -> Option<&(dyn core::error::Error + 'static)> {
        match self {
            #[cfg(feature = "std")]
            Error::Io { source, .. } => Some(source),
            _ => None,
        }
    }
}
