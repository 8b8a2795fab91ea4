//! A chart as a PNG: a title, the cells between labelled axes, and a legend on the right.

use pilebase::Outcome;

use super::Error;
use super::canvas::{Canvas, FAINT, INK, LETTER, LINE, PAPER, Rectangle, hatch, text_width};
use super::chart::{Capacity, Chart};
use super::crop::{Arrangement, Crop};
use super::legend::Legend;
use super::palette::{Colour, Palette, blend};
use super::scale::{Scale, round_up};
use super::window::Window;
use crate::Solution;

/// The longest side that the cells of a picture may fill.
pub const MAX_PIXELS: u64 = 4096;

/// A cell is at least this many pixels across, so that a lone one is seen, and at most so many.
const SMALLEST_CELL: u64 = 2;
const LARGEST_CELL: usize = 32;
/// Cells are square, unless the picture would then be this many times longer than wide.
const THINNEST: usize = 3;
/// From this size on cells are parted by a line, so that they can be counted.
const PARTED_CELL: usize = 8;
/// How far that line is from the cell's colour towards white.
const PARTING_PALENESS: f64 = 0.6;
const SMALLEST_DOT: usize = 3;
const LARGEST_DOT: usize = 8;

const MARGIN: usize = 16;
/// The space between two texts, or a text and a line.
const GAP: usize = 4;
const HEADING_PITCH: usize = LINE + GAP;
/// The length of a tick, and the least distance between those of the rows.
const TICK: usize = 5;
const ROW_TICK_SPACING: usize = 32;
/// The picture grows with its caption, from one of these widths to the other.
const NARROWEST_HEADING: usize = 480;
const WIDEST_HEADING: usize = 2000;

/// Draws a window of a table as a PNG, whose cells fill at most `width` by `height` pixels.
/// An axis that the window does not name is drawn whole.
pub fn plot(
    solution: &Solution,
    window: &Window,
    (width, height): (u64, u64),
) -> Result<Vec<u8>, Error> {
    let width = width.clamp(SMALLEST_CELL, MAX_PIXELS);
    let height = height.clamp(SMALLEST_CELL, MAX_PIXELS);
    let crop = Crop::new(solution, window)?;
    let chart = Chart::new(solution, &crop, capacity(&crop, window, width, height))?;
    let title = solution
        .game()
        .map(|game| game.description())
        .unwrap_or_default();
    let canvas = Figure::new(&chart, &title, width as usize, height as usize).draw();
    let mut png = Vec::new();
    canvas.write(&mut png).map_err(crate::Error::from)?;
    Ok(png)
}

fn capacity(crop: &Crop, window: &Window, width: u64, height: u64) -> Capacity {
    let mut capacity = Capacity {
        rows: height / SMALLEST_CELL,
        columns: width / SMALLEST_CELL,
        wrap: 0,
    };
    match crop.arrangement {
        Arrangement::Map { .. } => {}
        Arrangement::Wrapped(axis) => {
            let nearly_square = round_up(crop.extents[axis].count().isqrt());
            capacity.wrap = window.wrap.map_or(nearly_square, u64::from);
        }
        // Dots may be wider than their cells.
        Arrangement::Scatter(_) => capacity.columns = width,
    }
    capacity
}

/// A chart, and where its cells go.
struct Figure<'a> {
    chart: &'a Chart,
    /// It may be empty.
    title: &'a str,
    cell_width: usize,
    cell_height: usize,
    /// All the cells.
    area: Rectangle,
}

/// A label on an axis.
struct Tick {
    label: String,
    /// The pixels from the start of the axis to the middle of its coordinate.
    offset: usize,
}

