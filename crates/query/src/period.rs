//! A proved period of a one-axis table, which answers heaps past its end.

use core::fmt;

use crate::{Axis, Error};

pub(crate) const BAD_PERIOD: Error = Error::Damaged { part: "period" };

/// The theorem that proves a period.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Theorem {
    /// In a finite subtraction game, a repeated window as long as the largest step repeats for
    /// ever.
    Window,
    /// Guy and Smith's periodicity theorem for octal games.
    GuySmith,
}

impl Theorem {
    /// The number that stands for it in a file.
    fn code(self) -> u64 {
        match self {
            Theorem::Window => 0,
            Theorem::GuySmith => 1,
        }
    }

    fn from_code(code: u64) -> Option<Theorem> {
        let known = [Theorem::Window, Theorem::GuySmith];
        known.into_iter().find(|theorem| theorem.code() == code)
    }
}

impl fmt::Display for Theorem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Theorem::Window => "the window theorem",
            Theorem::GuySmith => "the Guy-Smith theorem",
        })
    }
}

/// From [`preperiod`](Period::preperiod) on, values repeat every [`length`](Period::length) heaps.
///
/// Both numbers are the least that hold.
///
/// ```
/// let table = pilebase::Table::read("tests/fixtures/v1-kayles-grundy.ptb")?;
/// let period = table.period()?.expect("Kayles is periodic");
/// assert_eq!((period.preperiod(), period.length()), (71, 12));
/// assert_eq!(table.value(&[period.fold(1_000_000_000_000)])?.grundy(), Some(1));
/// # Ok::<(), pilebase::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Period {
    preperiod: i64,
    length: u64,
    theorem: Theorem,
}

impl Period {
    /// For the code that has proved it.
    #[doc(hidden)]
    pub fn new(preperiod: i64, length: u64, theorem: Theorem) -> Period {
        Period {
            preperiod,
            length: length.max(1),
            theorem,
        }
    }

    /// The first periodic heap.
    pub fn preperiod(&self) -> i64 {
        self.preperiod
    }

    /// The number of heaps after which the values repeat.
    pub fn length(&self) -> u64 {
        self.length
    }

    /// What proves it.
    pub fn theorem(&self) -> Theorem {
        self.theorem
    }

    /// The first heap that the period gives the value of `heap`. It is inside the table.
    #[inline]
    pub fn fold(&self, heap: i64) -> i64 {
        if heap < self.preperiod {
            return heap;
        }
        let phase = heap.abs_diff(self.preperiod) % self.length;
        self.preperiod.wrapping_add_unsigned(phase)
    }

    /// The contents of the period section.
    #[doc(hidden)]
    pub fn to_bytes(self) -> [u8; 24] {
        let mut bytes = [0; 24];
        bytes[..8].copy_from_slice(&self.preperiod.to_le_bytes());
        bytes[8..16].copy_from_slice(&self.length.to_le_bytes());
        bytes[16..].copy_from_slice(&self.theorem.code().to_le_bytes());
        bytes
    }

    /// Reads the period section; `None` if it rests on a theorem of a later release.
    pub(crate) fn from_bytes(bytes: &[u8]) -> Result<Option<Period>, Error> {
        let ([preperiod, length, theorem], []) = bytes.as_chunks::<8>() else {
            return Err(BAD_PERIOD);
        };
        let Some(theorem) = Theorem::from_code(u64::from_le_bytes(*theorem)) else {
            return Ok(None);
        };
        let preperiod = i64::from_le_bytes(*preperiod);
        match u64::from_le_bytes(*length) {
            0 => Err(BAD_PERIOD),
            length => Ok(Some(Period::new(preperiod, length, theorem))),
        }
    }

    /// Whether these are one axis that holds a whole period, so that every fold lands inside it.
    pub(crate) fn fits(&self, axes: &[Axis]) -> bool {
        let [axis] = axes else {
            return false;
        };
        let starts_inside = (axis.low()..=axis.high()).contains(&self.preperiod);
        starts_inside && self.length - 1 <= axis.high().abs_diff(self.preperiod)
    }
}
