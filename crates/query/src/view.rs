//! Lookups for hot loops, with the number of axes and the layout settled once.

use core::{array, fmt, hint};

use crate::format::cells::{self, BAD_INDEX, Cells};
use crate::format::head::Head;
use crate::position::{Constraint, Coordinates, Numbering, Positions, weigh};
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
    /// The first `where` term, kept inline because most tables have at most one, and the others.
    coefficients: [i64; N],
    bound: i64,
    further: &'a [Constraint],
    /// For [`Route::SlopedBit`]: the length of the first row, and what a step on each axis adds
    /// to it.
    first_length: u64,
    slopes: [u64; N],
    route: Route,
    valuation: Valuation,
    cells: Cells<'a>,
    axes: &'a [Axis],
}

/// The least work that answers. A loop takes the same route every time, so the choice is free.
#[derive(Clone, Copy, PartialEq)]
enum Route {
    /// A dense bit for each position, with no `where` term, and all axes but the last from 0.
    Bit,
    /// The same with one term that only shortens rows, which replaces the last axis's check.
    SlopedBit,
    /// A bit for each position in either layout, with at most one term.
    AnyBit,
    /// Any table with a cell for each point of its box.
    General,
    /// A sparse table, which has no shorter way than that of the table itself.
    Keys,
}

impl Route {
    /// `is_sloped` says that the first `where` term only shortens rows.
    #[inline]
    fn choose(
        numbering: &Numbering,
        valuation: Valuation,
        cells: &Cells,
        is_sloped: bool,
    ) -> Route {
        let grid = match numbering {
            Numbering::Grid(grid) => grid,
            Numbering::Classes(_) | Numbering::Ranks(_) => return Route::Keys,
        };
        let terms = grid.constraints().len();
        if valuation.has_number() || cells.geometry.width != 1 || terms > 1 {
            return Route::General;
        }
        // The unchecked load in `outcome` relies on these two.
        let is_dense = cells.geometry.layout == Layout::Dense;
        let has_every_bit = cells.data.len() as u64 / 8 >= grid.cells().div_ceil(64);
        let mut outer_axes = grid.axes().iter().rev().skip(1);
        let starts_at_zero = outer_axes.all(|axis| axis.low() == 0);
        if !(is_dense && has_every_bit && starts_at_zero) {
            return Route::AnyBit;
        }
        match terms {
            0 => Route::Bit,
            _ if is_sloped => Route::SlopedBit,
            _ => Route::AnyBit,
        }
    }
}

