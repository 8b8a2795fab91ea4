//! Lookups for hot loops, with the number of axes and the layout settled once.

use core::array;
use core::fmt;

use crate::format::cells::{self, Cells};
use crate::format::code;
use crate::format::grid::{self, Constraint, Grid};
use crate::format::head::Head;
use crate::{Error, Layout, Outcome, Value, ValueKind};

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
    path: Path,
    kind: ValueKind,
    cells: Cells<'a>,
    grid: &'a Grid,
}

/// The least work that answers. A loop takes the same path every time, so the choice is free.
#[derive(Clone, Copy, PartialEq)]
enum Path {
    /// A dense bit for each position, with no `where` term.
    Bit,
    /// The same with one.
    BoundedBit,
    /// A compact bit for each position, with at most one term.
    CompactBit,
    General,
}

impl<'a, const N: usize> View<'a, N> {
    #[inline]
    pub(crate) fn new(head: &'a Head, cells: Cells<'a>) -> Result<View<'a, N>, Error> {
        let grid = head.header.space.grid().ok_or(Error::WrongShape { bags: true })?;
        let axes = grid.axes();
        if axes.len() != N {
            return Err(Error::WrongAxes { expected: axes.len(), actual: N });
        }
        let kind = head.header.kind;
        let (first, further) = grid.constraints().split_first().map_or((None, &[][..]), |(a, b)| (Some(a), b));
        let path = match cells.geometry.layout {
            _ if kind != ValueKind::Outcome || cells.geometry.width != 1 || !further.is_empty() => Path::General,
            Layout::Compact => Path::CompactBit,
            Layout::Dense if (cells.data.len() as u64) < grid.cells().div_ceil(8) => Path::General,
            Layout::Dense if first.is_some() => Path::BoundedBit,
            Layout::Dense => Path::Bit,
        };
        Ok(View {
            low: array::from_fn(|at| axes[at].low()),
            size: array::from_fn(|at| axes[at].size()),
            coefficients: array::from_fn(|at| first.map_or(0, |term| term.coefficients[at])),
            bound: first.map_or(0, |term| term.bound),
            further,
            path,
            kind,
            cells,
            grid,
        })
    }

    /// As [`Table::outcome`](crate::Table::outcome).
    #[inline(always)]
    pub fn outcome(&self, position: [i64; N]) -> Result<Outcome, Error> {
        let bit = |byte: u8, at: u64| if byte >> (at % 8) & 1 == 1 { Outcome::Lose } else { Outcome::Win };
        match self.path {
            Path::Bit | Path::BoundedBit => {
                let cell = self.locate(position, self.path == Path::BoundedBit)?;
                // SAFETY: `locate` checked every axis, and a dense table's rows are not padded,
                // so `cell` is below `grid.cells()`. `new` checked that `data` has that many bits.
                #[allow(unsafe_code)]
                let byte = unsafe { *self.cells.data.get_unchecked((cell / 8) as usize) };
                Ok(bit(byte, cell))
            }
            Path::CompactBit => {
                let place = self.cells.place(self.locate(position, true)?, &cells::trust)?;
                match usize::try_from(place / 8).ok().and_then(|at| self.cells.data.get(at)) {
                    Some(&byte) => Ok(bit(byte, place)),
                    None => Err(Error::Damaged { part: "index" }),
                }
            }
            Path::General => self.value(position).map(Value::outcome),
        }
    }

    /// As [`Table::value`](crate::Table::value).
    #[inline(always)]
    pub fn value(&self, position: [i64; N]) -> Result<Value, Error> {
        let cell = self.locate(position, true)?;
        if !self.further.iter().all(|term| term.holds(&position)) {
            return Err(Error::LeftOut);
        }
        Ok(code::decode(self.kind, self.cells.code(cell, &cells::trust)?))
    }

    #[inline(always)]
    fn locate(&self, position: [i64; N], bounded: bool) -> Result<u64, Error> {
        let mut cell = 0;
        for (at, value) in position.into_iter().enumerate() {
            let offset = value.wrapping_sub(self.low[at]) as u64;
            if offset >= self.size[at] {
                core::hint::cold_path();
                return Err(self.grid.axes()[at].outside(value));
            }
            cell = cell * if at + 1 == N { self.cells.geometry.row_stride } else { self.size[at] } + offset;
        }
        if bounded && grid::weigh(&self.coefficients, &position) > self.bound {
            core::hint::cold_path();
            return Err(Error::LeftOut);
        }
        Ok(cell)
    }
}

impl<const N: usize> fmt::Debug for View<'_, N> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("View").field("axes", &self.grid.axes()).finish_non_exhaustive()
    }
}