impl<'a> Figure<'a> {
    fn new(chart: &'a Chart, title: &'a str, width: usize, height: usize) -> Figure<'a> {
        let (columns, rows) = (chart.columns.cells(), chart.rows.cells());
        let mut cell_width = (width / columns).min(LARGEST_CELL);
        let mut cell_height = (height / rows).min(LARGEST_CELL);
        let is_thin = THINNEST * columns.min(rows) < columns.max(rows);
        if !chart.arrangement.is_scatter() && !is_thin {
            cell_width = cell_width.min(cell_height);
            cell_height = cell_width;
        }
        // Above the cells are the title, the caption and the name of the rows.
        let lines_above = if title.is_empty() { 2 } else { 3 };
        let area = Rectangle {
            left: MARGIN + chart.rows.widest_label() * LETTER + GAP + TICK,
            top: MARGIN + lines_above * HEADING_PITCH + 3 * GAP,
            width: cell_width * columns,
            height: cell_height * rows,
        };
        Figure {
            chart,
            title,
            cell_width,
            cell_height,
            area,
        }
    }

    fn draw(&self) -> Canvas {
        let palette = Palette::new(self.chart);
        let legend = Legend {
            keys: palette.legend(),
            absence: self.chart.absence,
        };
        let plot_width = self.area.width.max(text_width(&self.chart.columns.name));
        let legend_left = self.area.left + plot_width + 2 * MARGIN;
        let heading_width =
            text_width(&self.chart.caption).clamp(NARROWEST_HEADING, WIDEST_HEADING);
        let right = (legend_left + legend.width()).max(MARGIN + heading_width);
        let bottom = (self.area.top + legend.height()).max(self.top_of_column_name() + LINE);

        let mut canvas = Canvas::new(right + MARGIN, bottom + MARGIN);
        self.draw_headings(&mut canvas, (right - MARGIN) / LETTER);
        canvas.outline(self.area);
        self.draw_row_ticks(&mut canvas);
        self.draw_column_ticks(&mut canvas);
        self.draw_axis_names(&mut canvas);
        self.draw_cells(&mut canvas, &palette);
        legend.draw(&mut canvas, legend_left, self.area.top);
        canvas
    }

    fn draw_headings(&self, canvas: &mut Canvas, letters: usize) {
        let mut top = MARGIN;
        if !self.title.is_empty() {
            canvas.text(MARGIN, top, &shorten(self.title, letters), INK);
            top += HEADING_PITCH;
        }
        canvas.text(MARGIN, top, &shorten(&self.chart.caption, letters), FAINT);
    }

    fn draw_row_ticks(&self, canvas: &mut Canvas) {
        let left = self.area.left;
        for Tick { label, offset } in ticks(&self.chart.rows, self.cell_height, ROW_TICK_SPACING) {
            let y = self.top_of(offset, 1);
            canvas.fill(Rectangle::new(left - 1 - TICK, y, TICK, 1), FAINT);
            canvas.text(
                left - TICK - GAP - text_width(&label),
                y - LINE / 2,
                &label,
                INK,
            );
        }
    }

    fn draw_column_ticks(&self, canvas: &mut Canvas) {
        let columns = &self.chart.columns;
        let bottom = self.area.bottom();
        let spacing = (columns.widest_label() + 2) * LETTER + GAP;
        for Tick { label, offset } in ticks(columns, self.cell_width, spacing) {
            let x = self.area.left + offset;
            canvas.fill(Rectangle::new(x, bottom + 1, 1, TICK), FAINT);
            let left = x.saturating_sub(text_width(&label) / 2);
            canvas.text(left, bottom + TICK + GAP - 1, &label, INK);
        }
    }

    fn draw_axis_names(&self, canvas: &mut Canvas) {
        let Chart { rows, columns, .. } = self.chart;
        canvas.text(MARGIN, self.area.top - LINE - 2 * GAP, &rows.name, INK);
        let indent = self.area.width.saturating_sub(text_width(&columns.name)) / 2;
        canvas.text(
            self.area.left + indent,
            self.top_of_column_name(),
            &columns.name,
            INK,
        );
    }

    /// Below the ticks and their labels.
    fn top_of_column_name(&self) -> usize {
        self.area.bottom() + TICK + LINE + 2 * GAP
    }

    /// The top of something of this height that is `offset` pixels along the rows. A wrapped axis
    /// reads downwards, like text. Anything else rises.
    fn top_of(&self, offset: usize, height: usize) -> usize {
        match self.chart.arrangement {
            Arrangement::Wrapped(_) => self.area.top + offset,
            Arrangement::Map { .. } | Arrangement::Scatter(_) => {
                self.area.bottom() - offset - height
            }
        }
    }

    fn draw_cells(&self, canvas: &mut Canvas, palette: &Palette) {
        let bins = &self.chart.bins;
        let loses = |at: &usize| bins[*at].outcome() == Some(Outcome::Lose);
        let others = (0..bins.len()).filter(|at| !loses(at));
        // Losses go last, so that no dot covers them.
        for at in others.chain((0..bins.len()).filter(loses)) {
            match palette.colour(&bins[at]) {
                Some(colour) if self.chart.arrangement.is_scatter() => {
                    canvas.fill(dot_in(self.cell(at)), colour);
                }
                Some(colour) => draw_tile(canvas, self.cell(at), colour),
                None if self.chart.absence.is_some() => {
                    let cell = self.cell(at);
                    canvas.paint(cell, |x, y, _| hatch(cell.left + x, cell.top + y));
                }
                None => {}
            }
        }
    }

    /// The pixels of the bin with this index.
    fn cell(&self, at: usize) -> Rectangle {
        let columns = self.chart.columns.cells();
        Rectangle {
            left: self.area.left + at % columns * self.cell_width,
            top: self.top_of(at / columns * self.cell_height, self.cell_height),
            width: self.cell_width,
            height: self.cell_height,
        }
    }
}

/// Round labels at least `spacing` pixels apart, on a scale whose cells are `cell` pixels long.
fn ticks(scale: &Scale, cell: usize, spacing: usize) -> Vec<Tick> {
    let gap = (spacing as u64 * scale.per_cell).div_ceil(cell as u64);
    let tick = |index: u64| Tick {
        label: scale.label(index),
        offset: ((index as f64 + 0.5) * cell as f64 / scale.per_cell as f64) as usize,
    };
    scale.ticks(gap).into_iter().map(tick).collect()
}

/// A square around the middle of a cell.
fn dot_in(cell: Rectangle) -> Rectangle {
    let with_border = cell.width.min(cell.height).saturating_sub(2);
    let side = with_border.clamp(SMALLEST_DOT, LARGEST_DOT);
    Rectangle {
        left: cell.left + cell.width / 2 - side / 2,
        top: cell.top + cell.height / 2 - side / 2,
        width: side,
        height: side,
    }
}

fn draw_tile(canvas: &mut Canvas, cell: Rectangle, colour: Colour) {
    canvas.fill(cell, colour);
    if cell.width.min(cell.height) >= PARTED_CELL {
        let pale = blend(&[colour, PAPER], PARTING_PALENESS);
        canvas.fill(Rectangle { height: 1, ..cell }, pale);
        canvas.fill(
            Rectangle::new(cell.right() - 1, cell.top, 1, cell.height),
            pale,
        );
    }
}

fn shorten(text: &str, letters: usize) -> String {
    const ELLIPSIS: &str = "...";
    if text.chars().count() <= letters {
        return text.into();
    }
    let start: String = text.chars().take(letters - ELLIPSIS.len()).collect();
    start + ELLIPSIS
}
