//! A proved period of a one-axis table, which answers heaps past its end.

use core::fmt;

/// The theorem that proves a period.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Theorem {
    /// In a finite subtraction game, a repeated window as long as the largest step repeats for ever.
    Window,
    /// Guy and Smith's periodicity theorem for octal games.
    GuySmith,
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
        self.preperiod
            .wrapping_add_unsigned(heap.abs_diff(self.preperiod) % self.length)
    }

    /// The contents of the period section.
    #[doc(hidden)]
    pub fn to_bytes(self) -> [u8; 24] {
        let theorem: u64 = match self.theorem {
            Theorem::Window => 0,
            Theorem::GuySmith => 1,
        };
        let words = [self.preperiod as u64, self.length, theorem];
        core::array::from_fn(|at| words[at / 8].to_le_bytes()[at % 8])
    }

    /// `None` if the section is malformed, and `Some(None)` if it rests on a theorem of a later release.
    pub(crate) fn from_bytes(bytes: &[u8]) -> Option<Option<Period>> {
        let ([preperiod, length, theorem], []) = bytes.as_chunks::<8>() else {
            return None;
        };
        let theorem = match u64::from_le_bytes(*theorem) {
            0 => Theorem::Window,
            1 => Theorem::GuySmith,
            _ => return Some(None),
        };
        let length = u64::from_le_bytes(*length);
        (length > 0).then(|| Some(Period::new(i64::from_le_bytes(*preperiod), length, theorem)))
    }
}