impl<'a, const N: usize> View<'a, N> {
    #[inline]
    pub(crate) fn new(head: &'a Head, cells: Cells<'a>) -> Result<View<'a, N>, Error> {
        let numbering = &head.header.numbering;
        let coordinates: &Coordinates = match numbering.positions() {
            Positions::Coordinates(coordinates) => coordinates,
            Positions::Bags(_) => return Err(Error::WrongShape { bags: true }),
        };
        let axes = coordinates.axes();
        if axes.len() != N {
            return Err(Error::WrongAxes {
                expected: axes.len(),
                actual: N,
            });
        }
        let valuation = head.header.valuation;
        let first = coordinates.constraints().first();
        let first_length = first.and_then(|term| first_row_length(axes, term));
        let coefficients = array::from_fn(|at| first.map_or(0, |term| term.coefficients[at]));
        Ok(View {
            low: array::from_fn(|at| axes[at].low()),
            size: array::from_fn(|at| axes[at].size()),
            coefficients,
            bound: first.map_or(0, |term| term.bound),
            further: coordinates.constraints().get(1..).unwrap_or(&[]),
            first_length: first_length.unwrap_or(0),
            slopes: coefficients.map(|coefficient| coefficient.wrapping_neg() as u64),
            route: Route::choose(numbering, valuation, &cells, first_length.is_some()),
            valuation,
            cells,
            axes,
        })
    }

    /// As [`Table::outcome`](crate::Table::outcome).
    #[inline(always)]
    pub fn outcome(&self, position: [i64; N]) -> Result<Outcome, Error> {
        let words = self.cells.data.as_chunks::<8>().0;
        let dense = |cell: u64| {
            // SAFETY: `locate` keeps every coordinate within its axis, and a dense table's rows
            // are not padded, so `cell` is below `grid.cells()`. `Route::choose` checked that
            // there are that many bits.
            #[allow(unsafe_code)]
            let word = unsafe { words.get_unchecked((cell / 64) as usize) };
            outcome_in(word, cell)
        };
        match self.route {
            Route::Bit => Ok(dense(self.locate(position, Route::Bit)?)),
            Route::SlopedBit => Ok(dense(self.locate(position, Route::SlopedBit)?)),
            Route::AnyBit => {
                let cell = self.locate(position, Route::AnyBit)?;
                let place = self.cells.place(cell, &cells::trust)?;
                let at = usize::try_from(place / 64).ok();
                match at.and_then(|at| words.get(at)) {
                    Some(word) => Ok(outcome_in(word, place)),
                    None => Err(BAD_INDEX),
                }
            }
            Route::General | Route::Keys => self.value(position).map(Value::outcome),
        }
    }

    /// As [`Table::value`](crate::Table::value).
    #[inline(always)]
    pub fn value(&self, position: [i64; N]) -> Result<Value, Error> {
        if self.route == Route::Keys {
            return self.value_by_key(position);
        }
        let cell = self.locate(position, Route::General)?;
        if !self.further.iter().all(|term| term.holds(&position)) {
            return Err(Error::LeftOut);
        }
        Ok(self.valuation.decode(self.cells.code(cell, &cells::trust)?))
    }

    #[inline(never)]
    fn value_by_key(&self, position: [i64; N]) -> Result<Value, Error> {
        let cell = self.cells.locate(&position, &cells::trust)?;
        Ok(self.valuation.decode(self.cells.code(cell, &cells::trust)?))
    }

    /// The cell of a position. `route` is a constant at each call, so that only its branches stay.
    #[inline(always)]
    fn locate(&self, position: [i64; N], route: Route) -> Result<u64, Error> {
        let is_plain = matches!(route, Route::Bit | Route::SlopedBit);
        let mut cell = 0;
        let mut row_length = self.first_length;
        for (at, value) in position.into_iter().enumerate() {
            let is_last = at + 1 == N;
            // A coordinate below its axis wraps to a large offset, so one comparison does for both
            // ends.
            let offset = if is_plain && !is_last {
                value as u64
            } else {
                value.wrapping_sub(self.low[at]) as u64
            };
            let limit = if is_last && route == Route::SlopedBit {
                row_length
            } else {
                self.size[at]
            };
            if offset >= limit {
                hint::cold_path();
                return Err(self.refusal(at, offset));
            }
            let step = if is_last {
                self.cells.geometry.row_stride
            } else {
                self.size[at]
            };
            cell = cell * step + offset;
            row_length = row_length.wrapping_add(offset.wrapping_mul(self.slopes[at]));
        }
        if !is_plain && weigh(&self.coefficients, &position) > self.bound {
            hint::cold_path();
            return Err(Error::LeftOut);
        }
        Ok(cell)
    }

    /// Why an offset along an axis has no cell.
    #[inline(always)]
    fn refusal(&self, at: usize, offset: u64) -> Error {
        // Worked out afresh, so that a caller's loop need not keep the coordinate in a register.
        let value = self.low[at].wrapping_add_unsigned(hint::black_box(offset));
        if offset < self.size[at] {
            Error::LeftOut
        } else {
            self.axes[at].outside(value)
        }
    }
}

/// The outcome that a table of one bit a cell has at `place`, which is in this word.
#[inline(always)]
fn outcome_in(word: &[u8; 8], place: u64) -> Outcome {
    if (u64::from_le_bytes(*word) >> (place % 64)) & 1 == 1 {
        Outcome::Lose
    } else {
        Outcome::Win
    }
}

/// The cells that a term keeps of the first row, if it cuts every row short at a point within the
/// last axis.
fn first_row_length(axes: &[Axis], term: &Constraint) -> Option<u64> {
    let (last, outer) = axes.split_last()?;
    if term.coefficients.last() != Some(&1) {
        return None;
    }
    let mut first = i128::from(term.bound) - i128::from(last.low()) + 1;
    // How much shorter and longer than the first a row can be.
    let mut shrinkage = 0;
    let mut growth = 0;
    for (axis, &coefficient) in outer.iter().zip(&term.coefficients) {
        let slope = -i128::from(coefficient);
        first += slope * i128::from(axis.low());
        let change = slope * i128::from(axis.size() - 1);
        shrinkage += (-change).max(0);
        growth += change.max(0);
    }
    let stays_within = first >= shrinkage && first + growth <= last.size().into();
    stays_within.then_some(first as u64)
}

impl<const N: usize> fmt::Debug for View<'_, N> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("View")
            .field("axes", &self.axes)
            .finish_non_exhaustive()
    }
}
