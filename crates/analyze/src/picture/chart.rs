//! Counting a table's positions into the cells of a picture.
//!
//! Every position in the window is read, however far it is scaled down, so that no loss is missed.

use pilebase::position::{Grid, Numbering};
use pilebase::value::Valuation;

use super::bin::{Bin, number};
use super::crop::{Arrangement, AxisExtent, Crop, measures};
use super::scale::Scale;
use super::strips::{BinLine, StripReader};
use super::{Error, WindowError};
use crate::Solution;

/// The cells that a picture has room for.
#[derive(Clone, Copy)]
pub(super) struct Capacity {
    pub rows: u64,
    pub columns: u64,
    /// The positions in a row of a wrapped axis.
    pub wrap: u64,
}

pub(super) struct Chart {
    pub arrangement: Arrangement,
    pub valuation: Valuation,
    pub rows: Scale,
    pub columns: Scale,
    /// One for each cell, row by row.
    pub bins: Vec<Bin>,
    /// What an empty cell means; `None` if it needs no entry in the legend.
    pub absence: Option<&'static str>,
    /// What is drawn, and how it is scaled.
    pub caption: String,
}

impl Chart {
    pub fn new(solution: &Solution, crop: &Crop, capacity: Capacity) -> Result<Chart, Error> {
        match solution.numbering() {
            Numbering::Grid(grid) => Ok(Chart::of_grid(solution, grid, crop, capacity)?),
            Numbering::Ranks(_) => Chart::of_bags(solution, crop, capacity),
            Numbering::Classes(_) => Ok(Chart::of_classes(solution, crop, capacity)?),
        }
    }

    /// Whether some cell holds several positions.
    pub fn is_merged(&self) -> bool {
        self.bins.iter().any(|bin| bin.positions() > 1)
    }

    fn has_empty_cells(&self) -> bool {
        self.bins.iter().any(|bin| bin.positions() == 0)
    }

    fn blank(solution: &Solution, crop: &Crop, rows: Scale, columns: Scale) -> Chart {
        Chart {
            arrangement: crop.arrangement,
            valuation: solution.valuation(),
            bins: vec![Bin::default(); rows.cells() * columns.cells()],
            rows,
            columns,
            absence: None,
            caption: caption(solution, crop),
        }
    }

    /// The bin for these indices into the two scales.
    #[inline]
    fn bin(&mut self, row: u64, column: u64) -> &mut Bin {
        let at = self.rows.cell_of(row) * self.columns.cells() + self.columns.cell_of(column);
        &mut self.bins[at]
    }

    /// The row of bins for this index into the scale of rows.
    fn row(&mut self, index: u64) -> BinLine<'_> {
        BinLine {
            bins: &mut self.bins[self.rows.cell_of(index) * self.columns.cells()..],
            stride: 1,
            per_bin: self.columns.per_cell,
        }
    }

    /// The column of bins for this index into the scale of columns.
    fn column(&mut self, index: u64) -> BinLine<'_> {
        BinLine {
            bins: &mut self.bins[self.columns.cell_of(index)..],
            stride: self.columns.cells(),
            per_bin: self.rows.per_cell,
        }
    }

    fn of_grid(
        solution: &Solution,
        grid: &Grid,
        crop: &Crop,
        capacity: Capacity,
    ) -> Result<Chart, crate::Error> {
        let mut charter = GridCharter {
            solution,
            crop,
            capacity,
            reader: StripReader::new(solution, grid, &crop.extents),
        };
        let mut chart = match crop.arrangement {
            Arrangement::Map { rows, columns } => charter.map(rows, columns)?,
            Arrangement::Wrapped(axis) => charter.wrapped(axis)?,
            // Dots need no word on their size, nor on the gaps between them.
            Arrangement::Scatter(axis) => return charter.scatter(axis),
        };
        chart.note_scaling();
        if solution.numbering().has_gaps() && chart.has_empty_cells() {
            chart.absence = Some("left out by `where`");
        }
        Ok(chart)
    }

    fn note_scaling(&mut self) {
        let (down, across) = (self.rows.per_cell, self.columns.per_cell);
        if down > 1 || across > 1 {
            self.caption += &format!("; a cell holds {down} by {across} positions");
        }
    }

    /// The classes have no order that suits a picture, so all are read.
    fn of_classes(
        solution: &Solution,
        crop: &Crop,
        capacity: Capacity,
    ) -> Result<Chart, crate::Error> {
        let extents = &crop.extents;
        let mut points = Vec::new();
        solution.each_member(0..solution.cells(), |position, cell| {
            if let Some((down, across)) = crop.place_of(position) {
                points.push((down, across, solution.value_at(cell)?));
            }
            Ok(true)
        })?;
        let (rows, columns) = match crop.arrangement {
            Arrangement::Map { rows, columns } => (
                scale(&extents[rows], capacity.rows),
                scale(&extents[columns], capacity.columns),
            ),
            Arrangement::Wrapped(axis) => wrapped_scales(&extents[axis], capacity),
            Arrangement::Scatter(axis) => {
                let largest = points.iter().map(|&(.., value)| number(value)).max();
                scatter_scales(solution, &extents[axis], largest.unwrap_or(0), capacity)
            }
        };
        let wrap = rows.unit;
        let mut chart = Chart::blank(solution, crop, rows, columns);
        for (down, across, value) in points {
            match crop.arrangement {
                Arrangement::Map { .. } => chart.bin(down, across).add(value),
                Arrangement::Wrapped(_) => chart.bin(across / wrap, across % wrap).add(value),
                Arrangement::Scatter(_) => chart.bin(number(value), across).add(value),
            }
        }
        if !matches!(crop.arrangement, Arrangement::Scatter(_)) {
            chart.note_scaling();
            chart.absence = chart.has_empty_cells().then_some("not in the table");
        }
        Ok(chart)
    }

    fn of_bags(solution: &Solution, crop: &Crop, capacity: Capacity) -> Result<Chart, Error> {
        let Arrangement::Map { rows, columns } = crop.arrangement else {
            return Err(WindowError::BagsOnOneAxis.into());
        };
        let extents = &crop.extents;
        let row_scale = scale(&extents[rows], capacity.rows);
        let column_scale = scale(&extents[columns], capacity.columns);
        let mut chart = Chart::blank(solution, crop, row_scale, column_scale);
        solution.each(None, |bag, value| {
            let measures = measures(bag);
            if extents
                .iter()
                .zip(measures)
                .all(|(extent, x)| extent.contains(x))
            {
                let index = |at: usize| measures[at].abs_diff(extents[at].low);
                chart.bin(index(rows), index(columns)).add(value);
            }
            Ok(true)
        })?;
        chart.caption += "; a cell holds many bags";
        if chart.has_empty_cells() {
            chart.absence = Some("no such bag");
        }
        Ok(chart)
    }
}

