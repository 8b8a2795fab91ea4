//! Tallying a table's positions into the cells of a picture.
//!
//! Every position in the window is read, however far it is scaled down, so that no loss is missed.

use pilebase::ValueKind;

use super::frame::{Extent, Form, Frame};
use super::scale::Scale;
use super::tally::{Reader, Tally, number};
use crate::{Error, Solution};

/// The cells that a picture has room for.
#[derive(Clone, Copy)]
pub(super) struct Room {
    pub rows: u64,
    pub columns: u64,
    /// The positions in a row of a wrapped axis.
    pub wrap: u64,
}

pub(super) struct Chart {
    pub form: Form,
    pub kind: ValueKind,
    pub rows: Scale,
    pub columns: Scale,
    /// Row by row.
    pub tallies: Vec<Tally>,
    /// What an empty cell means; `None` if it needs no entry in the legend.
    pub absence: Option<&'static str>,
    /// What is drawn, and how it is scaled.
    pub caption: String,
}

impl Chart {
    pub fn new(solution: &Solution, frame: &Frame, room: Room) -> Result<Chart, Error> {
        let (kind, grid, extents) = (
            solution.table().value_kind(),
            solution.numbering().grid(),
            &frame.extents,
        );
        let scale =
            |extent: &Extent, room| Scale::new(&extent.name, extent.low, extent.count(), room);
        let position = extents.iter().map(|extent| extent.low).collect();
        let mut reader = grid.map(|grid| Reader::new(solution, grid, position));
        let (rows, columns) = match frame.form {
            Form::Map { rows, columns } => (
                scale(&extents[rows], room.rows),
                scale(&extents[columns], room.columns),
            ),
            Form::Wrapped(axis) => {
                let (Extent { name, low, .. }, count) = (&extents[axis], extents[axis].count());
                let wrap = room.wrap.clamp(1, count);
                let rows = Scale {
                    unit: wrap,
                    ..Scale::new(name, *low, count.div_ceil(wrap), room.rows)
                };
                (
                    rows,
                    Scale::new(&format!("added to {name}"), 0, wrap, room.columns),
                )
            }
            Form::Scatter(axis) => {
                let mut largest = 0;
                if let Some(reader) = &mut reader {
                    reader.values(axis, &extents[axis], |_, value| {
                        largest = number(value).max(largest)
                    })?;
                }
                (
                    Scale::new(&kind.to_string(), 0, largest + 1, room.rows),
                    scale(&extents[axis], room.columns),
                )
            }
        };
        let tallies = vec![Tally::default(); rows.cells() * columns.cells()];
        let mut chart = Chart {
            form: frame.form,
            kind,
            rows,
            columns,
            tallies,
            absence: None,
            caption: String::new(),
        };
        match reader {
            Some(reader) => chart.tally_grid(reader, extents)?,
            None => chart.tally_bags(solution, extents)?,
        }
        chart.explain(solution, frame);
        Ok(chart)
    }

    /// Whether some cell holds several positions.
    pub fn is_merged(&self) -> bool {
        self.tallies.iter().any(|tally| tally.positions() > 1)
    }

    fn cell(&mut self, row: u64, column: u64) -> &mut Tally {
        let at = (row / self.rows.per_cell) as usize * self.columns.cells()
            + (column / self.columns.per_cell) as usize;
        &mut self.tallies[at]
    }

    fn tally_grid(&mut self, mut reader: Reader, extents: &[Extent]) -> Result<(), Error> {
        let (across, down, width) = (
            self.columns.per_cell,
            self.rows.per_cell,
            self.columns.cells(),
        );
        match self.form {
            // Strips run along the later axis, whose cells are nearer in the file.
            Form::Map { rows, columns } => {
                let (outer, inner) = (rows.min(columns), rows.max(columns));
                for (index, x) in (0..).zip(extents[outer].low..=extents[outer].high) {
                    reader.position[outer] = x;
                    let (first, stride, per_cell) = match inner == columns {
                        true => ((index / down) as usize * width, 1, across),
                        false => ((index / across) as usize, width, down),
                    };
                    reader.tally(
                        inner,
                        &extents[inner],
                        per_cell,
                        &mut self.tallies[first..],
                        stride,
                    )?;
                }
            }
            Form::Wrapped(axis) => {
                let (whole, mut row) = (&extents[axis], extents[axis].clone());
                for index in 0..self.rows.count {
                    row.low = whole.low + (index * self.rows.unit) as i64;
                    row.high = whole
                        .high
                        .min(row.low.saturating_add_unsigned(self.rows.unit - 1));
                    reader.tally(
                        axis,
                        &row,
                        across,
                        &mut self.tallies[(index / down) as usize * width..],
                        1,
                    )?;
                }
            }
            Form::Scatter(axis) => reader.values(axis, &extents[axis], |at, value| {
                self.cell(number(value), at).add(value)
            })?,
        }
        Ok(())
    }

    fn tally_bags(&mut self, solution: &Solution, extents: &[Extent]) -> Result<(), Error> {
        let Form::Map { rows, columns } = self.form else {
            return Ok(());
        };
        solution.each(None, |bag, value| {
            let measures = [
                bag.len() as i64,
                bag.iter().sum(),
                bag.first().copied().unwrap_or(0),
            ];
            if measures
                .iter()
                .zip(extents)
                .all(|(x, extent)| (extent.low..=extent.high).contains(x))
            {
                let index = |at: usize| measures[at].abs_diff(extents[at].low);
                self.cell(index(rows), index(columns)).add(value);
            }
            Ok(true)
        })
    }

    fn explain(&mut self, solution: &Solution, frame: &Frame) {
        let grid = solution.numbering().grid();
        self.caption = match self.kind {
            ValueKind::Grundy => "Grundy values",
            ValueKind::Remoteness => "Remoteness",
            _ => "Outcomes",
        }
        .into();
        if solution.table().is_misere() {
            self.caption += " in misère play";
        }
        let conditions = frame.conditions(grid.is_none());
        if !conditions.is_empty() {
            self.caption += &format!(" at {}", conditions.join(", "));
        }
        match (self.form, self.rows.per_cell, self.columns.per_cell) {
            _ if grid.is_none() => self.caption += "; a cell holds many bags",
            (Form::Scatter(_), ..) | (_, 1, 1) => {}
            (_, down, across) => {
                self.caption += &format!("; a cell holds {down} by {across} positions")
            }
        }
        self.absence = match grid {
            _ if matches!(self.form, Form::Scatter(_))
                || self.tallies.iter().all(|tally| tally.positions() > 0) =>
            {
                None
            }
            None => Some("no such bag"),
            Some(grid) if grid.constraints().is_empty() => None,
            Some(_) => Some("left out by `where`"),
        };
    }
}
