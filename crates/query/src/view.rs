//! Lookups for hot loops, with the number of axes and the layout settled once.

use core::array;
use core::fmt;

use crate::format::cells::{self, Cells};
use crate::format::head::Head;
use crate::position::{Constraint, Grid, Numbering, weigh};
use crate::value::Valuation;
use crate::{Axis, Error, Layout, Outcome, Value};

/// A table of `N` axes, prepared so that a lookup is a range check, a load and a shift.
///
/// Like those of [`Table`](crate::Table), its lookups trust the bytes.
///
/// ```
/// # let table = pilebase::Table::read("tests/fixtures/v1-merge-dense.ptb")?;
/// let view = table.view::<2>()?;
/// assert_eq!(view.outcome([2, 2])?, pilebase::Outcome::Win);
/// # Ok::<(), pilebase::Error>(())
/// ```
#[derive(Clone, Copy)]
pub struct View<'a, const N: usize> {
    low: [i64; N],
    size: [u64; N],
    /// The first `where` term, kept inline because most tables have at most one.
    coefficients: [i64; N],
    bound: i64,
    further: &'a [Constraint],
    /// For [`Path::SlopedBit`]: the length of the first row, and what a step on each axis adds to it.
    first_length: u64,
    slopes: [u64; N],
    path: Path,
    valuation: Valuation,
    cells: Cells<'a>,
    grid: &'a Grid,
}

/// The least work that answers. A loop takes the same path every time, so the choice is free.
#[derive(Clone, Copy, PartialEq)]
enum Path {
    /// A dense bit for each position, with no `where` term, and all axes but the last from 0.
    Bit,
    /// The same with one term that only shortens rows, which replaces the last axis's check.
    SlopedBit,
    /// A bit for each position in either layout, with at most one term.
    AnyBit,
    General,
}