/// Makes the chart of a grid, in any arrangement.
struct GridCharter<'a> {
    solution: &'a Solution,
    crop: &'a Crop,
    capacity: Capacity,
    reader: StripReader<'a>,
}

impl GridCharter<'_> {
    fn map(&mut self, rows: usize, columns: usize) -> Result<Chart, crate::Error> {
        let extents = &self.crop.extents;
        let row_scale = scale(&extents[rows], self.capacity.rows);
        let column_scale = scale(&extents[columns], self.capacity.columns);
        let mut chart = Chart::blank(self.solution, self.crop, row_scale, column_scale);
        // Strips run along the later axis, whose cells are nearer in the file.
        let (outer, inner) = (rows.min(columns), rows.max(columns));
        for (index, x) in (0..).zip(extents[outer].low..=extents[outer].high) {
            self.reader.position[outer] = x;
            let line = if outer == rows {
                chart.row(index)
            } else {
                chart.column(index)
            };
            self.reader.count(inner, &extents[inner], line)?;
        }
        Ok(chart)
    }

    fn wrapped(&mut self, axis: usize) -> Result<Chart, crate::Error> {
        let whole = &self.crop.extents[axis];
        let (rows, columns) = wrapped_scales(whole, self.capacity);
        let (wrap, lines) = (rows.unit, rows.count);
        let mut chart = Chart::blank(self.solution, self.crop, rows, columns);

        let mut line = whole.clone();
        for index in 0..lines {
            line.low = whole.low + (index * wrap) as i64;
            line.high = whole.high.min(line.low.saturating_add_unsigned(wrap - 1));
            self.reader.count(axis, &line, chart.row(index))?;
        }
        Ok(chart)
    }

    fn scatter(&mut self, axis: usize) -> Result<Chart, crate::Error> {
        let extent = &self.crop.extents[axis];
        let mut largest = 0;
        self.reader.values(axis, extent, |_, value| {
            largest = largest.max(number(value))
        })?;

        let (rows, columns) = scatter_scales(self.solution, extent, largest, self.capacity);
        let mut chart = Chart::blank(self.solution, self.crop, rows, columns);
        self.reader.values(axis, extent, |index, value| {
            chart.bin(number(value), index).add(value)
        })?;
        Ok(chart)
    }
}

/// The rows and the columns of an extent that is broken into lines.
fn wrapped_scales(whole: &AxisExtent, capacity: Capacity) -> (Scale, Scale) {
    let wrap = capacity.wrap.clamp(1, whole.count());
    let lines = whole.count().div_ceil(wrap);
    let rows = Scale {
        unit: wrap,
        ..Scale::new(&whole.name, whole.low, lines, capacity.rows)
    };
    let name = format!("added to {}", whole.name);
    (rows, Scale::new(&name, 0, wrap, capacity.columns))
}

/// Those of an extent against the numbers in its values.
fn scatter_scales(
    solution: &Solution,
    extent: &AxisExtent,
    largest: u64,
    capacity: Capacity,
) -> (Scale, Scale) {
    let rows = Scale::new(solution.valuation().name(), 0, largest + 1, capacity.rows);
    (rows, scale(extent, capacity.columns))
}

/// A whole extent in at most `room` cells.
fn scale(extent: &AxisExtent, room: u64) -> Scale {
    Scale::new(&extent.name, extent.low, extent.count(), room)
}

/// What is drawn: `Outcomes in misère play at c = 0`.
fn caption(solution: &Solution, crop: &Crop) -> String {
    let mut caption = String::from(match solution.valuation() {
        Valuation::Outcome => "Outcomes",
        Valuation::Grundy => "Grundy values",
        Valuation::Remoteness => "Remoteness",
    });
    if solution.is_misere() {
        caption += " in misère play";
    }
    if !crop.conditions.is_empty() {
        caption += &format!(" at {}", crop.conditions.join(", "));
    }
    caption
}