impl<'a, const N: usize> View<'a, N> {
    #[inline]
    pub(crate) fn new(head: &'a Head, cells: Cells<'a>) -> Result<View<'a, N>, Error> {
        let grid = match &head.header.numbering {
            Numbering::Grid(grid) => grid,
            Numbering::Ranks(_) => return Err(Error::WrongShape { bags: true }),
        };
        let axes = grid.axes();
        if axes.len() != N {
            return Err(Error::WrongAxes {
                expected: axes.len(),
                actual: N,
            });
        }
        let valuation = head.header.valuation;
        let (first, further) = grid
            .constraints()
            .split_first()
            .map_or((None, &[][..]), |(a, b)| (Some(a), b));
        let first_length = first.and_then(|term| first_row_length(axes, term));
        let path = match cells.geometry.layout {
            _ if valuation.has_number() || cells.geometry.width != 1 || !further.is_empty() => {
                Path::General
            }
            Layout::Compact => Path::AnyBit,
            Layout::Dense if (cells.data.len() as u64 / 8) < grid.cells().div_ceil(64) => {
                Path::AnyBit
            }
            Layout::Dense if axes[..N - 1].iter().any(|axis| axis.low() != 0) => Path::AnyBit,
            Layout::Dense if first.is_none() => Path::Bit,
            Layout::Dense if first_length.is_some() => Path::SlopedBit,
            Layout::Dense => Path::AnyBit,
        };
        Ok(View {
            low: array::from_fn(|at| axes[at].low()),
            size: array::from_fn(|at| axes[at].size()),
            coefficients: array::from_fn(|at| first.map_or(0, |term| term.coefficients[at])),
            bound: first.map_or(0, |term| term.bound),
            further,
            first_length: first_length.unwrap_or(0),
            slopes: array::from_fn(|at| {
                first.map_or(0, |term| term.coefficients[at].wrapping_neg() as u64)
            }),
            path,
            valuation,
            cells,
            grid,
        })
    }

    /// As [`Table::outcome`](crate::Table::outcome).
    #[inline(always)]
    pub fn outcome(&self, position: [i64; N]) -> Result<Outcome, Error> {
        let bit = |word: &[u8; 8], at: u64| {
            if u64::from_le_bytes(*word) >> (at % 64) & 1 == 1 {
                Outcome::Lose
            } else {
                Outcome::Win
            }
        };
        let words = self.cells.data.as_chunks::<8>().0;
        // SAFETY: `locate` keeps every coordinate within its axis, and a dense table's rows are
        // not padded, so `cell` is below `grid.cells()`. `new` checked that there are that many bits.
        #[allow(unsafe_code)]
        let dense = |cell: u64| bit(unsafe { words.get_unchecked((cell / 64) as usize) }, cell);
        match self.path {
            Path::Bit => Ok(dense(self.locate(position, Path::Bit)?)),
            Path::SlopedBit => Ok(dense(self.locate(position, Path::SlopedBit)?)),
            Path::AnyBit => {
                let place = self
                    .cells
                    .place(self.locate(position, Path::AnyBit)?, &cells::trust)?;
                match usize::try_from(place / 64)
                    .ok()
                    .and_then(|at| words.get(at))
                {
                    Some(word) => Ok(bit(word, place)),
                    None => Err(Error::Damaged { part: "index" }),
                }
            }
            Path::General => self.value(position).map(Value::outcome),
        }
    }

    /// As [`Table::value`](crate::Table::value).
    #[inline(always)]
    pub fn value(&self, position: [i64; N]) -> Result<Value, Error> {
        let cell = self.locate(position, Path::General)?;
        if !self.further.iter().all(|term| term.holds(&position)) {
            return Err(Error::LeftOut);
        }
        Ok(self.valuation.decode(self.cells.code(cell, &cells::trust)?))
    }

    #[inline(always)]
    fn locate(&self, position: [i64; N], path: Path) -> Result<u64, Error> {
        let (mut cell, mut length, is_plain) = (
            0,
            self.first_length,
            matches!(path, Path::Bit | Path::SlopedBit),
        );
        for (at, value) in position.into_iter().enumerate() {
            let is_last = at + 1 == N;
            let offset = if is_plain && !is_last {
                value
            } else {
                value.wrapping_sub(self.low[at])
            } as u64;
            if offset
                >= if is_last && path == Path::SlopedBit {
                    length
                } else {
                    self.size[at]
                }
            {
                core::hint::cold_path();
                // Worked out afresh, so that a caller's loop need not keep the coordinate in a register.
                let value = self.low[at].wrapping_add_unsigned(core::hint::black_box(offset));
                return Err(if offset < self.size[at] {
                    Error::LeftOut
                } else {
                    self.grid.axes()[at].outside(value)
                });
            }
            cell =
                cell * if is_last {
                    self.cells.geometry.row_stride
                } else {
                    self.size[at]
                } + offset;
            length = length.wrapping_add(offset.wrapping_mul(self.slopes[at]));
        }
        if !is_plain && weigh(&self.coefficients, &position) > self.bound {
            core::hint::cold_path();
            return Err(Error::LeftOut);
        }
        Ok(cell)
    }
}

/// The cells that a term keeps of the first row, if it cuts every row short at a point within the last axis.
fn first_row_length(axes: &[Axis], term: &Constraint) -> Option<u64> {
    let ((last, outer), 1) = (axes.split_last()?, *term.coefficients.last()?) else {
        return None;
    };
    let weighted = || {
        outer
            .iter()
            .zip(term.coefficients.iter().map(|&c| i128::from(c)))
    };
    let first = i128::from(term.bound) - i128::from(last.low()) + 1
        - weighted()
            .map(|(axis, c)| c * i128::from(axis.low()))
            .sum::<i128>();
    let changes = || weighted().map(|(axis, c)| -c * i128::from(axis.size() - 1));
    let (least, most) = (
        first + changes().filter(|&change| change < 0).sum::<i128>(),
        first + changes().filter(|&change| change > 0).sum::<i128>(),
    );
    (least >= 0 && most <= last.size().into()).then_some(first as u64)
}

impl<const N: usize> fmt::Debug for View<'_, N> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("View")
            .field("axes", &self.grid.axes())
            .finish_non_exhaustive()
    }
}
